"""Reading the user's work without touching their folder: no lock, no upgrade, no recovery."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from hashlib import sha256
from pathlib import Path

from lexreader.core.annotations import Annotations, Category
from lexreader.core.document import Document
from lexreader.core.errors import StoreError
from lexreader.store import decisions, schema, settings
from lexreader.store.annotations import TEXT, read_annotations
from lexreader.store.connections import TIMEOUT, read_only_uri
from lexreader.store.database import STORE_FILE


def annotations_on(home: Path, document: Document) -> tuple[Annotations, tuple[Category, ...]]:
    """What the window would show on this document, and the colours of the highlights."""
    with _read_only(home) as db:
        if db is None:
            return Annotations(), ()
        source = Path(document.source).resolve() if document.source else None
        fingerprint = decisions.fingerprint_of(document)
        decision = decisions.recognise(db, document.text, fingerprint, source)
        if decision is None:
            return Annotations(), ()
        annotations = read_annotations(db, decision)
        if annotations != Annotations() and decisions.row_of(db, decision).fingerprint != fingerprint:
            layers, _ = decisions.reanchored(db, decision, document)
            annotations = layers[TEXT]
        return annotations, settings.categories(db)


def digest_of_annotations(home: Path) -> str:
    """It changes with any correction or highlight."""
    digest = sha256()
    with _read_only(home) as db:
        for row in db.execute("SELECT decision, kind, record FROM marks ORDER BY rowid") if db else ():
            digest.update(ascii(row).encode())
    return digest.hexdigest()


@contextmanager
def _read_only(home: Path) -> Iterator[sqlite3.Connection | None]:
    """None where there is no work to find."""
    path = home / STORE_FILE
    try:
        if not path.exists():
            yield None
            return
        with closing(sqlite3.connect(read_only_uri(path), TIMEOUT, uri=True)) as db:
            db.execute("BEGIN")
            worked = schema.version_of(db) and db.execute("SELECT 1 FROM marks LIMIT 1").fetchone()
            yield db if worked else None
    except (sqlite3.DatabaseError, OSError) as error:
        raise StoreError(
            f"Your corrections could not be read from your library ({error}): "
            "open LexReader to repair it, or label without the library."
        ) from error
