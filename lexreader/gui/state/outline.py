"""A decision's outline: its sections, and the headings in each."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lexreader.core.document import BlockKind, Document, Span
from lexreader.core.labels import Label, Part
from lexreader.core.opinion import Opinion, OpinionKind
from lexreader.gui.state.kinds import Kind
from lexreader.gui.state.offsets import Stretch, clipped, neighbour, overlapping
from lexreader.gui.state.segments import ViewSegment, sections_of

_OPENING = 120
_NUMERAL = re.compile(r"\W*(?:[IVX]+|[A-Za-z]|[\d.]+)\W*")


class OutlineEntry(NamedTuple):
    """A line of the outline: an opinion, a section, a heading or the headnote."""

    start: int
    words: str  # a heading, or how a section begins
    kind: Kind | None = None  # a section's
    depth: int = 0
    cited_at: int = 0  # where a section's own text begins, after its headings
    opinion: Opinion | None = None  # on the line that opens one
    is_headnote: bool = False


def marked_headings(document: Document) -> tuple[OutlineEntry, ...]:
    """What the file itself marks, to stand in until the labels arrive."""
    return tuple(
        OutlineEntry(b.start, _opening(document, b)) for b in document.blocks if b.kind is BlockKind.HEADING
    )


def outline_of(
    document: Document, segments: Sequence[ViewSegment], opinion: Opinion | None
) -> Iterator[OutlineEntry]:
    """The lines for one opinion's segments, or for a stretch outside the opinions."""
    sections = sections_of(segments)
    indent = 1 if opinion else 0
    if opinion:
        yield OutlineEntry(segments[0].start, "", cited_at=segments[0].start, opinion=opinion)
    for section in sections:
        within = overlapping(segments, section)
        body = next((segment for segment in within if segment.kind == section.kind), section)
        # The opinion's own line has said all that its title, or the name of its side, would.
        if not (opinion and section.kind in (Part.HEADER, opinion.kind)):
            yield OutlineEntry(section.start, _opening(document, body), section.kind, indent, body.start)
        headings = [one for one in _headings(document, within) if not _is_byline(document, one[0], opinion)]
        levels = sorted({level for _, level in headings if level})
        for span, level in headings:
            depth = 2 + (min(levels.index(level), 2) if level else 0)
            yield OutlineEntry(span.start, _heading(document, span, within), depth=depth)


def _headings(document: Document, segments: Sequence[ViewSegment]) -> Iterator[tuple[Span, int | None]]:
    """Each with its level. A separate opinion is not labelled inside, so it has those that the file marks."""
    for segment in segments:
        if segment.kind == Label.HEADING:
            for block in overlapping(document.blocks, segment):
                if block.start >= segment.start:  # the tail of a paragraph heads nothing
                    yield clipped(block, segment), block.level
        elif isinstance(segment.kind, OpinionKind):
            for block in overlapping(document.blocks, segment):
                if block.kind is BlockKind.HEADING and block.start > segment.start:
                    yield clipped(block, segment), block.level


def _is_byline(document: Document, heading: Span, opinion: Opinion | None) -> bool:
    """Whether the heading only names the judge, as the opinion's own line has done."""
    if not (opinion and opinion.author and heading.start == opinion.start):
        return False
    return max(opinion.author.casefold().split(), key=len) in _opening(document, heading).casefold()


def _heading(document: Document, span: Span, within: Sequence[ViewSegment]) -> str:
    """A bare "II" or "B." says nothing, so the words under it follow."""
    words = _opening(document, span)
    if _NUMERAL.fullmatch(words):
        body = neighbour(document.blocks, span.start, 1)
        if body and body.kind is not BlockKind.HEADING and not _is_heading(body.start, within):
            return f"{words} · {_opening(document, body)}"
    return words


def _is_heading(offset: int, segments: Sequence[ViewSegment]) -> bool:
    return any(segment.kind == Label.HEADING for segment in overlapping(segments, Span(offset, offset + 1)))


def _opening(document: Document, stretch: Stretch) -> str:
    words = document.text[stretch.start : min(stretch.end, stretch.start + _OPENING)].replace("\n", " ")
    return f"{words}…" if stretch.end - stretch.start > _OPENING else words
