"""Reading order: a page as the columns that are read one after another."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from statistics import median

from lexreader.ingest.pdf.extract.layout import Line, Page, Piece, lines_of
from lexreader.ingest.pdf.structure.tables import cells_of

_CAPTION_BAR = re.compile(r"[)(§:|*\]}]")
_PARTY = re.compile(r"(?i)\bvs?\.|^v$|\b(?:plaintiff|defendant|appell(?:ant|ee)|petitioner|respondent|in re)")
_MAX_COLUMNS = 4
_Run = tuple[int, int, list[Line], list[Line]]  # where it starts and ends, and its two sides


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
    wraps: bool = False  # it holds running text


def columns_of(pages: Sequence[Page]) -> list[Column]:
    """A page of short lines is in columns if its gutter is where the other pages have theirs."""
    split = [_split(page, page.lines, "") for page in pages]
    starts = [
        min(line.left for line in c.lines)
        for page in split
        for c in page
        if c.side in ("r", "rl") and len(c.lines) > 15
    ]
    if starts and len(starts) >= len(pages) / 3:
        gutter = median(starts) - 3
        split = [_split(page, page.lines, "", gutter) for page in pages]
    return [column for page in split for column in page]


def _split(page: Page, lines: list[Line], side: str, known_gutter: float | None = None) -> list[Column]:
    columns: list[Column] = []
    while lines and len(side) < _MAX_COLUMNS - 1 and (found := _side_by_side(lines, known_gutter)):
        start, end, left, right = found
        columns += _split(page, lines[:start], side) + _split(page, left, side + "l")
        columns += _split(page, right, side + "r")
        lines = lines[end:]
    return [*columns, Column(page, lines, side)] if lines else columns


def _side_by_side(lines: list[Line], known_gutter: float | None) -> _Run | None:
    """A run of lines that a gutter divides, and the lines on each side of it."""
    own = _first_run(lines, _gutters(lines), is_known=False)
    known = _first_run(lines, [known_gutter], is_known=True) if known_gutter else None
    # Facing pages have their gutters in different places.
    return known if known and (not own or known[1] - known[0] >= own[1] - own[0]) else own


def _first_run(lines: list[Line], gutters: list[float], is_known: bool) -> _Run | None:
    for gutter in gutters:
        start = 0
        for crossed, group in groupby(lines, lambda line: _crosses(line, gutter)):  # noqa: B023
            run = list(group)
            if not crossed and len(run) > 2 and (sides := _sides(run, gutter, is_known)):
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
    gutters = sorted(4.0 * start - 2 for start, count in starts.most_common(4) if count > 1)
    return gutters + _beyond_first_column(lines, low, high) if starts.total() > 2 else gutters


def _beyond_first_column(lines: list[Line], low: float, high: float) -> list[float]:
    """The lines of a second column start in no one place if they are centred, as in a caption."""
    firsts = [line.cells(2)[0][-1].right for line in lines if line.left < low]
    ends = [end for end in firsts if end < high]
    return [max(ends) + lines[0].size] if len(ends) > max(7, 0.8 * len(firsts)) else []


def _crosses(line: Line, gutter: float) -> bool:
    return bool(line.row) or any(piece.left < gutter < piece.right + 0.2 * line.size for piece in line.pieces)


def _sides(run: list[Line], gutter: float, is_known: bool) -> tuple[list[Line], list[Line]] | None:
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
    # In a few lines, wide spaces may fall one below the other by chance.
    is_apart = any(line.left >= gutter or cells_of(line) for line in run)
    is_gutter = is_apart or len(run) > 7
    if bars or is_known:
        return left, right
    if is_gutter and _is_prose(left, 3):
        in_columns = len(left) > 7 and (_opens_with_prose(right) or _stand_alone(right, left))
        if in_columns or _is_prose(right, 3 if len(left) < 6 else 1):
            return left, right
    if is_gutter and len(right) > 7 and _is_prose(right, 3) and _stand_alone(left, right):
        return left, right
    return (left, right) if is_apart and _is_caption(run, left, right) else None


def _stand_alone(lines: list[Line], others: list[Line]) -> bool:
    """Labels and the cells of a table are level with the text beside them. Another column need not be."""
    level = sum(any(abs(line.baseline - other.baseline) < 1.5 for other in others) for line in lines)
    return len(lines) > 3 and level < 0.6 * len(lines)


def _opens_with_prose(lines: list[Line]) -> bool:
    """The second of three columns, with the third still beside it."""
    for gutter in _gutters(lines):
        first = lines_of(piece for line in lines for piece in line.pieces if piece.left < gutter)
        if first and not any(_crosses(line, gutter) for line in lines) and _is_prose(first, 3):
            return True
    return False


def _is_caption(run: list[Line], left: list[Line], right: list[Line]) -> bool:
    """The parties beside the case number; not beside their roles, and not a table of cases."""
    parties, roles = (sum(bool(_PARTY.search(line.text)) for line in side) for side in (left, right))
    is_grid = sum(len(line.cells()) > 2 for line in run) > len(run) / 2
    labelled = sum(line.text.endswith(":") for line in left) > 1
    return (
        roles <= parties and 0 < parties < 9 and 1 < len(right) < len(run) < 30 and not (is_grid or labelled)
    )


def _caption_bars(pieces: list[Piece], gutter: float) -> set[Piece]:
    """The brackets that a typist stacks between the parties and the case number."""
    bars = {piece for piece in pieces if _CAPTION_BAR.fullmatch(piece.text) and abs(piece.left - gutter) < 12}
    return bars if len(bars) > 2 and not _are_labels(bars, pieces) else set()


def _are_labels(bars: set[Piece], pieces: list[Piece]) -> bool:
    """Colons between labels and their values have text before every one of them."""
    rows = {round(piece.baseline) for piece in pieces if piece.right <= min(bar.left for bar in bars)}
    return all(bar.text == ":" and round(bar.baseline) in rows for bar in bars)


def _is_prose(lines: list[Line], least: int) -> bool:
    """Running text fills its column and breaks within sentences. The cells of a table do neither."""
    left, right = min(line.left for line in lines), max(line.right for line in lines)
    full = [
        line
        for line in lines
        if line.right - line.left > max(0.7 * (right - left), 9 * line.size)
        and not line.finished
        and not line.is_spread
        and not cells_of(line)
    ]
    return len(full) >= max(least, 0.35 * len(lines))
