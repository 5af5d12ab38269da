"""A document's margins and line spacing, learnt from the lines that evidently wrap."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from lexreader.ingest.pdf.columns import Column
from lexreader.ingest.pdf.layout import Line, usual_size

_ENOUGH_WRAPS = 4


@dataclass(frozen=True)
class Setting:
    size: float  # of the body text
    leadings: dict[
        int, list[float]
    ]  # for each size, the distances between a paragraph's lines, commonest first
    fills_lines: bool  # a line wraps only when the next word does not fit

    def leadings_for(self, size: float) -> list[float]:
        if own := self.leadings.get(round(size)):
            return own
        body = self.leadings.get(round(self.size), [1.2 * self.size])
        return [body[0] * size / self.size]


def wraps(line: Line, following: Line) -> bool:
    """A long line that ends within a sentence, which the next line carries on."""
    opening = following.text[0]
    return (
        (opening.islower() or (opening.isalpha() and not opening.isupper()))
        and line.right - line.left > 10 * line.size
        and not line.finished
        and not line.tabular
    )


def room_after(line: Line, following: Line, margin: float) -> float:
    """In ems, what would be left of the line had the next line's first word been put on it."""
    first = following.pieces[0]
    word = (
        first.first_word_right - first.left if first.text < "\u2e80" or first.text >= "가" else 2 * first.size
    )
    return (margin - line.right - word) / line.size - 0.3


def measure(columns: Sequence[Column]) -> Setting:
    """Also fills in each column's margins."""
    wrapped = [[pair for pair in pairwise(column.lines) if wraps(*pair)] for column in columns]
    alike: dict[tuple[int, str], list[int]] = defaultdict(list)
    for at, column in enumerate(columns):
        alike[round(column.page.width / 20), column.side].append(at)
    for group in alike.values():
        _set_margins([columns[at] for at in group], [wrapped[at] for at in group])
    early = sum(
        room_after(line, following, column.right - max(following.left - column.left, 0)) > 1.5
        for column, pairs in zip(columns, wrapped, strict=True)
        for line, following in pairs
    )
    pairs = [pair for column in wrapped for pair in column]
    size = usual_size(line for column in columns for line in column.lines)
    spaced = pairs or [pair for column in columns for pair in pairwise(column.lines)]
    return Setting(size, _leadings(spaced), fills_lines=early <= 0.12 * len(pairs))


def _set_margins(columns: list[Column], wrapped: list[list[tuple[Line, Line]]]) -> None:
    """A column with few wrapped lines, such as a title page, takes the margins of the others."""
    known = [
        (column, pairs) for column, pairs in zip(columns, wrapped, strict=True) if len(pairs) >= _ENOUGH_WRAPS
    ]
    for column, pairs in known:
        _margins_from(column, pairs)
    every_pair = [pair for pairs in wrapped for pair in pairs]
    widths = sorted(column.right - column.left for column, _ in known)
    usual = [column for column, _ in known if column.right - column.left >= widths[len(widths) // 2]]
    if usual:
        left, right = median(column.left for column in usual), median(column.right for column in usual)
    for column, pairs in zip(columns, wrapped, strict=True):
        if len(pairs) >= _ENOUGH_WRAPS:
            if left < column.left and column.right < right and column.left - left > 12 < right - column.right:
                column.left, column.right = left, right  # a page that is all quotation
        elif usual and not column.page.ocr:
            column.left, column.right = left, right
        elif every_pair:
            _margins_from(column, pairs or every_pair)
            column.right = max(column.right, *(line.right for line in column.lines))
        else:
            column.left = min(line.left for line in column.lines)
            mirrored = 0 if column.side else column.page.width - column.left
            column.right = max(mirrored - 36, *(line.right for line in column.lines))


def _margins_from(column: Column, pairs: list[tuple[Line, Line]]) -> None:
    lefts = sorted(following.left for _, following in pairs)
    rights = sorted((line.right for line, _ in pairs), reverse=True)
    column.left, column.right = lefts[len(lefts) // 12], rights[len(rights) // 12]
    flush = sum(abs(right - column.right) < 0.15 * pairs[0][0].size for right in rights)
    column.justified = flush >= max(0.6 * len(rights), _ENOUGH_WRAPS) and not _is_monospaced(pairs)


def _is_monospaced(pairs: list[tuple[Line, Line]]) -> bool:
    """Lines of equally wide characters can end flush without being justified."""
    return pairs[0][0].text >= "\u2e80"


def _leadings(pairs: list[tuple[Line, Line]]) -> dict[int, list[float]]:
    counts: dict[int, Counter[int]] = defaultdict(Counter)
    for line, following in pairs:
        if 0 < (gap := following.baseline - line.baseline) < 3.2 * line.size:
            counts[round(line.size)][round(gap)] += 1
    return {size: _common(gaps) for size, gaps in counts.items()}


def _common(gaps: Counter[int]) -> list[float]:
    ranked = sorted(gaps, key=lambda gap: (-gaps[gap], gap))
    return [gap for gap in ranked if gap == ranked[0] or gaps[gap] >= max(0.15 * gaps[ranked[0]], 3)]
