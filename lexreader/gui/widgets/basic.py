"""Labels, buttons, rows and cards that look the same wherever they stand.

Qt guesses at markup in labels, tooltips and menus. What passes through here stays plain text.
"""

from collections.abc import Callable, Sequence
from html import escape
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QAction, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QHeaderView,
    QLabel,
    QLayout,
    QPushButton,
    QToolButton,
    QTreeWidget,
    QVBoxLayout,
    QWidget,
)

from lexreader.i18n import pgettext

if TYPE_CHECKING:
    from lexreader.ingest.pdf.render import PageImage


def plain_label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """The role picks a rule in the style sheet."""
    label = QLabel()
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setText(text)
    label.setProperty("role", role)
    label.setWordWrap(wrap)
    return label


def tooltip(text: str, most: int = 1500) -> str:
    return f'<p style="white-space: pre-wrap">{escape(shortened(text, most))}</p>' if text else ""


def spoken_tooltip(text: str) -> str:
    """For a tab or button, whose tooltip a screen reader says with any markup in it."""
    return tooltip(text) if "<" in text or "&lt;" in text else shortened(text, 300)


def caption(text: str, most: int = 70) -> str:
    """For a menu, tab or button, where an ampersand would mark a key."""
    return shortened(" ".join(text.split()), most).replace("&", "&&")


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def announce(widget: QWidget, words: str) -> None:
    if words and QAccessible.isActive():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, words))


Item = QWidget | QLayout | int | None  # a number is a gap, and None takes up the slack
W = TypeVar("W", bound=QWidget)


def with_accessible_name(widget: W, name: str) -> W:
    """The name is what a screen reader says."""
    widget.setAccessibleName(name)
    if isinstance(widget, QComboBox):  # on Linux, Qt gives the present choice as its name
        widget.setAccessibleDescription(name)
    return widget


def action_button(action: QAction, worded: bool = False) -> QToolButton:
    button = QToolButton()
    button.setDefaultAction(action)
    button.setAutoRaise(True)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    button.setAccessibleName(action.iconText())
    if worded:
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return button


def quiet_button(text: str, clicked: Callable[[], object], name: str = "") -> QToolButton:
    button = QToolButton()
    button.setText(text)
    button.setAutoRaise(True)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    button.setAccessibleName(name or text)
    button.setToolTip(name)
    button.clicked.connect(lambda: clicked())
    return button


def push_button(text: str, clicked: Callable[[], object], primary: bool = False) -> QPushButton:
    button = QPushButton(text)
    button.setProperty("role", "primary" if primary else "")
    button.setAutoDefault(primary)
    button.clicked.connect(lambda: clicked())
    return button


def row(*items: Item, margins: tuple[int, int, int, int] = (0, 0, 0, 0), gap: int = 6) -> QBoxLayout:
    return _filled(QHBoxLayout(), items, margins, gap)


def column(*items: Item, margins: tuple[int, int, int, int] = (0, 0, 0, 0), gap: int = 6) -> QBoxLayout:
    return _filled(QVBoxLayout(), items, margins, gap)


def _filled(
    box: QBoxLayout, items: tuple[Item, ...], margins: tuple[int, int, int, int], gap: int
) -> QBoxLayout:
    box.setContentsMargins(*margins)
    box.setSpacing(gap)
    for item in items:
        if item is None:
            box.addStretch(1)
        elif isinstance(item, int):
            box.addSpacing(item)
        elif isinstance(item, QLayout):
            box.addLayout(item)
        else:
            box.addWidget(item)
    return box


class ElidedLabel(QLabel):
    """A line of plain text that ends in an ellipsis where it lacks room, and never widens the window."""

    def __init__(self, role: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip:
            self.setToolTip("" if self._shown() == self.text() else tooltip(self.text()))
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(self.palette().color(self.foregroundRole()))
            painter.drawText(self.contentsRect(), self.alignment(), self._shown())

    def _shown(self) -> str:
        return self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width() + 1)


class Banner(QFrame):
    """A notice across the window, which can be dismissed."""

    def __init__(self, alarm: bool = False) -> None:
        super().__init__()
        self.setObjectName("alarm" if alarm else "notice")
        self.words = plain_label(wrap=True)
        layout = row(
            self.words, quiet_button(pgettext("close a notice", "Dismiss"), self.hide), margins=(16, 4, 10, 4)
        )
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()

    def say(self, words: str) -> None:
        """Once dismissed, the same words stay away."""
        if words != self.words.text():
            self.words.setText(words)
            self.setVisible(bool(words))


def card(*items: Item) -> QFrame:
    frame = QFrame()
    frame.setObjectName("step")
    frame.setLayout(column(*items, margins=(18, 14, 18, 16), gap=8))
    return frame


def heading(text: str = "") -> QLabel:
    return plain_label(text, "heading", wrap=True)


def table_of(name: str, columns: Sequence[str], widest: int = 0) -> QTreeWidget:
    """Its cells are never taken as markup."""
    table = with_accessible_name(QTreeWidget(), name)
    table.setRootIsDecorated(False)
    table.setUniformRowHeights(True)
    table.setHeaderLabels(list(columns))
    table.setProperty("role", "table")
    table.setAllColumnsShowFocus(True)
    table.header().setStretchLastSection(False)
    table.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
    table.header().setSectionResizeMode(widest, QHeaderView.ResizeMode.Stretch)
    return table


def fit_rows(table: QTreeWidget, most: int) -> None:
    rows = min(table.topLevelItemCount(), most)
    table.setFixedHeight(table.header().sizeHint().height() + rows * max(table.sizeHintForRow(0), 0) + 4)


def picture_of(image: "PageImage") -> QImage:
    borrowed = QImage(image.rgb, image.width, image.height, image.stride, QImage.Format.Format_RGB888)
    return borrowed.convertToFormat(QImage.Format.Format_RGB32)
