"""A case brief: the decision's own words and the user's, kept apart, under headings."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from lexreader.core.document import Span
from lexreader.core.metadata import Metadata
from lexreader.core.result import ResultKind
from lexreader.i18n import _

# The sections that take passages, by key, in the order that a tutor expects. A `KeyRole` is such a key.
SECTIONS = {
    "ruling": _("Result"),
    "facts": _("Facts"),
    "history": _("Procedural history"),
    "submissions": _("Submissions"),
    "issue": _("Issue"),
    "rule": _("Rule"),
    "holding": _("Holding"),
    "reasoning": _("Reasoning"),
    "dissent": _("Separate opinions"),
}
AUTHORITIES = "authorities"
OWN_SECTION = "own:"  # how the key of a section that the user added begins
_OF_CATEGORY = {"Issue": "issue", "Rule": "rule", "Holding": "holding"}


def category_key(category: str) -> str:
    """The key under which a highlight is taken out of the brief."""
    return f"category:{category}"


def section_of_category(category: str) -> str:
    """The key of the section that a category's highlights go into."""
    return _OF_CATEGORY.get(category, category_key(category))


class Origin(Enum):
    """How an excerpt came to be in the brief."""

    SUGGESTED = auto()  # and not yet accepted
    CHOSEN = auto()
    HIGHLIGHTED = auto()
    LISTED = auto()  # an authority or a separate opinion, which is named and not quoted


class Excerpt(NamedTuple):
    """A passage of the decision, with its pinpoint."""

    start: int
    end: int
    words: str  # as printed or as mended, without footnote markers; what is listed has its name here
    pinpoint: str
    origin: Origin
    page: int | None = None  # counting the file's pages
    note: str = ""  # on a highlight
    note_author: str = ""  # empty if the note is the user's own
    evidence: str = ""  # of a suggestion
    as_read: str = ""  # the words before the user mended them

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def is_quoted(self) -> bool:
        return self.origin is not Origin.LISTED


class BriefSection(NamedTuple):
    """A heading, and what stands under it: a summary, the user's words, then the decision's."""

    key: str
    title: str
    excerpts: tuple[Excerpt, ...] = ()
    summary: str = ""  # the result in a few words, which is no quotation
    own_words: str = ""
    is_own: bool = False  # the user added the section
    remark: str = ""  # what has been left out

    @property
    def is_empty(self) -> bool:
        return not (self.excerpts or self.summary or self.own_words)


@dataclass(frozen=True)
class Brief:
    """One decision's brief."""

    details: Metadata
    source: Path | None
    language: str
    sections: tuple[BriefSection, ...]  # in the user's order, the empty ones too
    bench: tuple[str, ...] = ()
    headnote: Span | None = None
    result: ResultKind | None = None

    @property
    def filled(self) -> tuple[BriefSection, ...]:
        return tuple(section for section in self.sections if not section.is_empty)

    @property
    def excerpts(self) -> tuple[Excerpt, ...]:
        return tuple(excerpt for section in self.sections for excerpt in section.excerpts)

    @property
    def has_notes(self) -> bool:
        return any(excerpt.note for excerpt in self.excerpts)

    def section(self, key: str) -> BriefSection:
        """It is empty if the brief has none with that key."""
        return next((one for one in self.sections if one.key == key), BriefSection(key, ""))

    def without_notes(self) -> "Brief":
        sections = (
            section._replace(excerpts=tuple(excerpt._replace(note="") for excerpt in section.excerpts))
            for section in self.sections
        )
        return replace(self, sections=tuple(sections))
