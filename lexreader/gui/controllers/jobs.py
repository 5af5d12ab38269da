"""The one way that work leaves the window's thread, and that its result comes back."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from lexreader.core.errors import Cancelled, LexReaderError

T = TypeVar("T")


class MainThreadQueue:
    """Calls that wait for the window's thread. Jobs can start, and finish, before Qt has."""

    def __init__(self) -> None:
        self._calls: deque[Callable[[], object]] = deque()
        self._ring: Callable[[], object] = lambda: None

    def post(self, call: Callable[[], object]) -> None:
        self._calls.append(call)
        self._ring()

    def ring_with(self, ring: Callable[[], object]) -> None:
        self._ring = ring
        for _ in range(len(self._calls)):
            ring()

    def deliver_one(self) -> None:
        if self._calls:
            self._calls.popleft()()


class WorkerQueue:
    """A queue of jobs with a thread of its own, so that they are done in order, unless it has several."""

    def __init__(self, name: str, main_thread: MainThreadQueue, threads: int = 1) -> None:
        self._thread = ThreadPoolExecutor(threads, f"lexreader-{name}")
        self._post = main_thread.post
        self._closed = False
        self.unfinished = 0

    def start(self, work: Callable[[], T]) -> Future[T]:
        """For work whose result only later jobs need."""
        return self._thread.submit(work)

    def run(
        self,
        work: Callable[[], T],
        done: Callable[[T], object] = lambda _: None,
        failed: Callable[[LexReaderError], object] | None = None,
    ) -> None:
        """`done` or `failed` is called on the window's thread. Any other exception is raised there."""
        if self._closed:
            return
        self.unfinished += 1
        future = self._thread.submit(work)
        future.add_done_callback(lambda _: self._post(lambda: self._deliver(future, done, failed)))

    def close(self, finish_queue: bool = False) -> None:
        self._closed = True
        self._thread.shutdown(cancel_futures=not finish_queue)

    def _deliver(
        self,
        future: Future[T],
        done: Callable[[T], object],
        failed: Callable[[LexReaderError], object] | None,
    ) -> None:
        self.unfinished -= 1
        if self._closed or isinstance(error := future.exception(), Cancelled):
            return
        if error is None:
            done(future.result())
        elif failed and isinstance(error, LexReaderError):
            failed(error)
        else:
            if failed:  # so that nothing waits for ever on a job that met a bug
                failed(LexReaderError("LexReader met a fault of its own."))
            raise error
