"""The library's place among the top-level views. It costs nothing until it is first looked at."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from lexreader.gui.context import Context
from lexreader.gui.fittings import column

if TYPE_CHECKING:
    from lexreader.gui.library.view import LibraryView


class LibraryTab(QWidget):
    def __init__(self, context: Context, views: QTabWidget) -> None:
        super().__init__()
        self._context, self._views = context, views
        self._view: LibraryView | None = None
        self._box = column()
        self.setLayout(self._box)

    @property
    def view(self) -> "LibraryView":
        if self._view is None:
            from lexreader.gui.library.view import LibraryView

            self._view = LibraryView(self._context)
            self._box.addWidget(self._view)
            self.setFocusProxy(self._view)
            self._view.show()
            self._box.activate()
        return self._view

    def come_forward(self) -> "LibraryView":
        self._views.setCurrentWidget(self)
        return self.view

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self.view.setFocus()
