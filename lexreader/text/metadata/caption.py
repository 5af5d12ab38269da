"""The lines at the top of a decision, and the words to look for in them."""

import re
import tomllib
from functools import cache
from typing import Any

from lexreader.core.document import Document
from lexreader.core.normalise import fold, with_spacing_closed_up, words_of
from lexreader.paths import RESOURCES

_MOST_LINES = 45
_PROSE, _NUMBERED_PROSE, _HEADING = 250, 80, 40  # characters
_PROSE_LINES = 2  # a notice or a list of catchwords may stand in the caption


def caption_lines(document: Document) -> list[str]:
    lines, prose = [], 0
    for block in document.blocks[:_MOST_LINES]:
        long = block.end - block.start > _PROSE
        prose += long
        if block.number and block.end - block.start > _NUMBERED_PROSE:
            break
        line = document.text[block.start : min(block.end, block.start + _PROSE + 1)].replace("\u2011", "-")
        if len(line) < _HEADING and len(words := words_in(line)) == 1 and has_word("body", words):
            break
        lines.append(line)
        if prose == _PROSE_LINES:
            break
    return lines


def words_in(text: str) -> list[str]:
    """Folded, without numbers."""
    return [word for word in words_of(with_spacing_closed_up(fold(text))) if not word.isdecimal()]


def has_word(kind: str, words: list[str]) -> bool:
    return any(map(_any_of(_lists()[kind]).fullmatch, words))


def month_of(word: str) -> int | None:
    folded = fold(word)
    return next(
        (month for month, names in enumerate(_lists()["months"], 1) if _any_of(names).fullmatch(folded)), None
    )


def court_that_numbers(number: str) -> str:
    courts: dict[str, str] = _lists()["courts_by_number"]
    return next((court for form, court in courts.items() if re.fullmatch(form, number)), "")


def expression(kind: str) -> str:
    return "(?i:" + str(_lists()[kind]).replace("\n", "") + ")"


@cache
def _any_of(listed: str) -> re.Pattern[str]:
    return re.compile("|".join(".*".join(map(fold, word.split("*"))) for word in listed.split()))


@cache
def _lists() -> dict[str, Any]:
    return tomllib.loads((RESOURCES / "languages" / "captions.toml").read_text(encoding="utf-8"))
