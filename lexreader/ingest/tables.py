"""Turns a file's tables into blocks. Courts use them for data, for numbered paragraphs and for layout."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import chain, pairwise
from typing import NamedTuple

from lexreader.core.document import BlockKind
from lexreader.ingest.draft import DraftBlock, Run, table_row, text_of

_LABEL = re.compile(r"[\"'“‘„«»(\[ ]*(?:\d[\d.]{0,7}[a-z]? ?[.)\]°]?|\w{1,5}[.)\]]|[-–—•·*☐☑☒])\.?")
_FIGURE = re.compile(r"(?:[A-Z]{1,3} ?)?\W{0,3}\d[\d\s.,'’:/–-]{0,24}\W{0,2}(?:[^\W\d]{1,6}\W?)?")
_LONGEST_ROW = 600
_LONGEST_ROW_OF_DATA = 3000
_MOST_COLUMNS = 100
_SAME_EDGE = 30  # twips


class Cell(NamedTuple):
    """A cell's content, and how many columns and rows it spans."""

    content: list["DraftBlock | TableDraft"]
    columns: int = 1
    rows: int = 1


class Row(NamedTuple):
    """DOC and RTF have no columns, only each cell's right edge."""

    cells: list[Cell]
    edges: Sequence[int] = ()


@dataclass
class TableDraft:
    """A table as the file has it. What its rows are for shows only when all are known."""

    rows: list[Row] = field(default_factory=list)


class _Use(Enum):
    SINGLE = auto()  # at most one cell is filled
    LABELLED = auto()  # a number or bullet, and its paragraph
    DATA = auto()
    PROSE = auto()


class _Line(NamedTuple):
    """A row with a cell for every column."""

    cells: list[list[DraftBlock]]
    texts: list[str]  # of the filled cells
    is_nested: bool
    starts: frozenset[int]  # the columns in which a cell begins


def blocks_of(content: Iterable[DraftBlock | TableDraft]) -> list[DraftBlock]:
    """The content, with each table turned into rows or paragraphs."""
    blocks: list[DraftBlock] = []
    for item in content:
        if isinstance(item, TableDraft):
            blocks += _table(item)
        else:
            blocks.append(item)
    return blocks


def _table(table: TableDraft) -> Iterator[DraftBlock]:
    lines = _with_margin_numbers_first([line for line in map(_line, _grid(table.rows)) if line.texts])
    uses = _uses(lines)
    rows = [line for line, use in zip(lines, uses, strict=True) if use is _Use.DATA]
    columns = _columns(rows)
    is_first = True
    for line, use in zip(lines, uses, strict=True):
        filled = [kept for cell in line.cells if (kept := _filled(cell))]
        if use is _Use.DATA:
            row = table_row((_runs(chain.from_iterable(line.cells[at])) for at in columns), is_first)
            if (note := filled[0][0].note) is not None:
                row.kind, row.note = BlockKind.FOOTNOTE, note
            is_first = False
            yield row
        elif use is _Use.LABELLED:
            (label,), (first, *rest) = filled
            if first.kind is BlockKind.TABLE_ROW:
                yield label
            else:
                first.runs[:0] = [*label.runs, Run(" ")]
                first.list_key = label.list_key
            yield from (first, *rest)
        else:
            yield from chain.from_iterable(line.cells if use is _Use.SINGLE else filled)


def _columns(rows: list[_Line]) -> list[slice]:
    """Empty columns only make space, and two that no row divides are one with a ragged edge."""
    used = sorted({at for line in rows for at, cell in enumerate(line.cells) if _filled(cell)})
    firsts = used[:1]
    for at in used[1:]:
        if any(at in line.starts and not line.starts.isdisjoint(range(firsts[-1], at)) for line in rows):
            firsts.append(at)
    return [slice(*edges) for edges in pairwise([*firsts, None])]


def _grid(rows: list[Row]) -> Iterator[list[Cell | None]]:
    """Each row by column, with None where a cell from the left or from above reaches in."""
    edges = sorted({edge for row in rows for edge in row.edges})
    edges = edges[:1] + [right for left, right in pairwise(edges) if right - left > _SAME_EDGE]
    taken_until: dict[int, int] = {}  # by column, the row
    for number, row in enumerate(rows):
        line: list[Cell | None] = []
        for at, cell in enumerate(row.cells):
            while taken_until.get(len(line), 0) > number:
                line.append(None)
            width = cell.columns
            if at < len(row.edges):
                width = bisect_left(edges, row.edges[at] - _SAME_EDGE) + 1 - len(line)
            width = max(min(width, _MOST_COLUMNS - len(line)), 1)
            if cell.rows > 1 and len(line) < _MOST_COLUMNS:
                taken_until |= dict.fromkeys(range(len(line), len(line) + width), number + cell.rows)
            line += [cell, *[None] * (width - 1)]
        yield line


def _line(row: list[Cell | None]) -> _Line:
    cells = [blocks_of(cell.content) if cell else [] for cell in row]
    texts = [text for cell in cells if cell and (text := "\n".join(map(text_of, _filled(cell))).strip())]
    is_nested = any(block.kind is BlockKind.TABLE_ROW for cell in cells for block in cell)
    return _Line(cells, texts, is_nested, frozenset(at for at, cell in enumerate(row) if cell))


def _filled(cell: list[DraftBlock]) -> list[DraftBlock]:
    return [block for block in cell if text_of(block).strip()]


def _runs(cell: Iterable[DraftBlock]) -> list[Run]:
    runs = (run for block in cell for run in (*block.runs, Run(" ")))
    return [run._replace(text=run.text.replace("\n", " ")) if "\n" in run.text else run for run in runs]


def _with_margin_numbers_first(lines: list[_Line]) -> list[_Line]:
    """German courts print paragraph numbers in a column on the right."""
    pairs = [line.texts for line in lines if len(line.texts) > 1]
    counts_up = all(pair[1:] == [str(number)] for number, pair in enumerate(pairs, 1))
    if len(pairs) < 3 or not counts_up or sum(len(pair[0]) for pair in pairs) < 100 * len(pairs):
        return lines
    return [line._replace(cells=line.cells[::-1], texts=line.texts[::-1]) for line in lines]


def _uses(lines: list[_Line]) -> list[_Use]:
    """In a table of data, a row that alone would be taken for something else is data too."""
    uses = list(map(_use, lines))
    data = [line for line, use in zip(lines, uses, strict=True) if use is _Use.DATA]
    is_wide = any(len(line.texts) > 2 for line in data)
    if not (is_wide or any(map(_has_figure, data))) or 4 * len(data) < len(lines):
        return uses
    for at, line in enumerate(lines):
        length = sum(map(len, line.texts))
        longest = _LONGEST_ROW_OF_DATA if len(line.texts) > 1 else _LONGEST_ROW
        if not line.is_nested and length <= longest and (is_wide or uses[at] is not _Use.LABELLED):
            uses[at] = _Use.DATA
    return uses


def _use(line: _Line) -> _Use:
    texts = line.texts
    if len(texts) < 2:
        return _Use.SINGLE
    if len(texts) == 2 and _LABEL.fullmatch(texts[0]) and not _FIGURE.fullmatch(texts[1]):
        return _Use.LABELLED
    length = sum(map(len, texts))
    if line.is_nested or length > _LONGEST_ROW_OF_DATA:
        return _Use.PROSE
    is_short = length <= _LONGEST_ROW and not any("\n" in text for text in texts)
    return _Use.DATA if is_short or _has_figure(line) else _Use.PROSE


def _has_figure(line: _Line) -> bool:
    return any(_FIGURE.fullmatch(text) for text in line.texts[1:])
