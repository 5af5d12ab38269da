"""What has to happen on the window's thread: results of jobs, and garbage collection."""

import gc
from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from lexreader.gui.platform.interpreter import collect_thoroughly

_THOROUGH_EVERY = 100


class MainThreadDispatcher(QObject):
    """Calls `deliver` on the window's thread once for each `wake`, which any thread may emit."""

    wake = Signal()

    def __init__(self, parent: QObject, deliver: Callable[[], object]) -> None:
        super().__init__(parent)
        self._deliver = deliver
        self.wake.connect(self._on_wake, Qt.ConnectionType.QueuedConnection)

    def _on_wake(self) -> None:
        self._deliver()


class GarbageCollector(QObject):
    """Collects garbage on the window's thread, since a widget destroyed on another crashes Qt."""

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
