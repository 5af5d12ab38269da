"""Fitting on a small screen. At 1366 x 768 and 150%, a window has about 910 x 432 pixels."""

from collections.abc import Iterable

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QComboBox, QFrame, QLineEdit, QScrollArea, QWidget

_FRAME = QSize(8, 36)  # the title bar and borders, which are not known before a window is shown
_SHORT = 600


def room_for(window: QWidget) -> QSize:
    """The largest size at which all of a window is on its screen."""
    return window.screen().availableSize() - _FRAME


def is_short(widget: QWidget) -> bool:
    """Whether its window is so low that the text needs every line that others can spare."""
    return widget.window().height() < _SHORT


def show_what_fits(widgets: Iterable[QWidget], room: int, gap: int = 0) -> None:
    """Show a row's widgets, given with the most needed first, as far as the width allows."""
    for widget in widgets:
        room -= widget.sizeHint().width() + gap
        widget.setVisible(room >= 0)


def let_narrow(choice: QComboBox) -> None:
    """Keep a filled list's longest choice from crowding its row. It is still whole in the open list."""
    choice.setMinimumWidth(130)
    choice.view().setMinimumWidth(choice.sizeHint().width() + choice.iconSize().width())


class HintedField(QLineEdit):
    """A text field that shows a short hint where its full one would be cut off."""

    _BESIDE_THE_TEXT = 48  # margins, and an icon

    def __init__(self, hint: str, short_hint: str) -> None:
        super().__init__(placeholderText=hint)
        self._hint, self._short_hint = hint, short_hint

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        fits = self.fontMetrics().horizontalAdvance(self._hint) + self._BESIDE_THE_TEXT <= self.width()
        self.setPlaceholderText(self._hint if fits else self._short_hint)


class Scrolling(QScrollArea):
    """Takes the room that its content wants, and scrolls where it gets less. It follows the focus."""

    def __init__(self, content: QWidget) -> None:
        super().__init__(widgetResizable=True)
        self._content = content
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidget(content)
        content.setAutoFillBackground(False)
        self.viewport().setAutoFillBackground(False)
        if isinstance(application := QApplication.instance(), QApplication):
            application.focusChanged.connect(self._reveal)

    def sizeHint(self) -> QSize:
        return self._content.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return super().minimumSizeHint().boundedTo(self.sizeHint())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().eventFilter(watched, event)

    def _reveal(self, _old: QWidget | None, new: QWidget | None) -> None:
        """Not under a pressed button, which would slide away before the click is over."""
        if new and self._content.isAncestorOf(new) and not QApplication.mouseButtons():
            self.ensureWidgetVisible(new, 0, 8)
