"""Adding files and folders to the library."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from lexreader.app.batch.inputs import Input, find_inputs
from lexreader.app.batch.steps import Steps
from lexreader.app.batch.task import model_for_the_run
from lexreader.app.batch.workers import BYTES_WORTH_A_WORKER, Workers, workers_for
from lexreader.app.library.collections import collection_name
from lexreader.app.library.files import prepare_scan
from lexreader.app.library.indexing import (
    Write,
    batches,
    chosen_or_in_use,
    update_index,
)
from lexreader.app.library.library import Library
from lexreader.app.library.saved import SavedDecision
from lexreader.core.document import Document
from lexreader.core.errors import LexReaderError, ModelError, UnreadableFile
from lexreader.core.progress import Progress, silent
from lexreader.core.segmentation import Segmentation
from lexreader.i18n import N_, _, ngettext
from lexreader.ingest.formats import read_file
from lexreader.ingest.options import ReadOptions
from lexreader.store import catalogue, decisions, revisions
from lexreader.store.annotations import read_annotations
from lexreader.store.connections import Transaction
from lexreader.store.search import index, postings, supplements, vectors
from lexreader.store.serialise import layout_of
from lexreader.text.metadata.title import title_of

if TYPE_CHECKING:
    from lexreader.app.library.meaning import Vectors
    from lexreader.model.model import Model

_MOST_WORKERS = 6  # one process writes the index, and could not keep up with more


class Labelled(NamedTuple):
    """A decision as a worker labelled it."""

    segmentation: Segmentation  # the model's own, without corrections
    model: str  # its fingerprint
    vectors: "Vectors | None" = None
    tokens: str | None = None  # for the index of stems. Its one writer could not keep up with making them


@dataclass
class ImportResult:
    """What adding files came to. It is filled in as the work goes on, so it holds after a cancel too."""

    added: int = 0
    known: int = 0  # the same text was in the library already
    failures: list[tuple[str, str]] = field(default_factory=list)  # the path, and the cause

    @property
    def summary(self) -> str:
        added, known, failed = self.added, self.known, len(self.failures)
        counts = (
            ngettext("{added:,} added", "{added:,} added", added),
            ngettext("{known:,} already in the library", "{known:,} already in the library", known)
            * bool(known),
            ngettext("{failed:,} could not be read", "{failed:,} could not be read", failed) * bool(failed),
        )
        return ", ".join(filter(None, counts)).format(added=added, known=known, failed=failed) + "."


def add(
    library: Library,
    paths: Sequence[str],
    imported: ImportResult,
    collection: str | None = None,
    model: "Model | None" = None,
    read_options: ReadOptions | None = None,
    progress: Progress = silent,
    failed: Callable[[str, str], None] = lambda path, cause: None,
) -> None:
    """Add files, and folders with their subfolders. A known file is not labelled again, so reruns resume."""
    collection = None if collection is None else collection_name(collection)
    progress(N_("Looking for files"), 0, 0)
    inputs, options = find_inputs(paths), read_options or ReadOptions()
    seen: set[str] = set()
    done = 0

    def take(document: Document, labelled: Labelled | None) -> None:
        fingerprint = decisions.fingerprint_of(document)
        known = fingerprint in seen or library.transaction(
            partial(decisions.with_text, fingerprint=fingerprint)
        )
        if known:
            labelled = None
        else:
            chosen = chosen_or_in_use(model)
            if not labelled or labelled.model != chosen.fingerprint:
                labelled = label(document, chosen)
        write(prepare_insert(document, collection, labelled), len(document.text))
        if document.ocr_pages and not options.password:
            write(prepare_scan(document, options.ocr_language), 0)
        seen.add(fingerprint)
        imported.known += bool(known)
        imported.added += not known

    def report() -> None:
        progress(N_("Adding"), done, len(inputs))

    count = max(min(workers_for(inputs), _MOST_WORKERS), 1)
    with Workers(options, count) as workers, batches(library) as write:
        report()
        for job, share in zip((_read, _read_and_label), _shares(library, inputs), strict=True):
            for input, result in workers.results(job, share, report):
                try:
                    if isinstance(result, str):
                        raise UnreadableFile(result)
                    take(*result)
                except UnreadableFile as error:
                    imported.failures.append((input.source, str(error)))
                    failed(input.source, str(error))
                done += 1
                report()
    update_index(library, model, progress)


def repair(library: Library, model: "Model | None" = None, progress: Progress = silent) -> bool:
    """Read again the files whose texts went with a damaged index. True if that brought any back."""
    lost = library.transaction(lambda db: [decisions.row_of(db, id).source for id in index.without_copy(db)])
    if paths := [str(source) for source in lost if source and os.access(source, os.R_OK)]:
        add(library, paths, ImportResult(), model=model, progress=progress)
    return bool(paths) and len(library.transaction(index.without_copy)) < len(lost)


def find_or_add_text(library: Library, document: Document, also_known_as: str) -> SavedDecision:
    """The decision that has had this document's text, or that other text. Failing both, it is added."""
    texts = (replace(document, text=also_known_as), document)

    def find(db: Transaction) -> str:
        for fingerprint in map(decisions.fingerprint_of, texts):
            if known := decisions.with_text(db, fingerprint):
                return known
        prepare_insert(document, None)(db)
        return str(decisions.with_text(db, fingerprint))

    return library.load(library.transaction(find, edits=True))


def prepare_insert(document: Document, collection: str | None, labelled: Labelled | None = None) -> Write:
    """The write that adds a document, with all that is slow done beforehand."""
    source = Path(document.source).resolve() if document.source else None
    fingerprint = decisions.fingerprint_of(document)
    title, layout = title_of(document, source), layout_of(document)

    def insert(db: Transaction) -> None:
        decision = revisions.find_or_add(db, document, fingerprint, source, title)
        index.keep_copy(db, decision, fingerprint, document.text, layout)
        if labelled:
            catalogue.save_read_details(
                db, decision, labelled.segmentation.details._asdict() | {"title": title}
            )
            # A new version of a corrected decision is left to `update_index`, which applies the corrections.
            if not read_annotations(db, decision).effective_corrections:
                catalogue.save_labels(db, decision, labelled.segmentation, labelled.model)
        if collection:
            catalogue.add_to_collection(db, collection, [decision])
        index.reindex(db, decision, labelled.tokens if labelled else None)
        if (
            labelled
            and labelled.vectors
            and (row := supplements.claim_as_indexed(db, vectors.NAME, decision))
        ):
            labelled.vectors.save(db, row)

    return insert


def _shares(library: Library, inputs: list[Input]) -> tuple[list[Input], list[Input]]:
    """The files that the workers only read, and those that they label too."""
    known = library.transaction(decisions.known_sources)
    old: list[Input] = []
    new: list[Input] = []
    for input in inputs:
        (old if input.size and Path(os.path.realpath(input.source)) in known else new).append(input)
    worthwhile = len(new) > 1 and sum(input.size for input in new) > BYTES_WORTH_A_WORKER
    return (old, new) if worthwhile else (inputs, [])


def _read(source: str, options: ReadOptions) -> Steps[tuple[Document, Labelled | None]]:
    # Text boxes are most of a PDF's weight, and the library keeps those of scans alone.
    document = read_file(source, options)
    yield
    return document if document.ocr_pages else replace(document, boxes=()), None


def _read_and_label(source: str, options: ReadOptions) -> Steps[tuple[Document, Labelled | None]]:
    """With the model in use, which is nearly always the one that the caller will choose."""
    document = (yield from _read(source, options))[0]
    try:
        return document, label(document, model_for_the_run(None))
    except ModelError:
        return document, None


def label(document: Document, model: "Model") -> Labelled:
    """Label a decision for `prepare_insert`."""
    from lexreader.app.library.meaning import Vectors
    from lexreader.app.segment import decode, score

    try:
        scored = score(document, model)
        tokens = postings.tokens_of(document.text, scored.prepared.language)
        return Labelled(decode(scored), model.fingerprint, Vectors.of(scored.prepared, model.encoder), tokens)
    except LexReaderError:
        raise
    except Exception as error:  # one odd file must not end a folder
        raise UnreadableFile(
            _("It was read, but a fault in LexReader ({fault}) stopped its labelling.").format(
                fault=type(error).__name__
            )
        ) from error
