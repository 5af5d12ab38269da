"""Pictures of a PDF's pages."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from lexreader.core.errors import UnreadableFile
from lexreader.gui.controllers.jobs import Job, MainThreadQueue, WorkerQueue
from lexreader.gui.state.decision import OpenDecision
from lexreader.gui.state.origin import version_of
from lexreader.i18n import _
from lexreader.ingest.sandbox.client import IsolatedReader

if TYPE_CHECKING:
    from lexreader.ingest.pdf.render import PageImage

T = TypeVar("T")
Sizes = tuple[tuple[float, float], ...]


class PageRenderer:
    """Measures and renders pages in a parser of its own, so that they never wait for a file being read."""

    def __init__(self, main_thread: MainThreadQueue) -> None:
        self._parser = parser = IsolatedReader()
        self.queue = WorkerQueue("pages", main_thread, interrupt=parser.close, cleanup=parser.close)

    def measure(self, decision: OpenDecision) -> Job[Sizes]:
        return self._run(decision, self._parser.page_sizes)

    def render(self, decision: OpenDecision, page: int, scale: float) -> "Job[PageImage]":
        return self._run(
            decision, lambda path, password: self._parser.render_page(path, password, page, scale)
        )

    def _run(self, decision: OpenDecision, read: Callable[[Path, str | None], T]) -> Job[T]:
        """Pages come only from the version of the file that the text came from."""
        path, password, version = decision.path, decision.password, decision.origin.version
        assert path

        def work() -> T:
            result = read(path, password)
            if version_of(path) != version:
                raise UnreadableFile(_("The file has changed since its text was read."))
            return result

        return self.queue.run(work, decision)
