"""The decisions that the store knows: recognising one, keeping its text, and listing them."""

import hashlib
import os
import time
from datetime import datetime
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple
from uuid import uuid4

from lexreader.core.document import Document
from lexreader.core.errors import StoreError
from lexreader.core.work import Work
from lexreader.store.anchoring import Revision
from lexreader.store.likeness import is_moved_revision, is_revision
from lexreader.store.marks import read_work, replace_work
from lexreader.store.records import document_from, layout_of

_LAST_SOURCE = "SELECT path FROM sources WHERE decision = id ORDER BY rowid DESC LIMIT 1"
_HAS_MARKS = "EXISTS (SELECT 1 FROM marks WHERE decision = id AND kind IN ({}))"
_CORRECTED, _REVIEWED = _HAS_MARKS.format("'corrections'"), _HAS_MARKS.format("'confirmed'")


class Entry(NamedTuple):
    """A decision in a list."""

    id: str
    title: str
    source: Path | None  # where it was last opened from; None if pasted, or if another decision is there now
    opened: datetime | None  # None once the recent list has been cleared
    corrected: bool
    reviewed: bool


class Row(NamedTuple):
    fingerprint: str
    title: str
    source: Path | None
    position: int


def fingerprint_of(document: Document) -> str:
    return hashlib.sha256(document.text.encode()).hexdigest()


def admit(db: Connection, document: Document, fingerprint: str, source: Path | None, title: str) -> str:
    """The id of the decision that this document is, added if new, with its work fitted to this text."""
    decision = _recognise(db, document.text, fingerprint, source)
    if decision is None:
        decision = uuid4().hex
        db.execute(
            "INSERT INTO decisions (id, fingerprint, title, length) VALUES (?, ?, ?, ?)",
            (decision, fingerprint, title, len(document.text)),
        )
        _keep_text(db, decision, document, fingerprint)
    elif not adopt_text(db, decision, document, fingerprint):
        query = "UPDATE documents SET layout = :layout WHERE decision = :id AND layout != :layout"
        db.execute(query, {"layout": layout_of(document), "id": decision})
    db.execute("UPDATE decisions SET title = ? WHERE id = ?", (title, decision))
    if source:
        db.execute("INSERT OR REPLACE INTO sources VALUES (?, ?)", (os.fsencode(source), decision))
    return decision


def adopt_text(db: Connection, decision: str, document: Document, fingerprint: str) -> bool:
    """Make this the decision's text, and move its work onto it. False if it already was."""
    if row_of(db, decision).fingerprint == fingerprint:
        return False
    work, position = as_it_would_lie_on(db, decision, document)
    replace_work(db, decision, work)
    db.execute(
        "UPDATE decisions SET fingerprint = ?, length = ?, position = ? WHERE id = ?",
        (fingerprint, len(document.text), position, decision),
    )
    _keep_text(db, decision, document, fingerprint)
    return True


def as_it_would_lie_on(db: Connection, decision: str, document: Document) -> tuple[Work, int]:
    """The decision's work and reading position in another version of its text."""
    revision = Revision(_text(db, decision), document.text)
    return revision.carry_work(read_work(db, decision)), revision.carry_position(
        row_of(db, decision).position
    )


def row_of(db: Connection, decision: str) -> Row:
    query = f"SELECT fingerprint, title, ({_LAST_SOURCE}), position FROM decisions WHERE id = ?"
    if not (row := db.execute(query, (decision,)).fetchone()):
        raise StoreError("This decision is no longer in your library: open its file again to work on it.")
    return Row(row[0], row[1], _path(row[2]), row[3])


def stored_document(db: Connection, decision: str) -> Document:
    source = row_of(db, decision).source
    text, layout = db.execute("SELECT text, layout FROM documents WHERE decision = ?", (decision,)).fetchone()
    return document_from(text, layout, str(source) if source else None)


def note_opened(db: Connection, decision: str) -> None:
    # Always later than the others, even if the clock is coarse or has been set back.
    latest = db.execute("SELECT max(opened) FROM decisions").fetchone()[0] or 0
    db.execute("UPDATE decisions SET opened = ? WHERE id = ?", (max(time.time(), latest + 0.001), decision))


def save_position(db: Connection, decision: str, fingerprint: str, offset: int) -> None:
    query = "UPDATE decisions SET position = ? WHERE id = ? AND fingerprint = ?"
    db.execute(query, (offset, decision, fingerprint))


def clear_recent(db: Connection) -> None:
    db.execute("UPDATE decisions SET opened = NULL")


def entries(db: Connection) -> list[Entry]:
    """The last opened first."""
    rows = db.execute(
        f"""SELECT id, title, ({_LAST_SOURCE}), opened, {_CORRECTED}, {_REVIEWED}
        FROM decisions ORDER BY opened DESC, rowid"""
    )
    return [
        Entry(
            id, title, _path(path), opened and datetime.fromtimestamp(opened).astimezone(), *map(bool, flags)
        )
        for id, title, path, opened, *flags in rows
    ]


def _recognise(db: Connection, text: str, fingerprint: str, source: Path | None) -> str | None:
    if row := db.execute(
        "SELECT decision FROM fingerprints WHERE fingerprint = ?", (fingerprint,)
    ).fetchone():
        return str(row[0])
    if source is None:
        return None
    row = db.execute("SELECT decision FROM sources WHERE path = ?", (os.fsencode(source),)).fetchone()
    if row and is_revision(_text(db, row[0]), text):
        return str(row[0])
    # Moved and changed at once: only a decision that has work, and whose file has gone, is worth a look.
    candidates = db.execute(
        f"""SELECT id, ({_LAST_SOURCE}) FROM decisions WHERE abs(length - :length) <= :length / 10
        AND EXISTS (SELECT 1 FROM marks WHERE decision = id) ORDER BY abs(length - :length) LIMIT 20""",
        {"length": len(text)},
    ).fetchall()
    for decision, path in candidates:
        # Unlike Path.exists, this takes a folder that may not be read for a missing one.
        if path and not os.access(path, os.F_OK) and is_moved_revision(_text(db, decision), text):
            return str(decision)
    return None


def _keep_text(db: Connection, decision: str, document: Document, fingerprint: str) -> None:
    db.execute("REPLACE INTO documents VALUES (?, ?, ?)", (decision, layout_of(document), document.text))
    db.execute("INSERT OR IGNORE INTO fingerprints VALUES (?, ?)", (fingerprint, decision))


def _text(db: Connection, decision: str) -> str:
    return str(db.execute("SELECT text FROM documents WHERE decision = ?", (decision,)).fetchone()[0])


def _path(stored: bytes | None) -> Path | None:
    return Path(os.fsdecode(stored)) if stored else None
