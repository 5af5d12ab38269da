"""The words by which a sentence may be known to open a part: its own, and those of the lines before it."""

import re
from collections.abc import Sequence
from enum import IntEnum
from functools import cache
from typing import NamedTuple
from zlib import crc32

import numpy as np

from lexreader.model.arrays import Indices

_READ, _LONGEST_HEADING = 160, 80  # characters
_OPENINGS = (1, 2, 3, 5)  # words
_MIXER = np.uint32(0x9E3779B1)
# Thai, Lao, kana and Han are written without spaces, so each character stands for a word.
_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"


class Place(IntEnum):
    """Where a formula stands, seen from the sentence that it may mark."""

    HEADING = 0  # a short line just before it, or a word of one
    OPENING = 1  # its first words
    PHRASE = 2  # two words in a row, near its start
    PHRASE_BEFORE = 3  # the same, in the sentence before


class Formulas(NamedTuple):
    """Every candidate in a decision, as a hash and the sentence that it would mark."""

    rows: Indices
    keys: Indices  # what is left after dividing by the number of places is the `Place`


def find_formulas(sentences: Sequence[str]) -> Formulas:
    """Case and numbers make no difference."""
    word, number = _patterns()
    starts = [sentence[:_READ].lower() for sentence in sentences]
    found = [word.findall(start) for start in starts]
    counts = np.array([len(words) for words in found], np.intp)
    words = _hashes([one for own in found for one in own])
    rows = np.repeat(np.arange(len(sentences)), counts)
    marks: list[tuple[Place, Indices, Indices]] = []

    is_short = np.array([len(sentence) <= _LONGEST_HEADING for sentence in sentences] + [False])
    short = np.flatnonzero(is_short)
    lines = _hashes(["=" + "".join(number.sub("0", starts[row]).split()) for row in short])
    for own, keys in ((short, lines), (rows[is_short[rows]], words[is_short[rows]])):
        # A heading's number or a subheading often has a line to itself.
        over = is_short[own + 1]
        marks += [(Place.HEADING, own + 1, keys), (Place.HEADING, own[over] + 2, keys[over])]

    firsts, opening = counts.cumsum() - counts, np.zeros(len(sentences), np.uint32)
    for length in range(1, max(_OPENINGS) + 1):
        own = np.flatnonzero(counts >= length)
        opening[own] = _joined(opening[own], words[firsts[own] + length - 1])
        if length in _OPENINGS:
            marks.append((Place.OPENING, own, opening[own]))

    paired = rows[1:] == rows[:-1]
    own, pairs = rows[1:][paired], _joined(words[:-1], words[1:])[paired]
    marks += [(Place.PHRASE, own, pairs), (Place.PHRASE_BEFORE, own + 1, pairs)]

    rows = np.concatenate([own for _place, own, _keys in marks])
    keys = np.concatenate([keys - keys % len(Place) + place.value for place, _own, keys in marks])
    inside = rows < len(sentences)
    return Formulas(rows[inside], keys[inside])


def _hashes(texts: Sequence[str]) -> Indices:
    return np.array([crc32(text.encode(errors="replace")) for text in texts], np.uint32)


def _joined(first: Indices, second: Indices) -> Indices:
    joined: Indices = first * _MIXER + second
    return joined


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    return re.compile(rf"[{_UNSPACED}]|[^\W\d{_UNSPACED}]+"), re.compile(r"\d+")
