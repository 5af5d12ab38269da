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
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, Any, Self, TypeVar, cast

from lexreader.core.document import Document
from lexreader.core.errors import Cancelled, UnreadableFile
from lexreader.ingest.options import ReadOptions
from lexreader.ingest.sandbox.server import CANCEL, CHILD_FLAG

if TYPE_CHECKING:
    from lexreader.ingest.pdf.render import PageImage

TIMEOUT = 120.0  # seconds without a sign of progress
_TICK = 0.05
_TIME_TO_TIDY_UP = 0.3
_QUIET = ReadOptions()
_INSTALLED_IN = str(Path(__file__).parents[2])

T = TypeVar("T")


class IsolatedReader:
    """Calls from several threads take turns."""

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

    def start(self) -> None:
        """Let the child load its libraries before the first file comes. It does not wait for that."""
        self._living_child()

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
        return named(self._call(relay, "read", path, options.password, options.ocr_language, bool(show)))

    def page_sizes(self, path: str | Path, password: str | None = None) -> tuple[tuple[float, float], ...]:
        return tuple(self._call(_QUIET, "page_sizes", path, password))

    def render_page(self, path: str | Path, password: str | None, page: int, scale: float) -> "PageImage":
        return cast("PageImage", self._call(_QUIET, "render_page", path, password, page, scale))

    def run(
        self, task: Callable[[str, ReadOptions], T], path: str | Path, options: ReadOptions = _QUIET
    ) -> T:
        """Any other work on a file, under the same watch. The task and its result must pickle."""
        return cast("T", self._call(options, "run", path, options.password, options.ocr_language, task))

    def _living_child(self) -> "_Child":
        with self._replacing:
            if self._child and not self._child.alive:
                self._child.kill()
                self._child = None
            if self._child is None:
                self._child = _Child()
            return self._child

    def _call(self, options: ReadOptions, name: str, path: str | Path, *arguments: object) -> Any:
        while not self._turn.acquire(timeout=_TICK):
            options.progress("Waiting", 0, 0)
        try:
            child = self._living_child()
            child.send((self._patience, name, str(Path(path).absolute()), *arguments))
            try:
                kind, content = self._await(child, options)
            except BaseException:
                if not child.gives_up():
                    self._restart(child)
                raise
            if kind == "result":
                return content
            if kind == "error":
                raise content
            if child is not self._child:
                raise Cancelled
            self._restart(child)
            if kind == "ended":
                raise UnreadableFile("Reading it crashed the parser; the file is probably damaged.")
            raise UnreadableFile(
                f"Reading it made no progress for {self._patience:g} seconds; the file is probably damaged."
            )
        finally:
            self._turn.release()

    def _await(self, child: "_Child", options: ReadOptions) -> tuple[str, Any]:
        progress = ("Reading", 0, 0)
        silent_ticks = 0  # counted, not timed: a laptop that slept has not hung
        while silent_ticks * _TICK < self._patience:
            options.progress(*progress)
            try:
                kind, content = child.answers.get(timeout=_TICK)
            except Empty:
                silent_ticks += 1
                continue
            silent_ticks = 0
            if kind == "progress":
                progress = content
            elif kind != "preview":
                return kind, content
            elif options.preview:
                options.preview(content)
        return "hung", None

    def _restart(self, child: "_Child") -> None:
        child.kill()
        if child is self._child:
            self.start()


class _Child:
    def __init__(self) -> None:
        self.answers: SimpleQueue[tuple[str, Any]] = SimpleQueue()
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
                f"The process that reads files could not start: {error.strerror}."
            ) from error
        threading.Thread(target=self._listen, name="parser answers", daemon=True).start()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def send(self, request: object) -> None:
        assert self._process.stdin
        with suppress(OSError, ValueError):  # the listener reports a child that has ended
            self._process.stdin.write(pickle.dumps(request))
            self._process.stdin.flush()

    def gives_up(self) -> bool:
        """Ask it to stop the call in hand, which lets it remove its temporary files."""
        self.send(CANCEL)
        deadline = time.monotonic() + _TIME_TO_TIDY_UP
        with suppress(Empty):
            while (left := deadline - time.monotonic()) > 0:
                kind, _ = self.answers.get(timeout=left)
                if kind not in ("progress", "preview"):
                    return kind != "ended"
        return False

    def kill(self) -> None:
        assert self._process.stdin
        with suppress(OSError):
            if sys.platform != "win32" and self._process.returncode is None:
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self._process.stdin.close()

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as pipe, suppress(Exception):
            while True:
                self.answers.put(pickle.load(pipe))
        self.answers.put(("ended", None))


def _command() -> list[str]:
    if getattr(sys, "frozen", False):
        return [sys.executable, CHILD_FLAG]
    # Unlike multiprocessing, this runs no script of the user's again. -P keeps the working folder out.
    return [sys.executable, "-P", "-c", "from lexreader.ingest.sandbox.server import serve; serve()"]
