"""The numbers that a decision's paragraphs are cited by, read from how the paragraphs begin."""

import re
from collections import defaultdict
from collections.abc import Sequence

from lexreader.core.document import BlockKind
from lexreader.ingest.draft import DraftBlock

_OPENING_NUMBER = re.compile(
    r"""\s*(?:
        (?:\[|\{?¶\s?)(?P<bracketed>\d{1,4})[\]}.]?(?=\s|(?<=[\]}])[^\W\d])
      | (?P<dotted>[1-9]\d{0,3}(?=\.)|[1-9]\d{0,2}(?:\.\d{1,2}){1,3})\.?(?=\s|(?<=\.)[^\W\d_]{2})
      | \((?P<round>\d{1,3})\)(?=\s)
      | (?P<bare>[1-9]\d{0,3})(?=\s)
    )""",
    re.VERBOSE,
)
_SHORTEST_SERIES = 3


def printed_numbers(openings: Sequence[str]) -> list[str | None]:
    """Each paragraph's number. A decision numbers them in one style; other styles are lists within."""
    styles: dict[str | None, list[tuple[int, str]]] = defaultdict(list)
    for index, opening in enumerate(openings):
        if found := _OPENING_NUMBER.match(opening):
            styles[found.lastgroup].append((index, found[found.lastindex or 0]))
    # "12 March" and "(2) of the Act" open paragraphs too, so these count only in a series.
    for style in ("bare", "round"):
        series = _in_series(styles.pop(style, []))
        if len(series) >= _SHORTEST_SERIES:
            styles[style] = series
    numbered = dict(max(styles.values(), key=_distinct_numbers, default=[]))
    return [numbered.get(index) for index in range(len(openings))]


def number_paragraphs(drafts: Sequence[DraftBlock]) -> None:
    """Fill in the printed numbers, unless the format has declared its own."""
    body = [draft for draft in drafts if draft.kind is BlockKind.PARAGRAPH]
    if not any(draft.number for draft in body):
        openings = ["".join([run.text for run in draft.runs[:6]]) for draft in body]
        for draft, number in zip(body, printed_numbers(openings), strict=True):
            draft.number = number


def _in_series(found: list[tuple[int, str]]) -> list[tuple[int, str]]:
    values = [int(number) for _, number in found]
    return [
        entry
        for at, entry in enumerate(found)
        if values[at] - 1 in values[max(at - 2, 0) : at] or values[at] + 1 in values[at + 1 : at + 3]
    ]


def _distinct_numbers(found: list[tuple[int, str]]) -> int:
    return len({number for _, number in found})
