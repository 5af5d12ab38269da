"""A segmentation in the shapes that the views draw. It is worked out off the window's thread."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from lexreader.core.document import BlockKind, Document, Span
from lexreader.core.labels import Label, LabelOrPart, Part
from lexreader.core.segmentation import Segmentation, Sentence
from lexreader.gui.state.offsets import Stretch, clipped, neighbour, overlapping

# The kinds that have a colour of their own, in the legend's order.
KINDS: tuple[LabelOrPart, ...] = (
    *(label for label in Label if label is not Label.HEADING),
    *(part for part in Part if part is not Part.HEADING),
)


class ViewSegment(NamedTuple):
    """A run of sentences of one label or part."""

    start: int
    end: int
    kind: LabelOrPart


def merged(pieces: Iterable[tuple[int, int, LabelOrPart]]) -> tuple[ViewSegment, ...]:
    segments: list[ViewSegment] = []
    for start, end, kind in pieces:
        segments.append(
            ViewSegment(segments.pop().start if segments and segments[-1].kind == kind else start, end, kind)
        )
    return tuple(segments)


def named_finely(segments: Sequence[ViewSegment], by_part: Sequence[ViewSegment]) -> tuple[ViewSegment, ...]:
    """The label Other tells a reader nothing, so its parts are named: Header, Footnotes and so on."""
    return tuple(
        piece
        for segment in segments
        for piece in (overlapping(by_part, segment) if segment.kind is Label.OTHER else [segment])
    )


def sections_of(segments: Sequence[ViewSegment]) -> tuple[ViewSegment, ...]:
    """Each heading joins what it introduces; a last one joins what it follows."""
    neighbours = [*segments[1:], *segments[-2:-1]] or segments
    return merged(
        (start, end, neighbour.kind if kind == Label.HEADING else kind)
        for (start, end, kind), neighbour in zip(segments, neighbours, strict=True)
    )


_OPENING = 120
_NUMERAL = re.compile(r"\W*(?:[IVX]+|[A-Za-z]|[\d.]+)\W*")


class OutlineEntry(NamedTuple):
    """A line of the outline."""

    start: int
    words: str  # a heading, or how a section begins
    kind: LabelOrPart | None = None  # None for a heading
    depth: int = 0
    cited_at: int = 0  # where a section's own text begins, after its headings


def marked_headings(document: Document) -> tuple[OutlineEntry, ...]:
    """What the file itself marks, to stand in until the labels arrive."""
    return tuple(
        OutlineEntry(b.start, _opening(document, b)) for b in document.blocks if b.kind is BlockKind.HEADING
    )


def outline_of(
    document: Document, segments: Sequence[ViewSegment], sections: Sequence[ViewSegment]
) -> tuple[OutlineEntry, ...]:
    entries = []
    for section in sections:
        within = overlapping(segments, section)
        body = next((segment for segment in within if segment.kind == section.kind), section)
        entries.append(
            OutlineEntry(section.start, _opening(document, body), section.kind, cited_at=body.start)
        )
        headings = [
            (clipped(block, segment), block.level)
            for segment in within
            if segment.kind == Label.HEADING
            for block in overlapping(document.blocks, segment)
            if block.start >= segment.start  # the tail of a paragraph heads nothing
        ]
        levels = sorted({level for _, level in headings if level})
        for span, level in headings:
            depth = 2 + (min(levels.index(level), 2) if level else 0)
            entries.append(OutlineEntry(span.start, _heading(document, span, within), depth=depth))
    return tuple(entries)


def _heading(document: Document, span: Span, within: Sequence[ViewSegment]) -> str:
    """A bare "II" or "B." says nothing, so the words under it follow."""
    words = _opening(document, span)
    body = neighbour(within, span.start, 1)
    if body and _NUMERAL.fullmatch(words) and not document.text[span.end : body.start].strip():
        return f"{words} · {_opening(document, body)}"
    return words


def _opening(document: Document, stretch: Stretch) -> str:
    words = document.text[stretch.start : min(stretch.end, stretch.start + _OPENING)].replace("\n", " ")
    return f"{words}…" if stretch.end - stretch.start > _OPENING else words


@dataclass(frozen=True)
class DetailLevel:
    """The decision cut up by label, or by part."""

    segments: tuple[ViewSegment, ...]
    sections: tuple[ViewSegment, ...]  # the same, with each heading joined to what it introduces
    named_segments: tuple[ViewSegment, ...]  # the segments, with Other told apart
    outline: tuple[OutlineEntry, ...]


@dataclass(frozen=True)
class SegmentationView:
    """A segmentation, with all that the views derive from it."""

    segmentation: Segmentation
    by_label: DetailLevel
    by_part: DetailLevel
    low_confidence: tuple[Span, ...]
    corrected: tuple[Span, ...]
    rulings: tuple[Span, ...]  # the one to quote first, then the others in text order

    @classmethod
    def of(cls, segmentation: Segmentation) -> "SegmentationView":
        segments, sentences = segmentation.segments, segmentation.sentences
        parts = merged((s.start, s.end, s.part) for s in segments)
        return cls(
            segmentation,
            by_label=_divide(
                segmentation.document, merged((s.start, s.end, s.label) for s in segments), parts
            ),
            by_part=_divide(segmentation.document, parts, parts),
            low_confidence=_runs(sentences, "doubtful", True),
            corrected=_runs(sentences, "by", "user"),
            rulings=segmentation.rulings,
        )

    def level(self, detailed: bool) -> DetailLevel:
        return self.by_part if detailed else self.by_label

    def spans_of(self, kind: LabelOrPart) -> list[Span]:
        segments = self.level(detailed=isinstance(kind, Part)).segments
        return [Span(segment.start, segment.end) for segment in segments if segment.kind == kind]

    def sentence_at(self, offset: int) -> Sentence:
        return self.segmentation.sentences[self.segmentation.sentence_index_at(offset)]


def _divide(
    document: Document, segments: tuple[ViewSegment, ...], parts: Sequence[ViewSegment]
) -> DetailLevel:
    named_segments = named_finely(segments, parts)
    return DetailLevel(
        segments,
        sections_of(segments),
        named_segments,
        outline_of(document, named_segments, sections_of(named_segments)),
    )


def _runs(sentences: Sequence[Sentence], field: str, wanted: object) -> tuple[Span, ...]:
    runs = (list(run) for value, run in groupby(sentences, attrgetter(field)) if value == wanted)
    return tuple(Span(run[0].start, run[-1].end) for run in runs)
