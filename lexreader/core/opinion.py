"""The opinions in a decision: who speaks in each stretch of the text, and on which side."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Literal, NamedTuple

from lexreader.i18n import pgettext


class OpinionKind(StrEnum):
    """How an opinion stands to the result."""

    MAJORITY = "majority"
    CONCURRING = "concurring"
    DISSENTING = "dissenting"
    PARTLY_DISSENTING = "partly_dissenting"
    SEPARATE = "separate"  # the side is not said

    @property
    def display_name(self) -> str:
        return _SIDE_NAMES[self]


_SIDE_NAMES = {
    OpinionKind.MAJORITY: pgettext("side of an opinion", "Majority"),
    OpinionKind.CONCURRING: pgettext("side of an opinion", "Concurring"),
    OpinionKind.DISSENTING: pgettext("side of an opinion", "Dissenting"),
    OpinionKind.PARTLY_DISSENTING: pgettext("side of an opinion", "Partly dissenting"),
    OpinionKind.SEPARATE: pgettext("side of an opinion", "Separate"),
}


class Opinion(NamedTuple):
    """A stretch of a decision that one judge wrote, or several together, or the court."""

    start: int
    end: int
    author: str | None
    kind: OpinionKind
    of_court: bool = False  # the opinion of the court, rather than one speech among judges who speak in turn
    joined_by: tuple[str, ...] = ()
    by: Literal["model", "user"] = "model"
    # How many judges' votes it carries, each judge being counted once in a decision.
    # None unless the whole bench is accounted for.
    votes: int | None = None


def vote(opinions: Sequence[Opinion]) -> tuple[int, int] | None:
    """The judges for and against the result, or None unless every judge's side is certain."""
    sides = {OpinionKind.MAJORITY: 0, OpinionKind.CONCURRING: 0, OpinionKind.DISSENTING: 0}
    for opinion in opinions:
        if opinion.votes is None or opinion.kind not in sides:
            return None
        sides[opinion.kind] += opinion.votes
    against = sides.pop(OpinionKind.DISSENTING)
    in_favour = sum(sides.values())
    return (in_favour, against) if in_favour > against else None
