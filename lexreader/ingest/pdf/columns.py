"""Reading order: a page as the columns that are read one after another."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import groupby

from lexreader.ingest.pdf.layout import Line, Page, Piece, lines_of

_CAPTION_BAR = re.compile(r"[)(§:|*\]}]")
_PARTY = re.compile(r"(?i)\bvs?\.|^v$|\b(?:plaintiff|defendant|appell(?:ant|ee)|petitioner|respondent|in re)")
_MAX_COLUMNS = 4
_CELL_GAP = 1.3  # ems


@dataclass(eq=False)
class Column:
    """Lines that are read from top to bottom. Most pages are a single column."""

    page: Page
    lines: list[Line]
    side: str = ""  # "" across the page; else the way to it from the page, as "l", "r" or "rl"
    # Filled in by `measure`.
    left: float = 0
    right: float = 0
    justified: bool = False


def columns_of(page: Page) -> list[Column]:
    columns = _split(page, page.lines, "")
    for column in columns:
        _mark_tables(column.lines)
    return columns


def _split(page: Page, lines: list[Line], side: str) -> list[Column]:
    columns: list[Column] = []
    while lines and len(side) < _MAX_COLUMNS - 1 and (found := _side_by_side(lines)):
        start, end, left, right = found
        columns += _split(page, lines[:start], side) + _split(page, left, side + "l")
        columns += _split(page, right, side + "r")
        lines = lines[end:]
    return [*columns, Column(page, lines, side)] if lines else columns


def _side_by_side(lines: list[Line]) -> tuple[int, int, list[Line], list[Line]] | None:
    """A run of lines that a gutter divides, and the lines on each side of it."""
    for gutter in _gutters(lines):
        start = 0
        for crossed, group in groupby(lines, lambda line: _crosses(line, gutter)):  # noqa: B023
            run = list(group)
            if not crossed and len(run) > 2 and (sides := _sides(run, gutter)):
                return start, start + len(run), *sides
            start += len(run)
    return None


def _gutters(lines: list[Line]) -> list[float]:
    """Just left of where several lines or cells start in the middle of the text."""
    left, right = min(line.left for line in lines), max(line.right for line in lines)
    low, high = left + 0.25 * (right - left), left + 0.75 * (right - left)
    starts: Counter[int] = Counter()
    for line in lines:
        reach = -1e9
        for piece in line.pieces:
            if low < piece.left < high and piece.left - reach > 0.7 * line.size:
                starts[int(piece.left // 4)] += 1
            reach = piece.right
    return sorted(4 * start - 2 for start, count in starts.most_common(4) if count > 1)


def _crosses(line: Line, gutter: float) -> bool:
    return any(piece.left < gutter < piece.right + 0.2 * line.size for piece in line.pieces)


def _sides(run: list[Line], gutter: float) -> tuple[list[Line], list[Line]] | None:
    pieces = [piece for line in run for piece in line.pieces]
    bars = _caption_bars(pieces, gutter)
    left = lines_of(piece for piece in pieces if piece.left < gutter and piece not in bars)
    right = lines_of(piece for piece in pieces if piece.left >= gutter and piece not in bars)
    if (
        not left
        or not right
        or right[0].baseline > left[-1].baseline
        or left[0].baseline > right[-1].baseline
    ):
        return None
    if bars or (_is_prose(left, 3) and _is_prose(right, 3 if len(left) < 6 else 1)):
        return left, right
    is_grid = sum(len(line.cells(_CELL_GAP)) > 2 for line in run) > len(run) / 2
    parties = sum(bool(_PARTY.search(line.text)) for line in left)
    labelled = sum(line.text.endswith(":") for line in left) > 1
    is_caption = parties and not is_grid and not labelled and len(left) < 25 and len(right) != len(run)
    return (left, right) if is_caption else None


def _caption_bars(pieces: list[Piece], gutter: float) -> set[Piece]:
    """The brackets that a typist stacks between the parties and the case number."""
    bars = {piece for piece in pieces if _CAPTION_BAR.fullmatch(piece.text) and abs(piece.left - gutter) < 12}
    return bars if len(bars) > 2 and ":" not in {bar.text for bar in bars} or len(bars) > 5 else set()


def _is_prose(lines: list[Line], least: int) -> bool:
    """Running text fills its column and breaks within sentences. The cells of a table do neither."""
    left, right = min(line.left for line in lines), max(line.right for line in lines)
    full = [
        line
        for line in lines
        if line.right - line.left > max(0.7 * (right - left), 9 * line.size)
        and not line.finished
        and len(line.cells(2.5)) <= 2
    ]
    return len(full) >= max(least, 0.35 * len(lines))


def _mark_tables(lines: list[Line]) -> None:
    """Rows have gaps in the same places as the row above; a loosely justified line has not."""
    above: tuple[Line, list[list[Piece]]] | None = None
    for line in lines:
        cells = line.cells(_CELL_GAP) if len(line.pieces) > 1 else []
        cells = (
            cells[1:]
            if cells and cells[0][-1].right - line.left < 3 * line.size and len(cells) < 4
            else cells
        )
        if len(cells) < 2 or len(cells[-1][0].text) < 5 > len(cells) + 2 or _is_spread(line, cells):
            above = None
            continue
        if above and len(cells) == len(above[1]) and all(map(_line_up, cells[1:], above[1][1:])):
            line.tabular = above[0].tabular = True
        above = line, cells


def _is_spread(line: Line, cells: list[list[Piece]]) -> bool:
    gaps = [after[0].left - before[-1].right for before, after in zip(cells, cells[1:], strict=False)]  # noqa: RUF007
    return max(gaps) < 2.5 * line.size and (len(gaps) == 1 or max(gaps) - min(gaps) < 0.2 * line.size)


def _line_up(cell: list[Piece], other: list[Piece]) -> bool:
    left, right = cell[0].left - other[0].left, cell[-1].right - other[-1].right
    return min(abs(left), abs(right), abs(left + right)) < 1.5
