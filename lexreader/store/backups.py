"""The folder of verified copies of the store."""

import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from lexreader.core.errors import StoreError
from lexreader.i18n import _
from lexreader.store.annotations import read_annotations
from lexreader.store.connections import (
    Damaged,
    atomically,
    connect,
    copy_verified,
    read_only_uri,
    remove,
    verify,
)
from lexreader.store.schema import NewerFormat, version_of

KEEP_NEWEST = 3
KEEP_DAYS = 7  # and the last of each of this many days on which there was one
_NAME = "%Y-%m-%dT%H-%M-%S.%fZ.sqlite"


class Backup(NamedTuple):
    """A copy of the store, and when it was made."""

    made: datetime
    path: Path


def dated_path(folder: Path) -> Path:
    folder.mkdir(0o700, exist_ok=True)
    while (path := folder / datetime.now(UTC).strftime(_NAME)).exists():
        pass  # the clock has not moved on yet
    return path


def list_backups(folder: Path) -> list[Backup]:
    """Newest first."""
    backups = []
    for path in folder.glob("*.sqlite"):
        with suppress(ValueError):
            backups.append(Backup(datetime.strptime(path.name, _NAME).replace(tzinfo=UTC).astimezone(), path))
    return sorted(backups, reverse=True)


def chosen_backup(path: Path) -> Backup:
    """A file from anywhere as a backup, once it has proved to be a sound library. It is only read."""
    try:
        if not path.is_file():
            raise Damaged
        with closing(_read_only(path)) as file, closing(connect(None)) as copy:
            file.backup(copy)
            _verify_as_library(copy)
        return Backup(datetime.fromtimestamp(path.stat().st_mtime).astimezone(), path)
    except NewerFormat as error:
        raise StoreError(
            _("That backup is from a newer LexReader: update this one to restore it.")
        ) from error
    except (sqlite3.Error, OSError, StoreError, ValueError) as error:
        said = _("{name} is not a backup of a LexReader library, or it is damaged, so nothing was restored.")
        raise StoreError(said.format(name=path.name)) from error


def _verify_as_library(db: sqlite3.Connection) -> None:
    """Once upgraded, it must have a new library's very tables and triggers, and work that can be read."""

    def definitions(of: sqlite3.Connection) -> set[tuple[str]]:
        with atomically(of):
            return set(of.execute("SELECT sql FROM sqlite_master"))

    verify(db)
    with closing(connect(None)) as new:
        if not version_of(db) or definitions(db) != definitions(new):
            raise Damaged
    if db.execute("PRAGMA foreign_key_check").fetchone():
        raise Damaged
    for (decision,) in db.execute("SELECT DISTINCT decision FROM marks").fetchall():
        read_annotations(db, decision)


def _read_only(path: Path) -> sqlite3.Connection:
    # The library itself may be chosen, and locked: as immutable, nothing is waited for or made beside it.
    return sqlite3.connect(f"{read_only_uri(path)}&immutable=1", uri=True)


def make_backup(db: sqlite3.Connection, folder: Path) -> Path:
    copy_verified(db, path := dated_path(folder))
    return path


def prune(folder: Path) -> None:
    backups = list_backups(folder)
    last_of_day = {backup.made.date(): backup for backup in reversed(backups)}
    kept = {*backups[:KEEP_NEWEST], *list(last_of_day.values())[-KEEP_DAYS:]}
    for path in (*(backup.path for backup in backups if backup not in kept), *folder.glob("*.partial")):
        remove(path)


def put_back(backup: Backup, store: Path) -> None:
    """Raises, leaving the store as it is, if the backup is damaged or newer."""
    if not backup.path.exists():
        raise Damaged
    with closing(_read_only(backup.path)) as db:
        if not version_of(db):
            raise Damaged
        copy_verified(db, store)
