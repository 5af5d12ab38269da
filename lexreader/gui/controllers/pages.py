"""Pictures of a PDF's pages."""

from pathlib import Path
from typing import TYPE_CHECKING

from lexreader.gui.controllers.jobs import Job, MainThreadQueue, WorkerQueue
from lexreader.ingest.sandbox.client import IsolatedReader

if TYPE_CHECKING:
    from lexreader.ingest.pdf.render import PageImage

Sizes = tuple[tuple[float, float], ...]


class PageRenderer:
    """Measures and renders pages in a parser of its own, so that they never wait for a file being read."""

    def __init__(self, main_thread: MainThreadQueue) -> None:
        self._parser = parser = IsolatedReader()
        self.queue = WorkerQueue("pages", main_thread, interrupt=parser.close, cleanup=parser.close)

    def measure(self, path: Path, password: str | None) -> Job[Sizes]:
        return self.queue.run(lambda: self._parser.page_sizes(path, password))

    def render(self, path: Path, password: str | None, page: int, scale: float) -> "Job[PageImage]":
        return self.queue.run(lambda: self._parser.render_page(path, password, page, scale))
