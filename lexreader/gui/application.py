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
from lexreader.gui.single_window import Reception
from lexreader.ingest.sandbox.client import IsolatedReader

if TYPE_CHECKING:
    from lexreader.gui.flows.backstage import Backstage
    from lexreader.gui.window import Window


def run(paths: Sequence[str]) -> int:
    with closing(Reception()) as reception:
        return 0 if reception.hand_over(paths) else _run_window(paths, reception)


def _run_window(paths: Sequence[str], reception: Reception) -> int:
    flows = start_backstage(paths)
    try:
        window = show_window(flows)
        from lexreader.gui.dialogs.mishap import reporting_mishaps
        from lexreader.gui.qt_application import the_application

        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_: flows.inbox.post(window.close))
        reception.serve(lambda *call: flows.inbox.post(partial(take_from_later_launch, window, *call)))
        with reporting_mishaps(window.context):
            return the_application().exec()
    finally:
        flows.close()


def start_backstage(paths: Sequence[str]) -> "Backstage":
    parser = IsolatedReader()
    with suppress(UnreadableFile):  # opening a file tries again, and tells the user
        parser.start()
    gc.disable()  # from here on the window collects, on its own thread
    _load_qt_bindings()
    # Each of Qt's calls into Python waits this long for a busy thread, and a repaint makes many.
    sys.setswitchinterval(0.0005)
    from lexreader.gui.flows.backstage import Backstage

    flows = Backstage(parser)
    flows.opening.open_files(paths)
    return flows


def _load_qt_bindings() -> None:
    """Before any job starts: they walk `sys.modules` as they load, and abort if another thread imports."""
    plain_import = builtins.__import__
    import shiboken6  # noqa: F401

    # Their hook, which serves `from __feature__`, reads and keeps the source of every later import.
    builtins.__import__ = plain_import


def show_window(flows: "Backstage") -> "Window":
    from lexreader.gui.qt_application import the_application
    from lexreader.gui.window import Window

    the_application(flows.opening.open_file)
    gc.freeze()  # the libraries are here to stay, so collections need not walk them
    window = Window(flows)
    window.show()
    return window


def take_from_later_launch(window: "Window", paths: Sequence[str], taken: Callable[[], None]) -> None:
    from PySide6.QtCore import Qt

    if window.isVisible():  # if it has just closed, the later launch opens its own
        taken()
        window.context.flows.opening.open_files(paths)
        window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
        window.raise_()
        window.activateWindow()
