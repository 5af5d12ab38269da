"""Which stretches of a decision are folded away."""

from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from lexreader.core.document import Span
from lexreader.core.labels import Part, label_of, parts_of
from lexreader.gui.state.offsets import Stretch
from lexreader.gui.state.view_model import SegmentationView, ViewSegment


class Fold(NamedTuple):
    """A stretch that is folded away, and the names of what it holds."""

    start: int
    end: int
    names: str


@dataclass(frozen=True)
class Folding:
    """What the user has chosen to fold away."""

    hidden: frozenset[Part] = frozenset()
    exceptions: tuple[tuple[Span, bool], ...] = ()  # stretches folded or opened one by one, newest first

    def with_parts(self, parts: tuple[Part, ...], folded: bool) -> "Folding":
        return Folding(self.hidden.union(parts) if folded else self.hidden.difference(parts))

    def with_stretch(self, stretch: Stretch, folded: bool) -> "Folding":
        return replace(self, exceptions=((Span(stretch.start, stretch.end), folded), *self.exceptions))

    def folds(self, view_model: SegmentationView | None, detailed: bool = False) -> tuple[Fold, ...]:
        if view_model is None or not (self.hidden or self.exceptions):
            return ()
        runs = (list(run) for folded, run in groupby(view_model.by_part.sections, self._is_folded) if folded)
        return tuple(Fold(run[0].start, run[-1].end, _names(run, detailed)) for run in runs)

    def _is_folded(self, section: ViewSegment) -> bool:
        for span, folded in self.exceptions:
            if span.start <= section.start < span.end:
                return folded
        return self.hidden.issuperset(parts_of(section.kind))


def _names(sections: list[ViewSegment], detailed: bool) -> str:
    kinds = (section.kind if detailed else label_of(section.kind) for section in sections)
    return ", ".join(dict.fromkeys(kind.display_name for kind in kinds))
