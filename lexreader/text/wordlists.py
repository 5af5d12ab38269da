"""The word lists under resources/, read on first use."""

import re
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lexreader.paths import RESOURCES

OPENING_MARKS = "([{\"'`“‘„‚«»‹¿¡*_"
_FIRST_WORD = re.compile(r"([^\W\d_]+)(.?)")


class Vocabulary(NamedTuple):
    """What the splitter knows of one language. resources/abbreviations/common.txt explains the lists."""

    leading: frozenset[str]
    abbreviations: frozenset[str]
    trailing: frozenset[str]
    openers: frozenset[str]
    months: frozenset[str]
    headings: frozenset[str]

    def opens_sentence(self, token: str) -> bool:
        """Whether this is a word that has a capital only at the start of a sentence."""
        match = _FIRST_WORD.match(token.lstrip(OPENING_MARKS))
        if not match or not match[1].istitle():
            return False
        word, mark = match.groups()
        if mark == ".":
            return word in ("Id", "Ibid")
        if len(word) == 1 and (word == "I" or mark not in ("", "'", "’")):  # "Art. I", "doc. A)"
            return False
        return word.lower() in self.openers


@cache
def function_words() -> dict[str, list[str]]:
    return _read_lists(RESOURCES / "languages" / "function-words.txt")


@cache
def vocabulary(language: str) -> Vocabulary:
    words: dict[str, set[str]] = defaultdict(set, openers=set(function_words().get(language, ())))
    for path in (RESOURCES / "abbreviations").glob("*.txt"):
        if path.stem in ("common", language):
            for name, entries in _read_lists(path).items():
                words[name].update(entries)
    return Vocabulary(*(frozenset(words[name]) for name in Vocabulary._fields))


def _read_lists(path: Path) -> dict[str, list[str]]:
    lines = (line.partition(":") for line in path.read_text("utf-8").splitlines() if not line.startswith("#"))
    return {name: words.split() for name, _, words in lines}
