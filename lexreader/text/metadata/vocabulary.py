"""The words by which a caption is read, from resources/languages/captions.toml."""

import re
import tomllib
from functools import cache, lru_cache
from typing import Any, NamedTuple

from lexreader.core.normalise import fold, with_spacing_closed_up
from lexreader.paths import RESOURCES

_REMEMBERED = 50_000
_NUMBER_SIGNS = str.maketrans({"º": " ", "°": " "})


class Word(NamedTuple):
    """A word without case or accents, and the lists that it is in."""

    folded: str
    kinds: frozenset[str]


class _Lists:
    """Lists of words in which * stands for any beginning or ending."""

    def __init__(self, lists: dict[str, str]) -> None:
        self._whole: dict[str, set[str]] = {}
        self._beginnings: dict[str, tuple[str, ...]] = {}
        self._endings: dict[str, tuple[str, ...]] = {}
        for kind, listed in lists.items():
            entries = [(entry, _closed(entry.strip("*"))) for entry in listed.split()]
            self._whole[kind] = {word for _, word in entries}
            self._beginnings[kind] = tuple(word for entry, word in entries if entry.endswith("*"))
            self._endings[kind] = tuple(word for entry, word in entries if entry.startswith("*"))

    def holding(self, folded: str) -> list[str]:
        return [
            kind
            for kind, whole in self._whole.items()
            if folded in whole
            or folded.startswith(self._beginnings[kind])
            or folded.endswith(self._endings[kind])
        ]


@lru_cache(_REMEMBERED)
def words_of_token(token: str) -> tuple[Word, ...]:
    """The words in a piece of text without spaces. Figures are left out."""
    pieces = re.findall(
        r"[^\W\d_][\u0900-\u0963]+|[^\W\d_]+|§", token.translate(_NUMBER_SIGNS).replace("№", " No ")
    )
    return tuple(Word(folded, kinds_of(folded)) for folded in map(_closed, pieces))


def words_in(text: str) -> list[str]:
    """Folded, without figures, and with letter-spaced words closed up."""
    tokens = text.split()
    if len(text) < 3 * len(tokens):
        tokens = with_spacing_closed_up(fold(text)).split()
    return [word.folded for token in tokens for word in words_of_token(token)]


@lru_cache(_REMEMBERED)
def kinds_of(folded: str) -> frozenset[str]:
    return frozenset(_lists("words").holding(folded))


def has_word(kind: str, words: list[str]) -> bool:
    return any(kind in kinds_of(word) for word in words)


@lru_cache(_REMEMBERED)
def month_of(word: str) -> int | None:
    return next(map(int, _lists("months").holding(_closed(word))), None)


def number_of(word: str) -> int:
    """What a numeral up to thirty stands for; 0 for any other word."""
    return next(map(int, _lists("numerals").holding(_closed(word))), 0)


def two_thousand(language: str) -> str | None:
    """A pattern for the words that open a year, in a language whose courts write dates in words."""
    words: str | None = _file()["two_thousand"].get(language)
    return words


def kind_of_decision(folded: str) -> str | None:
    return next(iter(_lists("kinds").holding(folded)), None)


@cache
def patterns(table: str) -> list[tuple[re.Pattern[str], str]]:
    """A table of regular expressions, each with what it stands for."""
    return [(re.compile(pattern), meaning) for pattern, meaning in _file()[table].items()]


def _closed(word: str) -> str:
    return fold(word).replace(" ", "")


@cache
def _lists(table: str) -> _Lists:
    lists = _file()[table]
    return _Lists(lists if isinstance(lists, dict) else {str(at): one for at, one in enumerate(lists, 1)})


@cache
def _file() -> dict[str, Any]:
    return tomllib.loads((RESOURCES / "languages" / "captions.toml").read_text(encoding="utf-8"))
