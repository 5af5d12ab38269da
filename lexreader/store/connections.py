"""SQLite files: opening, checking and copying them, and saying what went wrong in a user's words."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from lexreader.core.errors import StoreError
from lexreader.i18n import _
from lexreader.paths import move_into_place
from lexreader.store.schema import migrate
from lexreader.store.search import index

Transaction = sqlite3.Connection

TIMEOUT = 10.0  # seconds to wait for another process


class Damaged(sqlite3.DatabaseError):
    """A file failed its check."""


class Unwritable(StoreError):
    """The disk is full or read-only. What is stored may still be readable."""


def connect(path: Path | None) -> sqlite3.Connection:
    """With no path, the database is in memory."""
    if path and not path.exists():
        path.touch(0o600)
    db = sqlite3.connect(path or ":memory:", timeout=TIMEOUT, isolation_level=None, check_same_thread=False)
    try:
        # A rollback journal is gone after each commit, where a write-ahead log would keep deleted text.
        db.executescript(
            """PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY;
            PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON"""
        )
    except sqlite3.Error:
        db.close()
        raise
    return db


@contextmanager
def atomically(db: sqlite3.Connection) -> Iterator[sqlite3.Connection]:
    """One transaction, in the current format."""
    with db:
        db.execute("BEGIN IMMEDIATE")
        migrate(db)
        yield db


def attach_index(db: sqlite3.Connection, path: Path | None) -> None:
    if path and not path.exists():
        path.touch(0o600)
    db.execute("ATTACH ? AS search", (os.fsencode(path or ":memory:"),))
    db.execute("PRAGMA search.secure_delete = ON")
    with deferred(db):
        index.prepare(db)


@contextmanager
def deferred(db: sqlite3.Connection) -> Iterator[sqlite3.Connection]:
    """One transaction that takes only the files it writes to: taking two costs a third journal."""
    with db:
        db.execute("BEGIN")
        yield db


@contextmanager
def exclusively(lock: Path) -> Iterator[None]:
    """Keep other processes out. SQLite's locks work on every platform, and die with their process."""
    if lock.exists() and lock.stat().st_size:  # nothing is ever committed to it, so this is stray data
        os.truncate(lock, 0)
    with closing(connect(lock)) as db:
        db.execute("PRAGMA journal_mode = MEMORY")
        db.execute("BEGIN IMMEDIATE")
        yield


def verify(db: sqlite3.Connection) -> None:
    if db.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
        raise Damaged


def copy_verified(db: sqlite3.Connection, target: Path) -> None:
    """The target is replaced whole, and only by a copy that has passed its check."""
    partial = target.with_suffix(".partial")
    remove(partial)
    try:
        with closing(connect(partial)) as copy:
            db.backup(copy, progress=_give_up_when_locked)
            verify(copy)
        move_into_place(partial, target)
    finally:
        remove(partial)


def _give_up_when_locked(status: int, remaining: int, total: int) -> None:
    # Python would try again for ever.
    if status == sqlite3.SQLITE_BUSY:
        raise StoreError(_LOCKED)


def journal_of(path: Path) -> Path:
    return path.with_name(path.name + "-journal")


def remove(path: Path) -> None:
    journal_of(path).unlink(missing_ok=True)
    path.unlink(missing_ok=True)


def is_damage(error: Exception) -> bool:
    return isinstance(error, Damaged) or _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


_LOCKED = _("Your library is locked by another program, so nothing was saved.")


@contextmanager
def as_store_error() -> Iterator[None]:
    try:
        yield
    except (sqlite3.DatabaseError, OSError) as error:
        if _code(error) == sqlite3.SQLITE_FULL or getattr(error, "errno", None) == errno.ENOSPC:
            raise Unwritable(_("The disk is full, so nothing was saved.")) from error
        if _code(error) in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise StoreError(_LOCKED) from error
        cause = getattr(error, "strerror", None) or error
        kind = Unwritable if _is_refusal_to_write(error) else StoreError
        raise kind(
            _("Your library cannot be read or written ({cause}), so nothing was saved.").format(cause=cause)
        ) from error


def _is_refusal_to_write(error: Exception) -> bool:
    return _code(error) in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN) or getattr(
        error, "errno", None
    ) in (errno.EACCES, errno.EPERM, errno.EROFS, errno.EDQUOT)


def _code(error: Exception) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def read_only_uri(path: Path) -> str:
    # SQLite refuses a host in a URI, so a Windows network path keeps its server in the path.
    host_and_path = path.absolute().as_uri().removeprefix("file://")
    return f"file://{'' if host_and_path.startswith('/') else '//'}{host_and_path}?mode=ro"
