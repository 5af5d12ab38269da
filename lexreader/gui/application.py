"""Starting the window. The parser, the library and the model all start before Qt is imported."""

import signal
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from functools import partial
from typing import TYPE_CHECKING

from lexreader.core.errors import UnreadableFile
from lexreader.gui.platform import interpreter
from lexreader.gui.platform.single_instance import SingleInstance
from lexreader.ingest.sandbox.client import IsolatedReader

if TYPE_CHECKING:
    from lexreader.gui.controllers.controllers import Controllers
    from lexreader.gui.main_window import MainWindow


def run(paths: Sequence[str]) -> int:
    """Show the window with these files, or hand them to the one that is running. Gives the exit status."""
    with closing(SingleInstance()) as instance:
        return 0 if instance.hand_over(paths) else _run_window(paths, instance)


def _run_window(paths: Sequence[str], instance: SingleInstance) -> int:
    controllers = start_controllers(paths)
    try:
        window = show_window(controllers)
        controllers.tour.begin_if_first_launch(with_files=bool(paths))
        from lexreader.gui.dialogs.crash_report import reporting_crashes
        from lexreader.gui.platform.qt_application import the_application

        for stop in (signal.SIGINT, signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
            signal.signal(stop, lambda *_: controllers.main_thread.post(window.quit_unasked))
        the_application().commitDataRequest.connect(lambda _: window.save_open_notes())
        instance.serve(
            lambda *call: controllers.main_thread.post(partial(take_from_later_launch, window, *call))
        )
        with reporting_crashes(window.context):
            return the_application().exec()
    finally:
        controllers.close()


def start_controllers(paths: Sequence[str]) -> "Controllers":
    """Start reading the files and loading the model, before there is a window."""
    parser = IsolatedReader()
    with suppress(UnreadableFile):  # opening a file tries again, and tells the user
        parser.start(*paths[:1])
    interpreter.prepare_for_threads()
    from lexreader.gui.controllers.controllers import Controllers

    controllers = Controllers(parser)
    controllers.documents.open_files(paths)
    controllers.tabs.restore()
    return controllers


def show_window(controllers: "Controllers") -> "MainWindow":
    from lexreader.gui.main_window import MainWindow
    from lexreader.gui.platform.qt_application import the_application

    the_application(controllers.documents.open_file)
    interpreter.freeze_libraries()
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
