"""The decisions that the store knows: recognising one, keeping its text, and listing them."""

import hashlib
import os
import time
from datetime import datetime
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple
from uuid import uuid4

from lexreader.core.annotations import Annotations
from lexreader.core.document import Document
from lexreader.core.errors import StoreError
from lexreader.core.metadata import Metadata
from lexreader.store.anchoring import Revision
from lexreader.store.annotations import LAYERS, read_annotations, replace_annotations
from lexreader.store.catalogue import save_read_details
from lexreader.store.duplicates import is_moved_revision, is_revision
from lexreader.store.search import index
from lexreader.store.serialise import document_from, layout_of

_LAST_SOURCE = "SELECT path FROM sources WHERE decision = id ORDER BY rowid DESC LIMIT 1"
_HAS_MARKS = "EXISTS (SELECT 1 FROM marks WHERE decision = id AND kind IN ({}))"
_CORRECTED, _REVIEWED = _HAS_MARKS.format("'corrections'"), _HAS_MARKS.format("'confirmed'")


class DecisionSummary(NamedTuple):
    """A decision in a list."""

    id: str
    title: str
    source: Path | None  # where it was last opened from; None if pasted, or if another decision is there now
    opened: datetime | None  # None once the recent list has been cleared
    corrected: bool
    reviewed: bool


class Row(NamedTuple):
    fingerprint: str
    details: Metadata
    source: Path | None
    position: int


def fingerprint_of(document: Document) -> str:
    return hashlib.sha256(document.text.encode()).hexdigest()


def with_text(db: Connection, fingerprint: str) -> str | None:
    """The decision that has had this text."""
    row = db.execute("SELECT decision FROM fingerprints WHERE fingerprint = ?", (fingerprint,)).fetchone()
    return str(row[0]) if row else None


def known_sources(db: Connection) -> set[Path]:
    return {Path(os.fsdecode(path)) for (path,) in db.execute("SELECT path FROM sources")}


def has_text_now(db: Connection, decision: str, fingerprint: str) -> bool:
    query = "SELECT 1 FROM decisions WHERE id = ? AND fingerprint = ?"
    return db.execute(query, (decision, fingerprint)).fetchone() is not None


def find_or_add(db: Connection, document: Document, fingerprint: str, source: Path | None, title: str) -> str:
    """The id of the decision that this document is, added if new, with its work fitted to this text.

    The caller gives a new text to `keep_text` or to the index.
    """
    decision = recognise(db, document.text, fingerprint, source)
    if decision is None:
        decision = uuid4().hex
        db.execute(
            "INSERT INTO decisions (id, fingerprint, title, length) VALUES (?, ?, ?, ?)",
            (decision, fingerprint, title, len(document.text)),
        )
        db.execute("INSERT INTO fingerprints VALUES (?, ?)", (fingerprint, decision))
    else:
        adopt_text(db, decision, document, fingerprint)
    save_read_details(db, decision, {"title": title})
    if source:
        db.execute("INSERT OR REPLACE INTO sources VALUES (?, ?)", (os.fsencode(source), decision))
    return decision


def adopt_text(db: Connection, decision: str, document: Document, fingerprint: str) -> None:
    """Make this the decision's text, and move its work onto it."""
    if row_of(db, decision).fingerprint == fingerprint:
        return
    position = 0
    if has_own_text(db, decision):
        layers, position = reanchored(db, decision, document)
        for layer, annotations in layers.items():
            replace_annotations(db, decision, annotations, layer)
        keep_text(db, decision, document)
    db.execute(
        """UPDATE decisions SET fingerprint = ?, length = ?, position = ?, model = NULL, parts = x''
        WHERE id = ?""",
        (fingerprint, len(document.text), position, decision),
    )
    db.execute("INSERT OR IGNORE INTO fingerprints VALUES (?, ?)", (fingerprint, decision))


def reanchored(db: Connection, decision: str, document: Document) -> tuple[dict[str, Annotations], int]:
    """The decision's work, by layer, and its reading position in another version of its text."""
    revision, position = Revision(_text(db, decision), document.text), row_of(db, decision).position
    layers = {layer: revision.carry_annotations(read_annotations(db, decision, layer)) for layer in LAYERS}
    return layers, revision.carry_position(position)


def has_own_text(db: Connection, decision: str) -> bool:
    """Only such a decision has work."""
    return db.execute("SELECT 1 FROM documents WHERE decision = ?", (decision,)).fetchone() is not None


def keep_text(db: Connection, decision: str, document: Document) -> None:
    db.execute(
        """INSERT INTO documents VALUES (:id, :layout, :text) ON CONFLICT (decision)
        DO UPDATE SET layout = :layout, text = :text WHERE layout != :layout OR text != :text""",
        {"id": decision, "layout": layout_of(document), "text": document.text},
    )


def row_of(db: Connection, decision: str) -> Row:
    query = f"""SELECT fingerprint, ({_LAST_SOURCE}), position, title, court, date, number
        FROM decisions WHERE id = ?"""
    if not (row := db.execute(query, (decision,)).fetchone()):
        raise StoreError("This decision is no longer in your library: open its file again to work on it.")
    return Row(row[0], Metadata(*row[3:]), _path(row[1]), row[2])


def stored_document(db: Connection, decision: str) -> Document:
    source = row_of(db, decision).source
    if not (copy := index.copy_of(db, decision)):
        raise StoreError("Your library has no copy of this decision's text: add its file again.")
    return document_from(*copy, str(source) if source else None)


def note_opened(db: Connection, decision: str) -> None:
    # Always later than the others, even if the clock is coarse or has been set back.
    latest = db.execute("SELECT max(opened) FROM decisions WHERE opened NOT NULL").fetchone()[0] or 0
    db.execute("UPDATE decisions SET opened = ? WHERE id = ?", (max(time.time(), latest + 0.001), decision))


def save_position(db: Connection, decision: str, fingerprint: str, offset: int) -> None:
    query = "UPDATE decisions SET position = ? WHERE id = ? AND fingerprint = ?"
    db.execute(query, (offset, decision, fingerprint))


def clear_recent(db: Connection) -> None:
    db.execute("UPDATE decisions SET opened = NULL WHERE opened NOT NULL")


def entries(db: Connection) -> list[DecisionSummary]:
    """The last opened first."""
    return _entries(db, "ORDER BY opened DESC, rowid")


def recent(db: Connection, most: int) -> list[DecisionSummary]:
    return _entries(db, "WHERE opened NOT NULL ORDER BY opened DESC LIMIT ?", most)


def entry_of(db: Connection, decision: str) -> DecisionSummary:
    row_of(db, decision)
    return _entries(db, "WHERE id = ?", decision)[0]


def _entries(db: Connection, clause: str, *values: object) -> list[DecisionSummary]:
    query = f"SELECT id, title, ({_LAST_SOURCE}), opened, {_CORRECTED}, {_REVIEWED} FROM decisions {clause}"
    rows = db.execute(query, values)
    return [
        DecisionSummary(
            id, title, _path(path), opened and datetime.fromtimestamp(opened).astimezone(), *map(bool, flags)
        )
        for id, title, path, opened, *flags in rows
    ]


def recognise(db: Connection, text: str, fingerprint: str, source: Path | None) -> str | None:
    """The decision that this text is, or is a new version of."""
    if (known := with_text(db, fingerprint)) or source is None:
        return known
    row = db.execute("SELECT decision FROM sources WHERE path = ?", (os.fsencode(source),)).fetchone()
    if row and (old := _text(db, row[0])) and is_revision(old, text):
        return str(row[0])
    # Moved and changed at once: only a decision that has work, and whose file has gone, is worth a look.
    candidates = db.execute(
        f"""SELECT id, ({_LAST_SOURCE}) FROM decisions WHERE abs(length - :length) <= :length / 10
        AND id IN (SELECT DISTINCT decision FROM marks) ORDER BY abs(length - :length) LIMIT 20""",
        {"length": len(text)},
    ).fetchall()
    for decision, path in candidates:
        # Unlike Path.exists, this takes a folder that may not be read for a missing one.
        if path and not os.access(path, os.F_OK) and is_moved_revision(_text(db, decision), text):
            return str(decision)
    return None


def _text(db: Connection, decision: str) -> str:
    copy = index.copy_of(db, decision)
    return copy[0] if copy else ""


def _path(stored: bytes | None) -> Path | None:
    return Path(os.fsdecode(stored)) if stored else None
