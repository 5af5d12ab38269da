"""Runs of sentences of one kind, as the views draw them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from lexreader.core.document import Span
from lexreader.core.labels import Label
from lexreader.gui.state.kinds import Kind
from lexreader.gui.state.offsets import overlapping


class ViewSegment(NamedTuple):
    """A run of sentences of one kind."""

    start: int
    end: int
    kind: Kind


def merged(pieces: Iterable[tuple[int, int, Kind]]) -> tuple[ViewSegment, ...]:
    """The pieces, with neighbours of one kind joined."""
    segments: list[ViewSegment] = []
    for start, end, kind in pieces:
        if segments and segments[-1].kind == kind:
            start = segments.pop().start
        segments.append(ViewSegment(start, end, kind))
    return tuple(segments)


def named_finely(segments: Sequence[ViewSegment], by_part: Sequence[ViewSegment]) -> tuple[ViewSegment, ...]:
    """The segments with Other, which tells a reader nothing, cut into Header, Footnotes and so on."""
    return tuple(
        piece
        for segment in segments
        for piece in (overlapping(by_part, segment) if segment.kind is Label.OTHER else [segment])
    )


def around(segments: Sequence[ViewSegment], gap: Span | None) -> tuple[list[ViewSegment], list[ViewSegment]]:
    """What there is of the segments before the gap, and after it. Without a gap, all are before."""
    if gap is None:
        return list(segments), []
    before = [one._replace(end=min(one.end, gap.start - 1)) for one in segments if one.start < gap.start - 1]
    return before, [
        one._replace(start=max(one.start, gap.end + 1)) for one in segments if one.end > gap.end + 1
    ]


def sections_of(segments: Sequence[ViewSegment]) -> tuple[ViewSegment, ...]:
    """The segments with each heading joined to what it introduces; a last one joins what it follows."""
    neighbours = [*segments[1:], *segments[-2:-1]] or segments
    return merged(
        (start, end, neighbour.kind if kind == Label.HEADING else kind)
        for (start, end, kind), neighbour in zip(segments, neighbours, strict=True)
    )
