"""The paragraphs that the text view holds: the decision's blocks, less what is folded."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from lexreader.core.document import Block, Document, Span, Table
from lexreader.gui.state.folding import Fold
from lexreader.gui.state.offsets import clipped, overlapping
from lexreader.i18n import _, ngettext

# Qt lays a paragraph out in one go, so a file without line breaks would freeze the window.
LONGEST_ROW = 8_000
_TABLE_ROWS_AT_ONCE = 30  # likewise a table


class Grid(NamedTuple):
    """The shape of a table, or of one piece of a long one."""

    rows: int
    widths: tuple[float, ...]  # shares of the column of text


class Row(NamedTuple):
    """A paragraph of the text view, a table's cell, or the placeholder of a fold."""

    start: int
    end: int
    block: Block
    placeholder: str | None = None  # shown instead of the text of a fold
    grid: Grid | None = None  # of the table that it is a cell of


def rows_of(document: Document, folds: Sequence[Fold] = ()) -> list[Row]:
    """A table's cells come in reading order, between two empty rows: Qt keeps a paragraph on either side."""
    rows: list[Row] = []
    start = 0
    for fold in folds:
        rows += _shown(document, Span(start, fold.start))
        blocks = overlapping(document.blocks, fold)
        words = ngettext("{count:,} paragraph folded", "{count:,} paragraphs folded", len(blocks))
        if len(blocks) == 1 and clipped(blocks[0], fold) != (blocks[0].start, blocks[0].end):
            words = _("part of a paragraph folded")
        rows.append(Row(fold.start, fold.end, blocks[0], f"{fold.names} · {words.format(count=len(blocks))}"))
        start = fold.end
    return rows + list(_shown(document, Span(start, len(document.text))))


def _shown(document: Document, span: Span) -> Iterator[Row]:
    tables = 0

    def table_of(block: Block) -> int | None:
        nonlocal tables
        tables += block.starts_table
        whole = span.start <= block.start and block.end <= span.end
        return tables if block.cells and whole and block.end - block.start <= LONGEST_ROW else None

    for table, blocks in groupby(overlapping(document.blocks, span), table_of):
        if table is None:
            yield from (row for block in blocks for row in _paragraph(document.text, block, span))
        else:
            yield from _cells(Table(tuple(blocks)), len(document.text))


def _paragraph(text: str, block: Block, span: Span) -> Iterator[Row]:
    start, end = clipped(block, span)
    start += text.startswith(" ", start)
    while end - start > LONGEST_ROW:
        cut = _last_break(text, start + LONGEST_ROW // 2, start + LONGEST_ROW)
        yield Row(start, cut, block)
        start = cut
    if start < end:
        yield Row(start, end, block)


def _cells(table: Table, length: int) -> Iterator[Row]:
    widths = table.column_shares
    yield Row(table.rows[0].start, table.rows[0].start, table.rows[0])
    for first in range(0, len(table.rows), _TABLE_ROWS_AT_ONCE):
        blocks = table.rows[first : first + _TABLE_ROWS_AT_ONCE]
        grid = Grid(len(blocks), widths)
        for block in blocks:
            missing = [Span(block.end, block.end)] * (len(widths) - len(block.cells))
            yield from (Row(start, end, block, grid=grid) for start, end in (*block.cells, *missing))
        after = min(blocks[-1].end + 1, length)
        yield Row(after, after, blocks[-1])


def _last_break(text: str, start: int, end: int) -> int:
    for mark in (". ", "。", " "):
        if (found := text.rfind(mark, start, end)) >= 0:
            return found + len(mark)
    return end
