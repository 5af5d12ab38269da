"""The process in which files are parsed. It takes pickled calls on its input and answers on its output."""

import faulthandler
import gc
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from importlib import import_module
from queue import Empty, SimpleQueue
from typing import IO, TYPE_CHECKING, Any

from lexreader.core.document import Document
from lexreader.core.errors import Cancelled, LexReaderError, UnreadableFile
from lexreader.i18n import _
from lexreader.ingest.formats import FORMATS, file_bytes, read_bytes, read_file
from lexreader.ingest.options import ReadOptions
from lexreader.ingest.sandbox.protocol import (
    CHILD_FLAG,
    Answer,
    Cancel,
    Expect,
    Failure,
    Preview,
    ProgressReport,
    Request,
    Result,
)
from lexreader.paths import long_path

if TYPE_CHECKING:
    from lexreader.ingest.pdf.render import PageImage

# Done in idle moments. The first text is slow, because it loads chardet's tables.
_LIKELY_NEEDED: tuple[Callable[[], object], ...] = (
    partial(import_module, "lexreader.ingest.pdf.reader"),
    partial(read_bytes, "§ 1 ready".encode()),
)
_IDLE_AFTER = 0.15  # seconds; a call that is on its way must not wait for a reader that it does not need

_Calls = SimpleQueue[Request[Any] | Expect]


def serve_if_child() -> None:
    """A frozen app starts itself as the child, so its entry point calls this first."""
    if sys.argv[1:] == [CHILD_FLAG]:
        serve()


def serve() -> None:
    """Answer requests until the parent ends."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # in a batch, each core has a process of its own
    answers = os.fdopen(os.dup(1), "wb")
    requests = os.fdopen(os.dup(0), "rb")
    # What a library or Tesseract reads or prints must not touch the conversation.
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    calls: _Calls = SimpleQueue()
    cancelled = threading.Event()
    threading.Thread(target=_listen, args=(requests, calls, cancelled), daemon=True).start()
    # What a reader makes lives until the file is read, so frequent collections would find nothing.
    gc.set_threshold(50_000)
    unloaded = list(_LIKELY_NEEDED)
    while True:
        try:
            call = calls.get(timeout=_IDLE_AFTER if unloaded else None)
        except Empty:
            with suppress(ImportError):
                unloaded.pop(0)()
            continue
        if isinstance(call, Expect):
            _load_readers(call.extension)
        else:
            _Call(answers, cancelled, nowhere, call).answer()
            gc.collect(1)


def _load_readers(extension: str) -> None:
    with suppress(ImportError):  # reading the file will say what is missing
        for format in FORMATS:
            if extension in format.extensions:
                import_module(format.module)


def _listen(requests: IO[bytes], calls: _Calls, cancelled: threading.Event) -> None:
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            request = pickle.load(requests)
            if isinstance(request, Cancel):
                cancelled.set()
            else:
                cancelled.clear()
                calls.put(request)
    # The pipe closes when the parent ends, however it ends.
    if sys.platform != "win32" and os.getpgid(0) == os.getpid():
        os.killpg(0, signal.SIGKILL)
    os._exit(0)


class _Call:
    """One request being answered, under a watchdog."""

    def __init__(
        self, answers: IO[bytes], cancelled: threading.Event, nowhere: int, request: Request[Any]
    ) -> None:
        self._answers = answers
        self._cancelled = cancelled
        self._nowhere = nowhere
        self._request = request
        self._sending = threading.Lock()

    def answer(self) -> None:
        self._wind_watchdog()
        request = self._request
        preview = (lambda document: self._send(Preview(document))) if request.wants_preview else None
        options = ReadOptions(request.password, request.ocr_language, self._progress, preview)
        try:
            self._send(Result(request.task(request.path, options)))
        except (LexReaderError, Cancelled) as error:
            self._send(Failure(error))
        except Exception:
            self._send(Failure(UnreadableFile(_("It is damaged or cut short; download or save it again."))))
        faulthandler.cancel_dump_traceback_later()

    def _progress(self, activity: str, done: int, total: int) -> None:
        if self._cancelled.is_set():
            raise Cancelled
        self._wind_watchdog()
        self._send(ProgressReport(activity, done, total))

    def _wind_watchdog(self) -> None:
        # It needs no interpreter lock, so it also ends a hung orphan whose listener cannot run.
        faulthandler.dump_traceback_later(self._request.timeout + 5, exit=True, file=self._nowhere)

    def _send(self, answer: Answer) -> None:
        with self._sending:
            self._answers.write(pickle.dumps(answer, pickle.HIGHEST_PROTOCOL))
            self._answers.flush()


def read_document(path: str, options: ReadOptions) -> Document:
    """The task that reads a file."""
    return read_file(path, options)


def page_sizes(path: str, options: ReadOptions) -> tuple[tuple[float, float], ...]:
    """The task that measures a PDF's pages."""
    from lexreader.ingest.pdf import render

    return tuple(render.page_sizes(_current_bytes(path), options.password))


def render_page(page: int, scale: float, path: str, options: ReadOptions) -> "PageImage":
    """The task that draws one of them."""
    from lexreader.ingest.pdf import render

    return render.render_page(_current_bytes(path), options.password, page, scale)


def _current_bytes(path: str) -> bytes:
    """Pages are asked for one by one, and the file may be large."""
    try:
        status = long_path(path).stat()
    except OSError:
        return file_bytes(path)
    return _bytes_of_version(path, status.st_mtime_ns, status.st_size)


@lru_cache(maxsize=1)
def _bytes_of_version(path: str, modified: int, size: int) -> bytes:
    return file_bytes(path)
