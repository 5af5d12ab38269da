"""From paths to exports: one file at once, or many on all cores, resuming where a run was cut off."""

import os
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

from lexreader.app.batch.inputs import Input, find_inputs
from lexreader.app.batch.task import BatchTask, model_for_the_run
from lexreader.app.export import refuse_users_work
from lexreader.app.files import atomic_write, is_stream, refuse_originals, writing_to
from lexreader.core.errors import ExportError, UnreadableFile
from lexreader.core.progress import Progress, silent
from lexreader.export.formats import EXPORT_FORMATS
from lexreader.i18n import _
from lexreader.ingest.options import ReadOptions
from lexreader.ingest.sandbox.client import IsolatedReader

if TYPE_CHECKING:
    from lexreader.app.batch.destinations import Destination


class BatchResult(NamedTuple):
    """How many inputs came to what."""

    written: int
    failed: int
    resumed: int = 0  # written by an earlier run that was cut off


@dataclass(frozen=True)
class Batch:
    """One run of a task over files and folders."""

    paths: Sequence[str]
    output: Path | BinaryIO
    task: BatchTask
    read_options: ReadOptions
    jobs: int | None = None  # None uses every core that there is work for
    fresh: bool = False  # ignore what an interrupted run left
    into_folder: bool = False  # the output is a folder even for one file
    overwrite: bool = False  # the output may replace a file of the user's

    def run(self, failed: Callable[[str, str], None], progress: Progress = silent) -> BatchResult:
        """`failed` is told each input that gave nothing, and why. The others are still done."""
        model_for_the_run.cache_clear()
        inputs = find_inputs(self.paths, self._is_output)
        if isinstance(self.output, Path) and not self.fills_a_folder:
            with writing_to(self.output):
                refuse_originals(self.output, (input.source for input in inputs))
            if not self.overwrite:
                refuse_users_work(self.output, "--overwrite")
        if len(inputs) == 1 and not inputs[0].failure and not self.fills_a_folder:
            return self._run_one(inputs[0].source, failed)
        return self._run_many(inputs, failed, progress)

    def _run_one(self, source: str, failed: Callable[[str, str], None]) -> BatchResult:
        """The file is read in one process while the model loads in this one."""
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor(1) as thread, IsolatedReader() as reader:
            document = thread.submit(reader.read, source, self.read_options)
            self.task.prepare()
            try:
                content = self.task.finish(document.result(), self.read_options.password, reader.run)
            except (UnreadableFile, ExportError) as error:
                failed(source, str(error))
                return BatchResult(0, 1)
        with ExitStack() as stack:
            output = (
                stack.enter_context(atomic_write(self.output))
                if isinstance(self.output, Path)
                else self.output
            )
            output.write(self._preamble + content)
        return BatchResult(1, 0)

    def _run_many(
        self, inputs: list[Input], failed: Callable[[str, str], None], progress: Progress
    ) -> BatchResult:
        from lexreader.app.batch.workers import Workers, workers_for

        count = min(self.jobs or workers_for(inputs), len(inputs))
        with Workers(self.read_options, count) as workers, ExitStack() as stack:
            destination = self._destination(inputs, stack)
            destination.open(workers.prepare(self.task.resume_key), self.fresh)
            finished, failures = False, 0
            try:
                left = [input for input in inputs if not destination.has(input)]
                resumed = len(inputs) - len(left)
                progress(_("Labelling"), resumed, len(inputs))
                results = workers.results(self.task.run, left)
                for done, (input, result) in enumerate(results, resumed + 1):
                    if isinstance(result, str):
                        failures += 1
                        failed(input.source, result)
                    else:
                        destination.write(input, result)
                    progress(_("Labelling"), done, len(inputs))
                finished = True
            finally:
                destination.close(finished)
        return BatchResult(len(left) - failures, failures, resumed)

    def _destination(self, inputs: list[Input], stack: ExitStack) -> "Destination":
        from lexreader.app.batch.destinations import Folder, JoinedFile, Stream

        if not self.fills_a_folder and EXPORT_FORMATS[self.task.format].binary and len(inputs) > 1:
            raise ExportError(_("Several decisions in this format need a folder: name one with -o."))
        is_list = EXPORT_FORMATS[self.task.format].is_list
        if not isinstance(self.output, Path):
            return Stream(self.output, self._preamble, is_list)
        if self.fills_a_folder:
            return Folder(self.output, EXPORT_FORMATS[self.task.format].extension, inputs)
        if is_stream(self.output):
            return Stream(stack.enter_context(atomic_write(self.output)), self._preamble, is_list)
        return JoinedFile(self.output, self._preamble, inputs, is_list)

    @property
    def _preamble(self) -> bytes:
        return EXPORT_FORMATS[self.task.format].preamble(self.task.highlights)

    @cached_property
    def fills_a_folder(self) -> bool:
        if not isinstance(self.output, Path) or EXPORT_FORMATS[self.task.format].joins:
            return False
        several = len(self.paths) > 1 or os.path.isdir(self.paths[0])  # noqa: PTH112
        return (several or self.into_folder or os.path.isdir(self.output)) and not is_stream(self.output)  # noqa: PTH112

    def _is_output(self, path: str) -> bool:
        """The file that the shell has opened for us, or an empty one where the output goes."""
        with suppress(OSError, ValueError):
            status = Path(path).stat()
            if not isinstance(self.output, Path):
                return os.path.samestat(status, os.fstat(self.output.fileno()))
            return not status.st_size and os.path.samestat(status, self.output.stat())
        return False
