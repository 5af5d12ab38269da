"""A process for each core that reads, labels and renders, so that only finished bytes come back."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from queue import SimpleQueue
from typing import Self, TypeVar

from lexreader.app.batch.inputs import Input
from lexreader.app.batch.order import Order
from lexreader.core.errors import Cancelled, ExportError, ModelError, UnreadableFile
from lexreader.ingest.isolation import IsolatedReader
from lexreader.ingest.options import ReadOptions

# Results are written in order. While one file is slow the others run ahead, but only so far.
_FILES_AHEAD = 200
_BYTES_AHEAD = 64 << 20

T = TypeVar("T")


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    """A worker that crashes or hangs costs the file in hand, and is replaced."""

    def __init__(self, order: Order, options: ReadOptions, count: int) -> None:
        self._order = order
        self._options = replace(options, progress=self._unless_closed)
        self._readers = [IsolatedReader() for _ in range(count)]
        self._idle: SimpleQueue[IsolatedReader] = SimpleQueue()
        self._threads = ThreadPoolExecutor(count, "batch")
        self._closed = False

    def __enter__(self) -> Self:
        for reader in self._readers:
            self._idle.put(reader)
        return self

    def __exit__(self, *exception: object) -> None:
        self._closed = True
        self._threads.shutdown(cancel_futures=True)
        for reader in self._readers:
            reader.close()

    def prepare(self) -> str:
        """Load the model in all of them at once, and give the order's circumstances."""
        answers = [self._threads.submit(self._run, self._order.circumstances, "") for _ in self._readers]
        try:
            return answers[0].result()
        except UnreadableFile as error:
            raise ModelError("The process that labels files could not load the model.") from error

    def results(self, inputs: Iterable[Input]) -> Iterator[tuple[Input, bytes | str]]:
        """In the inputs' order: the export, or the sentence that says why there is none."""
        ahead: deque[tuple[Input, Future[bytes | str]]] = deque()
        weight = 0
        for input in inputs:
            ahead.append((input, self._threads.submit(self._fulfil, input)))
            weight += input.size
            while len(ahead) > len(self._readers) and (
                len(ahead) > _FILES_AHEAD + len(self._readers) or weight > _BYTES_AHEAD
            ):
                first, result = ahead.popleft()
                weight -= first.size
                yield first, result.result()
        while ahead:
            first, result = ahead.popleft()
            yield first, result.result()

    def _fulfil(self, input: Input) -> bytes | str:
        try:
            return input.failure or self._run(partial(self._order.fulfil, input.source), input.source)
        except (UnreadableFile, ExportError) as error:
            return str(error)

    def _run(self, task: Callable[[str, ReadOptions], T], path: str) -> T:
        reader = self._idle.get()
        try:
            return reader.run(task, path, self._options)
        finally:
            self._idle.put(reader)

    def _unless_closed(self, activity: str, done: int, total: int) -> None:
        if self._closed:
            raise Cancelled
