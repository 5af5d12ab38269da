"""Star pages: the marks, such as *209, that show where each page of a printed law report began."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lexreader.core.document import BlockKind
from lexreader.ingest.draft import DraftBlock, Run, split_runs, text_of

_MARK = re.compile(
    r"""\[(?P<bracketed>\*{1,3})(\d{1,5})\]
      | (?<![*\d])(?P<bare>\*{1,3})(\d{1,5})(?![\d*]|[.,]\d)
      | \[(?P<cited>\d{1,3}\ U\.\ ?S\.\ \d{1,4}),\ (\d{1,4})\]
      | \[(?P<named>p)\.\ ?(\d{1,5}):?\]
      | (?P<unstarred>\[)(1?\d{1,3})\]""",
    re.VERBOSE,
)
_SIGN = re.compile(r"\[\**|\*+")  # much quicker to search for than a whole mark
_PINPOINT = re.compile(
    r"(?:\b(?:at|paras?\.?|paragraphs?)|(?:\*\d+|\]) ?[-–,])\s*$"
)  # "2031 WL 12, at *3" cites another case's page
_SHORTEST_PAGE = 200  # characters, on average
_MOST_PAGES_MISSED = 2


class _Mark(NamedTuple):
    block: DraftBlock
    start: int
    end: int
    offset: int  # in the whole text
    page: int


def lift_star_pages(drafts: Sequence[DraftBlock]) -> None:
    """Take the marks that count up out of the sentences, and leave their pages in their place."""
    cuts: list[tuple[_Mark, str | None]] = []
    for (form, stars), marks in _marks(drafts).items():
        if len(marks) < 2 or (form == "unstarred" and any(mark.page < 3 for mark in marks)):
            continue  # paragraphs and notes are numbered in brackets too, but from 1
        series = max(_series(marks), key=len)
        counts_from_one = series[0].page <= 2  # the first page often has no mark
        # Footnotes are marked *1 and *2 as well.
        if len(series) < 2 or (form == "bare" and counts_from_one):
            continue
        if form == "unstarred" and not _are_pages(series, marks):
            continue
        if series[-1].offset - series[0].offset < _SHORTEST_PAGE * (len(series) - 1):
            continue
        # More stars mark a parallel report. A slip opinion's pages are cited with their star.
        is_first_report = not stars.startswith("**")
        cuts += [
            (mark, f"{'*' if counts_from_one else ''}{mark.page}" if is_first_report else None)
            for mark in series
        ]
    for mark, page in sorted(cuts, key=lambda cut: -cut[0].offset):
        before, rest = split_runs(mark.block.runs, mark.start)
        _, after = split_runs(rest, mark.end - mark.start)
        mark.block.runs = [*before, Run("", report_page=page), *after]


def _are_pages(series: list[_Mark], marks: list[_Mark]) -> bool:
    """Old reports print a page as "[354]". Unlike a cited paragraph, it falls in mid-sentence."""
    if len(series) < 3 or series[-1].page > 1500:
        return False
    following = [text_of(mark.block)[mark.end : mark.end + 3].lstrip(" -")[:1] for mark in series]
    return 2 * sum(map(str.islower, following)) >= len(series) and 2 * len(series) > len(marks)


def _marks(drafts: Sequence[DraftBlock]) -> dict[tuple[str, str], list[_Mark]]:
    marks: dict[tuple[str, str], list[_Mark]] = defaultdict(list)
    offset = 0
    for draft in drafts:
        text = text_of(draft)
        if draft.kind is not BlockKind.FOOTNOTE and ("*" in text or "[" in text):
            for found in filter(None, (_MARK.match(text, sign.start()) for sign in _SIGN.finditer(text))):
                if not _PINPOINT.search(text, max(found.start() - 12, 0), found.start()):
                    form = next((name, sign) for name, sign in found.groupdict().items() if sign)
                    page = int(found[found.lastindex or 0])
                    marks[form].append(_Mark(draft, *found.span(), offset + found.start(), page))
        offset += len(text)
    return marks


def _series(marks: list[_Mark]) -> Iterator[list[_Mark]]:
    by_last_page: dict[int, list[_Mark]] = {}
    for mark in marks:
        earlier = (mark.page - step for step in range(1, _MOST_PAGES_MISSED + 2))
        series = next((by_last_page.pop(page) for page in earlier if page in by_last_page), [])
        series.append(mark)
        if len(series) > len(by_last_page.get(mark.page, ())):
            by_last_page[mark.page] = series
    yield from by_last_page.values()
