"""Quotations with the place that they come from."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import islice
from operator import attrgetter

from lexreader.core.document import Block, BlockKind, Document, Span
from lexreader.core.selections import whole_words
from lexreader.text.metadata.title import title_of

_START = attrgetter("start")
_PART_OF_A_PARAGRAPH = (BlockKind.QUOTATION, BlockKind.TABLE_ROW)


def copy_with_pinpoint(document: Document, selection: Span, title: str | None = None) -> str:
    """“The appeal fails.” Oakes v Larch, para. 29, p. 7."""
    span = whole_words(document, selection)
    if span is None:
        return ""
    citation = ", ".join(filter(None, (title or title_of(document), pinpoint(document, span))))
    return f"“{quotation_of(document, span)}” {citation.removesuffix('.')}."


def quotation_of(document: Document, span: Span) -> str:
    """Without footnote markers, or the paragraph's own number, which the pinpoint gives."""
    start, words, block = span.start, "", document.block_at(span.start)
    for marker in document.note_references:
        if start <= marker.start and marker.end <= span.end:
            start, words = marker.end, words + document.text[start : marker.start]
    words = (words + document.text[start : span.end]).strip()
    is_own = block.number == _number_at(document, span.start)
    if block.number and is_own and span.start == block.start and span.end <= block.end:
        return re.sub(rf"^\W?{re.escape(block.number)}\W?\s+", "", words)
    return words


def rough_place(document: Document, offset: int) -> str:
    """For text that has no pinpoint, such as the order after the last numbered paragraph."""
    index = bisect_right(document.blocks, offset, key=_START)
    numbers = [int(block.number or 0) for block in document.blocks[:index] if _is_numbered(block)]
    return f"after para. {max(numbers)}" if numbers else f"unnumbered para. {index}"


def pinpoint(document: Document, span: Span) -> str:
    """Such as "paras. 29–30, p. 7" or "n. 4". Empty where the decision has neither numbers nor pages."""
    ends = span.start, max(span.end - 1, span.start)
    in_notes = [document.block_at(offset).kind is BlockKind.FOOTNOTE for offset in ends]
    first, last = (_number_at(document, offset) for offset in ends)
    numbers = _range(
        ("n.", "nn.") if in_notes[0] else ("para.", "paras."), first, last if len({*in_notes}) == 1 else None
    )
    pages = _range(("p.", "pp."), *(_page_at(document, offset) for offset in ends))
    return ", ".join(filter(None, (numbers, pages)))


def _number_at(document: Document, offset: int) -> str | None:
    """An unnumbered quotation belongs to the paragraph that introduces it, and a note may run on."""
    blocks = document.blocks
    index = max(bisect_right(blocks, offset, key=_START) - 1, 0)
    if blocks[index].kind is BlockKind.FOOTNOTE:
        while index and not blocks[index].number and blocks[index - 1].kind is BlockKind.FOOTNOTE:
            index -= 1
    while index and (
        blocks[index].kind is BlockKind.QUOTATION  # a number there is the quoted court's
        or (blocks[index].kind in _PART_OF_A_PARAGRAPH and not blocks[index].number)
    ):
        index -= 1
    if blocks[index].kind is BlockKind.HEADING:
        return None
    return blocks[index].number or _number_around(blocks, index)


def _number_around(blocks: Sequence[Block], index: int) -> str | None:
    """A paragraph goes on after its quotation or list, as long as the next number has not come."""
    earlier = (blocks[at] for at in range(index, -1, -1))
    before = next(
        (block for block in earlier if _is_numbered(block) or block.kind is BlockKind.HEADING), None
    )
    after = next(filter(_is_numbered, islice(blocks, index, None)), None)
    if before and after and _is_numbered(before) and int(after.number or 0) == int(before.number or 0) + 1:
        return before.number
    return None


def _is_numbered(block: Block) -> bool:
    return block.kind is BlockKind.PARAGRAPH and (block.number or "").isdecimal()


def _page_at(document: Document, offset: int) -> str | None:
    stretch = document.page_at(offset)
    return (stretch.printed or str(stretch.page)) if stretch else None


def _range(names: tuple[str, str], first: str | None, last: str | None) -> str:
    if not first:
        return ""
    return f"{names[0]} {first}" if last in (None, first) else f"{names[1]} {first}–{last}"
