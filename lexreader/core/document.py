"""A decision's text, and what its format knew about it. All offsets are code points into the text."""

from bisect import bisect_right
from dataclasses import dataclass
from enum import StrEnum
from operator import attrgetter
from typing import NamedTuple

_START = attrgetter("start")


class Span(NamedTuple):
    start: int
    end: int


class BlockKind(StrEnum):
    PARAGRAPH = "paragraph"
    HEADING = "heading"
    QUOTATION = "quotation"
    TABLE_ROW = "table_row"
    FOOTNOTE = "footnote"
    FURNITURE = "furniture"  # a running head, page number or stamp that was kept in the text


class Block(NamedTuple):
    """One line of the text: a paragraph, heading or note, with its number as printed."""

    start: int
    end: int
    kind: BlockKind = BlockKind.PARAGRAPH
    number: str | None = None  # the paragraph's or footnote's number, bare, for pinpoints: "29"
    level: int = 0  # of a heading, from 1


class Emphasis(NamedTuple):
    start: int
    end: int
    italic: bool
    bold: bool


class NoteReference(NamedTuple):
    """A footnote's marker in the body, and the note that it points to."""

    start: int
    end: int
    note: Span


class PageStretch(NamedTuple):
    """The text from `start` to the next stretch stood on this page. Lifted footnotes revisit pages."""

    start: int
    page: int  # from 1, counting the file's pages
    printed: str | None = None  # the number printed on the page, where it is known


class TextBox(NamedTuple):
    """Where a piece of one line stands on its page, in fractions of the page as shown, from top left."""

    start: int
    end: int
    page: int
    left: float
    top: float
    right: float
    bottom: float


@dataclass(frozen=True)
class Document:
    """The text is its blocks joined by single line feeds, footnotes last. Every tuple is in text order."""

    text: str
    blocks: tuple[Block, ...]
    format: str = "txt"
    source: str | None = None  # the path as given; None for pasted text
    title: str | None = None
    emphases: tuple[Emphasis, ...] = ()
    note_references: tuple[NoteReference, ...] = ()
    pages: tuple[PageStretch, ...] = ()
    boxes: tuple[TextBox, ...] = ()
    ocr_pages: tuple[int, ...] = ()

    def block_at(self, offset: int) -> Block:
        return self.blocks[max(bisect_right(self.blocks, offset, key=_START) - 1, 0)]

    def page_at(self, offset: int) -> PageStretch | None:
        if not self.pages:
            return None
        return self.pages[max(bisect_right(self.pages, offset, key=_START) - 1, 0)]
