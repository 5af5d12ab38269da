"""One side of the reader, which holds the tab on show there."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QFrame, QStackedWidget, QWidget

from lexreader.gui.widgets.basic import ElidedLabel, column, quiet_button, row
from lexreader.i18n import _


class Side(QWidget):
    """A stack of tabs under a title, which shows only while there are two sides."""

    def __init__(self, entered: Callable[[], object], closed: Callable[[], object]) -> None:
        super().__init__()
        self._entered = entered
        self.stack = QStackedWidget()
        self.title = ElidedLabel()
        self.close_button = quiet_button(_("Close Side"), closed, _("Show only the other side"))
        self._header = QFrame()
        self._header.setObjectName("side")
        header = row(self.title, self.close_button, margins=(12, 1, 6, 1))
        header.setStretch(0, 1)
        self._header.setLayout(header)
        self.setLayout(column(self._header, self.stack, gap=0))

    def hold(self, page: QWidget) -> None:
        if self.stack.indexOf(page) < 0:
            self.stack.addWidget(page)
        self.stack.setCurrentWidget(page)

    def name(self, title: str | None, has_commands: bool) -> None:
        """None hides the title. The side on which commands act is marked."""
        self._header.setVisible(title is not None)
        self.title.setText(title or "")
        if self._header.property("front") != has_commands:
            self._header.setProperty("front", has_commands)
            for styled in (self._header, self.title):
                self.style().polish(styled)
                styled.update()
        if title is not None and not has_commands:
            # Buttons and margins take no focus, but what they trigger must act on this side.
            for widget in self.findChildren(QWidget):
                widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonPress:
            self._entered()
        return False
