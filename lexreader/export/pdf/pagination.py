"""Filling pages with lines of text, each footnote at the foot of the page that refers to it."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

_MOST_HELD_TOGETHER = 8  # lines; a table of contents is all headings
_SHARE_FOR_CARRIED_NOTES = 0.7


class Band(NamedTuple):
    """The name and colour of the passage that a line is in."""

    name: str
    colour: str


class Line(NamedTuple):
    """One line of type, with the lines of the footnotes that it refers to."""

    draw: Callable[..., Any]
    above: float
    height: float
    band: Band | None
    holds_on: bool = False  # the next line belongs on the same page
    notes: Sequence["Line"] = ()


@dataclass
class Page:
    """The lines that fit on one page."""

    body: list[Line] = field(default_factory=list)
    notes: list[Line] = field(default_factory=list)


def height_of(lines: Iterable[Line]) -> float:
    return sum(line.above + line.height for line in lines)


def paginate(lines: Iterable[Line], height: float, above_notes: float) -> Iterator[Page]:
    """A note that does not fit runs on at the foot of the next page."""
    groups = deque(_held_together(lines))
    waiting: deque[Line] = deque()

    def take_notes(page: Page, room: float) -> float:
        used = 0.0
        while waiting and used + (needed := height_of([waiting[0]]) + above_notes * (not page.notes)) <= room:
            page.notes.append(waiting.popleft())
            used += needed
        return used

    while groups or waiting:
        page = Page()
        for_notes = (
            min(height * _SHARE_FOR_CARRIED_NOTES, height - height_of(groups[0])) if groups else height
        )
        room = height - take_notes(page, for_notes)
        while groups:
            notes = [note for line in groups[0] for note in line.notes]
            start_of_notes = height_of(notes[:2]) + above_notes * bool(notes and not page.notes)
            if page.body and height_of(groups[0]) + start_of_notes > room:
                break
            room -= height_of(groups[0])
            page.body += groups.popleft()
            waiting += notes
            room -= take_notes(page, room)
        if not page.body and not page.notes:  # a line taller than the paper
            page.notes.append(waiting.popleft())
        yield page


def _held_together(lines: Iterable[Line]) -> Iterator[list[Line]]:
    group: list[Line] = []
    for line in lines:
        group.append(line)
        if not line.holds_on or len(group) == _MOST_HELD_TOGETHER:
            yield group
            group = []
    if group:
        yield group
