"""The numbers and letters that open paragraphs and list items: 29.  [4]  II.-  A.a.  b)  3.2."""

import re

_COUNTER = r"(?:\d{1,4}(?:\.?[ºª°o]|st|nd|rd|th)?|[IVXL]{1,6}|[ivx]{1,4}|[^\W\d_]|aa|bb|cc|dd)"
ENUMERATOR = re.compile(
    rf"[\"“„«(\[]?(?:§ ?)?{_COUNTER}(?:\.{_COUNTER}){{0,4}} ?(?:\.\)|\.? ?[-–]|[.)\]])\s+"
)
_ONLY_ENUMERATORS = re.compile(rf"[\W_]{{0,4}}(?:{_COUNTER}[\W_]{{1,4}}){{0,3}}|\d\d?(?:\.\d\d?)+\W+")
_LONGEST = 24


def only_enumerators(text: str, start: int, end: int) -> bool:
    return end - start <= _LONGEST and _ONLY_ENUMERATORS.fullmatch(text, start, end) is not None


def opens_item(text: str, start: int, end: int) -> bool:
    """Whether a number stands here with a capital after it."""
    match = ENUMERATOR.match(text, start, end)
    return match is not None and text[match.end() : match.end() + 1].isupper()


def is_initial(token: str) -> bool:
    """Whether an apparent number, such as "J.", is more likely part of a name."""
    return token[1:] == "." and token[0].isalpha() and token != "I."
