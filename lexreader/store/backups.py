"""The folder of verified copies of the store."""

import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from lexreader.store.connections import Damaged, connect, copy_verified, remove
from lexreader.store.schema import version_of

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
    with closing(connect(backup.path)) as db:
        if not version_of(db):
            raise Damaged
        copy_verified(db, store)
