"""Quotations with the place that they come from."""

from bisect import bisect_right

from lexreader.app.selections import whole_words
from lexreader.app.titles import title_of
from lexreader.core.document import BlockKind, Document, Span

_PART_OF_A_PARAGRAPH = (BlockKind.QUOTATION, BlockKind.TABLE_ROW)


def copy_with_pinpoint(document: Document, selection: Span, title: str | None = None) -> str:
    """“The appeal fails.” Oakes v Larch, para. 29, p. 7. Footnote markers are left out of the quotation."""
    span = whole_words(document, selection)
    if span is None:
        return ""
    markers = [note for note in document.note_references if span.start < note.start and note.end <= span.end]
    starts = [span.start, *(marker.end for marker in markers)]
    ends = [*(marker.start for marker in markers), span.end]
    quotation = "".join(document.text[start:end] for start, end in zip(starts, ends, strict=True)).strip()
    citation = ", ".join(filter(None, (title or title_of(document), pinpoint(document, span))))
    return f"“{quotation}” {citation.removesuffix('.')}."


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
    index = max(bisect_right(blocks, offset, key=lambda block: block.start) - 1, 0)
    if blocks[index].kind is BlockKind.FOOTNOTE:
        while index and not blocks[index].number and blocks[index - 1].kind is BlockKind.FOOTNOTE:
            index -= 1
    while index and (
        blocks[index].kind is BlockKind.QUOTATION  # a number there is the quoted court's
        or (blocks[index].kind in _PART_OF_A_PARAGRAPH and not blocks[index].number)
    ):
        index -= 1
    return None if blocks[index].kind is BlockKind.HEADING else blocks[index].number


def _page_at(document: Document, offset: int) -> str | None:
    stretch = document.page_at(offset)
    return (stretch.printed or str(stretch.page)) if stretch else None


def _range(names: tuple[str, str], first: str | None, last: str | None) -> str:
    if not first:
        return ""
    return f"{names[0]} {first}" if last in (None, first) else f"{names[1]} {first}–{last}"
