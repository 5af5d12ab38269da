"""The paragraphs that the text view holds: the decision's blocks, less what is folded."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lexreader.core.document import Block, Document, Span
from lexreader.gui.state.folding import Fold
from lexreader.gui.state.offsets import clipped, overlapping

# Qt lays a paragraph out in one go, so a file without line breaks would freeze the window.
LONGEST_ROW = 8_000


class Row(NamedTuple):
    """A paragraph of the text view, or the placeholder of a fold."""

    start: int
    end: int
    block: Block
    placeholder: str | None = None  # shown instead of the text of a fold


def rows_of(document: Document, folds: Sequence[Fold] = ()) -> list[Row]:
    rows: list[Row] = []
    start = 0
    for fold in folds:
        rows += _shown(document, Span(start, fold.start))
        blocks = overlapping(document.blocks, fold)
        count = "1 paragraph" if len(blocks) == 1 else f"{len(blocks):,} paragraphs"
        if len(blocks) == 1 and clipped(blocks[0], fold) != (blocks[0].start, blocks[0].end):
            count = "part of a paragraph"
        rows.append(Row(fold.start, fold.end, blocks[0], f"{fold.names} · {count} folded"))
        start = fold.end
    return rows + list(_shown(document, Span(start, len(document.text))))


def _shown(document: Document, span: Span) -> Iterator[Row]:
    text = document.text
    for block in overlapping(document.blocks, span):
        start, end = clipped(block, span)
        start += text.startswith(" ", start)
        while end - start > LONGEST_ROW:
            cut = _last_break(text, start + LONGEST_ROW // 2, start + LONGEST_ROW)
            yield Row(start, cut, block)
            start = cut
        if start < end:
            yield Row(start, end, block)


def _last_break(text: str, start: int, end: int) -> int:
    for mark in (". ", "。", " "):
        if (found := text.rfind(mark, start, end)) >= 0:
            return found + len(mark)
    return end
