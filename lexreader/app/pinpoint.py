"""Where words stand in a decision, as a lawyer would cite them. What is not sure is left out."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from operator import attrgetter

from lexreader.core.document import BlockKind, Document, Span
from lexreader.core.opinion import Opinion
from lexreader.core.paragraphs import cited_paragraphs
from lexreader.core.reference import Pinpoint, Range
from lexreader.i18n import N_, Wording, _
from lexreader.text.citing.styles import PLAIN, load_style
from lexreader.text.citing.writer import written_place

_START = attrgetter("start")
_FIRST_OF_A_REPORT = 10  # pages that are numbered this far ahead of the file's are a volume's


def pinpoint_of(document: Document, span: Span, opinions: Sequence[Opinion] = ()) -> Pinpoint:
    ends = span.start, max(span.end - 1, span.start)
    first, last = (_block_index(document, offset) for offset in ends)
    numbers = cited_paragraphs(document, opinions)
    if document.blocks[first].kind is BlockKind.FOOTNOTE:
        marker = marker_of(document, span.start)
        around = None if marker is None else numbers[_block_index(document, marker)]
        note = _range(_note_number(document, first), _note_number(document, last))
        return _pages(document, ends)._replace(note=note, note_paragraph=_range(around, around))
    # A heading at either end takes nothing from the paragraphs that were selected with it.
    within = [number for number in numbers[first : last + 1] if number]
    if document.blocks[last].kind is BlockKind.FOOTNOTE:
        ends = span.start, span.start
    return _pages(document, ends)._replace(paragraph=_range(within[0], within[-1]) if within else None)


def marker_of(document: Document, offset: int) -> int | None:
    """Where the footnote that holds the offset is called."""
    markers = document.note_references
    return next((marker.start for marker in markers if marker.note.start <= offset <= marker.note.end), None)


def quotation_of(document: Document, span: Span) -> str:
    """Without footnote markers, or the paragraph's own number, which the pinpoint gives."""
    start, words, block = span.start, "", document.block_at(span.start)
    for marker in document.note_references:
        if start <= marker.start and marker.end <= span.end:
            start, words = marker.end, words + document.text[start : marker.start]
    words = (words + document.text[start : span.end]).strip()
    is_own = block.kind in (BlockKind.PARAGRAPH, BlockKind.FOOTNOTE)
    if block.number and is_own and span.start == block.start and span.end <= block.end:
        return re.sub(rf"^\W{{0,3}}{re.escape(block.number)}(?!\d) ?[\]}}).]{{0,2}}\s*", "", words)
    return words


def rough_place(document: Document, offset: int, wording: Wording = _) -> str:
    """For text that has no pinpoint, such as the order after the last numbered paragraph."""
    index = _block_index(document, offset)
    before = next(filter(None, reversed(cited_paragraphs(document)[:index])), None)
    if before:
        return wording(N_("after para. {number}")).format(number=before)
    return wording(N_("unnumbered para. {number}")).format(number=index + 1)


def pinpoint(document: Document, span: Span) -> str:
    """Such as "paras. 29–30" or "n. 4". Empty where the decision has neither numbers nor pages."""
    return written_place(pinpoint_of(document, span), load_style(PLAIN))


def _block_index(document: Document, offset: int) -> int:
    return max(bisect_right(document.blocks, offset, key=_START) - 1, 0)


def _note_number(document: Document, index: int) -> str | None:
    """A note may run on for several paragraphs."""
    blocks = document.blocks
    while index and not blocks[index].number and blocks[index - 1].kind is BlockKind.FOOTNOTE:
        index -= 1
    return blocks[index].number


def _pages(document: Document, ends: tuple[int, int]) -> Pinpoint:
    if starred := _range(*map(document.report_page_at, ends)):
        return Pinpoint(star_page=starred) if "*" in starred.first else Pinpoint(report_page=starred)
    first, last = map(document.page_at, ends)
    # Between star pages, the pages that are printed at the foot are only the printout's.
    if document.report_pages or not (first and last and (printed := _range(first.printed, last.printed))):
        return Pinpoint()
    if printed.first.isdecimal() and int(printed.first) - first.page >= _FIRST_OF_A_REPORT:
        return Pinpoint(report_page=printed)
    return Pinpoint(page=printed)


def _range(first: str | None, last: str | None) -> Range | None:
    """Only the first where the numbers start afresh in between."""
    if not first:
        return None
    order = [[int(part) for part in re.findall(r"\d+", number)] for number in (first, last or "")]
    return Range(first, last if last and order[0] < order[1] else first)
