"""Which models carry something of a decision that the user wants forgotten."""

from collections.abc import Sequence
from contextlib import suppress

from lexreader.app.library.library import Library
from lexreader.app.models.store import ModelStore
from lexreader.app.training.examples import digest_of
from lexreader.core.errors import StoreError
from lexreader.i18n import ngettext


def models_trained_on(library: Library, store: ModelStore, ids: Sequence[str]) -> list[str]:
    infos = [info for info in store.infos() if info.learned_from]
    digests = set()
    for id in ids if infos else ():
        with suppress(StoreError):  # its text is lost, but its id may still be known
            digests.add(digest_of(library.load(id).document.text))
    return [
        info.name
        for info in infos
        if info.learned_from & digests or set(ids).intersection(info.history.library_ids.values())
    ]


def warning_for(names: Sequence[str]) -> str:
    """To follow the question whether to forget. Empty if no model learned from it."""
    if not names:
        return ""
    return " " + ngettext(
        "The model {names} learned from this text. A model holds no text, but keeps what it learned: "
        "delete it in the Training tab to be rid of that too.",
        "The models {names} learned from this text. A model holds no text, but keeps what it learned: "
        "delete them in the Training tab to be rid of that too.",
        len(names),
    ).format(names=", ".join(f"“{name}”" for name in names))
