"""The cases and statutes that a decision cites, and who cites them."""

from enum import StrEnum
from typing import NamedTuple

from lexreader.core.labels import Part
from lexreader.i18n import _


class AuthorityKind(StrEnum):
    """Whether an authority is a case or enacted law."""

    CASE = "case"
    STATUTE = "statute"  # any enacted text: a code, treaty, regulation or rule of court


class Citation(NamedTuple):
    """One reference to an authority, as found in the text."""

    start: int
    end: int
    kind: AuthorityKind
    reference: str  # tidied, and the same for each mention: "410 U.S. 113" has no pin cite
    case_name: str | None = None
    # The reference of the authority, where this is a parallel citation of it or a short form.
    same_as: str | None = None
    short: bool = False  # it leans on a full citation: "410 U.S., at 153", a party's name, a bare "Article 8"


class Standing(StrEnum):
    """Where an authority is cited. One that is cited in several places has the first of them."""

    REASONING = "reasoning"
    SUBMISSIONS = "submissions"
    HISTORY = "history"
    SEPARATE_OPINION = "separate_opinion"
    ELSEWHERE = "elsewhere"

    @property
    def display_name(self) -> str:
        return _STANDING_NAMES[self]


class Mention(NamedTuple):
    """One place where an authority is cited."""

    start: int
    end: int
    part: Part  # in a footnote, the part in which the marker stands
    standing: Standing


class Authority(NamedTuple):
    """A case or statute, with every place where the decision cites it."""

    kind: AuthorityKind
    reference: str
    case_name: str | None
    standing: Standing
    mentions: tuple[Mention, ...]

    @property
    def display_name(self) -> str:
        return f"{self.case_name}, {self.reference}" if self.case_name else self.reference


_STANDING_NAMES = {
    Standing.REASONING: _("In the court’s own reasoning"),
    Standing.SUBMISSIONS: _("In a party’s submission"),
    Standing.HISTORY: _("Only in the history"),
    Standing.SEPARATE_OPINION: _("Only in a separate opinion"),
    Standing.ELSEWHERE: _("Elsewhere"),
}
