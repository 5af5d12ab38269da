"""The numbers that a decision's paragraphs are cited by, read from how the paragraphs begin."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from lexreader.core.document import BlockKind
from lexreader.ingest.draft import DraftBlock

_OPENING_NUMBER = re.compile(
    r"""\s*(?:
        (?:\[(?=\d+\])|\{?¶\s?)(?P<bracketed>\d{1,4})[\]}.]?(?=\s|(?<=[\]}])[^\W\d])
      | (?P<dotted>[1-9]\d{0,3}(?=\.)|[1-9]\d{0,2}(?:\.\d{1,2}){1,3})\.?(?=\s|(?<=\.)(?![IVX]+\.)[^\W\d_]{2})
      | \((?P<round>\d{1,3})\)(?=\s)
      | (?P<bare>[1-9]\d{0,3})(?=\s)
    )""",
    re.VERBOSE,
)
_LONGEST_INNER_LIST = 30


class _Numbered(NamedTuple):
    block: DraftBlock
    number: str


def number_paragraphs(drafts: Iterable[DraftBlock]) -> None:
    """A decision numbers its paragraphs in one style; other styles are lists within them."""
    styles: dict[str | None, list[_Numbered]] = defaultdict(list)
    for draft in drafts:
        if draft.kind is BlockKind.PARAGRAPH:
            opening = "".join([run.text for run in draft.runs[:6]])
            if found := _OPENING_NUMBER.match(opening):
                styles[found.lastgroup].append(_Numbered(draft, found[found.lastindex or 0]))
    # "12 March" and "(2) of the Act" open paragraphs too, so these count only in a series.
    candidates = [
        _outermost(found, shortest=2 if style in ("bare", "round") else 1) for style, found in styles.items()
    ]
    for draft, number in max(candidates, key=_distinct_numbers, default=[]):
        draft.number = number


def _outermost(found: list[_Numbered], shortest: int) -> list[_Numbered]:
    """Leave out the lists and quoted paragraphs that stand between two consecutive numbers."""
    series: list[list[_Numbered]] = []
    for entry in found:
        if "." in entry.number:
            continue
        due = str(int(entry.number) - 1)
        between = 0
        for depth, earlier in enumerate(reversed(series[-_LONGEST_INNER_LIST:])):
            if earlier[-1].number == due and between <= _LONGEST_INNER_LIST:
                del series[len(series) - depth :]
                earlier.append(entry)
                break
            between += len(earlier)
        else:
            series.append([entry])
    decimal = [entry for entry in found if "." in entry.number]
    return [entry for entries in series if len(entries) >= shortest for entry in entries] + decimal


def _distinct_numbers(found: list[_Numbered]) -> int:
    return len({number for _, number in found})
