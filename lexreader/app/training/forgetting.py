"""Which models carry something of a decision that the user wants forgotten."""

from collections.abc import Sequence
from contextlib import suppress

from lexreader.app.library import Library
from lexreader.app.model_shelf import ModelShelf
from lexreader.app.training.material import digest_of
from lexreader.core.errors import StoreError


def models_taught_by(library: Library, shelf: ModelShelf, ids: Sequence[str]) -> list[str]:
    records = [record for record in shelf.records() if record.learned_from]
    digests = set()
    for id in ids if records else ():
        with suppress(StoreError):  # its text is lost, but its id may still be known
            digests.add(digest_of(library.load(id).document.text))
    return [
        record.name
        for record in records
        if record.learned_from & digests or set(ids).intersection(record.history.library_ids.values())
    ]


def warning_for(names: Sequence[str]) -> str:
    """To follow the question whether to forget. Empty if no model learned from it."""
    if not names:
        return ""
    listed = ", ".join(f"“{name}”" for name in names)
    which, it = ("The model", "it") if len(names) == 1 else ("The models", "them")
    return (
        f" {which} {listed} learned from this text. A model holds no text, but keeps what it learned: "
        f"delete {it} in the Training tab to be rid of that too."
    )
