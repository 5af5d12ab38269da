"""Lower-case WordPiece with a memory of words: legal text repeats itself, so most words cost one look-up."""

import re
import unicodedata
from array import array
from collections.abc import Sequence

import numpy as np

from lexreader.model.arrays import Indices

CONTINUES = "##"
_LONGEST_PIECE = 24
_REMEMBERED_WORDS = 200_000
_LONGEST_REMEMBERED = 40
_PUNCTUATION = r"!-/:-@\[-`{-~\xa1-\xbf\u0589\u060c\u061b\u061f\u0964\u2010-\u205e\u3001-\u303f"
_HAN = r"\u3400-\u9fff\uf900-\ufaff"
_WORD = re.compile(rf"\d+|[^\d\s{_PUNCTUATION}{_HAN}]+|\S")
_PLAIN_QUOTES = str.maketrans("‘’‚“”„«»–—", '\'\'\'"""""--', "\u0307")


class WordPieces(dict[str, bytes]):
    """Maps a word with its punctuation to its pieces' ids, packed as C ints."""

    def __init__(self, vocabulary: Sequence[str]) -> None:
        super().__init__()
        self._ids = dict(zip(vocabulary, range(len(vocabulary)), strict=True))

    def tokenise(self, sentences: Sequence[str]) -> tuple[Indices, Indices]:
        """All the sentences' ids in one array, and how many each sentence has."""
        pieces_of = self.__getitem__
        packed = [b"".join(map(pieces_of, sentence.split())) for sentence in sentences]
        ids = np.frombuffer(b"".join(packed), np.intc)
        return ids, np.fromiter(map(len, packed), np.intp, len(packed)) // ids.itemsize

    def __missing__(self, written: str) -> bytes:
        folded = written.lower()
        if folded.isalpha() and folded in self._ids:
            ids = [self._ids[folded]]
        else:
            if not folded.isascii():
                folded = unicodedata.normalize("NFKC", folded).translate(_PLAIN_QUOTES)
            ids = [piece for word in _WORD.findall(folded) for piece in self._pieces(word)]
        packed = array("i", ids).tobytes()
        if len(self) >= _REMEMBERED_WORDS:
            self.clear()
        if len(written) <= _LONGEST_REMEMBERED:
            self[written] = packed
        return packed

    def _pieces(self, word: str) -> list[int]:
        if word.isdecimal():
            # Only a number's size says anything about a sentence's function.
            word = ("1", "12", "100", "2000")[len(word) - 1] if len(word) <= 4 else "10000"
        find = self._ids.get
        pieces = []
        start, prefix = 0, ""
        while start < len(word):
            for end in range(min(len(word), start + _LONGEST_PIECE), start, -1):
                piece = find(prefix + word[start:end])
                if piece is not None:
                    pieces.append(piece)
                    break
            start, prefix = end, CONTINUES
        return pieces
