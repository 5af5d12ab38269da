"""A decision and its file: one that has changed or cannot be read, a scan, and one opened privately."""

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from lexreader.app.library.indexing import Write
from lexreader.app.library.library import Library
from lexreader.app.library.saved import SavedDecision, Storing
from lexreader.core.document import Document
from lexreader.paths import long_path
from lexreader.store import catalogue, decisions, revisions, scans
from lexreader.store.connections import Transaction
from lexreader.store.search import index


def stored_copy_of(library: Library, path: Path) -> tuple[str, Document] | None:
    """The id and text of the decision that this file held when it could last be read."""

    def find(db: Transaction) -> tuple[str, Document] | None:
        decision = decisions.at_path(db, Path(os.path.realpath(path)))
        if decision and index.has_copy(db, decision):
            return decision, replace(decisions.stored_document(db, decision), source=None)
        return None

    return library.transaction(find)


def sources_of(library: Library, ids: Iterable[str]) -> list[Path]:
    """Every file that these decisions were read from. They are all stored, or all opened privately."""
    ids = list(ids)
    return library.transaction(
        lambda db: [path for one in ids for path in decisions.sources_of(db, one)],
        about=ids[0] if ids else "",
    )


def join_predecessor(library: Library, decision: SavedDecision) -> SavedDecision:
    """The user says that this is a new version of its predecessor, whose work moves here after a backup."""
    if not decision.private:
        library.back_up()
    library.transaction(
        lambda db: revisions.absorb_predecessor(db, decision.id, decision.document, decision.fingerprint),
        edits=True,
        about=decision.id,
    )
    library.tidy()
    return library.refresh(decision)


def keep_apart(library: Library, decision: SavedDecision) -> SavedDecision:
    """The user says that this is another decision than its predecessor."""
    library.transaction(lambda db: revisions.set_predecessor(db, decision.id, None), True, decision.id)
    return library.refresh(decision)


def accept_changed_words(
    library: Library, decision: SavedDecision, highlight_id: str | None = None
) -> SavedDecision:
    """The user has checked a highlight whose words changed, or all of them."""
    library.transaction(
        lambda db: revisions.accept_changed_words(db, decision.id, highlight_id), True, decision.id
    )
    return library.refresh(decision)


def keep_in_library(library: Library, decision: SavedDecision) -> SavedDecision:
    """Store a decision that was opened privately, with the work done on it."""
    typed = library.transaction(lambda db: catalogue.typed_details(db, decision.id), about=decision.id)
    stored = library.open(decision.document, decision.source)

    def add(db: Transaction) -> None:
        revisions.add_work(db, stored.id, decision.document.text, decision.annotations)
        catalogue.save_typed_details(db, stored.id, typed)

    library.transaction(add, edits=True)
    library.forget(decision.id)
    return library.refresh(stored)


def work_on_preview(
    library: Library, preview: Document, storing: Storing, begun: bool
) -> SavedDecision | None:
    """The work on a scan's earlier pages, moved onto these. A preview without any is not stored.

    It has `begun` in this reading of the file, or in an earlier one that was given up.
    """
    if begun or (
        storing is Storing.ALWAYS
        and library.transaction(lambda db: revisions.with_digest(db, preview.file_digest))
    ):
        return library.open(preview, None, storing)
    return None


def keep_scan(library: Library, decision: SavedDecision, language: str | None) -> None:
    """Store a scan's text boxes, so that it is not read by OCR again. `language` is the one asked for."""
    if decision.document.ocr_pages and decision.document.boxes and not decision.private:
        library.transaction(prepare_scan(decision.document, language))


def prepare_scan(document: Document, language: str | None) -> Write:
    """The write that stores a scan whose decision is in the library."""
    fingerprint = decisions.fingerprint_of(document)

    def store(db: Transaction) -> None:
        decision = decisions.with_text(db, fingerprint)
        if decision and document.source and decisions.has_text_now(db, decision, fingerprint):
            with suppress(FileNotFoundError):
                decisions.keep_text(db, decision, document)
                scans.keep_scan(db, decision, document, long_path(document.source).stat().st_size, language)

    return store
