"""Sets a decision's rows as a QTextDocument, a little at a time, and maps between the two."""

import time

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextLength,
    QTextTableFormat,
)

from lexreader.core.document import BlockKind, Document
from lexreader.gui.state.offsets import Stretch, clipped, code_points_in, index_at, overlapping, units_in
from lexreader.gui.state.rows import Grid, Row

CELL_PADDING = 5
_CHARACTERS_AT_ONCE = 3_000
_BESIDE_A_TABLE = 8
_SMALL = (BlockKind.FOOTNOTE, BlockKind.FURNITURE)
# Qt would take these for the edges of a frame or for an embedded object.
_RESERVED_BY_QT = ("\ufdd0", "\ufdd1", "\ufffc")


class TextDocumentBuilder:
    """Writes the rows into a QTextDocument, row n as block n. Text is never read back from Qt."""

    def __init__(self, target: QTextDocument) -> None:
        self._target = target
        self._document = Document("", ())
        self._line_height = 100
        self._done = 0
        self.rows: list[Row] = []

    @property
    def finished(self) -> bool:
        return self._done == len(self.rows)

    @property
    def reached(self) -> int:
        """The offset up to which the text is set."""
        return self.rows[self._done - 1].end if self._done else 0

    def begin(self, document: Document, rows: list[Row], font: QFont, spacing: float) -> None:
        """What is already set, and has not changed, is kept."""
        line_height = _line_height(font, spacing)
        kept = 0
        if line_height == self._line_height:
            while kept < min(self._done, len(rows)) and self._is_set(document, rows[kept], kept):
                kept += 1
            while 0 < kept < self._done and self.rows[kept - 1].grid:  # a table is kept whole or not at all
                kept -= 1
        if kept < self._done:
            cursor = QTextCursor(self._target)
            if kept:
                cursor.setPosition(self.block_of(kept - 1).position() + self.block_of(kept - 1).length() - 1)
            cursor.movePosition(QTextCursor.MoveOperation.End, QTextCursor.MoveMode.KeepAnchor)
            cursor.removeSelectedText()
        self._document, self.rows, self._line_height, self._done = document, rows, line_height, kept

    def set_for(self, seconds: float) -> None:
        deadline = time.perf_counter() + seconds
        while not self.finished and time.perf_counter() < deadline:
            self._set_some()

    def set_up_to(self, offset: int) -> None:
        while not self.finished and self.reached <= offset:
            self._set_some()

    def block_of(self, index: int) -> QTextBlock:
        return self._target.findBlockByNumber(index)

    def position_of(self, offset: int) -> int:
        if not self._done:
            return 0
        index = min(index_at(self.rows, offset), self._done - 1)
        row = self.rows[index]
        before = "" if row.placeholder else self._document.text[row.start : min(offset, row.end)]
        return self.block_of(index).position() + units_in(before)

    def offset_of(self, position: int) -> int:
        block = self._target.findBlock(position)
        if not self._done or not block.isValid():
            return self.reached
        row = self.rows[block.blockNumber()]
        if row.placeholder:
            return row.start
        return row.start + code_points_in(
            self._document.text[row.start : row.end], position - block.position()
        )

    def _is_set(self, document: Document, row: Row, index: int) -> bool:
        """A scan's text is replaced as its pages arrive, and mostly begins as before."""
        return row == self.rows[index] and (
            document is self._document or _content(document, row) == _content(self._document, row)
        )

    def _set_some(self) -> None:
        cursor = QTextCursor(self._target)
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.beginEditBlock()
        budget = _CHARACTERS_AT_ONCE
        while not self.finished and budget > 0:
            first = self._done
            if grid := self.rows[first].grid:
                self._set_table(cursor, grid)
            else:
                if first:
                    cursor.insertBlock()
                self._set_row(cursor)
            budget -= sum(
                60 + (0 if row.placeholder else row.end - row.start) for row in self.rows[first : self._done]
            )
        cursor.endEditBlock()

    def _set_table(self, cursor: QTextCursor, grid: Grid) -> None:
        """Set every cell, and the empty paragraph that Qt puts after them."""
        cursor.insertTable(grid.rows, len(grid.widths), _table_format(grid))
        for _ in range(grid.rows * len(grid.widths)):
            self._set_row(cursor)
            cursor.movePosition(QTextCursor.MoveOperation.NextBlock)
        self._set_row(cursor)

    def _set_row(self, cursor: QTextCursor) -> None:
        """Write the next row into the empty block at the cursor."""
        row = self.rows[self._done]
        self._done += 1
        letters = _letter_format(row)
        cursor.setBlockFormat(_paragraph_format(row, self._line_height))
        text = row.placeholder or self._document.text[row.start : row.end]
        for reserved in _RESERVED_BY_QT:
            text = text.replace(reserved, "\ufffd")
        origin = cursor.position()
        cursor.insertText(text, letters)
        if row.placeholder:
            return
        styled: list[tuple[Stretch, QTextCharFormat]] = [
            (e, _emphasis(e.italic, e.bold)) for e in overlapping(self._document.emphases, row)
        ]
        styled += [(note, _marker()) for note in overlapping(self._document.note_references, row)]
        for stretch, style in styled:
            start, end = (origin + units_in(text[: edge - row.start]) for edge in clipped(stretch, row))
            cursor.setPosition(start)
            cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
            cursor.mergeCharFormat(style)
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock)


def _content(document: Document, row: Row) -> tuple[object, ...]:
    markers = [(note.start, note.end) for note in overlapping(document.note_references, row)]
    return document.text[row.start : row.end], overlapping(document.emphases, row), markers


def _line_height(font: QFont, spacing: float) -> int:
    """Qt wants a percentage of the font's own line, and fonts differ widely in that."""
    large = QFont(font)
    large.setPixelSize(100)
    return max(round(100 * 100 * spacing / QFontMetricsF(large).lineSpacing()), 100)


def _paragraph_format(row: Row, line_height: int) -> QTextBlockFormat:
    paragraph = QTextBlockFormat()
    if row.grid:
        return paragraph
    if row.start == row.end:  # beside a table
        paragraph.setLineHeight(_BESIDE_A_TABLE, QTextBlockFormat.LineHeightTypes.FixedHeight.value)
        return paragraph
    paragraph.setLineHeight(line_height, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
    paragraph.setBottomMargin(4 if row.block.kind is BlockKind.TABLE_ROW else 11)
    if row.placeholder:
        paragraph.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        paragraph.setTopMargin(22)
        paragraph.setBottomMargin(20)
    elif row.block.kind is BlockKind.HEADING:
        paragraph.setTopMargin(22)
    elif row.block.kind is BlockKind.QUOTATION:
        paragraph.setLeftMargin(32)
        paragraph.setRightMargin(32)
    return paragraph


def _table_format(grid: Grid) -> QTextTableFormat:
    table = QTextTableFormat()
    table.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
    table.setColumnWidthConstraints(
        [QTextLength(QTextLength.Type.PercentageLength, 100 * share) for share in grid.widths]
    )
    table.setBorder(1)
    table.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    table.setBorderBrush(QColor(128, 128, 128, 110))  # it shows on paper of any colour
    table.setBorderCollapse(True)
    table.setCellSpacing(0)
    table.setBottomMargin(_BESIDE_A_TABLE)
    table.setCellPadding(CELL_PADDING)
    return table


def _letter_format(row: Row) -> QTextCharFormat:
    letters = QTextCharFormat()
    if row.placeholder or row.grid or row.block.kind in _SMALL:
        letters.setProperty(QTextFormat.Property.FontSizeAdjustment, -1)
        letters.setFontItalic(bool(row.placeholder))
    elif row.block.kind is BlockKind.HEADING:
        letters.setFontWeight(QFont.Weight.Bold)
        if row.block.level == 1:
            letters.setProperty(QTextFormat.Property.FontSizeAdjustment, 1)
    return letters


def _emphasis(italic: bool, bold: bool) -> QTextCharFormat:
    style = QTextCharFormat()
    style.setFontItalic(italic)
    if bold:
        style.setFontWeight(QFont.Weight.Bold)
    return style


def _marker() -> QTextCharFormat:
    style = QTextCharFormat()
    style.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignSuperScript)
    style.setFontWeight(QFont.Weight.Bold)
    return style
