"""Starting the window. The parser, the library and the model all start before Qt is imported."""

import builtins
import gc
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from functools import partial
from typing import TYPE_CHECKING

from lexreader.core.errors import UnreadableFile
from lexreader.gui.platform.single_instance import SingleInstance
from lexreader.ingest.sandbox.client import IsolatedReader

if TYPE_CHECKING:
    from lexreader.gui.controllers.controllers import Controllers
    from lexreader.gui.main_window import MainWindow


def run(paths: Sequence[str]) -> int:
    with closing(SingleInstance()) as instance:
        return 0 if instance.hand_over(paths) else _run_window(paths, instance)


def _run_window(paths: Sequence[str], instance: SingleInstance) -> int:
    controllers = start_controllers(paths)
    try:
        window = show_window(controllers)
        from lexreader.gui.dialogs.crash_report import reporting_crashes
        from lexreader.gui.platform.qt_application import the_application

        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_: controllers.main_thread.post(window.close))
        instance.serve(
            lambda *call: controllers.main_thread.post(partial(take_from_later_launch, window, *call))
        )
        with reporting_crashes(window.context):
            return the_application().exec()
    finally:
        controllers.close()


def start_controllers(paths: Sequence[str]) -> "Controllers":
    parser = IsolatedReader()
    with suppress(UnreadableFile):  # opening a file tries again, and tells the user
        parser.start()
    gc.disable()  # from here on the window collects, on its own thread
    _load_qt_bindings()
    # Each of Qt's calls into Python waits this long for a busy thread, and a repaint makes many.
    sys.setswitchinterval(0.0005)
    from lexreader.gui.controllers.controllers import Controllers

    controllers = Controllers(parser)
    controllers.documents.open_files(paths)
    return controllers


def _load_qt_bindings() -> None:
    """Before any job starts: they walk `sys.modules` as they load, and abort if another thread imports."""
    plain_import = builtins.__import__
    import shiboken6  # noqa: F401

    # Their hook, which serves `from __feature__`, reads and keeps the source of every later import.
    builtins.__import__ = plain_import


def show_window(controllers: "Controllers") -> "MainWindow":
    from lexreader.gui.main_window import MainWindow
    from lexreader.gui.platform.qt_application import the_application

    the_application(controllers.documents.open_file)
    gc.freeze()  # the libraries are here to stay, so collections need not walk them
    window = MainWindow(controllers)
    window.show()
    return window


def take_from_later_launch(window: "MainWindow", paths: Sequence[str], taken: Callable[[], None]) -> None:
    from PySide6.QtCore import Qt

    if window.isVisible():  # if it has just closed, the later launch opens its own
        taken()
        window.context.controllers.documents.open_files(paths)
        window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
        window.raise_()
        window.activateWindow()
