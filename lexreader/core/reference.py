"""A reference to a decision: the place that is cited, and words that keep their italics."""

from collections.abc import Iterable
from html import escape
from typing import NamedTuple


class Range(NamedTuple):
    """Paragraphs, pages or footnotes, from one to another."""

    first: str
    last: str


class Pinpoint(NamedTuple):
    """The place of a passage. A count of the file's pages is none: another copy has other pages."""

    paragraph: Range | None = None
    note: Range | None = None
    note_paragraph: Range | None = None  # the paragraph that has the footnote's marker
    page: Range | None = None  # as printed on the court's own copy
    report_page: Range | None = None
    star_page: Range | None = None  # a database's page of an unreported decision: "*2"


class Run(NamedTuple):
    """Words in one type."""

    text: str
    italic: bool = False


def as_text(runs: Iterable[Run]) -> str:
    return "".join(run.text for run in runs)


def as_html(runs: Iterable[Run]) -> str:
    """A fragment in which nothing but the italics and line breaks is markup."""
    pieces = ((escape(run.text).replace("\n", "<br>"), run.italic) for run in runs)
    return "".join(f"<i>{words}</i>" if italic else words for words, italic in pieces)
