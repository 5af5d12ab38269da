"""Everything that a user has done to one decision."""

from dataclasses import dataclass

from lexreader.core.correction import Correction
from lexreader.core.highlight import Highlight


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
class Work:
    """Every tuple is in text order."""

    corrections: tuple[Correction, ...] = ()  # made one by one
    confirmed: tuple[Correction, ...] = ()  # all the labels of a reviewed decision, corrections included
    highlights: tuple[Highlight, ...] = ()
    unplaced: tuple[Unplaced, ...] = ()

    @property
    def effective_corrections(self) -> tuple[Correction, ...]:
        return self.confirmed or self.corrections
