"""Where words stand: in which part, in whose voice and on which side. Each zone is a column of the index."""

import struct
from bisect import bisect_right
from collections.abc import Collection, Iterable, Sequence
from enum import StrEnum
from itertools import groupby, product
from typing import Any, NamedTuple

from lexreader.core.labels import PARTS, Part
from lexreader.core.opinion import Opinion, OpinionKind
from lexreader.core.voice import VOICES, Voice
from lexreader.store.catalogue import Labels

_PACKED = struct.Struct("<IB")


class Side(StrEnum):
    """Whether an opinion carries the decision or disagrees with it."""

    MAJORITY = "majority"
    DISSENT = "dissent"


class Zone(NamedTuple):
    """What a search can be narrowed to, inside a decision."""

    part: Part
    voice: Voice | None  # None until voices have been worked out
    side: Side | None  # None in a caption, a concurrence or an opinion whose side is not said


class Stretch(NamedTuple):
    """Text in one zone. It runs up to the next stretch."""

    start: int
    end: int
    zone: Zone


ZONES = tuple(Zone(*values) for values in product(PARTS, (None, *VOICES), (None, *Side)))
COLUMNS = {zone: f"z{number}" for number, zone in enumerate(ZONES)}
_NUMBERS = {zone: number for number, zone in enumerate(ZONES)}


def zones_within(parts: Collection[Part], voice: Voice | None, side: Side | None) -> frozenset[Zone] | None:
    """The zones that meet all three. None if nothing narrows them."""
    if not (parts or voice or side):
        return None
    return frozenset(
        zone
        for zone in ZONES
        if (not parts or zone.part in parts) and voice in (None, zone.voice) and side in (None, zone.side)
    )


def stretches_of(labels: Labels) -> list[Stretch]:
    if not (segments := labels.segments):
        return []
    voices, opinions = labels.voices or [], labels.opinions
    edges = {run.start for run in segments} | {run.start for run in voices}
    edges.update(edge for opinion in opinions for edge in (opinion.start, opinion.end))

    def zone_of(offset: int) -> Zone:
        part = segments[index_at(segments, offset)].part
        opinion = opinions[index_at(opinions, offset)] if opinions else None
        inside = opinion if opinion and opinion.start <= offset < opinion.end else None
        return Zone(part, voices[index_at(voices, offset)].voice if voices else None, _side(part, inside))

    starts = sorted(edge for edge in edges if edge < segments[-1].end)
    return _stretches([(next(run), zone) for zone, run in groupby(starts, zone_of)], segments[-1].end)


def index_at(runs: Sequence[tuple[Any, ...]], offset: int) -> int:
    """The last of the ordered runs that starts at the offset or before it, or else the first."""
    return max(bisect_right(runs, offset, key=lambda run: run[0]) - 1, 0)


def zone_at(stretches: Sequence[Stretch], offset: int) -> Zone:
    return stretches[index_at(stretches, offset)].zone


def packed(stretches: Iterable[Stretch]) -> bytes:
    return b"".join(_PACKED.pack(start, _NUMBERS[zone]) for start, _, zone in stretches)


def unpacked(runs: bytes, length: int) -> list[Stretch]:
    return _stretches([(start, ZONES[number]) for start, number in _PACKED.iter_unpack(runs)], length)


def _stretches(starts: list[tuple[int, Zone]], length: int) -> list[Stretch]:
    ends = [*(start for start, _ in starts[1:]), length]
    return [Stretch(start, end, zone) for (start, zone), end in zip(starts, ends, strict=False)]


def _side(part: Part, opinion: Opinion | None) -> Side | None:
    if not opinion:
        return Side.MAJORITY if part is Part.RULING else None
    if opinion.kind in (OpinionKind.DISSENTING, OpinionKind.PARTLY_DISSENTING):
        return Side.DISSENT
    # A concurrence has the part `dissent` beside an opinion of the court, but not among speeches in turn.
    carries = opinion.kind is not OpinionKind.SEPARATE and part is not Part.DISSENT
    return Side.MAJORITY if carries else None
