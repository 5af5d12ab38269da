"""Keeping the library's list and index true: labels, details and collections."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from lexreader.app.library import Decision, Library, one_line
from lexreader.core.document import Document
from lexreader.core.errors import StoreError
from lexreader.core.metadata import Metadata
from lexreader.core.progress import Progress, silent
from lexreader.core.segmentation import Segmentation
from lexreader.store import catalogue, decisions
from lexreader.store.annotations import read_annotations
from lexreader.store.catalogue import Card as Card
from lexreader.store.connections import Transaction
from lexreader.store.search import index

if TYPE_CHECKING:
    from lexreader.model.model import Model

ChooseModel = Callable[[Document], "Model"]
Write = Callable[[Transaction], object]

# Writes are gathered, because each commit waits for the disk; but an edit must not wait long for its turn.
_BATCH_CHARACTERS = 400_000
_BATCH_SECONDS = 2.0
_INDEXED_AT_ONCE = 10


def usual_model(document: Document) -> "Model":
    from lexreader.app.models import load_model

    return load_model()


def model_identity(model: "Model") -> str:
    """A model that is trained again keeps its name."""
    return f"{model.name} {_digest(model.graph)}"


@lru_cache(maxsize=4)
def _digest(graph: bytes) -> str:
    return sha256(graph).hexdigest()[:12]


# Labels


def relabel_all(library: Library, choose: ChooseModel, progress: Progress = silent) -> int:
    """Label again whatever a model other than the chosen one labelled, and say how many there were.

    Corrections and reviews hold. What is done before a cancel is kept, and searches find it.
    """
    return _label(library, [card.id for card in cards(library)], choose, progress)


def catch_up(library: Library, choose: ChooseModel = usual_model, progress: Progress = silent) -> bool:
    """Label and index whatever has changed since, in any process. True if there was anything."""
    labelled = _label(library, library.with_index(catalogue.unlabelled), choose, progress)
    behind = library.with_index(index.stale)
    for done in range(0, len(behind), _INDEXED_AT_ONCE):
        progress("Indexing", done, len(behind))
        library.with_index(partial(_index, behind[done : done + _INDEXED_AT_ONCE]))
    return bool(labelled or behind)


def index_a_few(library: Library) -> None:
    """The quick part of catching up: what was just read or corrected, without waiting for a long job."""
    library.with_index(lambda db: _index(index.stale(db)[:_INDEXED_AT_ONCE], db))


def keep_labels(library: Library, decision: Decision, segmentation: Segmentation, model: str) -> Decision:
    """Spare `catch_up` the labelling that a reader has done anyway. `model` is a `model_identity`."""
    library.with_index(_labels_to_save(decision, segmentation, model))
    return library.refresh(decision)


def _label(library: Library, ids: Sequence[str], choose: ChooseModel, progress: Progress) -> int:
    count = 0
    with batches(library) as write:
        for done, decision_id in enumerate(ids):
            progress("Labelling", done, len(ids))
            if not library.with_index(partial(index.has_copy, decision=decision_id)):
                continue  # forgotten meanwhile, or lost with a damaged index until its file is added again
            decision = library.load(decision_id)
            model = choose(decision.document)
            saved = library.with_index(partial(catalogue.labels_of, decision=decision_id))
            if saved.model != model_identity(model):
                from lexreader.app.segmenting import segment

                segmentation = segment(decision.document, model, decision.corrections)
                write(_labels_to_save(decision, segmentation, model_identity(model)), 0)
                write(partial(_index, [decision_id]), len(segmentation.text))
                count += 1
    return count


def _labels_to_save(decision: Decision, segmentation: Segmentation, model: str) -> Write:
    from lexreader.app.details import read_details

    details = read_details(decision.document, segmentation.language)

    def save(db: Transaction) -> None:
        # Labels that an edit has overtaken are dropped, and the decision stays among the unlabelled.
        if (
            decisions.has_text_now(db, decision.id, decision.fingerprint)
            and read_annotations(db, decision.id).effective_corrections == decision.corrections
        ):
            catalogue.save_labels(db, decision.id, segmentation, model)
            catalogue.save_read_details(db, decision.id, details)

    return save


def _index(ids: Iterable[str], db: Transaction) -> None:
    for decision_id in ids:
        index.reindex(db, decision_id)


@contextmanager
def batches(library: Library) -> Iterator[Callable[[Write, int], None]]:
    """Gives a function that takes a write and the length of its text. A cancel commits what was gathered."""
    waiting: list[Write] = []
    weight, since = 0, time.monotonic()

    def commit() -> None:
        nonlocal waiting, weight, since
        writes, waiting, weight = waiting, [], 0
        if writes:
            library.with_index(lambda db: [write(db) for write in writes], edits=True)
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


# The list, details and collections


def cards(library: Library) -> list[Card]:
    """The last added first."""
    return library.with_index(catalogue.cards)


def details_of(library: Library, decision_id: str) -> tuple[Metadata, Path | None]:
    """With the file that it was last read from."""
    row = library.with_index(lambda db: decisions.row_of(db, decision_id))
    return row.details, row.source


def change_details(library: Library, decision_id: str, typed: Metadata) -> None:
    """A field that differs is the user's from now on, and is not read from the text again."""
    typed = Metadata(*map(one_line, typed))
    if not typed.title:
        raise StoreError("A decision needs a title.")
    if typed.date:
        typed = typed._replace(date=_day(typed.date))
    library.with_index(lambda db: catalogue.save_typed_details(db, decision_id, typed), edits=True)


def _day(typed: str) -> str:
    from lexreader.app.details.dates import dates_in

    found = dates_in(typed, "en")
    if len(found) == 1 and found[0][1]:
        return found[0][1]
    if len(typed) == 4 and typed.isdecimal():
        return typed
    raise StoreError("Write the date as year, month and day, such as 2031-05-20, or as the year alone.")


def collections(library: Library) -> list[str]:
    return library.with_index(catalogue.collections)


def shelve(library: Library, collection: str, ids: Sequence[str] = ()) -> str:
    """Put decisions into a collection, which is made if need be, and give its name as saved."""
    name = collection_name(collection)
    library.with_index(lambda db: catalogue.add_to_collection(db, name, ids), edits=True)
    return name


def unshelve(library: Library, collection: str, ids: Sequence[str]) -> None:
    library.with_index(lambda db: catalogue.remove_from_collection(db, collection, ids), edits=True)


def rename_collection(library: Library, old: str, new: str) -> str:
    name = collection_name(new)
    library.with_index(lambda db: catalogue.rename_collection(db, old, name), edits=True)
    return name


def delete_collection(library: Library, name: str) -> None:
    """Its decisions stay in the library."""
    library.with_index(lambda db: catalogue.delete_collection(db, name), edits=True)


def collection_name(typed: str) -> str:
    if not (name := one_line(typed)):
        raise StoreError("A collection needs a name.")
    return name
