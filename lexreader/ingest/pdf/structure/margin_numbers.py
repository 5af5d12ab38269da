"""Paragraph numbers that stand outside the text, left or right of the paragraph's first line."""

import re
from collections.abc import Sequence
from itertools import pairwise

from lexreader.ingest.pdf.extract.layout import WIDE_GAP, Line
from lexreader.ingest.pdf.structure.columns import Column
from lexreader.ingest.pdf.structure.tables import cells_of

_NUMBER = re.compile(r"[\[(]?(\d{1,4})[\]).]?")


def lift_margin_numbers(columns: Sequence[Column]) -> None:
    """Move each from its line's pieces to `Line.number`."""
    for edge in (-1, 0):
        candidates = [
            (column, [at for at, line in enumerate(column.lines) if _has_number(line, edge)])
            for column in columns
        ]
        # A number that is plainly in the margin vouches for those in the same place on crowded pages.
        places = {
            round(column.lines[at].pieces[edge].right)
            for column, numbered in candidates
            for at in _outside_the_text(column.lines, numbered, edge)
        }
        found = [
            (column, at)
            for column, numbered in candidates
            for at in numbered
            if round(column.lines[at].pieces[edge].right) in places
        ]
        values = [int(column.lines[at].pieces[edge].text.strip("[]().")) for column, at in found]
        counting = sum(0 < after - before <= 2 for before, after in pairwise(values))
        # Amounts in a table and page numbers in a list of contents do not count up.
        in_table = sum(len(cells_of(column.lines[at])) > 2 for column, at in found) > len(found) / 2
        if counting and counting >= 0.6 * (len(values) - 1) and not in_table:
            following = {one: other.lines for one, other in pairwise(c for c in columns if c.lines)}
            for column, at in reversed(found):
                after = column.lines[at + 1 : at + 2] or following.get(column, [])[:1]
                _lift(column.lines, at, edge, after[0] if after else None)


def _outside_the_text(lines: list[Line], candidates: list[int], edge: int) -> list[int]:
    if not candidates:
        return []
    numbered = set(candidates)
    rests = [line.pieces[:-1] if edge else line.pieces[1:] for line in map(lines.__getitem__, candidates)]
    rests += [line.pieces for at, line in enumerate(lines) if at not in numbered]
    allowance = len(lines) // 12  # a wide heading or table may reach further
    if edge:
        rights = sorted((rest[-1].right for rest in rests if rest), reverse=True) or [1e9]
        return [
            at for at in candidates if lines[at].pieces[-1].left > rights[min(allowance, len(rights) - 1)]
        ]
    lefts = sorted(rest[0].left for rest in rests if rest) or [0]
    return [at for at in candidates if lines[at].pieces[0].right < lefts[min(allowance, len(lefts) - 1)]]


def _has_number(line: Line, edge: int) -> bool:
    if line.number or line.row or not _NUMBER.fullmatch(line.pieces[edge].text):
        return False
    if len(line.pieces) == 1:
        return True
    before, after = line.pieces[-2:] if edge else line.pieces[:2]
    return after.left - before.right > 0.6 * WIDE_GAP * line.size and (
        bool(edge) or not line.is_raised(before)
    )


def _lift(lines: list[Line], at: int, edge: int, after: Line | None) -> None:
    line = lines[at]
    number = line.pieces[edge]
    if len(line.pieces) > 1:
        lines[at] = Line(line.pieces[:-1] if edge else line.pieces[1:])
        lines[at].number = number
    elif after and not after.number and (not at or lines[at - 1].finished):
        # Some courts print the number on a line of its own, and a page may end there.
        after.number = number
        del lines[at]
