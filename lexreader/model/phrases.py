"""Finding every listed phrase in a decision at once, by hashes.

A pattern of a thousand phrases takes longer to compile than a decision takes to label.
"""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from lexreader.model.arrays import Flags, Indices
from lexreader.model.encoders.vocabulary import MISSING, HashedText, HashedVocabulary, codes_of

_HEAD = 4  # characters, by which the few phrases that may start at a place are picked
_CHARACTERS_AT_ONCE = 40_000  # so that memory stays level


class Matches(NamedTuple):
    """Where phrases stand, in no order. They may overlap."""

    rows: Indices  # of sentences
    starts: Indices  # within the sentence
    lengths: Indices
    phrases: Indices  # as places in the list
    whole: Flags  # whether the last word ends there too

    def take(self, which: Indices | Flags) -> "Matches":
        rows, starts, lengths, phrases, whole = self
        return Matches(rows[which], starts[which], lengths[which], phrases[which], whole[which])


class PhraseList:
    """Phrases, which are all different and hold no line break."""

    def __init__(self, phrases: Sequence[str], spaced: bool) -> None:
        """In a spaced script, a phrase is only found from the start of a word."""
        self._spaced = spaced
        self._phrases = HashedVocabulary("\n".join(phrases).encode())
        tries = sorted({(phrase[:_HEAD], len(phrase)) for phrase in phrases})
        heads, self._first_try, self._tries = np.unique(
            [head for head, _length in tries], return_index=True, return_counts=True
        )
        self._lengths = np.array([length for _head, length in tries])
        self._heads = HashedVocabulary("\n".join(heads).encode())
        self._head_lengths = np.unique(np.minimum(self._lengths, _HEAD))

    def find(self, sentences: Sequence[str]) -> Matches:
        sizes = np.fromiter(map(len, sentences), np.intp, len(sentences)) + 1
        edges = np.append(0, sizes.cumsum())
        firsts = edges[:-1]
        cuts = [0, *(np.flatnonzero(np.diff(firsts // _CHARACTERS_AT_ONCE)) + 1).tolist(), len(sentences)]
        found = [self._find("\n".join(sentences[a:b]), edges[a]) for a, b in pairwise(cuts)]
        starts, *others = map(np.concatenate, zip(*found, strict=True))
        rows = np.searchsorted(firsts, starts, side="right") - 1
        return Matches(rows, starts - firsts[rows], *others)

    def _find(self, text: str, offset: int) -> tuple[Indices, Indices, Indices, Flags]:
        # The padding lets any phrase be tried at any place.
        codes = codes_of(text + "\n" * int(self._lengths.max()))
        hashed, in_word = HashedText(codes), _is_in_word().take(codes, mode="clip")
        edges = np.diff(in_word[: len(text)], prepend=False) if self._spaced else np.ones(len(text), bool)
        places = np.flatnonzero(edges & (codes[: len(text)] != ord(" ")))

        starts = np.tile(places, len(self._head_lengths))
        heads = self._heads.ids_of(hashed.hashes(starts, starts + self._head_lengths.repeat(len(places))))
        starts, heads = starts[heads != MISSING], heads[heads != MISSING]

        tries = self._tries[heads]
        starts = starts.repeat(tries)
        tried = (self._first_try[heads] - (tries.cumsum() - tries)).repeat(tries) + np.arange(len(starts))
        ends = starts + self._lengths[tried]
        phrases = self._phrases.ids_of(hashed.hashes(starts, ends))
        found = phrases != MISSING
        starts, ends = starts[found], ends[found]
        return starts + offset, ends - starts, phrases[found], ~in_word[ends]


def leftmost_longest(matches: Matches) -> Matches:
    """The matches that a reader from left to right keeps: the longest at each place, and none inside it."""
    starts = (matches.rows << 32) + matches.starts
    ends = starts + matches.lengths
    order = np.lexsort((-ends, starts))
    kept, done = [], 0
    for index, start, end in zip(order.tolist(), starts[order].tolist(), ends[order].tolist(), strict=True):
        if start >= done:
            kept.append(index)
            done = end
    return matches.take(np.array(kept, np.intp))


@cache
def _is_in_word() -> Flags:
    """By code, what a pattern's `\\w` matches in Unicode's first two planes."""
    characters = np.arange(0x20000, dtype=np.uint32).view("U1")
    in_word: Flags = np.strings.isalnum(characters) | (characters == "_")
    return in_word
