"""The text boxes of scans, kept so that a scan is read by OCR once."""

import struct
from dataclasses import replace
from hashlib import file_digest
from pathlib import Path
from sqlite3 import Connection

from lexreader.core.document import Document, TextBox
from lexreader.store.serialise import document_from

READERS = 1  # raise it when scans are read better, and each is read again
_BOX = struct.Struct("<3I4f")


def keep_scan(db: Connection, decision: str, document: Document, size: int, language: str | None) -> None:
    """The document must be the decision's stored text, read in that language from a file of that size."""
    key = (decision, size, document.file_digest, _reading(language))
    query = "SELECT 1 FROM scans WHERE (decision, size, digest, reading) = (?, ?, ?, ?)"
    if not db.execute(query, key).fetchone():
        boxes = b"".join(_BOX.pack(*box) for box in document.boxes)
        db.execute("INSERT OR REPLACE INTO scans VALUES (?, ?, ?, ?, ?)", (*key, boxes))


def find_scan(db: Connection, path: Path, language: str | None) -> Document | None:
    """What reading this very file in this language gave before. Any other file is not even opened."""
    query = "SELECT digest, decision FROM scans WHERE size = ? AND reading = ?"
    if not (alike := dict(db.execute(query, (path.stat().st_size, _reading(language))))):
        return None
    with path.open("rb") as file:
        digest = file_digest(file, "sha256").hexdigest()
    query = "SELECT text, layout, boxes FROM scans JOIN documents USING (decision) WHERE decision = ?"
    if not (row := db.execute(query, (alike.get(digest),)).fetchone()):
        return None
    boxes = tuple(map(TextBox._make, _BOX.iter_unpack(row[2])))
    return replace(document_from(row[0], row[1], str(path)), boxes=boxes, file_digest=digest)


def _reading(language: str | None) -> str:
    return f"{READERS} {language or ''}"
