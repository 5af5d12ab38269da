"""What was typed in a search field. Only folded words reach SQLite, so nothing typed is syntax to it."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, islice, product
from typing import NamedTuple

from lexreader.core.normalise import accented_words, fold, may_be_spaced, with_spacing_closed_up, words_of

ANY_WORD = "*"  # also ends a word that may go on
Words = tuple[str, ...]

_QUOTES = re.compile('["“”„‟«»「」『』＂]')
_SECTION_SIGN = re.compile(r"§\s+(?=\d)")  # it belongs to its number
_NEAR = re.compile(r"NEAR|(?:NEAR|near|[Ww])?/([0-9]{1,3}|s|p)")
_DISTANCES = {None: 10, "s": 25, "p": 100}  # words, for "in one sentence" and "in one paragraph"
_MINUS = re.compile(r"[-−](?:$|[^\W\d_]|§)")  # not a dash, nor part of a number
_DASH = re.compile(r"[-–—]\s")
_ITEM_END = re.compile(r"[^\W\d_]{4}(?:[.,;]| [-–—] )")
_JUDGES_INITIALS = re.compile(r"(\d:\d\d-[A-Za-z]{2,4}-\d+)(?:-[A-Za-z]{2,4})+\b")
_SHORTEST_STEM = 3
_LONGEST_ABBREVIATION = 5
_MOST_SPELLINGS = 24
_LONG, _SENTENCE, _PASSAGE = 4, 7, 12  # clauses


class Term(NamedTuple):
    """Words in a row."""

    words: Words  # folded
    inflected: str = ""  # the last word with its accents, if its other forms will do
    quoted: bool = False
    abbreviated: bool = False  # its short words may be printed with full stops

    @property
    def is_word(self) -> bool:
        return len(self.words) == 1 and bool(self.inflected)

    def spellings(self) -> list[Words]:
        """The words as typed, and then the other ways to punctuate a citation."""
        if not self.abbreviated:
            return [self.words]
        choices = product(*_choices(self.words))
        return [tuple(word for piece in one for word in piece) for one in islice(choices, _MOST_SPELLINGS)]


class Clause(NamedTuple):
    """Any of the terms, and with `near` only within `distance` words of any of those."""

    terms: tuple[Term, ...]
    near: tuple[Term, ...] = ()
    distance: int = 0

    @property
    def is_plain(self) -> bool:
        """Typed without quotation marks or an operator."""
        return len(self.terms) == 1 and not (self.near or self.terms[0].quoted)


@dataclass(frozen=True)
class Query:
    """A text matches if it has every clause, and none of the excluded ones."""

    clauses: tuple[Clause, ...]
    excluded: tuple[Clause, ...] = ()
    is_list: bool = False  # punctuated as index words are: Lease. Notice. Costs.

    @staticmethod
    @lru_cache(16)
    def of(typed: str) -> "Query":
        """OR binds closest, then nearness, then exclusion. An operator with nothing to join is a word."""
        wanted: list[Clause] = []
        excluded: list[Clause] = []
        into, before = wanted, None
        for operator, terms in _alternatives(list(_tokens(unicodedata.normalize("NFC", typed)))):
            if before and (near := _NEAR.fullmatch(operator)):
                if not into[-1].near:
                    into.pop()
                into.append(Clause(before, terms, _DISTANCES.get(near[1]) or int(near[1])))
            else:
                into = excluded if operator == "NOT" else wanted
                into.append(Clause(terms))
            before = terms
        return Query(
            tuple(dict.fromkeys(wanted)), tuple(dict.fromkeys(excluded)), len(_ITEM_END.findall(typed)) > 1
        )

    def __bool__(self) -> bool:
        return bool(self.clauses or self.excluded)

    @property
    def is_long(self) -> bool:
        """Whether it is a list, or has so many words, that a text need not have all the plain ones."""
        return len(self.clauses) >= _LONG or self.is_list

    @property
    def is_sentence(self) -> bool:
        """Whether it has so many that a text with all of them may well not be the one that is meant."""
        return len(self.clauses) >= _SENTENCE

    @property
    def is_passage(self) -> bool:
        """Whether it is so long that it was pasted, so that any quotation marks are its author's."""
        return len(self.clauses) >= _PASSAGE


def _alternatives(tokens: list[Term | str]) -> list[tuple[str, tuple[Term, ...]]]:
    """Each run of terms that OR joins, with the operator before it."""
    runs: list[tuple[str, tuple[Term, ...]]] = []
    operator = ""
    for token in tokens:
        if isinstance(token, str):
            operator = token
            continue
        if operator == "OR" and runs:
            runs[-1] = runs[-1][0], (*runs[-1][1], token)
        else:
            runs.append((operator, (token,)))
        operator = ""
    if not runs:
        return [("", (term,)) for token in tokens if (term := _term(str(token)))]
    return runs


def _tokens(typed: str) -> Iterator[Term | str]:
    """Unquoted, what stands between two spaces is a phrase too: C-528/14, or a Chinese word."""
    pieces = _QUOTES.split(_JUDGES_INITIALS.sub(r"\1", typed))
    has_dashes = len(_DASH.findall(typed)) > 1  # index words, where a dash may have lost its space
    for index, piece in enumerate(pieces):
        whole = with_spacing_closed_up(fold(piece))
        if index % 2 or (words_of(whole) != words_of(fold(piece)) and len(whole.split()) == 1):
            if term := _term(piece, quoted=True):
                yield term
            continue
        chunks = _SECTION_SIGN.sub("§", piece).split()
        for at, chunk in enumerate(chunks):
            if chunk in ("OR", "AND", "NOT") or _NEAR.fullmatch(chunk):
                yield chunk
                continue
            opens_a_phrase = at == len(chunks) - 1 and index < len(pieces) - 1 and piece.endswith(chunk)
            if (
                _MINUS.match(chunk.replace("(", "", 1))
                and (len(chunk) > 1 or opens_a_phrase)
                and not has_dashes
            ):
                yield "NOT"
            between_numbers = 0 < at < len(chunks) - 1 and chunks[at - 1].isdigit()
            if term := _term(chunk, cited=between_numbers and chunks[at + 1].lstrip("§")[:1].isdigit()):
                yield term


def _term(typed: str, quoted: bool = False, cited: bool = False) -> Term | None:
    words: list[str] = []
    for piece, starred in re.findall(r"([^*]*)(\**)", typed):
        found = words_of(with_spacing_closed_up(fold(piece)))
        words += found
        if starred and found and not piece[-1].isspace() and len(found[-1]) >= _SHORTEST_STEM:
            words[-1] += ANY_WORD
        elif starred and words and piece[-1:].isspace():
            words.append(ANY_WORD)
    while words and words[-1] == ANY_WORD:
        words.pop()
    if not words:
        return None
    last = "".join(accented_words(typed)[-1:])
    inflected = last if not quoted and fold(last) == words[-1] else ""
    has_number = len(words) > 1 and any(word.isdigit() for word in words)
    initials = typed.isupper() or (len(words) > 1 and all(len(word) == 1 for word in words))
    return Term(tuple(words), inflected, quoted, cited or has_number or (initials and not quoted))


def _choices(words: Words) -> Iterator[list[Words]]:
    """For each piece of a citation, the ways in which it is printed: U.S.C. or USC, with § or without."""
    pieces: list[Words] = []
    for joined, run in groupby(
        words, lambda word: word if word == "§" else len(word) == 1 and may_be_spaced(word)
    ):
        together = tuple(run)
        pieces += [together] if joined else [(word,) for word in together]
    for at, piece in enumerate(pieces):
        letters, after_letters = "".join(piece), at > 0 and may_be_spaced(pieces[at - 1][-1])
        if piece[0] == "§":
            yield list(dict.fromkeys([piece, ("§",), ("§", "§"), *([()] if after_letters else [])]))
        elif letters.isdigit() and after_letters and at > 1:
            yield [piece, ("§", *piece), ("§", "§", *piece)]
        elif 1 < len(letters) <= _LONGEST_ABBREVIATION and may_be_spaced(letters.replace(ANY_WORD, ".")):
            yield [piece, (letters,) if len(piece) > 1 else tuple(letters)]
        else:
            yield [piece]
