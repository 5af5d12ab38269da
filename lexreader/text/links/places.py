"""Finding a cited paragraph or page in the cited decision."""

from collections.abc import Sequence
from operator import itemgetter

from lexreader.core.document import BlockKind, Document
from lexreader.core.link import CitedPlace

_OPENING_PAGES = 3  # the first page that is marked may be a little after the report's first
_STEPS = range(1, 8)  # a few numbers in a row may have gone unread
_NO_RUN: tuple[int, int | None] = 0, None


def offset_of_place(document: Document, place: CitedPlace) -> int | None:
    """None unless this copy surely has that paragraph, or the pages of that report."""
    if place.paragraph:
        return _paragraph(document, int(place.paragraph))
    starred = [(page.start, page.page) for page in document.report_pages]
    printed = [(page.start, page.printed or "") for page in document.pages]
    found = (_page(starred or printed, first, cited) for first, cited in place.pages)
    return next((offset for offset in found if offset is not None), None)


def _paragraph(document: Document, wanted: int) -> int | None:
    """The first in the decision's own count. Quotations, lists and later opinions count for themselves."""
    numbered = [
        (block.start, int(block.number))
        for block in document.blocks
        if block.kind is BlockKind.PARAGRAPH and block.number and block.number.isdecimal()
    ]
    # For each last number, the longest run that ends in it: its length, and where it has the one wanted.
    runs: dict[int, tuple[int, int | None]] = {}
    for start, number in numbered:
        length, found = max((runs.get(number - step, _NO_RUN) for step in _STEPS), key=itemgetter(0))
        if length >= runs.get(number, _NO_RUN)[0]:
            runs[number] = length + 1, start if number == wanted else found
    return max(runs.values(), key=itemgetter(0), default=_NO_RUN)[1]


def _page(marks: Sequence[tuple[int, str]], first: int, cited: int) -> int | None:
    pages = [(start, int(page)) for start, page in marks if page.isdecimal()]
    if not pages or not first <= pages[0][1] <= first + _OPENING_PAGES:
        return None  # they are another report's pages
    return next((start for start, page in pages if page == cited), 0 if cited == first else None)
