"""Clauses of sentences that are too long to carry one label, such as a French ruling."""

import re
from collections.abc import Iterator

LONG = 700  # beyond this a sentence is cut at its semicolons
LONGEST = 1500  # beyond this it is cut wherever it can be
_SHORTEST = 40

_SEMICOLON = re.compile(r"[;；؛]\s*")
# From the best place to cut to the worst.
_LAST_RESORTS = [re.compile(pattern) for pattern in (r"[.:：]\s+", r"[,،]\s+|[，、]", r"\s+")]


def clause_starts(text: str, start: int, end: int) -> Iterator[int]:
    """Where the clauses after the first begin."""
    depth = 0
    scanned = start
    for match in _SEMICOLON.finditer(text, start, end):
        # A semicolon in brackets parts citations, not clauses.
        opened = text.count("(", scanned, match.start()) - text.count(")", scanned, match.start())
        depth, scanned = max(depth + opened, 0), match.start()
        if depth and text.find(")", scanned, min(scanned + LONG, end)) >= 0:
            continue
        if match.end() - start >= _SHORTEST and match.end() < end:
            yield from _forced_starts(text, start, match.end())
            start = match.end()
            yield start
    yield from _forced_starts(text, start, end)


def _forced_starts(text: str, start: int, end: int) -> Iterator[int]:
    while end - start > LONGEST:
        matches = (
            pattern.search(text, start + LONG // 2, start + LONGEST - _SHORTEST) for pattern in _LAST_RESORTS
        )
        start = next((match.end() for match in matches if match), start + LONG)
        yield start
