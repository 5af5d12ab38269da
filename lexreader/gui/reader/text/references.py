"""The right margin: paragraph and page numbers, and the user's notes."""

from bisect import bisect_left

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter

from lexreader.core.annotations import Highlight
from lexreader.core.document import BlockKind, Document, Span
from lexreader.gui.reader.text.margin import Margin
from lexreader.gui.state.locations import number_of
from lexreader.gui.state.offsets import START, overlapping
from lexreader.gui.theme.appearance import Appearance, small_font
from lexreader.gui.theme.icons import icon
from lexreader.gui.widgets.basic import tooltip
from lexreader.i18n import _

_NUMBERS = 68
_ROOM_FOR_WORDS = 110


class ReferenceMargin(Margin):
    """The margin that paints numbers and notes."""

    WIDTH = _NUMBERS + 24
    note_clicked = Signal(int)

    def numbers(self) -> list[tuple[int, str]]:
        """The height and the wording of each number in view."""
        document = self._decision.document
        found = (
            [n for span in self._places.painted_text() for n in _numbers(document, span)] if document else []
        )
        return [(self._places.caret(offset).center().y(), words) for offset, words in sorted(found)]

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        highlight = self._note_at(event)
        self.setCursor(Qt.CursorShape.PointingHandCursor if highlight else Qt.CursorShape.ArrowCursor)
        self.setToolTip(tooltip(highlight.signed_note) if highlight else "")

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if highlight := self._note_at(event):
            self.note_clicked.emit(highlight.start)

    def _note_at(self, event: QMouseEvent) -> Highlight | None:
        return next((note for rect, note in self._notes() if rect.contains(event.position().toPoint())), None)

    def _notes(self) -> list[tuple[QRect, Highlight]]:
        spans, metrics = self._places.painted_text(), self.fontMetrics()
        room = min(self.width() - _NUMBERS - 10, 240)
        notes: list[tuple[QRect, Highlight]] = []
        for highlight in self._decision.annotations.highlights:
            if highlight.note and any(span.start <= highlight.start < span.end for span in spans):
                top = self._places.caret(highlight.start).top()
                rect = QRect(_NUMBERS, max(top, notes[-1][0].bottom() + 6) if notes else top, 20, 20)
                if room >= _ROOM_FOR_WORDS:
                    words = metrics.boundingRect(
                        0, 0, room - 12, 0, Qt.TextFlag.TextWordWrap, highlight.signed_note[:400]
                    )
                    rect.setWidth(room)
                    rect.setHeight(min(words.height(), 6 * metrics.lineSpacing()))
                notes.append((rect, highlight))
        return notes

    def _paint(self, painter: QPainter, appearance: Appearance) -> None:
        painter.setPen(QColor(appearance.theme.muted))
        for rect, highlight in self._notes():
            if rect.width() < _ROOM_FOR_WORDS:
                icon("note", appearance.theme.ink).paint(painter, rect)
                continue
            painter.fillRect(
                rect.x(), rect.y(), 3, rect.height(), QColor(self._decision.colour_of(highlight))
            )
            painter.drawText(
                rect.adjusted(10, 0, 0, 0), Qt.TextFlag.TextWordWrap, highlight.signed_note[:400]
            )
        painter.setFont(small_font())
        metrics = painter.fontMetrics()
        free_from = -100
        for middle, words in self.numbers():
            top = max(middle - metrics.height() // 2, free_from)
            words = metrics.elidedText(words, Qt.TextElideMode.ElideRight, self.width() - 14)
            painter.drawText(12, top + metrics.ascent(), words)
            free_from = top + metrics.height()


def _numbers(document: Document, span: Span) -> list[tuple[int, str]]:
    numbers = [
        (block.start, number_of(block))
        for block in overlapping(document.blocks, span)
        if block.number and block.start >= span.start and block.kind is not BlockKind.HEADING
    ]
    first, end = (bisect_left(document.pages, edge, key=START) for edge in span)
    for page in document.pages[first:end]:
        scanned = " OCR" if page.page in document.ocr_pages else ""
        numbers.append((page.start, _("p. {page}").format(page=page.printed or page.page) + scanned))
    return numbers
