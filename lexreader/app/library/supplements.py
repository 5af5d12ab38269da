"""What the index holds of each decision beside its words. `indexing.update_supplements` fills these in."""

from collections.abc import Callable
from typing import NamedTuple

from lexreader.app.library.library import SavedDecision
from lexreader.i18n import _
from lexreader.store.catalogue import Labels
from lexreader.store.connections import Transaction

Save = Callable[[Transaction, int], object]  # it replaces what is held for that row of `indexed`


class Supplement(NamedTuple):
    """One thing that is worked out from each decision, and can be worked out again."""

    name: str  # a new name has it made again for every decision
    activity: str  # shown while it is being made
    prepare: Callable[[SavedDecision, Labels], Save]  # does all that is slow, outside any transaction
    follows_labels: bool = True  # made again when labels, voices or details change, and not only the text


def _citations(decision: SavedDecision, labels: Labels) -> Save:
    from lexreader.app.links.entries import prepare  # its patterns would slow the start

    return prepare(decision, labels)


CITATIONS = Supplement("citations 1", _("Finding citations"), _citations)
SUPPLEMENTS: tuple[Supplement, ...] = (CITATIONS,)
