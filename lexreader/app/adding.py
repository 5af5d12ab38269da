"""Adding files and folders to the library."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from lexreader.app.batch.inputs import find_inputs
from lexreader.app.library import Library
from lexreader.app.shelving import (
    ChooseModel,
    Write,
    batches,
    catch_up,
    collection_name,
    model_identity,
    usual_model,
)
from lexreader.app.titles import title_of
from lexreader.core.document import Document
from lexreader.core.errors import LexReaderError, UnreadableFile
from lexreader.core.progress import Progress, silent
from lexreader.core.segmentation import Segmentation
from lexreader.export.formats import is_export
from lexreader.ingest.isolation import IsolatedReader
from lexreader.ingest.options import ReadOptions
from lexreader.store import catalogue, decisions, index, marks
from lexreader.store.connections import Transaction
from lexreader.store.records import layout_of


@dataclass
class Intake:
    """It is filled in as the work goes on, so it is true after a cancel as well."""

    added: int = 0
    known: int = 0  # the same text was in the library already
    failures: list[tuple[str, str]] = field(default_factory=list)  # the path, and the cause

    @property
    def summary(self) -> str:
        counts = {"already in the library": self.known, "could not be read": len(self.failures)}
        return (
            ", ".join((f"{self.added:,} added", *(f"{n:,} {what}" for what, n in counts.items() if n))) + "."
        )


def add(
    library: Library,
    paths: Sequence[str],
    intake: Intake,
    collection: str | None = None,
    choose: ChooseModel = usual_model,
    reading: ReadOptions | None = None,
    progress: Progress = silent,
    failed: Callable[[str, str], None] = lambda path, cause: None,
) -> None:
    """Folders are taken with their subfolders. A known text is not labelled again, so a rerun resumes."""
    collection = None if collection is None else collection_name(collection)
    progress("Looking for files", 0, 0)
    inputs = find_inputs(paths, lambda path: Path(path).is_file() and is_export(path))
    seen: set[str] = set()
    with IsolatedReader() as reader, batches(library) as write:
        for done, input in enumerate(inputs):
            report = partial(_report, progress, done, len(inputs))
            report()
            try:
                if input.failure:
                    raise UnreadableFile(input.failure)
                document = reader.read(input.source, replace(reading or ReadOptions(), progress=report))
                fingerprint = decisions.fingerprint_of(document)
                known = fingerprint in seen or library.with_index(
                    partial(decisions.with_text, fingerprint=fingerprint)
                )
                file = (
                    filing(document, collection) if known else _labelled_filing(document, collection, choose)
                )
            except UnreadableFile as error:
                intake.failures.append((input.source, str(error)))
                failed(input.source, str(error))
                continue
            write(file, len(document.text))
            seen.add(fingerprint)
            intake.known += bool(known)
            intake.added += not known
    catch_up(library, choose, progress)


def repair(library: Library, choose: ChooseModel = usual_model, progress: Progress = silent) -> bool:
    """Read again the files whose texts went with a damaged index. True if that brought any back."""
    lost = library.with_index(lambda db: [decisions.row_of(db, id).source for id in index.without_copy(db)])
    if paths := [str(source) for source in lost if source and os.access(source, os.R_OK)]:
        add(library, paths, Intake(), choose=choose, progress=progress)
    return bool(paths) and len(library.with_index(index.without_copy)) < len(lost)


def filing(
    document: Document, collection: str | None, labelled: tuple[Segmentation, str] | None = None
) -> Write:
    """`labelled` is the model's own segmentation, and the model's identity."""
    from lexreader.app.details import read_details

    source = Path(document.source).resolve() if document.source else None
    fingerprint, title, layout = (
        decisions.fingerprint_of(document),
        title_of(document, source),
        layout_of(document),
    )
    details = read_details(document, labelled[0].language) if labelled else {}

    def file(db: Transaction) -> None:
        decision = decisions.admit(db, document, fingerprint, source, title)
        index.keep_copy(db, decision, fingerprint, document.text, layout)
        catalogue.save_read_details(db, decision, details)
        # A new version of a corrected decision is left to `catch_up`, which labels with the corrections.
        if labelled and not marks.read_work(db, decision).effective_corrections:
            catalogue.save_labels(db, decision, *labelled)
        if collection:
            catalogue.shelve(db, collection, [decision])
        index.bring_into_step(db, decision)

    return file


def _report(progress: Progress, done: int, total: int, *within_the_file: object) -> None:
    progress("Adding", done, total)


def _labelled_filing(document: Document, collection: str | None, choose: ChooseModel) -> Write:
    from lexreader.app.segmenting import segment

    model = choose(document)
    try:
        return filing(document, collection, (segment(document, model), model_identity(model)))
    except LexReaderError:
        raise
    except Exception as error:  # one odd file must not end a folder
        raise UnreadableFile(
            f"It was read, but a fault in LexReader ({type(error).__name__}) stopped its labelling."
        ) from error
