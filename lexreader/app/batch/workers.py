"""A process for each core that reads, labels and renders, so that only finished bytes come back."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from queue import SimpleQueue
from typing import Self, TypeVar

from lexreader.app.batch.inputs import Input
from lexreader.app.batch.order import Order
from lexreader.core.errors import Cancelled, ModelError, UnreadableFile
from lexreader.ingest.isolation import IsolatedReader
from lexreader.ingest.options import ReadOptions

# Results are written in order. While one file is slow the others run ahead, but only so far.
_BUNDLES_AHEAD = 64
_BYTES_AHEAD = 64 << 20
_FILES_IN_A_BUNDLE = 12
_BYTES_IN_A_BUNDLE = 300_000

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
        answers = [self._threads.submit(self._run, self._order.circumstances) for _ in self._readers]
        try:
            return answers[0].result()
        except UnreadableFile as error:
            raise ModelError("The process that labels files could not load the model.") from error

    def results(self, inputs: Sequence[Input]) -> Iterator[tuple[Input, bytes | str]]:
        """In the inputs' order: the export, or the sentence that says why there is none."""
        ahead: deque[tuple[list[Input], Future[list[bytes | str]]]] = deque()
        count, weight = len(self._readers), 0
        for bundle in _bundles(inputs, count):
            ahead.append((bundle, self._threads.submit(self._fulfil, bundle)))
            weight += _size(bundle)
            while len(ahead) > count and (len(ahead) > _BUNDLES_AHEAD + count or weight > _BYTES_AHEAD):
                first, results = ahead.popleft()
                weight -= _size(first)
                yield from zip(first, results.result(), strict=True)
        while ahead:
            first, results = ahead.popleft()
            yield from zip(first, results.result(), strict=True)

    def _fulfil(self, bundle: list[Input]) -> list[bytes | str]:
        try:
            return self._run(partial(self._order.fulfil, bundle))
        except UnreadableFile as crash:
            if len(bundle) == 1:
                return [str(crash)]
        return [result for input in bundle for result in self._fulfil([input])]

    def _run(self, task: Callable[[str, ReadOptions], T]) -> T:
        reader = self._idle.get()
        try:
            return reader.run(task, os.curdir, self._options)
        finally:
            self._idle.put(reader)

    def _unless_closed(self, activity: str, done: int, total: int) -> None:
        if self._closed:
            raise Cancelled


def _bundles(inputs: Sequence[Input], workers: int) -> Iterator[list[Input]]:
    """Small files travel together, since each call costs the parent time; towards the end, singly."""
    bundle: list[Input] = []
    for index, input in enumerate(inputs):
        most = min(_FILES_IN_A_BUNDLE, (len(inputs) - index) // (4 * workers))
        if bundle and (len(bundle) >= most or _size(bundle) + input.size > _BYTES_IN_A_BUNDLE):
            yield bundle
            bundle = []
        bundle.append(input)
    if bundle:
        yield bundle


def _size(bundle: list[Input]) -> int:
    return sum(input.size for input in bundle)
