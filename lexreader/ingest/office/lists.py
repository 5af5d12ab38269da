"""Automatic paragraph numbers, counted as Word counts them."""

import re
from collections.abc import Hashable, Mapping
from typing import NamedTuple

from lexreader.ingest.prose.numerals import numeral

DEPTHS = 9  # of a list
_PLACEHOLDER = re.compile("%([1-9])")
# DOC and RTF give a style by its code.
_STYLE_CODES = {
    **dict(enumerate(("decimal", "upperRoman", "lowerRoman", "upperLetter", "lowerLetter", "ordinal"))),
    **{9: "chicago", 11: "japaneseCounting", 18: "decimalEnclosedCircle", 20: "aiueoFullWidth"},
    **{22: "decimalZero", 23: "bullet", 24: "ganada", 37: "chineseCounting", 39: "chineseCountingThousand"},
    **{46: "arabicAlpha", 47: "hebrew2", 58: "russianLower", 59: "russianUpper", 255: "none"},
}


class Level(NamedTuple):
    template: str = ""  # "%1.%2." stands for the counts of the first two levels
    style: str = "decimal"
    start: int = 1
    legal: bool = False  # the levels above are shown in digits
    restart_after: int = 9  # it starts again after a paragraph at one of this many outermost levels


class WordList(NamedTuple):
    counter: Hashable  # lists that share one go on from each other
    levels: Mapping[int, Level]
    restarts: Mapping[int, int]  # by level, the count that this list's first paragraph there takes


def style_with_code(code: int) -> str:
    return _STYLE_CODES.get(code, "decimal")


def template_with_codes(text: str) -> str:
    """DOC and RTF write the placeholders as the characters 0 to 8."""
    return "".join(f"%{ord(character) + 1}" if character < "\t" else character for character in text)


def bullet(sign: str) -> str:
    """Most bullets are letters of a symbol font, which mean nothing in another."""
    sign = sign.strip()
    return "•" if sign == "o" or "\ue000" <= sign <= "\uf8ff" else sign


class Numbering:
    def __init__(self, lists: Mapping[int, WordList]) -> None:
        self._lists = lists
        self._counts: dict[Hashable, dict[int, int]] = {}
        self._begun: set[tuple[int, int]] = set()

    def next_label(self, list_id: int, depth: int) -> str:
        if (found := self._lists.get(list_id)) is None or depth not in found.levels:
            return ""
        counts = self._counts.setdefault(found.counter, {})
        for outer in range(min(depth, 9) + 1):
            level = found.levels.get(outer, Level())
            start = found.restarts.get(outer, level.start)
            if outer in found.restarts and (list_id, outer) not in self._begun:
                self._begun.add((list_id, outer))
                counts[outer] = start
            elif outer not in counts:
                counts[outer] = start
            elif outer == depth:
                counts[outer] += 1
        for inner in list(counts):
            if inner > depth and found.levels.get(inner, Level()).restart_after > depth:
                del counts[inner]
        return label(found.levels, counts, depth)


def label(levels: Mapping[int, Level], counts: Mapping[int, int], depth: int) -> str:
    level = levels.get(depth, Level())
    if level.style == "bullet":
        return bullet(level.template)

    def count(placeholder: re.Match[str]) -> str:
        shown = int(placeholder[1]) - 1
        style = "decimal" if level.legal else levels.get(shown, Level()).style
        return numeral(counts[shown], style) if shown in counts and style != "bullet" else ""

    return _PLACEHOLDER.sub(count, level.template[:100])
