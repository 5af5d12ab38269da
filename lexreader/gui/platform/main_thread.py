"""What has to happen on the window's thread: results of jobs, and garbage collection."""

import gc

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from lexreader.gui.controllers.jobs import MainThreadQueue
from lexreader.gui.platform.memory import collect_thoroughly

_THOROUGH_EVERY = 100


class MainThreadDispatcher(QObject):
    """Empties the inbox on the window's thread whenever something is posted to it."""

    _rung = Signal()

    def __init__(self, parent: QObject, main_thread: MainThreadQueue) -> None:
        super().__init__(parent)
        self._main_thread = main_thread
        self._rung.connect(self._answer, Qt.ConnectionType.QueuedConnection)
        main_thread.ring_with(self._rung.emit)

    def _answer(self) -> None:
        self._main_thread.deliver_one()


class GarbageCollector(QObject):
    """Python collects on whichever thread allocates, and a widget destroyed on another thread crashes Qt."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        gc.disable()
        self._ticks_to_thorough = _THOROUGH_EVERY
        self._timer = QTimer(self, interval=3_000)
        self._timer.timeout.connect(self._collect)
        self._timer.start()

    def stop(self) -> None:
        self._timer.stop()
        gc.enable()

    def be_thorough(self) -> None:
        self._ticks_to_thorough = 1

    def _collect(self) -> None:
        self._ticks_to_thorough = (self._ticks_to_thorough - 1) % _THOROUGH_EVERY
        if self._ticks_to_thorough:
            gc.collect(1)
        else:
            collect_thoroughly()
