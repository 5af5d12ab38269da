"""Runs of one label or one part, whichever the user is viewing."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from lexreader.core.labels import Label, LabelOrPart, Part
from lexreader.gui.state.spans import overlapping

# The kinds that have a colour of their own, in the legend's order.
KINDS: tuple[LabelOrPart, ...] = (
    *(label for label in Label if label is not Label.HEADING),
    *(part for part in Part if part is not Part.HEADING),
)


class Passage(NamedTuple):
    start: int
    end: int
    kind: LabelOrPart


def merged(pieces: Iterable[tuple[int, int, LabelOrPart]]) -> tuple[Passage, ...]:
    passages: list[Passage] = []
    for start, end, kind in pieces:
        passages.append(
            Passage(passages.pop().start if passages and passages[-1].kind == kind else start, end, kind)
        )
    return tuple(passages)


def named_finely(passages: Sequence[Passage], by_part: Sequence[Passage]) -> tuple[Passage, ...]:
    """The label Other tells a reader nothing, so its parts are named: Header, Footnotes and so on."""
    return tuple(
        piece
        for passage in passages
        for piece in (overlapping(by_part, passage) if passage.kind is Label.OTHER else [passage])
    )


def sections_of(passages: Sequence[Passage]) -> tuple[Passage, ...]:
    """Each heading joins what it introduces; a last one joins what it follows."""
    neighbours = [*passages[1:], *passages[-2:-1]] or passages
    return merged(
        (start, end, neighbour.kind if kind == Label.HEADING else kind)
        for (start, end, kind), neighbour in zip(passages, neighbours, strict=True)
    )
