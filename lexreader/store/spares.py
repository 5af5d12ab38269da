"""Spare copies of the texts that the index alone would hold, so that damage to it loses none.

The store keeps only the texts of decisions that have been opened, which keeps its backups small.
Each other text is one compressed file, named by its fingerprint and written once.
"""

import json
import sqlite3
import zlib
from contextlib import closing, suppress
from pathlib import Path
from sqlite3 import Connection

from lexreader.store.connections import read_only_uri
from lexreader.store.search import index

_NEVER_OPENED = "SELECT id, fingerprint FROM decisions WHERE id NOT IN (SELECT decision FROM documents)"
_IN_THE_INDEX = (
    "SELECT text, layout FROM indexed JOIN texts USING (row) WHERE decision = ? AND fingerprint = ?"
)


def missing(db: Connection, folder: Path) -> list[tuple[str, str]]:
    """The id and fingerprint of each decision whose text is neither in the store nor in the folder."""
    held = _names(folder)
    return [(decision, name) for decision, name in db.execute(_NEVER_OPENED) if name not in held]


def write(wanted: list[tuple[str, str]], index_file: Path, folder: Path) -> None:
    """Copy those texts from the index. Of a damaged index, whatever can still be read is copied."""
    if not (wanted and index_file.exists()):
        return
    folder.mkdir(0o700, exist_ok=True)
    with closing(sqlite3.connect(read_only_uri(index_file), uri=True)) as source:
        for decision, fingerprint in wanted:
            with suppress(sqlite3.DatabaseError):
                if copy := source.execute(_IN_THE_INDEX, (decision, fingerprint)).fetchone():
                    partial = folder / "partial"
                    partial.touch(0o600)
                    partial.write_bytes(zlib.compress(json.dumps(copy).encode(), 1))
                    partial.replace(folder / fingerprint)


def refill_index(db: Connection, folder: Path) -> None:
    """Give the attached index the texts that it has lost."""
    for decision in index.without_copy(db):
        (fingerprint,) = db.execute("SELECT fingerprint FROM decisions WHERE id = ?", (decision,)).fetchone()
        with suppress(FileNotFoundError, zlib.error):
            text, layout = json.loads(zlib.decompress((folder / fingerprint).read_bytes()))
            index.keep_copy(db, decision, fingerprint, text, layout)


def prune(db: Connection, folder: Path) -> None:
    """Delete every file that is not the present text of a decision."""
    for name in _names(folder) - {name for (name,) in db.execute("SELECT fingerprint FROM decisions")}:
        if len(name) == 64 or name == "partial":
            (folder / name).unlink()


def _names(folder: Path) -> set[str]:
    return {path.name for path in folder.iterdir()} if folder.exists() else set()
