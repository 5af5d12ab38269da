"""Qt's application object."""

import sys
from collections.abc import Callable

from PySide6.QtCore import QEvent, QLibraryInfo, QLocale, QTranslator
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from lexreader.i18n import ENGLISH, language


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
    application = _Application(_arguments_for_qt())
    application.setApplicationName("LexReader")
    application.setDesktopFileName("lexreader")
    application.open_file = open_file
    if language() != ENGLISH:
        _translate_qt(application)
    return application


def _arguments_for_qt() -> list[str]:
    """macOS offers each word of the command line as a file to open, and Qt skips those that it knows.

    Options are kept from it, since it would obey them.
    """
    words = sys.orig_argv[1:] if sys.platform == "darwin" else []
    return [*sys.argv[:1], *(word for word in words if not word.startswith("-"))]


def _translate_qt(application: QApplication) -> None:
    """Qt's own buttons, dialogs, key names and dates follow LexReader's language."""
    QLocale.setDefault(QLocale(language()))
    translator = QTranslator(application)
    if translator.load(f"qtbase_{language()}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)):
        application.installTranslator(translator)
