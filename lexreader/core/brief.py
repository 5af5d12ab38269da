"""A case brief: the decision's own words and the user's notes, under headings."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from lexreader.core.metadata import Metadata

# Those that take passages, by their keys. Each category of highlight makes a section too.
SECTIONS = {
    "ruling": "Ruling",
    "facts": "Facts",
    "submissions": "Submissions",
    "reasoning": "Reasoning",
    "dissent": "Separate opinion",
}


class Excerpt(NamedTuple):
    start: int
    end: int
    words: str  # as printed, without footnote markers
    pinpoint: str
    page: int | None = None  # counting the file's pages
    note: str = ""  # the user's


class BriefSection(NamedTuple):
    key: str
    title: str
    excerpts: tuple[Excerpt, ...]
    quoted: bool = True  # a list of authorities is not
    remark: str = ""  # what has been left out


@dataclass(frozen=True)
class Brief:
    details: Metadata
    source: Path | None
    language: str
    sections: tuple[BriefSection, ...]  # none is empty

    @property
    def has_notes(self) -> bool:
        return any(excerpt.note for section in self.sections for excerpt in section.excerpts)

    def without_notes(self) -> "Brief":
        sections = (
            section._replace(excerpts=tuple(excerpt._replace(note="") for excerpt in section.excerpts))
            for section in self.sections
        )
        return replace(self, sections=tuple(sections))
