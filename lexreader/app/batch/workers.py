"""A process for each core that takes a file from start to finish, so that only results come back."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import replace
from functools import partial
from queue import SimpleQueue
from typing import Self, TypeVar

from lexreader.app.batch.inputs import Input
from lexreader.app.batch.steps import Steps, in_step
from lexreader.core.errors import Cancelled, ExportError, ModelError, UnreadableFile
from lexreader.i18n import _
from lexreader.ingest.options import ReadOptions
from lexreader.ingest.sandbox.client import IsolatedReader

# Results are written in order. While one file is slow the others run ahead, but only so far.
_BUNDLES_AHEAD = 64
_BYTES_AHEAD = 64 << 20
_FILES_IN_A_BUNDLE = 12
_BYTES_IN_A_BUNDLE = 300_000
# A worker takes 200 MB and half a second to start. This much of a PDF repays that; plain text goes faster.
BYTES_WORTH_A_WORKER = 100_000
_TEXT_IS_FASTER = 20
_TICK = 0.1  # seconds

T = TypeVar("T")
# What a worker does with one file. It and its result must pickle.
Job = Callable[[str, ReadOptions], Steps[T]]


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def workers_for(inputs: Sequence[Input]) -> int:
    """Every core that there is work for."""
    text = _size([input for input in inputs if input.name.lower().endswith(".txt")])
    work = _size(inputs) - text + text // _TEXT_IS_FASTER
    return min(usable_cores(), 2 + work // BYTES_WORTH_A_WORKER, len(inputs))


class Workers:
    """A worker that crashes or hangs costs the file in hand, and is replaced."""

    def __init__(self, options: ReadOptions, count: int) -> None:
        self._options = replace(options, progress=self._unless_closed)
        self._readers = [IsolatedReader() for __ in range(count)]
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

    def prepare(self, load: Callable[[str, ReadOptions], T]) -> T:
        """Load the model in all of them at once."""
        answers = [self._threads.submit(self._run, load) for __ in self._readers]
        try:
            return answers[0].result()
        except UnreadableFile as error:
            raise ModelError(_("The process that labels files could not load the model.")) from error

    def results(
        self, job: Job[T], inputs: Sequence[Input], waiting: Callable[[], object] = lambda: None
    ) -> Iterator[tuple[Input, T | str]]:
        """In the inputs' order: each result, or the sentence that says why there is none.

        `waiting` is called while a file is slow, and may cancel.
        """
        ahead: deque[tuple[list[Input], Future[list[T | str]]]] = deque()
        count, weight = len(self._readers), 0

        def earliest() -> Iterator[tuple[Input, T | str]]:
            bundle, results = ahead.popleft()
            while not wait([results], _TICK).done:
                waiting()
            return zip(bundle, results.result(), strict=True)

        for bundle in _bundles(inputs, count):
            ahead.append((bundle, self._threads.submit(self._fulfil, job, bundle)))
            weight += _size(bundle)
            while len(ahead) > count and (len(ahead) > _BUNDLES_AHEAD + count or weight > _BYTES_AHEAD):
                weight -= _size(ahead[0][0])
                yield from earliest()
        while ahead:
            yield from earliest()

    def _fulfil(self, job: Job[T], bundle: list[Input]) -> list[T | str]:
        try:
            return self._run(partial(_each, job, bundle))
        except UnreadableFile as crash:
            if len(bundle) == 1:
                return [str(crash)]
        return [result for input in bundle for result in self._fulfil(job, [input])]

    def _run(self, task: Callable[[str, ReadOptions], T]) -> T:
        reader = self._idle.get()
        try:
            return reader.run(task, os.curdir, self._options)
        finally:
            self._idle.put(reader)

    def _unless_closed(self, activity: str, done: int, total: int) -> None:
        if self._closed:
            raise Cancelled


def _each(job: Job[T], bundle: list[Input], folder: str, options: ReadOptions) -> list[T | str]:
    os.chdir(folder)  # the paths are as the user gave them

    def attempt(input: Input) -> Steps[T | str]:
        try:
            return input.failure or (yield from job(input.source, options))
        except (UnreadableFile, ExportError) as error:
            return str(error)

    return in_step([attempt(input) for input in bundle])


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


def _size(inputs: Sequence[Input]) -> int:
    return sum(input.size for input in inputs)
