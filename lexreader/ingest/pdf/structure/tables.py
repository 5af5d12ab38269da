"""Rows of a table, each read cell by cell even where its cells wrap."""

from bisect import bisect_right
from itertools import pairwise

from lexreader.ingest.pdf.extract.layout import Line, Piece, Rule

_CELL_GAP = 1.1  # ems
_REACH = 5  # lines between one row's first line and the next row's
Cells = list[list[Piece]]


def with_rows_in_order(lines: list[Line], rules: list[Rule]) -> list[Line]:
    """The same text, with each row's lines marked, and divided by cell where the row has several."""
    gapped = [
        (at, cells) for at, line in enumerate(lines) if len(line.pieces) > 1 and (cells := cells_of(line))
    ]
    openings: dict[int, Cells] = {}
    for index, (at, cells) in enumerate(gapped):
        for below, others in gapped[index + 1 : index + 3]:
            if below - at <= _REACH and _line_up(cells, others):
                openings |= {at: cells, below: others}
    borders = sorted(rule.y for rule in rules)
    ordered: list[Line] = []
    at = 0
    while at < len(lines):
        if at not in openings:
            ordered.append(lines[at])
            at += 1
            continue
        row = [[Line(cell)] for cell in openings[at]]
        row[0][0].number = lines[at].number
        at += 1
        while at < len(lines) and _continue_cells(row, lines[at], lines[at - 1], borders):
            at += 1
        for line in (line for cell in row for line in cell):
            line.row = row[0][0]
            ordered.append(line)
    return ordered


def cells_of(line: Line) -> Cells:
    """Nothing for running text, even if a tab follows its number or justifying has spread its words."""
    cells = line.cells(_CELL_GAP)
    gaps = [after[0].left - before[-1].right for before, after in pairwise(cells)]
    is_label = cells[0][-1].text.endswith(":") and len(gaps) == 1
    if gaps and sum(len(piece.text) for piece in cells[0]) <= 6 and not is_label:
        gaps = gaps[1:]
    if not gaps or max(gaps) < (1.3 if len(gaps) > 1 else 2.2) * line.size:
        return []
    if is_label or any(" " in piece.text for piece in line.pieces):
        return cells
    # A typist's two spaces after a sentence are stretched alike.
    narrowest, slack = min(gaps), 0.25 * line.size
    return [] if all(min(gap - narrowest, abs(gap - 2 * narrowest)) < slack for gap in gaps) else cells


def _line_up(cells: Cells, others: Cells) -> bool:
    fewer, more = sorted((cells, others), key=len)
    return all(any(_is_aligned(cell, other) for other in more[1:]) for cell in fewer[1:])


def _is_aligned(cell: list[Piece], other: list[Piece]) -> bool:
    left, right = cell[0].left - other[0].left, cell[-1].right - other[-1].right
    return min(abs(left), abs(left + right)) < 1.5 or (abs(right) < 1.5 and not cell[0].text[0].islower())


def _continue_cells(row: list[list[Line]], line: Line, above: Line, borders: list[float]) -> bool:
    """Add the line to the row, if it is close below and holds only more of the row's cells."""
    cells, first = line.cells(_CELL_GAP), row[0][0]
    top = bisect_right(borders, first.baseline)
    is_ruled = 0 < top < len(borders) and first.baseline - borders[top - 1] < 2 * line.size
    if is_ruled and line.baseline > borders[top] > first.baseline + 0.3 * line.size:
        return False
    in_one_box = is_ruled and line.baseline < borders[top] and len(cells) < len(row)
    if line.baseline - above.baseline > (2.5 if in_one_box else 1.45) * line.size or line.number:
        return False
    if not in_one_box and len(cells) > 1 and line.left < first.right and not line.text[0].islower():
        return False
    # Each cell owns the room from the end of the one before it.
    ends = [before[0].right for before in row[:-1]]
    pairs = [(cell, bisect_right(ends, cell[0].left)) for cell in cells]
    if any(place + 1 < len(row) and cell[-1].right > row[place + 1][0].left for cell, place in pairs):
        return False
    for cell, place in pairs:
        row[place].append(Line(cell))
    return True
