"""The outline: a decision's sections, each with its headings."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from lexreader.core.document import BlockKind, Document, Span
from lexreader.core.labels import Label, LabelOrPart
from lexreader.gui.state.passages import Passage
from lexreader.gui.state.spans import Stretch, clipped, neighbour, overlapping

_OPENING = 120
_NUMERAL = re.compile(r"\W*(?:[IVX]+|[A-Za-z]|[\d.]+)\W*")


class Entry(NamedTuple):
    start: int
    words: str  # a heading, or how a section begins
    kind: LabelOrPart | None = None  # None for a heading
    depth: int = 0
    cited_at: int = 0  # where a section's own text begins, after its headings


def marked_headings(document: Document) -> tuple[Entry, ...]:
    """What the file itself marks, to stand in until the labels arrive."""
    return tuple(
        Entry(b.start, _opening(document, b)) for b in document.blocks if b.kind is BlockKind.HEADING
    )


def outline_of(
    document: Document, passages: Sequence[Passage], sections: Sequence[Passage]
) -> tuple[Entry, ...]:
    entries = []
    for section in sections:
        within = overlapping(passages, section)
        body = next((passage for passage in within if passage.kind == section.kind), section)
        entries.append(Entry(section.start, _opening(document, body), section.kind, cited_at=body.start))
        headings = [
            (clipped(block, passage), block.level)
            for passage in within
            if passage.kind == Label.HEADING
            for block in overlapping(document.blocks, passage)
            if block.start >= passage.start  # the tail of a paragraph heads nothing
        ]
        levels = sorted({level for _, level in headings if level})
        for span, level in headings:
            depth = 2 + (min(levels.index(level), 2) if level else 0)
            entries.append(Entry(span.start, _heading(document, span, within), depth=depth))
    return tuple(entries)


def _heading(document: Document, span: Span, within: Sequence[Passage]) -> str:
    """A bare "II" or "B." says nothing, so the words under it follow."""
    words = _opening(document, span)
    body = neighbour(within, span.start, 1)
    if body and _NUMERAL.fullmatch(words) and not document.text[span.end : body.start].strip():
        return f"{words} · {_opening(document, body)}"
    return words


def _opening(document: Document, stretch: Stretch) -> str:
    words = document.text[stretch.start : min(stretch.end, stretch.start + _OPENING)].replace("\n", " ")
    return words + "…" * (stretch.end - stretch.start > _OPENING)
