"""Training's place among the top-level views. It costs nothing until it is first looked at."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from lexreader.gui.context import Context
from lexreader.gui.fittings import column

if TYPE_CHECKING:
    from lexreader.gui.training.view import TrainingView


class TrainingTab(QWidget):
    def __init__(self, context: Context, views: QTabWidget) -> None:
        super().__init__()
        self._context, self.views = context, views
        self.view: TrainingView | None = None
        self._box = column()
        self.setLayout(self._box)

    def showEvent(self, event: QShowEvent) -> None:
        if self.view is None:
            from lexreader.gui.training.view import TrainingView

            self.view = TrainingView(self._context)
            self._box.addWidget(self.view)
            self.view.show()
        if not event.spontaneous():
            self._context.flows.training.refresh()


def turn_to_training(context: Context) -> None:
    tab = context.window.findChild(TrainingTab)
    assert tab
    tab.views.setCurrentWidget(tab)
