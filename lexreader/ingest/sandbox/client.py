"""Reads files in a kept child process, so that a parser that hangs or crashes costs one file."""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, Any, Self, TypeVar, cast

from lexreader.core.document import Document
from lexreader.core.errors import Cancelled, UnreadableFile
from lexreader.i18n import _
from lexreader.ingest.options import ReadOptions
from lexreader.ingest.sandbox import server
from lexreader.ingest.sandbox.protocol import (
    CHILD_FLAG,
    Answer,
    Cancel,
    Ended,
    Expect,
    Failure,
    Preview,
    ProgressReport,
    Request,
    Result,
)

if TYPE_CHECKING:
    from lexreader.ingest.pdf.render import PageImage

TIMEOUT = 120.0  # seconds without a sign of progress
_TICK = 0.05
_TIME_TO_TIDY_UP = 0.3
_QUIET = ReadOptions()
_INSTALLED_IN = str(Path(__file__).parents[2])

T = TypeVar("T")


class IsolatedReader:
    """Reads files and draws their pages in the child process. Calls from several threads take turns."""

    def __init__(self, patience: float = TIMEOUT) -> None:
        self._patience = patience
        self._child: _Child | None = None
        self._turn = threading.Lock()
        self._replacing = threading.Lock()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def start(self, expected: str = "") -> None:
        """Let the child load its libraries, first those for the file that is expected. It does not wait."""
        child = self._living_child()
        if expected:
            child.send(Expect(Path(expected).suffix.lower()))

    def close(self) -> None:
        """End the child. A call in progress raises Cancelled; a later one starts a new child."""
        with self._replacing:
            child, self._child = self._child, None
        if child:
            child.kill()

    def read(self, path: str | Path, options: ReadOptions = _QUIET) -> Document:
        def named(document: Document) -> Document:
            return replace(document, source=str(path))

        show = options.preview
        relay = replace(options, preview=(lambda document: show(named(document))) if show else None)
        return named(self.run(server.read_document, path, relay))

    def page_sizes(self, path: str | Path, password: str | None = None) -> tuple[tuple[float, float], ...]:
        return self.run(server.page_sizes, path, ReadOptions(password))

    def render_page(self, path: str | Path, password: str | None, page: int, scale: float) -> "PageImage":
        return self.run(partial(server.render_page, page, scale), path, ReadOptions(password))

    def run(
        self, task: Callable[[str, ReadOptions], T], path: str | Path, options: ReadOptions = _QUIET
    ) -> T:
        """Do any work on a file in the child. The task and its result must pickle."""
        source, wants_preview = str(Path(path).absolute()), bool(options.preview)
        request = Request(task, source, options.password, options.ocr_language, wants_preview, self._patience)
        return self._call(request, options)

    def _living_child(self) -> "_Child":
        with self._replacing:
            if self._child and not self._child.alive:
                self._child.kill()
                self._child = None
            if self._child is None:
                self._child = _Child()
            return self._child

    def _call(self, request: Request[T], options: ReadOptions) -> T:
        while not self._turn.acquire(timeout=_TICK):
            options.progress(_("Waiting"), 0, 0)
        try:
            child = self._living_child()
            child.send(request)
            try:
                answer = self._await(child, options)
            except BaseException:
                if not child.gives_up():
                    self._restart(child)
                raise
            if isinstance(answer, Result):
                return cast("T", answer.value)
            if isinstance(answer, Failure):
                raise answer.error
            if child is not self._child:
                raise Cancelled
            self._restart(child)
            if isinstance(answer, Ended):
                raise UnreadableFile(_("Reading it crashed the parser; the file is probably damaged."))
            raise UnreadableFile(
                _(
                    "Reading it made no progress for {patience:g} seconds; the file is probably damaged."
                ).format(patience=self._patience)
            )
        finally:
            self._turn.release()

    def _await(self, child: "_Child", options: ReadOptions) -> Result | Failure | Ended | None:
        """The last word on the request in hand, or None if the child hangs."""
        progress = ProgressReport(_("Reading"), 0, 0)
        silent_ticks = 0  # counted, not timed: a laptop that slept has not hung
        while silent_ticks * _TICK < self._patience:
            options.progress(progress.activity, progress.done, progress.total)
            try:
                answer = child.answers.get(timeout=_TICK)
            except Empty:
                silent_ticks += 1
                continue
            silent_ticks = 0
            if isinstance(answer, ProgressReport):
                progress = answer
            elif not isinstance(answer, Preview):
                return answer
            elif options.preview:
                options.preview(answer.document)
        return None

    def _restart(self, child: "_Child") -> None:
        child.kill()
        if child is self._child:
            self.start()


class _Child:
    """The process, and a thread that collects its answers."""

    def __init__(self) -> None:
        self.answers: SimpleQueue[Answer] = SimpleQueue()
        try:
            self._process = subprocess.Popen(
                _command(),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ
                | {"PYTHONPATH": os.pathsep.join([*filter(None, map(str, sys.path)), _INSTALLED_IN])},
                start_new_session=True,  # so that Tesseract ends with it
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except OSError as error:
            raise UnreadableFile(
                _("The process that reads files could not start: {strerror}.").format(strerror=error.strerror)
            ) from error
        threading.Thread(target=self._listen, name="parser answers", daemon=True).start()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def send(self, request: Request[Any] | Cancel | Expect) -> None:
        assert self._process.stdin
        with suppress(OSError, ValueError):  # the listener reports a child that has ended
            self._process.stdin.write(pickle.dumps(request))
            self._process.stdin.flush()

    def gives_up(self) -> bool:
        """Ask it to stop the call in hand, which lets it remove its temporary files."""
        self.send(Cancel())
        deadline = time.monotonic() + _TIME_TO_TIDY_UP
        with suppress(Empty):
            while (left := deadline - time.monotonic()) > 0:
                answer = self.answers.get(timeout=left)
                if not isinstance(answer, ProgressReport | Preview):
                    return not isinstance(answer, Ended)
        return False

    def kill(self) -> None:
        assert self._process.stdin
        with suppress(OSError):
            if sys.platform != "win32" and self._process.returncode is None:
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()
        self.answers.put(Ended())  # on Windows a process that it started may hold the pipe open
        with suppress(OSError):
            self._process.stdin.close()

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as pipe, suppress(Exception):
            while True:
                self.answers.put(pickle.load(pipe))
        self.answers.put(Ended())


def _command() -> list[str]:
    if getattr(sys, "frozen", False):
        return [sys.executable, CHILD_FLAG]
    # Unlike multiprocessing, this runs no script of the user's again. -P keeps the working folder out.
    return [sys.executable, "-P", "-c", "from lexreader.ingest.sandbox.server import serve; serve()"]
