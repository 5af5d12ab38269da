"""Jobs: the one way that work leaves the window's thread, and that its result comes back.

docs/dev/threads.md has the map of the queues.
"""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Generic, Protocol, Self, TypeVar

from lexreader.core.errors import Cancelled, LexReaderError
from lexreader.i18n import _

T = TypeVar("T")


class Owner(Protocol):
    """What a job is done for, such as an open decision. Closing it cancels the job."""

    @property
    def closed(self) -> bool: ...


def ignore(*__: object) -> None:
    """The callback for a result or failure that nobody needs to hear of."""


class Job(Generic[T]):
    """A function that runs on a worker's thread, and the callbacks that follow it on the window's.

        queue.run(lambda: score(document, model), owner=decision).success(show).failure(report)

    The thread rules:

    - Start jobs, attach their callbacks and cancel them on the window's thread only. Callbacks are posted
      there, so none can fire before the code that attaches it has returned.
    - The function may not touch a widget or anything in `gui.state`. Hand it immutable values, return
      one, and report progress through `MainThreadQueue.post`.
    - A cancelled job does not start. One that is running stops when it next calls `check`. Neither
      `success` nor `failure` is called for it.
    - A `LexReaderError` goes to `failure`. Any other exception is a bug: `failure` hears of it, so that
      nothing waits for ever, and it is then raised on the window's thread.
    - `always` is called last, whatever happened, unless the window has closed.
    """

    def __init__(self, work: Callable[[], T], owner: Owner | None = None) -> None:
        self._work, self._owner = work, owner
        self._cancelled = False
        self._success: Callable[[T], object] = ignore
        self._failure: Callable[[LexReaderError], object] | None = None
        self._always: list[Callable[[], object]] = []

    def success(self, callback: Callable[[T], object]) -> Self:
        """Set what is given the function's result."""
        self._success = callback
        return self

    def failure(self, callback: Callable[[LexReaderError], object]) -> Self:
        """Set what is given its error, in place of any earlier callback. Without one it is raised."""
        self._failure = callback
        return self

    def always(self, callback: Callable[[], object]) -> Self:
        """Add what is called after a success, a failure or a cancel alike."""
        self._always.append(callback)
        return self

    @property
    def cancelled(self) -> bool:
        return self._cancelled or (self._owner is not None and self._owner.closed)

    def cancel(self) -> None:
        self._cancelled = True

    def check(self, *__: object) -> None:
        """Raise `Cancelled` if the job is. It takes any arguments, to serve as a progress callback."""
        if self.cancelled:
            raise Cancelled

    def execute(self) -> T:
        """Call the function. For the queue, on its thread."""
        self.check()
        return self._work()

    def deliver(self, future: Future[T]) -> None:
        """Call the callbacks. For the queue, on the window's thread."""
        error = future.exception()
        failure = ignore if self.cancelled else self._failure
        try:
            if error is None:
                if not self.cancelled:
                    self._success(future.result())
            elif isinstance(error, Cancelled):
                pass
            elif failure and isinstance(error, LexReaderError):
                failure(error)
            else:
                if failure:
                    failure(LexReaderError(_("LexReader met a fault of its own.")))
                raise error
        finally:
            for callback in self._always:
                callback()


class MainThreadQueue:
    """Calls that wait for the window's thread, and the register of the worker queues that post them.

    It needs no Qt, so jobs can start, and finish, before Qt has.
    """

    def __init__(self) -> None:
        self._calls: deque[Callable[[], object]] = deque()
        self._wake: Callable[[], object] = ignore
        self.workers: list[WorkerQueue] = []

    @property
    def idle(self) -> bool:
        """Whether every job has been delivered."""
        return not any(queue.unfinished for queue in self.workers)

    def post(self, call: Callable[[], object]) -> None:
        """Have the window's thread make the call. For any thread."""
        self._calls.append(call)
        self._wake()

    def wake_with(self, wake: Callable[[], object]) -> None:
        """Set what makes the event loop call `deliver_one`."""
        self._wake = wake
        for __ in range(len(self._calls)):
            wake()

    def deliver_one(self) -> None:
        if self._calls:
            self._calls.popleft()()

    def close_workers(self) -> None:
        """Stop every queue, then wait for each. Later queues lean on earlier ones, so they end first."""
        for queue in self.workers:
            queue.stop()
        for queue in reversed(self.workers):
            queue.join()


class WorkerQueue:
    """A thread that runs jobs in order. With several `threads` they start in order.

    Closing the window cancels its jobs, unless it `must_finish` them. `interrupt` then ends a job that
    cannot check for that, and `cleanup` is called once the last has ended.
    """

    def __init__(
        self,
        name: str,
        main_thread: MainThreadQueue,
        *,
        threads: int = 1,
        must_finish: bool = False,
        interrupt: Callable[[], object] = ignore,
        cleanup: Callable[[], object] = ignore,
    ) -> None:
        self._executor = ThreadPoolExecutor(threads, f"lexreader-{name}")
        self._post = main_thread.post
        self._must_finish, self._interrupt, self._cleanup = must_finish, interrupt, cleanup
        self._jobs: list[Job[Any]] = []
        self._stopped = False
        main_thread.workers.append(self)

    @property
    def unfinished(self) -> int:
        """How many of its jobs have not been delivered."""
        return len(self._jobs)

    def run(self, work: Callable[[], T], owner: Owner | None = None) -> Job[T]:
        return self.submit(Job(work, owner))

    def submit(self, job: Job[T]) -> Job[T]:
        """Run a job that was made beforehand, so that its function can refer to it."""
        if not self._stopped:
            self._jobs.append(job)
            future = self._executor.submit(job.execute)
            future.add_done_callback(lambda __: self._post(lambda: self._deliver(job, future)))
        return job

    def prepare(self, work: Callable[[], T]) -> Future[T]:
        """Run a function whose result only other threads need. Nothing is posted, not even its error."""
        return Future() if self._stopped else self._executor.submit(work)

    def cancel_all(self) -> None:
        for job in reversed(self._jobs):  # the running one last, or the next could start
            job.cancel()

    def stop(self) -> None:
        """Take no more jobs, and deliver no more results."""
        self._stopped = True
        if not self._must_finish:
            self.cancel_all()
            self._interrupt()

    def join(self) -> None:
        self._executor.shutdown(cancel_futures=not self._must_finish)
        self._cleanup()

    def _deliver(self, job: Job[T], future: Future[T]) -> None:
        self._jobs.remove(job)
        if not self._stopped:
            job.deliver(future)
