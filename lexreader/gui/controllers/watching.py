"""Noticing that the file of an open decision has changed."""

from collections.abc import Callable
from pathlib import Path
from weakref import WeakKeyDictionary

from lexreader.gui.controllers.jobs import MainThreadQueue, WorkerQueue
from lexreader.gui.state.decision import OpenDecision
from lexreader.gui.state.origin import FileVersion, version_of
from lexreader.gui.state.session import Session


class FileWatcher:
    """Looks at the open files whenever it is asked to, which the window does twice a second.

    Word saves by renaming, and network drives send no events, so the system's own watcher would miss changes.
    """

    def __init__(
        self, session: Session, main_thread: MainThreadQueue, changed: Callable[[OpenDecision], object]
    ) -> None:
        self._session, self._changed = session, changed
        self._queue = WorkerQueue("watching", main_thread)
        self._seen: WeakKeyDictionary[OpenDecision, FileVersion | None] = WeakKeyDictionary()

    def check(self) -> None:
        files: dict[OpenDecision, Path] = {
            one: one.origin.file for one in self._session.decisions if one.origin.file and one.complete
        }
        if files and not self._queue.unfinished:
            job = self._queue.run(lambda: {decision: version_of(file) for decision, file in files.items()})
            job.success(self._compare)

    def _compare(self, versions: dict[OpenDecision, FileVersion | None]) -> None:
        """A file that is gone, or is still being written, is left for later."""
        before, self._seen = self._seen, WeakKeyDictionary(versions)
        for decision, version in versions.items():
            settled = version is not None and version == before.get(decision)
            if settled and version != decision.origin.version and not decision.closed:
                self._changed(decision)
