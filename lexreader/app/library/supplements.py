"""What the index holds of each decision beside its words. `indexing.update_supplements` fills these in."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from lexreader.app.library.saved import SavedDecision
from lexreader.core.citation import Citation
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


def citations(known: Mapping[str, Callable[[], Sequence[Citation]]]) -> Supplement:
    """`known` gives the citations of some texts, by their fingerprints, and spares a second search."""

    def prepare(decision: SavedDecision, labels: Labels) -> Save:
        from lexreader.app.links import entries  # its patterns would slow the start

        found = known.get(decision.fingerprint)
        return entries.prepare(decision, labels, found() if found else None)

    return Supplement("citations 1", _("Finding citations"), prepare)


CITATIONS = citations({})
SUPPLEMENTS: tuple[Supplement, ...] = (CITATIONS,)
