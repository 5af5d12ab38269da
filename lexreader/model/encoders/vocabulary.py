"""A vocabulary that is searched for thousands of pieces at once, and is ready sooner than a dict.

A piece is known by a hash of 64 bits, so the odds of taking other text for one are about 1 in 10^14.
"""

from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from lexreader.model.arrays import Indices

MISSING = -1
_RANGE = 2**64
_BASE = 0x9E3779B97F4A7C15
_INVERSE = pow(_BASE, -1, _RANGE)
_POWERS_KEPT = 1 << 16
_CHARACTERS_AT_ONCE = 12_000  # so that the work stays in the processor's cache

Codes = NDArray[np.uint32]
Hashes = NDArray[np.uint64]


def codes_of(text: str) -> Codes:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


class HashedText:
    """Hashes any stretch from running sums: its nth character is weighted by the base to the power n."""

    def __init__(self, codes: Codes) -> None:
        self._sums = _powers(_BASE, len(codes) + 1).copy()
        self._sums[1:] *= codes + 1  # or a NUL would not count
        self._sums.cumsum(out=self._sums)
        self._inverses = _powers(_INVERSE, len(codes) + 1)

    def hashes(self, starts: Indices, ends: Indices, prefix: str = "") -> Hashes:
        hashes: Hashes = (self._sums.take(ends) - self._sums.take(starts)) * self._inverses.take(starts)
        for character in reversed(prefix):
            hashes = (hashes + np.uint64(ord(character) + 1)) * np.uint64(_BASE)
        return hashes


class HashedVocabulary:
    """A vocabulary that looks up many pieces at once, by their hashes."""

    def __init__(self, lines: bytes) -> None:
        """One piece a line, in UTF-8. A piece's id is its line's number."""
        # Fresh memory is most of what this costs, so arrays are changed in place.
        self._hashes = np.concatenate([*map(_hashes_of_lines, _chunks(lines)), [np.uint64(_RANGE - 1)]])
        self._ids = self._hashes.argsort().astype(np.int32)
        self._ids[-1] = MISSING
        self._hashes.sort()
        if not (last := np.append(self._hashes[1:] > self._hashes[:-1], True)).all():
            self._hashes, self._ids = self._hashes[last], self._ids[last]  # repeats would lengthen searches
        # A search starts at the first hash with the same leading bits, and few have the same.
        bits = (len(self._ids) - 1).bit_length() + 1
        self._shift = np.uint64(64 - bits)
        self._first_with = np.zeros((1 << bits) + 1, np.int32)
        np.add.at(self._first_with[1:], self._leading_bits(self._hashes), np.int32(1))
        self._first_with.cumsum(out=self._first_with)

    def ids_of(self, hashes: Hashes) -> Indices:
        places = self._first_with.take(self._leading_bits(hashes)).astype(np.intp)
        early = np.flatnonzero(self._hashes.take(places) < hashes)
        while len(early):
            places[early] += 1
            early = early[self._hashes.take(places[early]) < hashes[early]]
        return np.where(self._hashes.take(places) == hashes, self._ids.take(places), MISSING)

    def _leading_bits(self, hashes: Hashes) -> Indices:
        return (hashes >> self._shift).view(np.int64)


def _chunks(lines: bytes) -> Iterator[str]:
    """Whole lines, each with its line feed."""
    start = 0
    while end := lines.find(b"\n", start + _CHARACTERS_AT_ONCE) + 1:
        yield lines[start:end].decode()
        start = end
    yield lines[start:].decode() + "\n"


def _hashes_of_lines(lines: str) -> Hashes:
    codes = codes_of(lines)
    ends = np.flatnonzero(codes == ord("\n"))
    return HashedText(codes).hashes(np.append(0, ends[:-1] + 1), ends)


def _powers(base: int, count: int) -> Hashes:
    """Not to be written to."""
    return _kept_powers(base)[:count] if count <= _POWERS_KEPT else _new_powers(base, count)


@cache
def _kept_powers(base: int) -> Hashes:
    return _new_powers(base, _POWERS_KEPT)


def _new_powers(base: int, count: int) -> Hashes:
    powers = np.full(count, base, np.uint64)
    powers[0] = 1
    return powers.cumprod(out=powers)
