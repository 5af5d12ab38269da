"""Every setting of the Python interpreter and the C heap that the window changes, each with its reason.

It needs no Qt. `main_thread.GarbageCollector` does the collecting that is turned off here.
"""

import builtins
import ctypes
import gc
import sys

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_LARGE_BLOCK = 8 << 20  # bytes
_SWITCH_INTERVAL = 0.0005  # seconds; Python's own is ten times as long


def prepare_for_threads() -> None:
    """Make the process safe for Qt beside worker threads. Call it before any job starts."""
    # Python collects on whichever thread allocates, and a widget destroyed on another thread crashes Qt.
    gc.disable()
    _load_qt_bindings()
    # Each of Qt's calls into Python waits this long for a busy thread, and a repaint makes many.
    sys.setswitchinterval(_SWITCH_INTERVAL)


def freeze_libraries() -> None:
    """Spare later collections the walk through all that has been imported, which is here to stay."""
    gc.freeze()


def share_one_heap() -> None:
    """Keep all threads on one glibc heap.

    Else each gets its own, which stays as large as that thread's largest job: memory then rises by about
    8 MB every thousand actions, although nothing leaks. Large blocks stay outside it, or the arrays
    of a long decision would leave holes that are never given back.
    """
    _ask_glibc("mallopt", _M_ARENA_MAX, 1)
    _ask_glibc("mallopt", _M_MMAP_THRESHOLD, _LARGE_BLOCK)
    _ask_glibc("mallopt", _M_TRIM_THRESHOLD, 2 * _LARGE_BLOCK)


def collect_thoroughly() -> None:
    """Collect every generation, and make glibc hand the freed memory back to the system."""
    gc.collect()
    _ask_glibc("malloc_trim", 0)


def _load_qt_bindings() -> None:
    """They walk `sys.modules` as they load, and abort the process if another thread imports meanwhile."""
    plain_import = builtins.__import__
    import shiboken6  # noqa: F401

    # Their hook, which serves `from __feature__`, reads and keeps the source of every later import.
    builtins.__import__ = plain_import


def _ask_glibc(name: str, *arguments: int) -> None:
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)
