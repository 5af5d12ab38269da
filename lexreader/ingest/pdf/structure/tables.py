"""Tables: which lines make a row, even where its cells wrap, and in which column each cell stands."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import pairwise

from lexreader.ingest.pdf.extract.layout import GridRow, Line, Page, Piece, Row, Rule

_CELL_GAP = 1.1  # ems
_REACH = 5  # lines between one row's first line and the next row's
_LONGEST_ROW = 1000  # characters; a longer one lays out the page
_FIGURE = re.compile(r"\W{0,3}\d[\d.,' ]*\W{0,3}")
_LABELLED_LIST = re.compile(r".{3,60}: ?1[.)] ")
_ENTRY = re.compile(r"\d{1,3}[.)] ")
Cells = list[list[Piece]]
Stretch = tuple[float, float]


def mark_evident_rows(page: Page) -> None:
    """Mark the rows that borders draw and a caption's numbered parties, before they are taken for columns."""
    _mark_ruled_rows(page)
    for at, line in enumerate(page.lines[:-1]):
        is_labelled = "1" in line.text[:64] and _LABELLED_LIST.match(line.text)
        if not line.row and (is_labelled or (len(line.pieces) > 2 and line.pieces[1].text == "1.")):
            _mark_parties(page.lines[at:])


def _mark_ruled_rows(page: Page) -> None:
    rows = [(row, [it for it in page.lines if row.top < it.baseline <= row.bottom]) for row in page.grid]
    rows = [
        (row, lines)
        for row, lines in rows
        if lines and all(row.edges[0] - 3 < it.left and it.right < row.edges[-1] + 3 for it in lines)
    ]
    lengths = [sum(len(line.text) for line in lines) for _, lines in rows]
    # Some courts put each numbered paragraph in a row.
    numbered = sum(
        len(row.edges) == 3 and bool(_FIGURE.fullmatch(lines[0].pieces[0].text)) for row, lines in rows
    )
    if (
        not rows
        or max(lengths) > _LONGEST_ROW
        or (2 * numbered > len(rows) and sum(lengths) > 120 * len(rows))
    ):
        return
    for row, lines in rows:
        at = page.lines.index(lines[0])
        page.lines[at : at + len(lines)] = _in_cells(lines, row)


def _in_cells(lines: list[Line], grid: GridRow) -> list[Line]:
    row, parts = Row([(left + 2, right - 2) for left, right in pairwise(grid.edges)], is_ruled=True), []
    for line in lines:
        cells: dict[int, list[Piece]] = {}
        for piece in line.pieces:
            cells.setdefault(bisect_left(grid.edges[1:-1], (piece.left + piece.right) / 2), []).append(piece)
        for cell, pieces in cells.items():
            parts.append(Line(pieces))
            parts[-1].row, parts[-1].cell = row, cell
    return sorted(parts, key=lambda part: part.cell)


def _mark_parties(lines: list[Line]) -> None:
    """A label with the first party beside it, and the other parties below that one."""
    listed = lines[:1]
    for above, line in pairwise(lines):
        if line.left < lines[0].left + 5 * line.size or line.baseline - above.baseline > 2.5 * line.size:
            break
        listed.append(line)
    if any(line.text.startswith(("2. ", "2) ")) for line in listed[1:]):
        row = Row([])
        for line in listed:
            line.row = row = Row([]) if _ENTRY.match(line.text) else row


def with_rows_in_order(lines: list[Line], rules: list[Rule]) -> list[Line]:
    """The same text, with each row's lines marked, and divided by cell where the row has several."""
    openings = _row_openings(lines)
    borders = sorted(rule.y for rule in rules)
    ordered: list[Line] = []
    at = 0
    while at < len(lines):
        if ordered and at + 1 in openings and at not in openings and _is_bare_row(lines[at], ordered[-1]):
            openings[at] = [lines[at].pieces]
        if at not in openings:
            ordered.append(lines[at])
            at += 1
            continue
        cells = [[Line(cell)] for cell in openings[at]]
        cells[0][0].number = lines[at].number
        at += 1
        while at < len(lines) and _continue_cells(cells, lines[at], lines[at - 1], borders):
            at += 1
        row = Row([(min(it.left for it in cell), max(it.right for it in cell)) for cell in cells])
        for index, cell in enumerate(cells):
            for line in cell:
                line.row, line.cell = row, index
            ordered += cell
    return ordered


def _is_bare_row(line: Line, above: Line) -> bool:
    """Between two rows, whether the line is a row with nothing but its first cell."""
    spans = above.row.spans if above.row and not above.row.is_ruled else []
    is_close = line.baseline - above.baseline < 2 * line.size and not line.row
    is_figures = len(spans) > 2 or (len(spans) == 2 and bool(_FIGURE.fullmatch(above.text)))
    return is_figures and is_close and line.right < spans[1][0]


def _row_openings(lines: list[Line]) -> dict[int, Cells]:
    """The lines whose cells stand below or above those of another line."""
    gapped = [
        (at, cells)
        for at, line in enumerate(lines)
        if len(line.pieces) > 1 and not line.row and (cells := cells_of(line))
    ]
    openings: dict[int, Cells] = {}
    for index, (at, cells) in enumerate(gapped):
        for below, others in gapped[index + 1 : index + 4]:
            if below - at <= _REACH and _line_up(cells, others):
                openings |= {at: cells, below: others}
    # Next to a row, it takes less: a short first cell, a heading above figures, or a total by itself.
    for step in (1, -1) if openings else ():
        for at in range(len(lines))[::step]:
            if at - step in openings and at not in openings and _joins(lines, at, step, openings):
                openings[at] = lines[at].cells(_CELL_GAP)
    return openings


def _joins(lines: list[Line], at: int, step: int, openings: dict[int, Cells]) -> bool:
    line, cells = lines[at], lines[at].cells(_CELL_GAP)
    if (
        line.row
        or line.number
        or line.is_spread
        or abs(line.baseline - lines[at - step].baseline) > 3.5 * line.size
    ):
        return False
    rows = [openings[near] for near in range(at - step, at - 9 * step, -step) if near in openings]
    others = [cell for row in rows for cell in row[1:]]
    if len(cells) == 1:
        return (
            step == 1
            and bool(_FIGURE.fullmatch(line.text))
            and any(_is_aligned(cells[0], it) for it in others)
        )
    if step == -1 and len(cells) > 2 and (cells_of(line) or (len(line.cells(3)) > 2 and line.text.istitle())):
        return True
    is_short = line.right - line.left < 1.1 * max(row[-1][-1].right - row[0][0].left for row in rows)
    is_figure = bool(_FIGURE.fullmatch(cells[-1][-1].text))
    return is_short and is_figure and any(_is_aligned(cells[-1], other) for other in others)


def column_numbers(rows: Sequence[Row], size: float) -> list[list[int]]:
    """For each row of one table, the column that each of its cells stands in."""
    head, columns = rows[0].spans, _columns(rows[1:])
    # Centred headings need not stand right above their figures.
    if len(head) == len(columns) and all(
        head[at][1] < columns[at + 1][0] and columns[at][1] < head[at + 1][0] for at in range(len(head) - 1)
    ):
        return [
            list(range(len(head))),
            *([_column_of(span, columns) for span in row.spans] for row in rows[1:]),
        ]
    return _joined_where_exclusive(rows, _columns(rows), size)


def _columns(rows: Sequence[Row]) -> list[Stretch]:
    columns: list[Stretch] = []
    for row in sorted(rows, key=lambda row: -len(row.spans)):
        for span in row.spans:
            met = [at for at, column in enumerate(columns) if _overlap(span, column) > 0]
            if not met:
                columns.append(span)
            elif len(met) == 1 and not row.is_ruled:
                columns[met[0]] = min(span[0], columns[met[0]][0]), max(span[1], columns[met[0]][1])
    return sorted(columns)


def _joined_where_exclusive(rows: Sequence[Row], columns: list[Stretch], size: float) -> list[list[int]]:
    """A heading set left and its figures set right are one column, though they may not overlap."""
    placed = [[_column_of(span, columns) for span in row.spans] for row in rows]
    numbers, users = (
        [0],
        [{at for at, row in enumerate(placed) if column in row} for column in range(len(columns))],
    )
    for at in range(1, len(columns)):
        earlier = set().union(*(users[it] for it in range(at) if numbers[it] == numbers[-1]))
        is_same = not earlier & users[at] and -_overlap(columns[at - 1], columns[at]) < 4 * size
        numbers.append(numbers[-1] if is_same else numbers[-1] + 1)
    return [[numbers[column] for column in row] for row in placed]


def _overlap(one: Stretch, other: Stretch) -> float:
    return min(one[1], other[1]) - max(one[0], other[0])


def _column_of(span: Stretch, columns: list[Stretch]) -> int:
    """A cell that spans several columns belongs to the first."""
    overlaps = [_overlap(span, column) for column in columns]
    return next(
        at
        for at, it in enumerate(overlaps)
        if it == max(overlaps) or it > (columns[at][1] - columns[at][0]) / 2
    )


def cells_of(line: Line) -> Cells:
    """Nothing for running text, even if a tab follows its number or justifying has spread its words."""
    cells = line.cells(_CELL_GAP)
    gaps = [after[0].left - before[-1].right for before, after in pairwise(cells)]
    is_sum = bool(gaps) and gaps[-1] > 5 * line.size and bool(_FIGURE.fullmatch(cells[-1][-1].text))
    if is_sum and cells[0][0].text[0].isupper():
        return cells
    is_label = cells[0][-1].text.endswith(":") and len(gaps) == 1
    if gaps and sum(len(piece.text) for piece in cells[0]) <= 6 and not is_label:
        gaps = gaps[1:]
    if not gaps or line.is_spread or max(gaps) < (1.3 if len(gaps) > 1 else 2.2) * line.size:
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
    if line.baseline - above.baseline > (2.5 if in_one_box else 1.45) * line.size or line.number or line.row:
        return False
    if not in_one_box and len(cells) > 1 and line.left < first.right and not line.text[0].islower():
        return False
    # Each cell owns the room from the end of the one before it.
    ends = [before[0].right for before in row[:-1]]
    pairs = [(cell, bisect_right(ends, cell[0].left)) for cell in cells]
    if any(place + 1 < len(row) and cell[-1].right > row[place + 1][0].left for cell, place in pairs):
        return False
    if not in_one_box and any(_cannot_follow(cell, row, place) for cell, place in pairs):
        return False
    for cell, place in pairs:
        row[place].append(Line(cell))
    return True


def _cannot_follow(cell: list[Piece], row: list[list[Line]], place: int) -> bool:
    """A figure does not wrap, and text does so only within its own column."""
    above = row[place][-1]
    if _FIGURE.fullmatch(above.text) or cell[0].left > above.right + 2 * above.size:
        return True
    if cell[-1].right < above.left - 2 * above.size:
        return True
    # Beside figures, a capital that had room on the line above opens a row whose other cells are empty.
    room = row[min(1, len(row) - 1)][0].left - above.right - (cell[0].first_word_right - cell[0].left)
    has_figures = bool(_FIGURE.fullmatch(row[-1][0].text))
    return not place and has_figures and cell[0].text[0].isupper() and room > 6 * above.size
