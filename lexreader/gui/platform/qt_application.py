"""Qt's application object."""

import sys
from collections.abc import Callable

from PySide6.QtCore import QEvent
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication


class _Application(QApplication):
    open_file: Callable[[str], object] | None = None

    def event(self, event: QEvent) -> bool:
        # macOS hands over a double-clicked file as an event, not as an argument.
        if isinstance(event, QFileOpenEvent) and self.open_file:
            self.open_file(event.file())
            return True
        return super().event(event)


def the_application(open_file: Callable[[str], object] | None = None) -> QApplication:
    existing = QApplication.instance()
    if isinstance(existing, QApplication):
        return existing
    application = _Application(sys.argv[:1])
    application.setApplicationName("LexReader")
    application.setDesktopFileName("lexreader")
    application.open_file = open_file
    return application
