"""Automatic paragraph numbers, counted as word processors count them."""

import re
from collections.abc import Hashable, Mapping
from typing import NamedTuple

from lexreader.ingest.prose.numerals import numeral

DEPTHS = 9  # of a list
_PLACEHOLDER = re.compile("%([1-9])")
_BOXES = {"\uf06f": "☐", "\uf071": "☐", "\uf078": "☒", "\uf0fd": "☒", "\uf0fe": "☑"}
# DOC and RTF give a style by its code.
_STYLE_CODES = {
    **dict(enumerate(("decimal", "upperRoman", "lowerRoman", "upperLetter", "lowerLetter", "ordinal"))),
    **{9: "chicago", 11: "japaneseCounting", 18: "decimalEnclosedCircle", 20: "aiueoFullWidth"},
    **{22: "decimalZero", 23: "bullet", 24: "ganada", 37: "chineseCounting", 39: "chineseCountingThousand"},
    **{46: "arabicAlpha", 47: "hebrew2", 58: "russianLower", 59: "russianUpper", 255: "none"},
    **{12: "aiueo", 14: "decimalFullWidth", 21: "irohaFullWidth", 25: "chosung", 30: "ideographTraditional"},
    **{31: "ideographZodiac", 45: "hebrew1", 48: "arabicAbjad", 49: "hindiVowels", 51: "hindiNumbers"},
    **{53: "thaiLetters", 54: "thaiNumbers", 60: "lowerGreek", 61: "upperGreek"},
}


class Level(NamedTuple):
    """How one level of a list counts and shows its number."""

    template: str = ""  # "%1.%2." stands for the counts of the first two levels
    style: str = "decimal"
    start: int = 1
    legal: bool = False  # the levels above are shown in digits
    restart_after: int = 9  # it starts again after a paragraph at one of this many outermost levels


class WordList(NamedTuple):
    """A list as paragraphs refer to it: a shared definition, with its own overrides."""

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
    if sign in _BOXES:
        return _BOXES[sign]
    return "•" if sign == "o" or "\ue000" <= sign <= "\uf8ff" else sign


class Numbering:
    """The counts of a file's lists, as its paragraphs go by."""

    def __init__(self, lists: Mapping[int, WordList]) -> None:
        self._lists = lists
        self._counts: dict[Hashable, dict[int, int]] = {}
        self._counted_by: dict[tuple[Hashable, int], WordList] = {}
        self._restarted: set[tuple[str, int]] = set()

    def key(self, list_id: int) -> Hashable:
        """The same for lists that go on from each other."""
        return found.counter if (found := self._lists.get(list_id)) else None

    def next_label(self, list_id: int, depth: int, story: str) -> str:
        """Count a paragraph, and give its number as shown. Notes and text boxes count apart from the body."""
        if (found := self._lists.get(list_id)) is None or depth not in found.levels:
            return ""
        counter = story, found.counter
        counts = self._counts.setdefault(counter, {})
        # A level that was skipped starts as the list of the paragraph above it would have it.
        above = found
        for outer in range(min(depth, DEPTHS)):
            if outer in counts:
                above = self._counted_by.get((counter, outer), above)
            else:
                counts[outer] = above.levels.get(outer, Level()).start
                self._counted_by[counter, outer] = above
        self._counted_by[counter, depth] = found
        # Only the level at which a list is used starts again, and only once.
        if depth in found.restarts and (story, list_id) not in self._restarted:
            self._restarted.add((story, list_id))
            counts[depth] = found.restarts[depth]
        else:
            counts[depth] = counts.get(depth, found.levels[depth].start - 1) + 1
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
