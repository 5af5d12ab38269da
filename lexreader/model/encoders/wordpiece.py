"""Lower-case WordPiece. All the words of many sentences are cut together, one piece of each at a time."""

import unicodedata
from collections.abc import Sequence
from functools import cache

import numpy as np

from lexreader.model.arrays import Indices
from lexreader.model.encoders.vocabulary import MISSING, Codes, HashedText, HashedVocabulary, codes_of

CONTINUES = "##"
_LONGEST_PIECE = 24
# Ranges, each as its first and last character.
_PUNCTUATION = ("!/", ":@", "[`", "{~", "\xa1\xbf", "\u2010\u205e", "\u3001\u303f")
_PUNCTUATION_OF_SCRIPTS = "\u0589\u060c\u061b\u061f\u0964"
_HAN = ("\u3400\u9fff", "\uf900\ufaff")
_LETTER, _ALONE, _DIGIT, _SPACE = range(4)
_PLAIN_QUOTES = dict(zip("‘’‚“”„«»–—", '\'\'\'"""""--', strict=True))
# Only a number's size says anything about a sentence's function.
_NUMBERS = ("1", "12", "100", "2000", "10000")


class WordPieces:
    """A tokeniser that cuts each word into the longest pieces of its vocabulary."""

    def __init__(self, vocabulary: str | bytes) -> None:
        """The vocabulary has one piece a line."""
        self._lexicon = HashedVocabulary(vocabulary.encode() if isinstance(vocabulary, str) else vocabulary)

    def tokenise(self, sentences: Sequence[str]) -> tuple[Indices, Indices]:
        """All the sentences' ids in one array, and how many each sentence has."""
        folded = [" ".join(_NUMBERS), *map(_fold, sentences)]
        text = " ".join(folded)
        for fancy, plain in _PLAIN_QUOTES.items():
            text = text.replace(fancy, plain)
        codes = codes_of(text)
        starts, ends, kinds = _words(codes)
        # A number is read from its stand-in at the head of the text.
        read_as = np.where(
            kinds == _DIGIT, np.minimum(ends - starts, len(_NUMBERS)) - 1, np.arange(len(starts))
        )
        ids, words = self._cut(HashedText(codes), starts[read_as], ends[read_as])
        edges = np.searchsorted(starts[words], np.cumsum([len(sentence) + 1 for sentence in folded]))
        return ids[edges[0] :], np.diff(edges)

    def _cut(self, text: HashedText, starts: Indices, ends: Indices) -> tuple[Indices, Indices]:
        """The pieces' ids in text order, and the word of each."""
        words, prefix, rounds = np.arange(len(starts)), "", []
        while len(words):
            ids, starts = self._longest_pieces(text, starts, ends, prefix)
            rounds.append((ids, words))
            unfinished = starts < ends
            words, starts, ends, prefix = words[unfinished], starts[unfinished], ends[unfinished], CONTINUES
        ids, words = map(np.concatenate, zip(*rounds, strict=True))
        order = words.argsort(kind="stable")
        order = order[ids[order] != MISSING]
        return ids[order], words[order]

    def _longest_pieces(
        self, text: HashedText, starts: Indices, ends: Indices, prefix: str
    ) -> tuple[Indices, Indices]:
        """The id and the end of each word's next piece. A character that starts none is passed over."""
        ends = np.minimum(ends, starts + _LONGEST_PIECE)
        ids = self._lexicon.ids_of(text.hashes(starts, ends, prefix))
        # Where the longest is no piece, every shorter one is tried, from one character up.
        unknown = np.flatnonzero(ids == MISSING)
        tries = (ends - starts)[unknown] - 1
        word = unknown.repeat(tries)
        tried_ends = (starts[unknown] + 1 - (tries.cumsum() - tries)).repeat(tries) + np.arange(len(word))
        tried_ids = self._lexicon.ids_of(text.hashes(starts[word], tried_ends, prefix))
        found = np.flatnonzero(tried_ids != MISSING)
        ends[unknown] = starts[unknown] + 1
        # Of several values for one place, NumPy keeps the last.
        ids[word[found]], ends[word[found]] = tried_ids[found], tried_ends[found]
        return ids, ends


def _fold(sentence: str) -> str:
    # A Turkish capital İ lowers to a letter and a dot.
    return unicodedata.normalize("NFKC", sentence.lower()).replace("\u0307", "")


def _words(codes: Codes) -> tuple[Indices, Indices, Indices]:
    """The start, end and kind of each run of letters, run of digits, and character that stands alone."""
    kinds = _kind_of_code().take(codes, mode="clip")
    edges = np.flatnonzero(
        np.concatenate([[True], (kinds[1:] != kinds[:-1]) | (kinds[1:] == _ALONE), [True]])
    )
    runs = np.flatnonzero(kinds[edges[:-1]] != _SPACE)
    return edges[runs], edges[runs + 1], kinds[edges[runs]]


@cache
def _kind_of_code() -> Indices:
    """No digit or space lies beyond Unicode's first two planes."""
    characters = np.arange(0x20000, dtype=np.uint32).view("U1")
    kinds = np.full(len(characters), _LETTER, np.uint8)
    for edges in (*_PUNCTUATION, *_PUNCTUATION_OF_SCRIPTS, *_HAN):
        kinds[ord(edges[0]) : ord(edges[-1]) + 1] = _ALONE
    kinds[np.strings.isdecimal(characters)] = _DIGIT
    kinds[np.strings.isspace(characters)] = _SPACE
    return kinds
