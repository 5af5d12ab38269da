"""Reading the user's work without touching their folder: no lock, no upgrade, no recovery."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from hashlib import sha256
from pathlib import Path

from lexreader.core.annotations import Annotations, Category
from lexreader.core.document import Document
from lexreader.core.errors import StoreError
from lexreader.core.key_sentences import Feedback
from lexreader.i18n import _
from lexreader.paths import long_path
from lexreader.store import catalogue, decisions, format_1, revisions, scans, schema, settings
from lexreader.store.annotations import read_annotations, read_feedback
from lexreader.store.connections import TIMEOUT, read_only_uri
from lexreader.store.database import STORE_FILE


def work_on(home: Path, document: Document) -> tuple[Annotations, tuple[Category, ...], dict[str, str]]:
    """The annotations that the window would show on this document, their colours, and the typed details."""
    with _read_only(home) as db:
        if not (db and (decision := _worked_on(db, document))):
            return Annotations(), (), {}
        fingerprint = decisions.fingerprint_of(document)
        annotations = read_annotations(db, decision)
        if annotations != Annotations() and not decisions.has_text_now(db, decision, fingerprint):
            annotations, __ = revisions.reanchored(db, decision, document)
        return annotations, settings.categories(db), catalogue.typed_details(db, decision)


def feedback_for(home: Path, document: Document) -> tuple[Feedback, ...]:
    """What the user has accepted and rejected in the briefs of all other decisions."""
    with _read_only(home) as db:
        if not db or schema.version_of(db) == 1:  # which suggested nothing
            return ()
        return read_feedback(db, but_for=_worked_on(db, document) or "")


def _worked_on(db: sqlite3.Connection, document: Document) -> str | None:
    """The id of the decision that this document is, if the library holds any work."""
    if not decisions.has_any_work(db):
        return None
    if schema.version_of(db) == 1:
        db.execute("CREATE TEMP TABLE files (digest, decision)")  # it knows no file by its digest
        format_1.read_as_upgraded(db)
    source = Path(document.source).resolve() if document.source else None
    return revisions.recognise(db, document, decisions.fingerprint_of(document), source).decision


def digest_of_work(home: Path) -> str:
    """A digest that changes with any correction, highlight or typed detail."""
    digest = sha256()
    with _read_only(home) as db:
        if db:
            for row in db.execute("SELECT decision, kind, record FROM marks ORDER BY rowid"):
                digest.update(ascii(row).encode())
            for (decision,) in db.execute("SELECT id FROM decisions WHERE edited != '' ORDER BY id"):
                digest.update(ascii((decision, catalogue.typed_details(db, decision))).encode())
    return digest.hexdigest()


def stored_scan(home: Path, path: Path, language: str | None) -> Document | None:
    """The scan in this file as it was read before. After any trouble, the caller reads the file."""
    with suppress(StoreError, ValueError), _read_only(home, timeout=1) as db:
        return scans.find_scan(db, long_path(path), language) if db and schema.version_of(db) > 1 else None
    return None


@contextmanager
def _read_only(home: Path, timeout: float = TIMEOUT) -> Iterator[sqlite3.Connection | None]:
    """One read transaction, or None where there is no store."""
    path = home / STORE_FILE
    try:
        if not path.exists():
            yield None
            return
        with closing(sqlite3.connect(read_only_uri(path), timeout=timeout, uri=True)) as db:
            db.execute("PRAGMA temp_store = MEMORY")
            db.execute("BEGIN")
            yield db if schema.version_of(db) else None
    except (sqlite3.DatabaseError, OSError) as error:
        raise StoreError(
            _(
                "Your corrections could not be read from your library ({error}): open LexReader to "
                "repair it, or label without the library."
            ).format(error=error)
        ) from error
