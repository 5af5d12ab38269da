"""The outline: a decision's sections, each with its headings."""

from typing import NamedTuple

from lexreader.core.document import BlockKind, Document, Span
from lexreader.core.labels import Label
from lexreader.gui.state.reading import Kind, Reading
from lexreader.gui.state.spans import clipped, overlapping


class Entry(NamedTuple):
    start: int
    end: int
    words: str  # a heading, or how a section begins
    kind: Kind | None = None  # None for a heading
    depth: int = 0
    cited_at: int = 0  # where a section's own text begins, after its headings


def outline_of(document: Document, reading: Reading | None, detailed: bool) -> list[Entry]:
    """Until the labels arrive, the headings that the file itself marks."""
    if reading is None:
        marked = (block for block in document.blocks if block.kind is BlockKind.HEADING)
        return [Entry(b.start, b.end, opening_words(document, Span(b.start, b.end))) for b in marked]
    division = reading.division(detailed)
    entries = []
    for section in division.sections:
        passages = overlapping(division.passages, section)
        body = next((passage for passage in passages if passage.kind == section.kind), section)
        words = opening_words(document, Span(body.start, body.end))
        entries.append(Entry(section.start, section.end, words, section.kind, cited_at=body.start))
        headings = [
            (clipped(block, passage), block.level)
            for passage in passages
            if passage.kind == Label.HEADING
            for block in overlapping(document.blocks, passage)
        ]
        levels = sorted({level for _, level in headings if level})
        for span, level in headings:
            depth = 2 + (min(levels.index(level), 2) if level else 0)
            entries.append(Entry(*span, opening_words(document, span), depth=depth))
    return entries


def opening_words(document: Document, span: Span, most: int = 120) -> str:
    words = document.text[span.start : min(span.end, span.start + most)].replace("\n", " ")
    return words + "…" * (span.end - span.start > most)
