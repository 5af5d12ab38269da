"""Offsets between a text as it was given and the same text after import."""

import unicodedata
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Offsets = Sequence[int] | NDArray[np.intp]


class Alignment:
    """Import changes white space, hyphens, invisible characters and how accents are composed.

    Every other character survives in order, so the nth survivor of one text is the nth of the other.
    An offset maps to the first survivor at or after it.
    """

    def __init__(self, source: str, imported: str) -> None:
        self._source = _survivors(source)
        self._imported = _survivors(imported)

    def to_source(self, offsets: Offsets) -> NDArray[np.intp]:
        return _carry(offsets, self._imported, self._source)

    def from_source(self, offsets: Offsets) -> NDArray[np.intp]:
        return _carry(offsets, self._source, self._imported)


def _carry(offsets: Offsets, origin: NDArray[np.intp], target: NDArray[np.intp]) -> NDArray[np.intp]:
    return target[np.minimum(np.searchsorted(origin, offsets), len(target) - 1)]


def _survivors(text: str) -> NDArray[np.intp]:
    """The offsets of the characters that import keeps, then the text's end."""
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
    fragile = [ord(character) for character in set(text) if _is_fragile(character)]
    return np.append(np.flatnonzero(~np.isin(codes, fragile)), len(text))


def _is_fragile(character: str) -> bool:
    category = unicodedata.category(character)
    joins_a_hangul_syllable = "\u1160" <= character <= "\u11ff"
    return category[0] in "CMZ" or category == "Pd" or joins_a_hangul_syllable
