"""From paths to exports: one file at once, or many on all cores, resuming where a run was cut off."""

import os
import stat
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

from lexreader.app.batch.inputs import Input, find_inputs
from lexreader.app.batch.order import Order, model_for_the_run
from lexreader.app.writing import is_stream, refuse_originals, replacing, writing_to
from lexreader.core.errors import ExportError, UnreadableFile
from lexreader.core.progress import Progress, silent
from lexreader.export.formats import EXPORT_FORMATS, is_export
from lexreader.ingest.isolation import IsolatedReader
from lexreader.ingest.options import ReadOptions

if TYPE_CHECKING:
    from lexreader.app.batch.destinations import Destination

_DATA_EXTENSIONS = (".json", ".jsonl", ".csv")
# A worker takes as long to start as it would to label about this much text.
_BYTES_WORTH_A_WORKER = 100_000


class Tally(NamedTuple):
    written: int
    failed: int
    resumed: int = 0  # written by an earlier run that was cut off


@dataclass(frozen=True)
class Batch:
    paths: Sequence[str]
    output: Path | BinaryIO
    order: Order
    reading: ReadOptions
    jobs: int | None = None  # None uses every core that there is work for
    fresh: bool = False  # ignore what an interrupted run left
    into_folder: bool = False  # the output is a folder even for one file

    def run(self, failed: Callable[[str, str], None], progress: Progress = silent) -> Tally:
        """`failed` is told each input that gave nothing, and why. The others are still done."""
        model_for_the_run.cache_clear()
        inputs = find_inputs(self.paths, self._is_output)
        if isinstance(self.output, Path) and not self._fills_a_folder:
            with writing_to(self.output):
                refuse_originals(self.output, (input.source for input in inputs))
        if len(inputs) == 1 and not inputs[0].failure and not self._fills_a_folder:
            return self._run_one(inputs[0].source, failed)
        return self._run_many(inputs, failed, progress)

    def _run_one(self, source: str, failed: Callable[[str, str], None]) -> Tally:
        """The file is read in one process while the model loads in this one."""
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor(1) as thread, IsolatedReader() as reader:
            document = thread.submit(reader.read, source, self.reading)
            self.order.prepare()
            try:
                content = self.order.finish(document.result(), self.reading.password, reader.run)
            except (UnreadableFile, ExportError) as error:
                failed(source, str(error))
                return Tally(0, 1)
        with ExitStack() as stack:
            output = (
                stack.enter_context(replacing(self.output)) if isinstance(self.output, Path) else self.output
            )
            output.write(self._preamble + content)
        return Tally(1, 0)

    def _run_many(self, inputs: list[Input], failed: Callable[[str, str], None], progress: Progress) -> Tally:
        from lexreader.app.batch.workers import Workers, usable_cores

        worthwhile = 2 + sum(input.size for input in inputs) // _BYTES_WORTH_A_WORKER
        count = min(self.jobs or min(usable_cores(), worthwhile), len(inputs))
        with Workers(self.order, self.reading, count) as workers, ExitStack() as stack:
            destination = self._destination(inputs, stack)
            destination.open(workers.prepare(), self.fresh)
            finished, failures = False, 0
            try:
                left = [input for input in inputs if not destination.has(input)]
                resumed = len(inputs) - len(left)
                progress("Labelling", resumed, len(inputs))
                for done, (input, result) in enumerate(workers.results(left), resumed + 1):
                    if isinstance(result, str):
                        failures += 1
                        failed(input.source, result)
                    else:
                        destination.write(input, result)
                    progress("Labelling", done, len(inputs))
                finished = True
            finally:
                destination.close(finished)
        return Tally(len(left) - failures, failures, resumed)

    def _destination(self, inputs: list[Input], stack: ExitStack) -> "Destination":
        from lexreader.app.batch.destinations import Folder, JoinedFile, Stream

        if not isinstance(self.output, Path):
            return Stream(self.output, self._preamble)
        if self._fills_a_folder:
            return Folder(self.output, EXPORT_FORMATS[self.order.format].extension, inputs)
        if is_stream(self.output):
            return Stream(stack.enter_context(replacing(self.output)), self._preamble)
        return JoinedFile(self.output, self._preamble, inputs)

    @property
    def _preamble(self) -> bytes:
        return EXPORT_FORMATS[self.order.format].preamble(self.order.highlights)

    @cached_property
    def _fills_a_folder(self) -> bool:
        if not isinstance(self.output, Path) or EXPORT_FORMATS[self.order.format].joins:
            return False
        several = len(self.paths) > 1 or os.path.isdir(self.paths[0])  # noqa: PTH112
        return (several or self.into_folder or os.path.isdir(self.output)) and not is_stream(self.output)  # noqa: PTH112

    def _is_output(self, path: str) -> bool:
        """This run's, or an earlier one's. A decision that stands where the output goes is an input."""
        with suppress(OSError, ValueError):
            status = Path(path).stat()
            if not stat.S_ISREG(status.st_mode):
                return False
            if path.lower().endswith(_DATA_EXTENSIONS) and is_export(path):
                return True
            if not isinstance(self.output, Path):  # the shell may have opened a file in the folder for us
                return os.path.samestat(status, os.fstat(self.output.fileno()))
            if self._fills_a_folder:
                return Path(path).resolve().is_relative_to(self.output.resolve()) and is_export(path)
            return os.path.samestat(status, self.output.stat()) and (not status.st_size or is_export(path))
        return False
