"""Where stretches of the text stand in the viewport."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QRegion, QTextCursor
from PySide6.QtWidgets import QTextEdit

from lexreader.core.document import Span
from lexreader.gui.reader.text.builder import CELL_PADDING, TextDocumentBuilder
from lexreader.gui.state.offsets import Stretch, clipped, index_at, overlapping
from lexreader.gui.state.rows import Row

_AIR = 7  # between a tint's edge and the first or last line of the text


class Edge(NamedTuple):
    """A cut across the column. In mid-line it steps down from `top` to `bottom` at `x`."""

    top: int
    bottom: int
    x: int = 0
    right_to_left: bool = False
    share_before: float = 0.0  # of the line

    @property
    def middle(self) -> int:
        return round(self.top + (self.bottom - self.top) * self.share_before)


class Geometry:
    """Converts between offsets in the text and positions in the text view."""

    def __init__(self, view: QTextEdit, builder: TextDocumentBuilder) -> None:
        self._view = view
        self._builder = builder

    def offset_at(self, point: QPoint) -> int:
        return self._builder.offset_of(self._cursor_at(point).position())

    def line_start_at(self, y: int) -> int:
        cursor = self._cursor_at(QPoint(self._view.viewport().width() // 2, y))
        cursor.movePosition(QTextCursor.MoveOperation.StartOfLine)
        return self._builder.offset_of(cursor.position())

    def in_view(self) -> Span:
        """From the first line that is mostly in view to the end of the last."""
        cursor = self._cursor_at(self._view.viewport().rect().bottomLeft())
        cursor.movePosition(QTextCursor.MoveOperation.EndOfLine)
        return Span(self.line_start_at(14), self._builder.offset_of(cursor.position()))

    def painted(self) -> Span:
        """What is in view, and a little more."""
        rows = self._builder.rows
        if not rows:
            return Span(0, 0)
        last = rows[index_at(rows, self.line_start_at(self._view.viewport().height() + 40))]
        top = self.line_start_at(-40)
        first = rows[index_at(rows, top)]
        # A cell's neighbours are level with it.
        return Span(first.block.start if first.grid else top, last.block.end if last.grid else last.end)

    def painted_rows(self) -> list[Row]:
        return list(overlapping(self._builder.rows, self.painted()))

    def painted_text(self) -> list[Span]:
        """The painted stretch, less its folds."""
        painted = self.painted()
        groups = groupby(overlapping(self._builder.rows, painted), lambda row: row.placeholder is None)
        runs = (list(rows) for shown, rows in groups if shown)
        return [clipped(Span(rows[0].start, rows[-1].end), painted) for rows in runs]

    def caret(self, offset: int) -> QRect:
        return self._view.cursorRect(self._cursor(self._builder.position_of(offset)))

    def edge_before(self, offset: int) -> Edge:
        return self._edge(self._builder.position_of(offset))

    def edge_after(self, offset: int) -> Edge:
        cursor = self._cursor(self._builder.position_of(offset))
        if cursor.atEnd():
            bottom = self._view.cursorRect(cursor).bottom() + _AIR
            return Edge(bottom, bottom)
        spaced = cursor.atBlockEnd() or self._view.document().characterAt(cursor.position()) == " "
        return self._edge(cursor.position() + spaced)

    def region(self, stretch: Stretch) -> QRegion:
        """The column's whole width from the stretch's start to its end, shaped like a selection."""
        return self._below(self.edge_before(stretch.start)) - self._below(self.edge_after(stretch.end))

    def extent(self, stretch: Stretch) -> tuple[int, int]:
        """The top and bottom of the stretch's band. Stretches that share a line share its height."""
        return self.edge_before(stretch.start).middle, self.edge_after(stretch.end).middle

    def word_rects(self, stretch: Stretch) -> Iterator[QRectF]:
        """Rectangles that hug the words, in whichever directions they run."""
        builder, scrolled = self._builder, self._view.verticalScrollBar().value()
        for row in overlapping(builder.rows, stretch):
            if row.placeholder or row.start == row.end:
                continue
            block = builder.block_of(index_at(builder.rows, row.start))
            if not block.isValid():
                return
            start, end = (builder.position_of(edge) - block.position() for edge in clipped(stretch, row))
            layout = block.layout()
            origin = layout.position()
            if row.grid:  # the layout's place is within the table
                origin = self._view.document().documentLayout().blockBoundingRect(block).topLeft()
            for number in range(max(layout.lineForTextPosition(start).lineNumber(), 0), layout.lineCount()):
                line = layout.lineAt(number)
                if line.textStart() >= end:
                    break
                first = max(start, line.textStart())
                runs = (run.boundingRect() for run in line.glyphRuns(first, end - first))
                top = origin.y() + line.y() - scrolled
                for left, right in _joined(sorted((run.left(), run.right()) for run in runs)):
                    yield QRectF(origin.x() + left, top, right - left, line.height())

    def _cursor_at(self, point: QPoint) -> QTextCursor:
        cursor = self._view.cursorForPosition(point)
        # After a change of width, Qt may hit a later block where it used to stand. Measuring it lays it out.
        if self._view.cursorRect(cursor).top() > point.y():
            return self._view.cursorForPosition(point)
        return cursor

    def _cursor(self, position: int) -> QTextCursor:
        cursor = QTextCursor(self._view.document())
        cursor.setPosition(position)
        return cursor

    def _edge(self, position: int) -> Edge:
        cursor = self._cursor(position)
        if table := cursor.currentTable():  # a row is never cut: it has the colour that it opens with
            row = table.cellAt(cursor).row() + (position > table.rowStart(cursor).position())
            opening = table.cellAt(row, 0).firstPosition() if row < table.rows() else table.lastPosition() + 1
            top = self._view.cursorRect(self._cursor(opening)).top() - (
                CELL_PADDING if row < table.rows() else 0
            )
            return Edge(top, top)
        here = self._view.cursorRect(cursor)
        if position == 0:
            return Edge(here.top() - _AIR, here.top() - _AIR)
        before = self._view.cursorRect(self._cursor(position - 1))
        if before.bottom() <= here.top() + 1:
            middle = (before.bottom() + here.top() + 1) // 2
            return Edge(middle, middle)
        lead = round(here.height() * (cursor.blockFormat().lineHeight() - 100) / 200)
        right_to_left = cursor.block().textDirection() == Qt.LayoutDirection.RightToLeft
        x = (before.left() + here.left()) // 2 if abs(before.left() - here.left()) < 8 else here.left()
        across = x / self._view.viewport().width()
        return Edge(
            here.top() - lead, here.bottom() + 1 + lead, x, right_to_left, abs(right_to_left - across)
        )

    def _below(self, edge: Edge) -> QRegion:
        width, height = self._view.viewport().width(), self._view.viewport().height()
        left, right = (0, edge.x) if edge.right_to_left else (edge.x, width)
        rest_of_line = QRegion(left, edge.top, right - left, edge.bottom - edge.top)
        return rest_of_line + QRegion(0, edge.bottom, width, max(height - edge.bottom, 0))


def _joined(ranges: list[tuple[float, float]]) -> list[tuple[float, float]]:
    joined: list[tuple[float, float]] = []
    for left, right in ranges:
        if joined and left <= joined[-1][1] + 1:
            joined[-1] = (joined[-1][0], max(right, joined[-1][1]))
        else:
            joined.append((left, right))
    return joined
