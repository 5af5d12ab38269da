"""What was typed in a search field. Only folded words reach SQLite, so nothing typed is syntax to it."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NamedTuple, Self

from lexreader.core.document import Span
from lexreader.core.normalise import (
    SHORTEST_SPACED,
    Folded,
    fold,
    may_be_spaced,
    spaced,
    with_spacing_closed_up,
    words_of,
)

_QUOTES = re.compile('["“”„‟«»「」『』＂]')
_SECTION_SIGN = re.compile(r"§\s+(?=\d)")  # it belongs to its number
_SHORTEST_STEM = 3
_LONGEST_SPACED_PHRASE = 5  # words; a longer one is sought plain, and wholly spaced


class Term(NamedTuple):
    """Words in a row."""

    words: tuple[str, ...]
    stem: bool = False  # the last word may go on

    def expression(self) -> str:
        words, count = self.words, len(self.words)
        forms = ['"' + " ".join(words) + '"' + " *" * self.stem]
        for first, end in (
            combinations(range(count + 1), 2) if count <= _LONGEST_SPACED_PHRASE else [(0, count)]
        ):
            letters = "".join(words[first:end])
            if len(letters) >= SHORTEST_SPACED and may_be_spaced(letters):
                phrase = " ".join((*words[:first], spaced(letters), *words[end:]))
                forms.append(f'"{phrase}"' + " *" * (self.stem and end < count))
        return f"({' OR '.join(forms)})"

    def pattern(self) -> str:
        """For folded text."""
        *earlier, last = self.words
        return "[ .]*".join(
            (*(_word_pattern(word, False) for word in earlier), _word_pattern(last, self.stem))
        )


def _word_pattern(word: str, stem: bool) -> str:
    alike = "[0-9]" if word[0] in "0123456789" else "[^ .0-9]"
    first, rest = re.escape(word[0]), re.escape(word[1:])
    if may_be_spaced(word):
        rest += "|" + "".join(f" +{re.escape(letter)}" for letter in word[1:])
    # With a plain letter first, `re` can skip ahead.
    return f"{first}(?<!{alike}{first})(?:{rest})" + (f"{alike}*" if stem else f"(?!{alike})")


@dataclass(frozen=True)
class Query:
    """A text matches if it has every term."""

    terms: tuple[Term, ...]

    @classmethod
    def of(cls, typed: str) -> Self:
        pieces = _QUOTES.split(unicodedata.normalize("NFC", typed))
        terms = (term for index, piece in enumerate(pieces) for term in _terms(piece, quoted=index % 2 == 1))
        return cls(tuple(dict.fromkeys(terms)))

    def expression(self) -> str:
        return " AND ".join(term.expression() for term in self.terms)

    def hits(self, text: str) -> Iterator[tuple[Span, int]]:
        """Where a term stands, and which, in text order."""
        folded = Folded(text)
        return ((folded.origin_of(start, end), index) for start, end, index in self._found(folded))

    def densest(self, text: str, reach: int) -> tuple[Span, int] | None:
        """The first hit that has the most different terms within reach after it, and their number."""
        folded = Folded(text)
        found, best, most = self._found(folded), (0, 0), 0
        for at, (start, end, _) in enumerate(found):
            near = {index for _, _, index in found[at : bisect_left(found, (start + reach,), at)]}
            if len(near) > most:
                best, most = (start, end), len(near)
            if most == len(self.terms):
                break
        return (folded.origin_of(*best), most) if most else None

    def _found(self, folded: Folded) -> list[tuple[int, int, int]]:
        patterns = enumerate(self._patterns)
        return sorted((*hit.span(), index) for index, term in patterns for hit in term.finditer(folded.text))

    @cached_property
    def _patterns(self) -> list[re.Pattern[str]]:
        return [re.compile(term.pattern()) for term in self.terms]


def _terms(piece: str, quoted: bool) -> Iterator[Term]:
    """Unquoted, what stands between two spaces is a phrase too: C-528/14, or a Chinese word."""
    whole = with_spacing_closed_up(fold(piece))
    if quoted or (words_of(whole) != words_of(fold(piece)) and len(whole.split()) == 1):
        chunks = [(whole, piece.rstrip())]
    else:
        chunks = [(fold(chunk), chunk) for chunk in _SECTION_SIGN.sub("§", piece).split()]
    for folded, chunk in chunks:
        if words := tuple(words_of(folded)):
            yield Term(words, chunk.endswith("*") and len(words[-1]) >= _SHORTEST_STEM)
