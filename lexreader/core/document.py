"""A decision's text, and what its format knew about it. All offsets are code points into the text."""

from bisect import bisect_right
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import zip_longest
from operator import attrgetter
from typing import NamedTuple

_START = attrgetter("start")
CELL_SEPARATOR = "|"  # stands between the cells of a row, so that "1 500 | 200" reads rightly as plain text
REDACTED = "[redacted]"  # stands for words that are blacked out, which are never read
UNKNOWN_CHECK_BOX = "[check box]"  # stands for a box that was saved without its tick
SO_FAR = " so far"  # follows the file's digest in a preview, which holds only the pages read so far


class Span(NamedTuple):
    """A stretch of the text; its end is exclusive."""

    start: int
    end: int


class BlockKind(StrEnum):
    """What a block is on the page."""

    PARAGRAPH = "paragraph"
    HEADING = "heading"
    QUOTATION = "quotation"
    TABLE_ROW = "table_row"
    FOOTNOTE = "footnote"
    FURNITURE = "furniture"  # a running head, page number or stamp that was kept in the text


class Block(NamedTuple):
    """One line of the text: a paragraph, heading, table row or note, with its number as printed."""

    start: int
    end: int
    kind: BlockKind = BlockKind.PARAGRAPH
    number: str | None = None  # the paragraph's or footnote's number, bare, for pinpoints: "29"
    level: int = 0  # of a heading, from 1
    # Of a table row: one for each column, without the separators. An empty cell is an empty span.
    cells: tuple[Span, ...] = ()
    starts_table: bool = False  # tells a table's first row from the last row of one just before it


class Table(NamedTuple):
    """Table rows that follow one another."""

    rows: tuple[Block, ...]

    @property
    def columns(self) -> int:
        return max(len(row.cells) for row in self.rows)

    @property
    def column_shares(self) -> tuple[float, ...]:
        """Each column's share of the width: more for longer cells, but not so that figures are squeezed."""
        columns = zip_longest(*(row.cells for row in self.rows), fillvalue=Span(0, 0))
        weights = [(max(end - start for start, end in cells) + 4) ** 0.5 for cells in columns]
        return tuple(weight / sum(weights) for weight in weights)


class Emphasis(NamedTuple):
    """Words in italic or bold type."""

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


class ReportPage(NamedTuple):
    """A star page: where a page of the printed law report begins. Its marker is not in the text."""

    start: int
    page: str  # "209"; a slip opinion's keeps its star, "*2"; empty where it is not certain


class FileHighlight(NamedTuple):
    """A highlight or comment that the file itself carries."""

    start: int
    end: int
    colour: str | None = None  # "#rrggbb"
    author: str | None = None
    note: str = ""
    category: str | None = None  # only LexReader's own JSON says


class DeclaredMetadata(NamedTuple):
    """What the file's markup says of the decision, as opposed to what can be read from its text."""

    court: str | None = None
    date: str | None = None  # ISO 8601: "2031-05-15"
    number: str | None = None
    citation: str | None = None  # the neutral citation or, failing one, the report's
    ecli: str | None = None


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
    """A decision as read from a file.

    The text is its blocks joined by single line feeds, footnotes last. Every tuple is in text order.
    """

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
    declared: DeclaredMetadata = DeclaredMetadata()  # noqa: RUF009
    report_pages: tuple[ReportPage, ...] = ()
    highlights: tuple[FileHighlight, ...] = ()
    file_digest: str = field(default="", compare=False)  # SHA-256 of the file, in hex; empty for pasted text

    @property
    def is_preview(self) -> bool:
        return self.file_digest.endswith(SO_FAR)

    def block_at(self, offset: int) -> Block:
        return self.blocks[max(bisect_right(self.blocks, offset, key=_START) - 1, 0)]

    def page_at(self, offset: int) -> PageStretch | None:
        if not self.pages:
            return None
        return self.pages[max(bisect_right(self.pages, offset, key=_START) - 1, 0)]

    def report_page_at(self, offset: int) -> str | None:
        """The law report's page, where star pages show it. A footnote is on the page of its marker."""
        if self.report_pages and self.block_at(offset).kind is BlockKind.FOOTNOTE:
            markers = (it.start for it in self.note_references if it.note.start <= offset <= it.note.end)
            offset = next(markers, -1)
        at = bisect_right(self.report_pages, offset, key=_START)
        return (self.report_pages[at - 1].page or None) if at else None

    def tables(self) -> list[Table]:
        """The rows that know their cells, grouped. A row that doesn't is to be shown as a line of text."""
        tables: list[list[Block]] = []
        follows_row = False
        for block in self.blocks:
            if block.cells and follows_row and not block.starts_table:
                tables[-1].append(block)
            elif block.cells:
                tables.append([block])
            follows_row = bool(block.cells)
        return [Table(tuple(rows)) for rows in tables]
