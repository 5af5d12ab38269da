"""Clauses of sentences that are too long to carry one label, such as a French ruling."""

import re
from collections.abc import Iterator

LONGEST = 1500  # beyond this a sentence is cut wherever it can be
_SHORTEST = 40
_BRACKET_REACH = 400

_SEMICOLON = re.compile(r"[;；؛]\s*")
# From the best place to cut to the worst.
_LAST_RESORTS = [re.compile(pattern) for pattern in (r"[.:：]\s+", r"[,،]\s+|[，、]", r"\s+")]


def long_for(language: str) -> int:
    """The length beyond which a sentence is cut at its semicolons."""
    # Elsewhere a long sentence with semicolons is most often a string of citations.
    return {"fr": 500, "it": 700, "zh": 300, "ja": 300}.get(language, 1200)


def clause_starts(text: str, start: int, end: int) -> Iterator[int]:
    """Where the clauses after the first begin."""
    for match in _SEMICOLON.finditer(text, start, end):
        after = match.end()
        if after - start >= _SHORTEST and after < end and not in_brackets(text, start, match.start(), end):
            yield from _forced_starts(text, start, after)
            start = after
            yield start
    yield from _forced_starts(text, start, end)


def in_brackets(text: str, start: int, offset: int, end: int, pair: str = "()") -> bool:
    """Whether a bracket that opened after `start` is still open at `offset`, and soon closes."""
    opening, closing = pair[0], pair[1]
    earliest = max(start + 1, offset - _BRACKET_REACH)
    opened = text.rfind(opening, earliest, offset)
    if opened < 0:
        return False
    if text.find(closing, opened, offset) >= 0 and (
        text.count(opening, earliest, offset) <= text.count(closing, earliest, offset)
    ):
        return False
    return text.find(closing, offset, min(offset + _BRACKET_REACH, end)) >= 0


def _forced_starts(text: str, start: int, end: int) -> Iterator[int]:
    while end - start > LONGEST:
        window = start + LONGEST // 4, start + LONGEST - _SHORTEST
        matches = (pattern.search(text, *window) for pattern in _LAST_RESORTS)
        start = next((match.end() for match in matches if match), start + LONGEST // 2)
        yield start
