"""Keeping the library's stored labels and its search index up to date."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

from lexreader.app.library.library import Library
from lexreader.app.library.metadata import library_rows
from lexreader.app.library.saved import SavedDecision
from lexreader.app.library.supplements import SUPPLEMENTS, Save, Supplement
from lexreader.core.progress import Progress, silent
from lexreader.core.segmentation import Segmentation
from lexreader.i18n import N_
from lexreader.store import catalogue, decisions
from lexreader.store.annotations import read_annotations
from lexreader.store.connections import Transaction
from lexreader.store.search import index, supplements, vectors
from lexreader.text.metadata.title import title_of

if TYPE_CHECKING:
    from lexreader.model.model import Model

Write = Callable[[Transaction], object]

# Writes are gathered, because each commit waits for the disk; but an edit must not wait long for its turn.
_BATCH_CHARACTERS = 400_000
_BATCH_SECONDS = 2.0
_INDEXED_AT_ONCE = 10


def chosen_or_in_use(model: "Model | None") -> "Model":
    from lexreader.app.models.store import load_model

    return model or load_model()


def relabel_all(library: Library, model: "Model | None" = None, progress: Progress = silent) -> int:
    """Label again whatever a model other than the chosen one labelled, and say how many there were.

    Corrections and reviews hold. What is done before a cancel is kept, and searches find it.
    """
    return _label(library, [row.id for row in library_rows(library)], model, progress)


def update_index(library: Library, model: "Model | None" = None, progress: Progress = silent) -> bool:
    """Label and index whatever has changed since, in any process. True if there was anything."""
    library.tidy()
    labelled = _label(library, library.transaction(catalogue.unlabelled), model, progress)
    behind = library.transaction(index.stale)
    for done in range(0, len(behind), _INDEXED_AT_ONCE):
        progress(N_("Indexing"), done, len(behind))
        library.transaction(partial(_index, behind[done : done + _INDEXED_AT_ONCE]))
    return bool(labelled or behind)


def update_voices(library: Library, model: "Model | None" = None, progress: Progress = silent) -> int:
    """Store who speaks in each decision that lacks it, and say how many there were.

    It is much slower than labelling, so no search or list waits for it. What is done before a cancel is kept.
    """
    if not (ids := library.transaction(catalogue.voiceless)):
        return 0
    from lexreader.app.segment import segment
    from lexreader.app.voices import score_voices, with_voices

    model, count = chosen_or_in_use(model), 0
    with batches(library, edits=False) as write:
        for decision in _loaded(library, ids, partial(progress, N_("Finding who speaks"))):
            labelled = segment(decision.document, model, decision.corrections)
            scores = score_voices(labelled, model, progress)
            voiced = with_voices(labelled, scores, decision.annotations.voices)
            write(_labels_to_save(decision, voiced, model.fingerprint), 0)
            write(partial(_index, [decision.id]), len(voiced.text))
            count += 1
    return count


def update_supplements(
    library: Library, wanted: Sequence[Supplement] = SUPPLEMENTS, progress: Progress = silent
) -> int:
    """Make the supplements that indexed decisions lack, and say how many there were.

    No search by words waits for it. What is done before a cancel is kept.
    """
    count = 0
    for supplement in wanted:
        lacking = partial(supplements.lacking, name=supplement.name, follows_labels=supplement.follows_labels)
        stamps = dict(library.transaction(lacking))
        with batches(library, edits=False) as write:
            for decision in _loaded(library, list(stamps), partial(progress, supplement.activity)):
                labels = library.transaction(partial(catalogue.labels_of, decision=decision.id))
                save = supplement.prepare(decision, labels)
                write(
                    partial(_supply, supplement.name, stamps[decision.id], save), len(decision.document.text)
                )
                count += 1
    return count


def update_vectors(library: Library, progress: Progress = silent) -> int:
    """Make the vectors that adding did not: of what was only opened, and of everything after an upgrade."""
    if not library.transaction(partial(supplements.lacking, name=vectors.NAME, follows_labels=False)):
        return 0
    from lexreader.app.library.meaning import VECTORS

    return update_supplements(library, [VECTORS], progress)


def index_a_few(library: Library) -> None:
    """The quick part of catching up: what was just read or corrected, without waiting for a long job."""
    library.transaction(lambda db: _index(index.stale(db)[:_INDEXED_AT_ONCE], db))


def keep_labels(
    library: Library, decision: SavedDecision, segmentation: Segmentation, model: str
) -> SavedDecision:
    """Spare `update_index` the labelling that a reader has done anyway. `model` is its fingerprint."""
    library.transaction(_labels_to_save(decision, segmentation, model), about=decision.id)
    return library.refresh(decision)


def _label(library: Library, ids: Sequence[str], model: "Model | None", progress: Progress) -> int:
    count = 0
    with batches(library, edits=False) as write:
        for decision in _loaded(library, ids, partial(progress, N_("Labelling"))):
            model = chosen_or_in_use(model)
            saved = library.transaction(partial(catalogue.labels_of, decision=decision.id))
            if saved.model != model.fingerprint:
                from lexreader.app.segment import segment

                segmentation = segment(decision.document, model, decision.corrections)
                write(_labels_to_save(decision, segmentation, model.fingerprint), 0)
                write(partial(_index, [decision.id]), len(segmentation.text))
                count += 1
    return count


def _loaded(
    library: Library, ids: Sequence[str], progress: Callable[[int, int], object]
) -> Iterator[SavedDecision]:
    """It passes over a decision that has been forgotten meanwhile, or whose text is lost."""
    for done, decision_id in enumerate(ids):
        progress(done, len(ids))
        if library.transaction(partial(index.has_copy, decision=decision_id)):
            yield library.load(decision_id)


def _labels_to_save(decision: SavedDecision, segmentation: Segmentation, model: str) -> Write:
    details = segmentation.details
    if decision.source and not segmentation.document.source:  # a stored copy keeps its file's name
        details = details._replace(title=title_of(segmentation.document, decision.source))

    def save(db: Transaction) -> None:
        # Labels that an edit has overtaken are dropped, and the decision stays among the unlabelled.
        if (
            decisions.has_text_now(db, decision.id, decision.fingerprint)
            and read_annotations(db, decision.id).effective_corrections == decision.corrections
        ):
            catalogue.save_labels(db, decision.id, segmentation, model)
            catalogue.save_read_details(db, decision.id, details._asdict())

    return save


def _supply(name: str, stamp: int, save: Save, db: Transaction) -> None:
    if (row := supplements.claim(db, name, stamp)) is not None:
        save(db, row)


def _index(ids: Iterable[str], db: Transaction) -> None:
    for decision_id in ids:
        index.reindex(db, decision_id)


@contextmanager
def batches(library: Library, edits: bool = True) -> Iterator[Callable[[Write, int], None]]:
    """Give a function that takes a write and the length of its text. A cancel commits what was gathered."""
    waiting: list[Write] = []
    weight, since = 0, time.monotonic()

    def commit() -> None:
        nonlocal waiting, weight, since
        writes, waiting, weight = waiting, [], 0
        if writes:
            library.transaction(lambda db: [write(db) for write in writes], edits)
        since = time.monotonic()

    def gather(write: Write, length: int) -> None:
        nonlocal weight
        waiting.append(write)
        weight += length
        if weight > _BATCH_CHARACTERS or time.monotonic() - since > _BATCH_SECONDS:
            commit()

    try:
        yield gather
    finally:
        commit()
