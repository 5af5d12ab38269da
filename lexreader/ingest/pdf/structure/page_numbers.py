"""Which number is printed on each page. Where the pages leave it in doubt, they have none."""

from collections.abc import Sequence
from itertools import pairwise

from lexreader.ingest.pdf.extract.layout import Page

_REACH = 4  # pages
_LONGEST_MISREADING = 3  # pages


def number_pages(pages: Sequence[Page], tops: Sequence[str | None], feet: Sequence[str | None]) -> None:
    """Set `Page.printed` from the numbers that were found at the top and at the foot of each page."""
    if _announces_next_page(pages, tops, feet):
        feet = [str(int(foot) - 1) if foot and foot.isdecimal() else None for foot in feet]
    found = [_likelier(top, foot, page) for page, top, foot in zip(pages, tops, feet, strict=True)]
    # How far the printed number is ahead of the file's own count stays the same through a series.
    leads = [_lead(number, page) for number, page in zip(found, pages, strict=True)]
    believed = [
        lead if not page.ocr or lead == 0 or _around(leads, at).count(lead) > 1 else None
        for at, (page, lead) in enumerate(zip(pages, leads, strict=True))
    ]
    _bridge(believed, pages)
    for page, number, lead in zip(pages, found, believed, strict=True):
        is_roman = number is not None and not number.isdecimal() and not page.ocr
        page.printed = str(page.number + lead) if lead is not None else number if is_roman else None
    for at, (page, following) in enumerate(pairwise(pages)):  # an opinion's first page often shows no number
        lead = believed[at + 1]
        opens_series = lead is not None and (
            following.number + lead == 2 or _around(believed, at).count(lead) > 1
        )
        if not page.printed and lead is not None and opens_series and page.number + lead > 0:
            page.printed = str(page.number + lead)


def _lead(number: str | None, page: Page) -> int | None:
    return int(number) - page.number if number and number.isdecimal() else None


def _around(leads: list[int | None], at: int) -> list[int | None]:
    return leads[max(at - _REACH, 0) : at + _REACH + 1]


def _likelier(top: str | None, foot: str | None, page: Page) -> str | None:
    """A page may carry a bundle's number too. If nothing tells which is the decision's, neither is."""
    if not top or not foot or top == foot:
        return top or foot
    return str(page.number) if str(page.number) in (top, foot) else None


def _announces_next_page(
    pages: Sequence[Page], tops: Sequence[str | None], feet: Sequence[str | None]
) -> bool:
    """German typists end each page but the last with the number of the next one."""
    leads = [(_lead(top, page), _lead(foot, page)) for page, top, foot in zip(pages, tops, feet, strict=True)]
    both = [foot - top for top, foot in leads if top is not None and foot is not None]
    if both:
        return 2 * both.count(1) > len(both)
    return (
        len(pages) > 1 and feet[-1] is None and {foot for _, foot in leads} == {1, None} and leads[0][1] == 1
    )


def _bridge(leads: list[int | None], pages: Sequence[Page]) -> None:
    """Between two pages of one series, a page with no number, or with a misread one, belongs to it."""
    last_seen: dict[int, int] = {}
    for at, lead in enumerate(leads):
        if lead is None:
            continue
        between = range(last_seen.get(lead, at) + 1, at)
        others = [index for index in between[: 2 * _REACH] if leads[index] is not None]
        is_misread = len(others) <= _LONGEST_MISREADING and all(pages[index].ocr for index in others)
        if len(between) <= 2 * _REACH and is_misread:
            leads[between.start : at] = [lead] * len(between)
        last_seen[lead] = at
