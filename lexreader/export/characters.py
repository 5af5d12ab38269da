"""Keeping text as text in markup."""

import re

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_LETTER = re.compile(r"[^\W\d_]")


def printable(text: str) -> str:
    """With a space for each character that XML forbids, so that offsets still fit."""
    return _UNPRINTABLE.sub(" ", text)


def escaped(text: str) -> str:
    """For the content, or a double-quoted attribute, of HTML and XML."""
    text = printable(text).replace("&", "&amp;")
    return text.replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")


def is_right_to_left(text: str) -> bool:
    """By most of its letters: an Arabic paragraph may open with a Latin name."""
    backward = len(_RIGHT_TO_LEFT.findall(text))
    return backward > 0 and 2 * backward > len(_LETTER.findall(text))
