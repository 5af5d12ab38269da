"""Finding a query in one text: for the library's passages and notes, and for Find in the reader."""

import re
import unicodedata
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from lexreader.core.document import Span
from lexreader.core.normalise import SHORTEST_SPACED, Folded, fold, may_be_spaced
from lexreader.store.search.query import ANY_WORD, Clause, Query, Term
from lexreader.store.search.stems import Form, count_forms, stem_of

_BETWEEN = "[ .]*+"
_WORD = re.compile("[0-9]++|[^ .0-9]++")
_LONGEST_FILLER = 3  # letters; in a long query such words are not worth showing


class Hit(NamedTuple):
    """Where a clause stands in the folded text, and which clause it is."""

    start: int
    end: int
    clause: int


class Matcher:
    """One text in one language, ready for any number of queries."""

    def __init__(self, text: str, language: str) -> None:
        self.text, self._language = text, language
        self._folded = Folded(text)

    def span_of(self, hit: Hit) -> Span:
        """Where it stands in the text itself."""
        return self._folded.origin_of(hit.start, hit.end)

    def hits(self, query: Query) -> list[Hit]:
        """Where the query's clauses stand, in text order."""
        clauses = [clause for clause in query.clauses if not (query.is_long and _is_filler(clause))]
        return sorted(
            Hit(*place, number)
            for number, clause in enumerate(clauses or query.clauses)
            for place in self.places(clause)
        )

    def places(self, clause: Clause) -> list[tuple[int, int]]:
        """Where one clause stands in the folded text."""
        found = self._any_of(clause.terms)
        if not (clause.near and found):
            return found
        others = self._any_of(clause.near)
        return sorted(
            {*self._near(found, others, clause.distance), *self._near(others, found, clause.distance)}
        )

    def find(self, typed: str) -> Iterator[Span]:
        """As Find reads a query: plain words stand in a row, and may be parts of words as well as forms."""
        typed = unicodedata.normalize("NFC", typed)
        query = Query.of(typed)
        has_wildcard = any(
            word.endswith(ANY_WORD) for clause in query.clauses for word in clause.terms[0].words
        )
        if has_wildcard or not all(clause.is_plain for clause in query.clauses):
            return map(self.span_of, self.hits(query))
        if not (literal := _literal_pattern(fold(typed).strip())):
            return (Span(*found.span()) for found in re.finditer(re.escape(typed), self.text))  # punctuation
        forms = "[ .§]*+".join(f"(?:{self._pattern(one.terms[0], compounds=False)})" for one in query.clauses)
        in_words = forms and not query.excluded and typed[0].isalnum() and typed[-1].isalnum()
        found = re.finditer(f"{literal}|{forms}" if in_words else literal, self._folded.text)
        return (self._folded.origin_of(*one.span()) for one in found)

    def _any_of(self, terms: tuple[Term, ...]) -> list[tuple[int, int]]:
        patterns = (re.compile(self._pattern(term)) for term in terms)
        return sorted({found.span() for pattern in patterns for found in pattern.finditer(self._folded.text)})

    def _near(
        self, places: list[tuple[int, int]], others: list[tuple[int, int]], distance: int
    ) -> Iterator[tuple[int, int]]:
        """The places that have at most so many words between them and another."""
        starts = self._word_starts
        firsts = [bisect_left(starts, start) for start, _ in others]
        ends = sorted(bisect_left(starts, end) for _, end in others)
        for start, end in places:
            first, after = bisect_left(starts, start), bisect_left(starts, end)
            later, earlier = bisect_left(firsts, after), bisect_left(ends, first - distance)
            if (later < len(firsts) and firsts[later] - after <= distance) or (
                earlier < len(ends) and ends[earlier] <= first
            ):
                yield start, end

    def _pattern(self, term: Term, compounds: bool = True) -> str:
        spellings = [list(map(_word_pattern, words)) for words in term.spellings()]
        if forms := sorted(self._forms_of(term.inflected, compounds and term.is_word) - {term.words[-1]}):
            spellings[0][-1] = f"(?:{'|'.join([spellings[0][-1], *map(_word_pattern, forms)])})"
        return "|".join(map(_BETWEEN.join, spellings))

    def _forms_of(self, word: str, compounds: bool) -> set[str]:
        if not word:
            return set()
        stem = stem_of(word, self._language)
        if compounds and stem.as_last_part:
            return {form.word for forms in self._by_stem.values() for form in forms if stem.weight(form)}
        return {form.word for form in self._by_stem.get(stem.stem, ())}

    @cached_property
    def _by_stem(self) -> dict[str, list[Form]]:
        forms = defaultdict(list)
        for form in count_forms(self.text, self._language):
            forms[form.stem].append(form)
        return forms

    @cached_property
    def _word_starts(self) -> list[int]:
        return [word.start() for word in _WORD.finditer(self._folded.text)]


def _is_filler(clause: Clause) -> bool:
    term = clause.terms[0]
    return (
        clause.is_plain and term.is_word and len(term.inflected) <= _LONGEST_FILLER and not term.abbreviated
    )


def _word_pattern(word: str) -> str:
    """A whole word, for folded text."""
    if word == ANY_WORD:
        return f"(?:{_WORD.pattern})"
    word, goes_on = word.removesuffix(ANY_WORD), word.endswith(ANY_WORD)
    alike = "[0-9]" if word[0] in "0123456789" else "[^ .0-9]"
    first, rest = re.escape(word[0]), re.escape(word[1:])
    if len(word) > 1 and may_be_spaced(word):
        rest += "|" + "".join(f" +{re.escape(letter)}" for letter in word[1:])
    # With a plain letter first, `re` can skip ahead.
    return f"{first}(?<!{alike}{first})(?:{rest})" + (f"{alike}*+" if goes_on else f"(?!{alike})")


def _literal_pattern(folded: str) -> str:
    """Punctuation at either end of the query must be in the text too, so that "(c)" is not every c."""
    words = folded.replace(".", " ").split()
    if not words:
        return ""
    before, after = (r"\. ?" if folded[0] == "." else ""), (r" ?\." if folded[-1] == "." else "")
    return before + "[ .]+".join(map(_letters_pattern, words)) + after


def _letters_pattern(word: str) -> str:
    if len(word) > SHORTEST_SPACED and may_be_spaced(word):
        return f"(?:{re.escape(word)}|{' +'.join(map(re.escape, word))})"
    return re.escape(word)
