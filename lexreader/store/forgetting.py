"""Remove every byte of a decision from the store and from its copies."""

import mmap
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from lexreader.store.connections import atomically, connect, is_damage, journal_of, remove, verify
from lexreader.store.schema import NewerFormat

_EXCERPTS = 100
_EXCERPT_BYTES = 200  # long enough not to be the court's stock phrases


class Traces(NamedTuple):
    """What a decision is known by. After a restore, a copy may have the same text under another id."""

    id: str
    fingerprints: list[str]
    text: bytes


def traces_of(db: sqlite3.Connection, decision: str) -> Traces | None:
    row = db.execute("SELECT CAST(text AS BLOB) FROM documents WHERE decision = ?", (decision,)).fetchone()
    fingerprints = db.execute("SELECT fingerprint FROM fingerprints WHERE decision = ?", (decision,))
    return Traces(decision, [fingerprint for (fingerprint,) in fingerprints], row[0]) if row else None


def erase(db: sqlite3.Connection, traces: Traces) -> None:
    with atomically(db):
        deleted = db.execute("DELETE FROM decisions WHERE id = ?", (traces.id,)).rowcount
        deleted += db.executemany(
            "DELETE FROM decisions WHERE id IN (SELECT decision FROM fingerprints WHERE fingerprint = ?)",
            [(fingerprint,) for fingerprint in traces.fingerprints],
        ).rowcount
    if deleted:
        # secure_delete clears the rows, but not the copies left behind when rows moved between pages.
        db.execute("VACUUM")


def erase_from_copies(traces: Traces, backups: Path, damaged: Path, half_restored: Path) -> None:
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
    for path in damaged.glob("*.sqlite"):
        _remove_if_it_holds(path, traces)


def _remove_if_it_holds(path: Path, traces: Traces) -> None:
    """Rows cannot be deleted from a file that SQLite cannot read, so the whole file goes."""
    step = max(len(traces.text) // _EXCERPTS, _EXCERPT_BYTES)
    starts = range(0, max(len(traces.text) - _EXCERPT_BYTES, 1), step)
    signs = [name.encode() for name in (traces.id, *traces.fingerprints)]
    signs += [traces.text[start : start + _EXCERPT_BYTES] for start in starts]
    if _holds_any(path, signs) or _holds_any(journal_of(path), signs):
        remove(path)


def _holds_any(path: Path, signs: list[bytes]) -> bool:
    if not path.exists() or not path.stat().st_size:
        return False
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        return any(content.find(sign) >= 0 for sign in signs)
