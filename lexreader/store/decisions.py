"""The decisions that the store knows: their texts, their files and the recent list."""

import hashlib
import os
import time
from datetime import datetime
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from lexreader.core.document import Document
from lexreader.core.errors import StoreError
from lexreader.core.metadata import Metadata
from lexreader.i18n import _
from lexreader.store.catalogue import DETAILS
from lexreader.store.search import index
from lexreader.store.serialise import document_from, layout_of

_LAST_SOURCE = "SELECT path FROM sources WHERE decision = id ORDER BY rowid DESC LIMIT 1"
# Corrections that someone sent are not the user's, and teach no model.
_HAS_MARKS = """EXISTS (SELECT 1 FROM marks WHERE decision = id AND kind IN ({})
    AND NOT instr(record, '"sender": '))"""
_CORRECTED, _REVIEWED = _HAS_MARKS.format("'corrections', 'voices'"), _HAS_MARKS.format("'confirmed'")


class DecisionSummary(NamedTuple):
    """A decision as the recent list and training name it."""

    id: str
    title: str
    source: Path | None  # where it was last opened from; None if pasted, or if another decision is there now
    opened: datetime | None  # None once the recent list has been cleared
    corrected: bool
    reviewed: bool


class DecisionRecord(NamedTuple):
    """What the store holds of a decision besides its text and annotations."""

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


def add(db: Connection, decision: str, fingerprint: str, title: str, length: int) -> None:
    query = "INSERT INTO decisions (id, fingerprint, title, length) VALUES (?, ?, ?, ?)"
    db.execute(query, (decision, fingerprint, title, length))
    db.execute("INSERT INTO fingerprints VALUES (?, ?)", (fingerprint, decision))


def at_path(db: Connection, source: Path) -> str | None:
    """The decision that this file held when it was last read."""
    row = db.execute("SELECT decision FROM sources WHERE path = ?", (os.fsencode(source),)).fetchone()
    return str(row[0]) if row else None


def sources_of(db: Connection, decision: str) -> list[Path]:
    rows = db.execute("SELECT path FROM sources WHERE decision = ?", (decision,))
    return [Path(os.fsdecode(path)) for (path,) in rows]


def last_source(db: Connection, decision: str) -> Path | None:
    return _path(
        db.execute(f"SELECT ({_LAST_SOURCE}) FROM decisions WHERE id = ?", (decision,)).fetchone()[0]
    )


def has_any_work(db: Connection) -> bool:
    """Whether any decision has an annotation, or a detail that the user typed."""
    query = "SELECT 1 FROM marks UNION ALL SELECT 1 FROM decisions WHERE edited != '' LIMIT 1"
    return db.execute(query).fetchone() is not None


def has_own_text(db: Connection, decision: str) -> bool:
    """Whether the store itself holds the text, as it does for any decision that has work."""
    return db.execute("SELECT 1 FROM documents WHERE decision = ?", (decision,)).fetchone() is not None


def keep_text(db: Connection, decision: str, document: Document) -> None:
    db.execute(
        """INSERT INTO documents VALUES (:id, :layout, :text) ON CONFLICT (decision)
        DO UPDATE SET layout = :layout, text = :text WHERE layout != :layout OR text != :text""",
        {"id": decision, "layout": layout_of(document), "text": document.text},
    )


def row_of(db: Connection, decision: str) -> DecisionRecord:
    query = f"""SELECT fingerprint, ({_LAST_SOURCE}), position, {DETAILS}
        FROM decisions WHERE id = ?"""
    if not (row := db.execute(query, (decision,)).fetchone()):
        raise StoreError(_("This decision is no longer in your library: open its file again to work on it."))
    return DecisionRecord(row[0], Metadata.of(*row[3:]), _path(row[1]), row[2])


def stored_document(db: Connection, decision: str) -> Document:
    source = row_of(db, decision).source
    if not (copy := index.copy_of(db, decision)):
        raise StoreError(_("Your library has no copy of this decision's text: add its file again."))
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


def _path(stored: bytes | None) -> Path | None:
    return Path(os.fsdecode(stored)) if stored else None
