"""Remove every byte of a decision, or of its redacted words, from the store and from its copies."""

import mmap
import os
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from lexreader.paths import move_into_place
from lexreader.store import catalogue, decisions, revisions
from lexreader.store.connections import (
    atomically,
    attach_index,
    connect,
    deferred,
    is_damage,
    journal_of,
    remove,
    verify,
)
from lexreader.store.schema import NewerFormat
from lexreader.store.search import index

_EXCERPTS = 100
_EXCERPT_BYTES = 200  # long enough not to be the court's stock phrases


class Traces(NamedTuple):
    """What a decision is known by. After a restore, a copy may have the same text under another id."""

    id: str
    fingerprints: list[str]
    text: bytes


def traces_of(db: sqlite3.Connection, decision: str) -> Traces | None:
    query = "SELECT CAST(text AS BLOB) FROM decisions LEFT JOIN documents ON decision = id WHERE id = ?"
    row = db.execute(query, (decision,)).fetchone()
    fingerprints = db.execute("SELECT fingerprint FROM fingerprints WHERE decision = ?", (decision,))
    return Traces(decision, [fingerprint for (fingerprint,) in fingerprints], row[0] or b"") if row else None


def erase(db: sqlite3.Connection, traces: Sequence[Traces]) -> None:
    with atomically(db):
        deleted = db.executemany("DELETE FROM decisions WHERE id = ?", [(one.id,) for one in traces]).rowcount
        deleted += db.executemany(
            "DELETE FROM decisions WHERE id IN (SELECT decision FROM fingerprints WHERE fingerprint = ?)",
            [(fingerprint,) for one in traces for fingerprint in one.fingerprints],
        ).rowcount
    if deleted:
        # secure_delete clears the rows, but not the copies left behind when rows moved between pages.
        db.execute("VACUUM")


def erase_from_index(db: sqlite3.Connection, traces: Sequence[Traces]) -> None:
    with deferred(db):
        fingerprints = (fingerprint for one in traces for fingerprint in one.fingerprints)
        index.erase(db, (one.id for one in traces), fingerprints)


def erase_from_index_file(path: Path, traces: Sequence[Traces]) -> None:
    """It is rewritten beside itself, as a plain VACUUM would hold it in memory. A damaged one goes."""
    rewritten = path.with_suffix(".partial")
    remove(rewritten)
    if not path.exists():
        return
    try:
        with closing(connect(None)) as db:
            attach_index(db, path)
            erase_from_index(db, traces)
            rewritten.touch(0o600)
            db.execute("VACUUM search INTO CAST(? AS TEXT)", (os.fsencode(rewritten),))
        with rewritten.open("r+b") as file:
            os.fsync(file.fileno())
        move_into_place(rewritten, path)
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise
        remove(path)
    finally:
        remove(rewritten)


def erase_from_copies(traces: Sequence[Traces], backups: Path, damaged: Path, half_restored: Path) -> None:
    for path in (half_restored, *backups.glob("*.partial")):
        remove(path)
    for path in backups.glob("*.sqlite"):
        try:
            with closing(connect(path)) as db:
                verify(db)
                erase(db, traces)
        except (sqlite3.DatabaseError, NewerFormat) as error:
            if not (is_damage(error) or isinstance(error, NewerFormat)):
                raise
            _remove_if_it_holds(path, traces)
    erase_from_damaged(traces, damaged)


def erase_from_damaged(traces: Sequence[Traces], damaged: Path) -> None:
    for path in damaged.glob("*.sqlite"):
        _remove_if_it_holds(path, traces)


def redact_backups(db: sqlite3.Connection, decision: str, backups: Path) -> None:
    """Give each backup the decision's present text, and move the work that it holds onto that."""
    if not ((traces := traces_of(db, decision)) and index.copy_of(db, decision)):
        return
    document, record = decisions.stored_document(db, decision), decisions.row_of(db, decision)
    for path in backups.glob("*.partial"):
        remove(path)
    for path in backups.glob("*.sqlite"):
        try:
            with closing(connect(path)) as backup:
                with atomically(backup):
                    for held in {decisions.with_text(backup, one) for one in traces.fingerprints} - {None}:
                        revisions.adopt_text(backup, str(held), document, record.fingerprint)
                        catalogue.save_read_details(backup, str(held), record.details._asdict())
                backup.execute("VACUUM")
        except (sqlite3.DatabaseError, NewerFormat) as error:
            if not (is_damage(error) or isinstance(error, NewerFormat)):
                raise
            _remove_if_it_holds(path, [traces])


def _remove_if_it_holds(path: Path, traces: Sequence[Traces]) -> None:
    """Rows cannot be deleted from a file that SQLite cannot read, so the whole file goes."""
    if any(_holds_any(path, signs) or _holds_any(journal_of(path), signs) for signs in map(_signs, traces)):
        remove(path)


def _signs(traces: Traces) -> list[bytes]:
    step = max(len(traces.text) // _EXCERPTS, _EXCERPT_BYTES)
    starts = range(0, max(len(traces.text) - _EXCERPT_BYTES, 1), step)
    signs = [name.encode() for name in (traces.id, *traces.fingerprints)]
    return signs + [traces.text[start : start + _EXCERPT_BYTES] for start in starts if traces.text]


def _holds_any(path: Path, signs: list[bytes]) -> bool:
    if not path.exists() or not path.stat().st_size:
        return False
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        return any(content.find(sign) >= 0 for sign in signs)
