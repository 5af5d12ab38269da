"""What the two margins of the text have in common."""

from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QTextEdit, QWidget

from lexreader.gui.reader.text.geometry import Geometry
from lexreader.gui.state.decision import OpenDecision
from lexreader.gui.state.events import Observed
from lexreader.gui.theme.appearance import Appearance


class Margin(QWidget):
    """The base of the widgets on either side of the text."""

    def __init__(
        self, view: QTextEdit, places: Geometry, decision: OpenDecision, appearance: Observed[Appearance]
    ) -> None:
        super().__init__(view)
        self._view, self._places, self._decision, self._appearance = view, places, decision, appearance
        self.setMouseTracking(True)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(self._appearance.value.theme.paper))
            self._paint(painter, self._appearance.value)

    def wheelEvent(self, event: QWheelEvent) -> None:
        QCoreApplication.sendEvent(self._view.viewport(), event)

    def _paint(self, painter: QPainter, appearance: Appearance) -> None:
        raise NotImplementedError
