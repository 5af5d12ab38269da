"""Look-ups in ordered, disjoint stretches of text, and the one place where code points meet Qt's UTF-16."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from operator import attrgetter
from typing import Protocol, TypeVar

from lexreader.core.document import Span

START = attrgetter("start")
_END = attrgetter("end")


class Stretch(Protocol):
    """Anything with a start and an end in the text."""

    @property
    def start(self) -> int: ...

    @property
    def end(self) -> int: ...


S = TypeVar("S", bound=Stretch)


def overlapping(stretches: Sequence[S], span: Stretch) -> Sequence[S]:
    first = bisect_right(stretches, span.start, key=_END)
    return stretches[first : bisect_left(stretches, span.end, first, key=START)]


def index_at(stretches: Sequence[Stretch], offset: int) -> int:
    """The stretch that holds the offset; between two, the earlier."""
    return max(bisect_right(stretches, offset, key=START) - 1, 0)


def neighbour(stretches: Sequence[S], offset: int, step: int) -> S | None:
    """The first stretch that starts after the offset, or with a step of -1 the last before it."""
    if step > 0:
        index = bisect_right(stretches, offset, key=START)
    else:
        index = bisect_left(stretches, offset, key=START) - 1
    return stretches[index] if 0 <= index < len(stretches) else None


def clipped(stretch: Stretch, to: Stretch) -> Span:
    return Span(max(stretch.start, to.start), min(stretch.end, to.end))


def units_in(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def code_points_in(text: str, units: int) -> int:
    """How many whole characters the first `units` units of the text hold."""
    return len(text.encode("utf-16-le")[: 2 * units].decode("utf-16-le", "ignore"))
