"""Raised and lowered digits, as characters of their own: 10⁹ must never be read as 109."""

import re

RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_RAISED = str.maketrans("0123456789+-−–", RAISED_DIGITS + "⁺⁻⁻⁻")
_LOWERED = str.maketrans("0123456789+-−–", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋")
_LEVEL = str.maketrans(RAISED_DIGITS, "0123456789")
_FIGURE = re.compile(r"[-+−–]?[0-9]+|^[-+−]$")
_LONGEST = 24  # more than this is small print, not an exponent or an index


def raised(text: str) -> str:
    """Letters stay as they are, so that "1st" and "5 bis" can be searched for."""
    return _shifted(text, _RAISED)


def lowered(text: str) -> str:
    return _shifted(text, _LOWERED)


def levelled(text: str) -> str:
    """With ordinary digits for the raised ones."""
    return text.translate(_LEVEL)


def _shifted(text: str, table: dict[int, int]) -> str:
    if len(text.strip()) > _LONGEST:
        return text
    return _FIGURE.sub(lambda figure: figure[0].translate(table), text)
