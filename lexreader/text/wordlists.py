"""The word lists under resources/, read on first use."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from lexreader.paths import RESOURCES


@dataclass(frozen=True)
class Vocabulary:
    """What the splitter knows of one language. resources/abbreviations/common.txt explains the lists."""

    leading: frozenset[str]
    abbreviations: frozenset[str]
    openers: frozenset[str]
    months: frozenset[str]
    headings: frozenset[str]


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
    return Vocabulary(
        *(frozenset(words[name]) for name in ("leading", "other", "openers", "months", "headings"))
    )


def _read_lists(path: Path) -> dict[str, list[str]]:
    lines = (line.partition(":") for line in path.read_text("utf-8").splitlines() if not line.startswith("#"))
    return {name: words.split() for name, _, words in lines}
