"""The words that mark opinions in each language. resources/opinions/README.md explains the lists."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable
from functools import cache, cached_property
from typing import Any, NamedTuple

from lexreader.paths import RESOURCES

_FOLDER = RESOURCES / "opinions"
_NOTHING = re.compile(r"\A(?!)")  # anchored, so that a search for it costs nothing
_OPTIONAL = re.compile(r"\[[^]]*]\??|\([^()[]*\)\??|\\.\??|[^(]\?|\{[\w,]+}")
_LITERAL = re.compile(r"[^\s*…,.:|+^$]+")
_SIGNS = {"*": r"\w*", " ": r"\s+", "…": r"[^.;。]{0,70}?", "'": "['’]", "~": r"[\s,]*"}


class Template(NamedTuple):
    """A sentence that opens an opinion: the words before the judges' names, and those after."""

    kind: str
    before: re.Pattern[str]
    after: re.Pattern[str]


class Vocabulary:
    """One language's lists. Each is compiled when it is first needed."""

    def __init__(self, lists: dict[str, Any]) -> None:
        self._lists = lists
        self._patterns: dict[str, re.Pattern[str]] = {}
        self.unspaced: bool = lists.get("unspaced", False)
        self.caseless: bool = lists.get("caseless", False)
        self.dotless_i: bool = lists.get("dotless_i", False)
        self.cites_titles: bool = lists.get("cites_titles", False)
        self.signs_at_end: bool = lists.get("signs_at_end", False)
        self.undeclined_in: list[str] = lists.get("undeclined_in", [])
        self.numbers: list[str] = lists.get("numbers", [])
        self.conjunction: str = lists.get("and", [","])[0]

    def __getitem__(self, name: str) -> re.Pattern[str]:
        """The pattern for any phrase of a list, or the expression of that name under `patterns`."""
        if name not in self._patterns:
            written = self._lists.get("patterns", {}).get(name)
            self._patterns[name] = (
                re.compile(written, re.VERBOSE) if written else self._any(self._lists.get(name, ()))
            )
        return self._patterns[name]

    @cached_property
    def heading(self) -> re.Pattern[str]:
        """Any name for a separate opinion, even letter-spaced. The group that matches names the kind."""
        phrases = [(phrase, kind) for kind, listed in self._table("headings").items() for phrase in listed]
        phrases.sort(key=lambda entry: -len(entry[0]))
        groups = (f"(?P<{kind}{n}>{_spaced(phrase)})" for n, (phrase, kind) in enumerate(phrases))
        return self._bounded("|".join(groups))

    @cached_property
    def templates(self) -> list[Template]:
        found = []
        for kind, listed in self._table("bylines").items():
            for before, _, after in (template.partition("{judges}") for template in listed):
                sides = (re.compile(_expression(side), re.IGNORECASE) for side in (before, after))
                found.append(Template(kind, *sides))
        return found

    @cached_property
    def hints(self) -> tuple[str, ...]:
        """Lower-case pieces of words, one of which stands in every heading and byline sentence."""
        headings = [phrase for listed in self._table("headings").values() for phrase in listed]
        bylines = [phrase for listed in self._table("bylines").values() for phrase in listed]
        given = self._lists.get("hints", [])
        phrases = [
            phrase for phrase in headings + bylines if not any(hint in phrase.lower() for hint in given)
        ]
        words = {word for word in (*given, *map(_longest_word, phrases)) if any(map(str.isalpha, word))}
        words |= {"".join(map(_unaccented, word)) for word in words}
        words = set(map(fold, words))
        return tuple(sorted(word for word in words if not any(other in word for other in words - {word})))

    def _table(self, name: str) -> dict[str, list[str]]:
        table: dict[str, list[str]] = self._lists.get(name, {})
        return table

    def _any(self, phrases: Iterable[str]) -> re.Pattern[str]:
        return self._bounded("|".join(map(_expression, phrases)))

    def _bounded(self, expression: str) -> re.Pattern[str]:
        if not expression:
            return _NOTHING
        start, end = ("", "") if self.unspaced else (r"(?<!\w)", r"(?:(?<!\w)|(?!\w))")
        return re.compile(f"{start}(?:{expression}){end}", re.IGNORECASE | re.MULTILINE)


@cache
def vocabulary(language: str) -> Vocabulary:
    """The lists for a language, or the English ones where it has none."""
    return Vocabulary(_read(language if language in languages() else "en"))


@cache
def languages() -> frozenset[str]:
    return frozenset(path.stem for path in _FOLDER.glob("*.toml"))


def fold(text: str) -> str:
    """The text in lower case, with every offset kept and the Turkish letters i made one."""
    return text.replace("İ", "i").lower().replace("ı", "i")


def _read(language: str) -> dict[str, Any]:
    lists = tomllib.loads((_FOLDER / f"{language}.toml").read_text("utf-8"))
    for other in lists.pop("includes", ()):
        _extend(lists, _read(other))
    return lists


def _extend(lists: dict[str, Any], more: dict[str, Any]) -> None:
    for name, value in more.items():
        if isinstance(value, dict):
            _extend(lists.setdefault(name, {}), value)
        elif isinstance(value, list):
            lists[name] = [*lists.get(name, ()), *value]
        else:
            lists.setdefault(name, value)


def _expression(phrase: str) -> str:
    return "".join(_SIGNS.get(character) or _either(character) for character in phrase)


def _spaced(phrase: str) -> str:
    signs = {"*": r"\w*", " ": r"\s*"}
    letters = (signs.get(character) or f" ?{_either(character)}" for character in phrase)
    return "".join(letters).removeprefix(" ?")


def _either(letter: str) -> str:
    """The letter with or without its accent, which capitals and scans often lose."""
    bare = _unaccented(letter)
    return letter if bare == letter else f"[{letter}{bare}]"


def _unaccented(letter: str) -> str:
    is_latin_or_greek = letter < "\u0400" or "\u1e00" <= letter < "\u2000"
    return unicodedata.normalize("NFD", letter)[0] if is_latin_or_greek else letter


def _longest_word(phrase: str) -> str:
    while (shorter := _OPTIONAL.sub(" ", phrase)) != phrase:
        phrase = shorter
    return max(_LITERAL.findall(phrase.replace("~", " ")), key=len, default="")
