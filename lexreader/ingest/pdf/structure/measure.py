"""A document's margins and line spacing, learnt from the lines that evidently wrap."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from lexreader.ingest.pdf.extract.layout import Line, usual_size
from lexreader.ingest.pdf.structure.columns import Column

_ENOUGH_WRAPS = 4


class _Margins(NamedTuple):
    left: float
    right: float
    justified: bool


@dataclass(frozen=True)
class PageMetrics:
    """How a document's running text is set."""

    size: float  # of the body text
    # For each size, the distances between a paragraph's lines, commonest first.
    leadings: dict[int, list[float]]
    fills_lines: bool  # a line wraps only when the next word does not fit
    indents_first_lines: bool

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
        and not line.row
    )


def room_after(line: Line, following: Line, margin: float) -> float:
    """In ems, what would be left of the line had the next line's first word been put on it."""
    first = following.pieces[0]
    word = (
        first.first_word_right - first.left if first.text < "\u2e80" or first.text >= "가" else 2 * first.size
    )
    return (margin - line.right - word) / line.size - 0.3


def measure(columns: Sequence[Column]) -> PageMetrics:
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
    indented = sum(line.left - following.left > 0.55 * line.size for line, following in pairs)
    set_in = sum(
        following.left - column.left > following.size
        for column, own in zip(columns, wrapped, strict=True)
        for _, following in own
    )
    return PageMetrics(
        size, _leadings(spaced), early <= 0.12 * len(pairs), indents_first_lines=indented > 2 * set_in
    )


def _set_margins(columns: list[Column], wrapped: list[list[tuple[Line, Line]]]) -> None:
    """A page with few wrapped lines, such as a title page, takes the margins of the others."""
    by_page: dict[int, list[tuple[Line, Line]]] = defaultdict(list)
    for column, pairs in zip(columns, wrapped, strict=True):
        by_page[column.page.number] += pairs
    known = {page: _margins(pairs) for page, pairs in by_page.items() if len(pairs) >= _ENOUGH_WRAPS}
    every_pair = [pair for pairs in wrapped for pair in pairs]
    by_width = sorted(known.values(), key=lambda margins: margins.right - margins.left)
    usual = by_width[len(by_width) * 2 // 3] if known else _margins(every_pair) if every_pair else None
    for column, pairs in zip(columns, wrapped, strict=True):
        own = known.get(column.page.number)
        column.wraps = len(pairs) > 1
        if usual and (not own or own.right - own.left < usual.right - usual.left - 12):
            # All of it may be quoted or hang from numbers. Facing pages may have different margins.
            shift = min(min(line.left for line in column.lines) - usual.left, 0) if own else 0
            shift = own.right - usual.right if own and own.right > usual.right else shift
            column.left, column.right, column.justified = (
                usual.left + shift,
                usual.right + shift,
                usual.justified,
            )
        elif own:
            column.left, column.right, column.justified = own
        else:
            column.left = min(line.left for line in column.lines)
            column.right = 0 if column.side else column.page.width - column.left - 36
        if not known:
            column.right = max(column.right, *(line.right for line in column.lines))


def _margins(pairs: list[tuple[Line, Line]]) -> _Margins:
    lefts = sorted(following.left for _, following in pairs)
    rights = sorted((line.right for line, _ in pairs), reverse=True)
    left, right, sample = lefts[len(lefts) // 12], rights[len(rights) // 12], pairs[0][0]
    flush = sum(abs(other - right) < 0.15 * sample.size for other in rights)
    # Chinese and Japanese lines end flush without being justified.
    return _Margins(left, right, flush >= max(0.6 * len(rights), _ENOUGH_WRAPS) and sample.text < "\u2e80")


def _leadings(pairs: list[tuple[Line, Line]]) -> dict[int, list[float]]:
    counts: dict[int, Counter[int]] = defaultdict(Counter)
    for line, following in pairs:
        if 0 < (gap := following.baseline - line.baseline) < 3.2 * line.size:
            counts[round(line.size)][round(gap)] += 1
    return {size: _common(gaps) for size, gaps in counts.items()}


def _common(gaps: Counter[int]) -> list[float]:
    ranked = sorted(gaps, key=lambda gap: (-gaps[gap], gap))
    return [gap for gap in ranked if gap == ranked[0] or gaps[gap] >= max(0.15 * gaps[ranked[0]], 3)]
