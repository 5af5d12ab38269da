"""Keeping a long day's reading from adding up. glibc holds on to freed memory unless it is told not to."""

import ctypes
import gc
import sys

_M_ARENA_MAX = -8


def share_one_heap() -> None:
    """Else each thread gets a heap of its own, which stays as large as that thread's largest job."""
    _ask_glibc("mallopt", _M_ARENA_MAX, 1)


def collect_thoroughly() -> None:
    gc.collect()
    _ask_glibc("malloc_trim", 0)


def _ask_glibc(name: str, *arguments: int) -> None:
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)
