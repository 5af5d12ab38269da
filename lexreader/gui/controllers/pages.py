"""Pictures of a PDF's pages, from a parser of their own so that they never wait for a file being read."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from lexreader.core.errors import LexReaderError
from lexreader.gui.controllers.jobs import MainThreadQueue, WorkerQueue
from lexreader.ingest.sandbox.client import IsolatedReader

if TYPE_CHECKING:
    from lexreader.ingest.pdf.render import PageImage

Sizes = tuple[tuple[float, float], ...]
Failed = Callable[[LexReaderError], object]


class PageRenderer:
    def __init__(self, main_thread: MainThreadQueue) -> None:
        self.queue = WorkerQueue("pages", main_thread)
        self._parser = IsolatedReader()

    def measure(
        self, path: Path, password: str | None, done: Callable[[Sizes], object], failed: Failed
    ) -> None:
        self.queue.run(lambda: self._parser.page_sizes(path, password), done, failed)

    def render(
        self,
        path: Path,
        password: str | None,
        page: int,
        scale: float,
        done: Callable[["PageImage"], object],
        failed: Failed,
    ) -> None:
        self.queue.run(lambda: self._parser.render_page(path, password, page, scale), done, failed)

    def close(self) -> None:
        self._parser.close()  # ends a render in progress
        self.queue.close()
        self._parser.close()
