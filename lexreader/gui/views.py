"""The top-level views: the reader, the library and training."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, TypeVar

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from lexreader.gui.context import Context
from lexreader.gui.widgets.basic import column, with_accessible_name
from lexreader.i18n import _

if TYPE_CHECKING:
    from lexreader.gui.library.view import LibraryView
    from lexreader.gui.training.view import TrainingView

View = TypeVar("View", bound=QWidget)


class Views(QStackedWidget):
    """The stack of top-level views. Its bar stands apart, to share a row with the decisions' tabs."""

    def __init__(self) -> None:
        super().__init__()
        self.bar = with_accessible_name(
            QTabBar(drawBase=False, expanding=False, usesScrollButtons=False), _("Views")
        )
        self.bar.setObjectName("views")
        self.bar.currentChanged.connect(self.setCurrentIndex)
        self.currentChanged.connect(self.bar.setCurrentIndex)

    def add(self, title: str, view: QWidget) -> None:
        self.addWidget(view)
        self.bar.addTab(title)


class LazyView(QWidget, Generic[View]):
    """A placeholder that builds its view when it is first shown."""

    def __init__(self, views: Views, title: str, build: Callable[[], View]) -> None:
        super().__init__()
        self._views, self._build = views, build
        self._view: View | None = None
        self._box = column()
        self.setLayout(self._box)
        views.add(title, self)

    @property
    def view(self) -> View:
        if self._view is None:
            self._view = self._build()
            self._box.addWidget(self._view)
            self.setFocusProxy(self._view)
            self._view.show()
            self._box.activate()
        return self._view

    def come_forward(self) -> View:
        self._views.setCurrentWidget(self)
        return self.view

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self.view.setFocus()


def build_library(context: Context) -> "LibraryView":
    from lexreader.gui.library.view import LibraryView

    return LibraryView(context)


def build_training(context: Context) -> "TrainingView":
    from lexreader.gui.training.view import TrainingView

    return TrainingView(context)
