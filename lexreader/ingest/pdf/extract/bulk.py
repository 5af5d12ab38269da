"""PDFium functions called for many items at once.

PDFium answers for one character at a time. Driven by `map`, without argument checks and writing
straight into an array, a call costs a quarter of what it does in a Python loop.
"""

import ctypes
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import repeat
from typing import Any

import numpy as np
import pypdfium2.raw as pdfium_c
from numpy.typing import NDArray

_BATCH = 4096
_SLOT_BYTES = 24  # the largest answer is a matrix of six floats


def pointer(handle: Any) -> Any:
    """A pypdfium2 object as an argument for these calls."""
    return ctypes.byref(handle.raw.contents)


def integers(name: str, *arguments: Iterable[Any]) -> NDArray[np.int64]:
    return np.fromiter(map(_function(name, ctypes.c_int), *arguments), np.int64)


def addresses(name: str, *arguments: Iterable[Any]) -> NDArray[np.uint64]:
    return np.fromiter(map(_function(name, ctypes.c_size_t), *arguments), np.uint64)


def doubles(name: str, *arguments: Iterable[Any]) -> NDArray[np.float64]:
    return np.fromiter(map(_function(name, ctypes.c_double), *arguments), np.float64)


def handles(of: NDArray[np.uint64]) -> list[ctypes.c_void_p]:
    return list(map(ctypes.c_void_p, of.tolist()))


def outputs(
    name: str, owner: Any, items: Sequence[Any], kind: str, offsets: Sequence[int]
) -> NDArray[np.float64]:
    """Call `name(owner, item, *pointers)` for each item. The pointers aim at these offsets of its row."""
    function = _function(name, ctypes.c_int)
    owners = [] if owner is None else [repeat(owner)]
    rows = np.frombuffer(memoryview(_scratch()), kind).reshape(_BATCH, -1)
    answers = np.empty((len(items), rows.shape[1]))
    for start in range(0, len(items), _BATCH):
        batch = items[start : start + _BATCH]
        rows[: len(batch)] = 0
        list(map(function, *owners, batch, *map(_slots, offsets)))
        answers[start : start + len(batch)] = rows[: len(batch)]
    return answers


@cache
def _function(name: str, result: type) -> Any:
    address = ctypes.cast(getattr(pdfium_c, name), ctypes.c_void_p).value
    function = ctypes.PYFUNCTYPE(result)(address or 0)
    function.argtypes = None  # type: ignore[assignment]
    return function


@cache
def _scratch() -> ctypes.Array[ctypes.c_char]:
    """Shared, since PDFium may only be called from one thread anyway."""
    return ctypes.create_string_buffer(_BATCH * _SLOT_BYTES)


@cache
def _slots(offset: int) -> list[Any]:
    return [ctypes.byref(_scratch(), row * _SLOT_BYTES + offset) for row in range(_BATCH)]
