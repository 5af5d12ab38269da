"""One window for each library: a later launch hands its files to the first, and ends.

They meet at a Unix socket, or on Windows a named pipe. Neither is part of any network.
"""

import json
import os
import sys
import threading
import time
import zlib
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from multiprocessing.connection import Client, Listener
from pathlib import Path
from tempfile import gettempdir

from lexreader.paths import user_home

TIMEOUT = 10.0  # seconds, after which a window that does not answer is passed over
_LONGEST_MESSAGE = 1 << 24
_ALREADY_CLAIMED = PermissionError if sys.platform == "win32" else BlockingIOError

# It is called on the listener's thread, with the files and with what to call once they are taken.
Receiver = Callable[[list[str], Callable[[], None]], object]


class SingleInstance:
    """The socket on which the first window takes files from later launches."""

    def __init__(self) -> None:
        self._held = ExitStack()
        self._listener: Listener | None = None
        self._closed = False

    def hand_over(self, paths: Sequence[str], timeout: float = TIMEOUT) -> bool:
        """Whether a running window took the files. If none is running, this one becomes it."""
        deadline = time.monotonic() + timeout
        with suppress(OSError):  # without a place to meet, each launch has its own window
            address = socket_address()
            # Asking first spares relying on the claim, which Wine grants to every launch.
            if sys.platform == "win32" and _deliver(address, paths, timeout):
                return True
            while not self._claim(address) and (left := deadline - time.monotonic()) > 0:
                if _deliver(address, paths, left):
                    return True
                time.sleep(0.05)  # it is just starting, or just ending
        return False

    def serve(self, receive: Receiver) -> None:
        if self._listener:
            arguments = (self._listener, receive)
            threading.Thread(
                target=self._listen, args=arguments, name="lexreader-launches", daemon=True
            ).start()

    def close(self) -> None:
        if self._listener and not self._closed:
            self._closed = True
            address = self._listener.address
            # Closing a listener does not wake the thread that waits on it, and a caller does.
            with suppress(OSError):
                Client(address).close()
            self._held.close()

    def _claim(self, address: str) -> bool:
        """Of launches at the same moment, exactly one succeeds."""
        with ExitStack() as held:
            try:
                if sys.platform != "win32":
                    _lock_and_clear(Path(address), held)
                self._listener = Listener(address, backlog=64)
            except _ALREADY_CLAIMED:
                return False
            held.callback(_close_quietly, self._listener)
            self._held = held.pop_all()
        return True

    def _listen(self, listener: Listener, receive: Receiver) -> None:
        while not self._closed:
            with suppress(OSError, EOFError, ValueError), listener.accept() as caller:
                if not self._closed and caller.poll(1):
                    paths = json.loads(caller.recv_bytes(_LONGEST_MESSAGE))
                    if isinstance(paths, list) and self._taken(receive, list(map(str, paths))):
                        caller.send_bytes(b"taken")

    def _taken(self, receive: Receiver, paths: list[str]) -> bool:
        taken = threading.Event()
        receive(paths, taken.set)
        while not self._closed and not taken.wait(0.05):
            pass
        return taken.is_set()


def socket_address() -> str:
    """The screen counts too: a window that the user cannot see is no help."""
    screen = [os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "SESSIONNAME")]
    name = f"lexreader-{zlib.crc32(ascii((os.path.realpath(user_home()), screen)).encode()):08x}"
    if sys.platform == "win32":
        return rf"\\.\pipe\{name}"
    # A socket's path must be short, which the data folder's need not be.
    runtime = Path(os.environ.get("XDG_RUNTIME_DIR") or gettempdir())
    folder = runtime / f"lexreader-{os.getuid()}"
    folder.mkdir(0o700, exist_ok=True)
    status = folder.lstat()
    if status.st_uid != os.getuid() or status.st_mode & 0o077:
        raise PermissionError(f"{folder} is open to other users")
    return str(folder / name)


def _lock_and_clear(socket: Path, held: ExitStack) -> None:
    """A lock ends with its process, where a socket's file outlives a crash."""
    if sys.platform != "win32":
        import fcntl

        lock = socket.with_suffix(".lock")
        fcntl.flock(held.enter_context(lock.open("wb")), fcntl.LOCK_EX | fcntl.LOCK_NB)
        socket.unlink(missing_ok=True)


def _close_quietly(listener: Listener) -> None:
    with suppress(OSError):  # the system may have cleared its temporary folder
        listener.close()


def _deliver(address: str, paths: Sequence[str], timeout: float) -> bool:
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.user32.AllowSetForegroundWindow(-1)  # lets the other process come to the front
    with suppress(OSError, EOFError), Client(address) as window:
        window.send_bytes(json.dumps([str(Path(path).absolute()) for path in paths]).encode())
        return window.poll(timeout) and window.recv_bytes(16) == b"taken"
    return False
