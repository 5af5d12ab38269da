"""The widget that shows the brief's page, and takes the keys and clicks on its excerpts."""

from bisect import bisect_right

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QTextTable
from PySide6.QtWidgets import QFrame, QTextBrowser

from lexreader.i18n import _

_DEEDS: dict[int, str] = {
    Qt.Key.Key_Return: "accept",
    Qt.Key.Key_Enter: "accept",
    Qt.Key.Key_Delete: "remove",
    Qt.Key.Key_Backspace: "remove",
    Qt.Key.Key_Right: "another",
    Qt.Key.Key_Down: "next",
    Qt.Key.Key_Up: "previous",
}
_MARGIN = 14


class BriefBrowser(QTextBrowser):
    """Rich text in which each excerpt is a table with an anchor, as `BriefPage` writes them."""

    key_pressed = Signal(str)  # the deed that the key stands for
    excerpt_clicked = Signal(int)
    focus_changed = Signal()

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName(_("Case brief"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.document().setDocumentMargin(_MARGIN)

    def show_page(self, html: str) -> None:
        """Replace the page without scrolling."""
        scrolled = self.verticalScrollBar().value()
        self.setHtml(html)
        self.document().documentLayout().documentSize()  # lays it out to the end
        self.verticalScrollBar().setValue(scrolled)

    def scroll_to(self, number: int) -> None:
        """Bring an excerpt into sight, with room for a heading above it."""
        box = self.document().documentLayout().frameBoundingRect(self._excerpts()[number])
        bar, room = self.verticalScrollBar(), 3 * _MARGIN
        bar.setValue(
            min(
                max(bar.value(), round(box.bottom()) + room - self.viewport().height()),
                round(box.top()) - room,
            )
        )

    def event(self, event: QEvent) -> bool:
        # In the text, Delete takes back a correction.
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and _deed_of(event):
            event.accept()
            return True
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self.focus_changed.emit()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        cursor = self.textCursor()
        on_a_link = cursor.hasSelection() and cursor.charFormat().isAnchor()  # reached with Tab
        if (deed := _deed_of(event)) and not (deed == "accept" and on_a_link):
            self.key_pressed.emit(deed)
        else:
            super().keyPressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        on_a_link = self.anchorAt(point)
        super().mouseReleaseEvent(event)
        if event.button() == Qt.MouseButton.LeftButton and not (
            on_a_link or self.textCursor().hasSelection()
        ):
            position, tables = self.cursorForPosition(point).position(), self._excerpts()
            number = bisect_right(tables, position, key=QTextTable.firstPosition) - 1
            if number >= 0 and position <= tables[number].lastPosition():
                self.excerpt_clicked.emit(number)

    def _excerpts(self) -> list[QTextTable]:
        tables = (
            frame for frame in self.document().rootFrame().childFrames() if isinstance(frame, QTextTable)
        )
        return [table for table in tables if table.firstCursorPosition().charFormat().anchorNames()]


def _deed_of(event: QKeyEvent) -> str | None:
    plain = not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
    return _DEEDS.get(event.key()) if plain else None
