"""Finding words in a decision, by the same rules as the library's search."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice

from lexreader.core.document import Span
from lexreader.core.normalise import SHORTEST_SPACED, Folded, fold, may_be_spaced
from lexreader.gui.state.offsets import index_at

MOST_HITS = 10_000


class Finder:
    """Searches one text, which it normalises on the first search.

    Case, accents, ligatures, letter-spacing and the punctuation between words make no difference. Unlike
    the library's search it also finds parts of words.
    """

    def __init__(self, text: str) -> None:
        self.text = text

    def find(self, query: str, within: Sequence[Span]) -> list[Span]:
        """The first `MOST_HITS` hits that start in the ordered spans."""
        if not (within and query.strip()):
            return []

        def wanted(hit: Span) -> bool:
            start, end = within[index_at(within, hit.start)]
            return start <= hit.start < end

        return list(islice(filter(wanted, self._hits(query.strip())), MOST_HITS))

    @cached_property
    def _folded(self) -> Folded:
        return Folded(self.text)

    def _hits(self, query: str) -> Iterator[Span]:
        if pattern := _pattern(fold(unicodedata.normalize("NFC", query)).strip()):
            return (self._folded.origin_of(*hit.span()) for hit in re.finditer(pattern, self._folded.text))
        return (Span(*hit.span()) for hit in re.finditer(re.escape(query), self.text))  # only punctuation


def _pattern(folded: str) -> str:
    """Punctuation at either end of the query must be in the text too, so that "(c)" is not every c."""
    words = folded.replace(".", " ").split()
    if not words:
        return ""
    before, after = (r"\. ?" if folded[0] == "." else ""), (r" ?\." if folded[-1] == "." else "")
    return before + "[ .]+".join(map(_word_pattern, words)) + after


def _word_pattern(word: str) -> str:
    if len(word) > SHORTEST_SPACED and may_be_spaced(word):
        return f"(?:{re.escape(word)}|{' +'.join(map(re.escape, word))})"
    return re.escape(word)
