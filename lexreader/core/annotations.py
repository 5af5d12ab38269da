"""The user's annotations on a decision: corrections, a review, highlights and notes."""

from dataclasses import dataclass
from typing import NamedTuple

from lexreader.core.labels import Label, Part


@dataclass(frozen=True)
class Correction:
    """A decision's corrections never overlap."""

    start: int
    end: int
    label: Label
    part: Part | None = None  # None leaves the choice among the label's parts to the model
    starts_here: bool = False  # the text before is something else, and the run goes on from here

    @property
    def parts(self) -> tuple[Part, ...]:
        return (self.part,) if self.part else self.label.parts


class Category(NamedTuple):
    name: str
    colour: str  # "#RRGGBB"


@dataclass(frozen=True)
class Highlight:
    """Highlights may overlap."""

    id: str
    start: int
    end: int
    category: str
    note: str = ""


@dataclass(frozen=True)
class Unplaced:
    """A correction or highlight whose words are no longer in the text. Its offsets mean nothing now."""

    id: str
    item: Correction | Highlight
    quote: str
    before: str = ""
    after: str = ""
    confirmed: bool = False  # it is a label that a review confirmed


@dataclass(frozen=True)
class Annotations:
    """Every tuple is in text order."""

    corrections: tuple[Correction, ...] = ()  # made one by one
    confirmed: tuple[Correction, ...] = ()  # all the labels of a reviewed decision, corrections included
    highlights: tuple[Highlight, ...] = ()
    unplaced: tuple[Unplaced, ...] = ()

    @property
    def effective_corrections(self) -> tuple[Correction, ...]:
        return self.confirmed or self.corrections
