"""How one decision refers to another, and what a decision is known by."""

from typing import NamedTuple

from lexreader.core.citation import Standing
from lexreader.core.metadata import Metadata
from lexreader.core.opinion import Opinion
from lexreader.core.voice import Voice


class CaseReference(NamedTuple):
    """All that a citation says about which decision it means. Keys are free of punctuation and case."""

    reports: tuple[str, ...] = ()  # keys that only one decision has: a neutral citation, ECLI or report
    numbers: tuple[str, ...] = ()  # keys of case numbers, which a case's other decisions share
    name: str = ""
    days: tuple[str, ...] = ()  # the dates that stand beside it, as 2031-05-20
    years: tuple[str, ...] = ()
    stages: tuple[str, ...] = ()  # such as "order" or "grand chamber"
    court: str = ""  # the words before a case number, among which a court may be named
    international: bool = False  # the number's form tells the court: Luxembourg or Strasbourg
    written: str = ""  # for display


class CaseIdentity(NamedTuple):
    """What a decision says of itself, in the terms of a `CaseReference`."""

    reports: tuple[str, ...] = ()
    numbers: tuple[str, ...] = ()
    name: str = ""  # the key of its title
    day: str = ""
    stages: tuple[str, ...] = ()
    court: str = ""
    caption: str = ""  # the distinct words of its title and opening lines


class CitedPlace(NamedTuple):
    """Where in the cited decision a citation points."""

    paragraph: str = ""
    pages: tuple[tuple[int, int], ...] = ()  # for each report, the page on which it begins and the one cited


class CaseCitation(NamedTuple):
    """One place that cites a case. A string of parallel citations is one place."""

    start: int
    end: int
    reference: CaseReference
    place: CitedPlace


class Link(NamedTuple):
    """A citation of a decision that is in the library."""

    start: int
    end: int
    decision: str  # its id
    title: str
    place: CitedPlace


class CitingPassage(NamedTuple):
    """A sentence that cites a case, and whose it is."""

    start: int  # of the citation
    end: int
    written: str  # the citation as it stands
    sentence: str
    standing: Standing
    voice: Voice | None  # None until voices have been worked out
    opinion: Opinion | None  # None unless the decision has several


class CitingDecision(NamedTuple):
    """A decision in the library that cites a case, with the weightiest passage first."""

    decision: str
    details: Metadata
    passages: tuple[CitingPassage, ...]


class Links(NamedTuple):
    """A decision's ties to the library."""

    outgoing: tuple[Link, ...] = ()  # in text order
    cited_by: tuple[CitingDecision, ...] = ()


class LeadingAuthority(NamedTuple):
    """A case that several decisions of a collection cite."""

    name: str
    written: str
    decision: str | None  # its id, if the library has it
    citing: int  # how many decisions cite it
    relying: int  # how many of those do so in the court's own reasoning
    weight: float
