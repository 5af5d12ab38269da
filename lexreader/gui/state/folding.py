"""Which stretches of a decision are folded away."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from lexreader.core.document import Span
from lexreader.core.labels import Label, Part
from lexreader.core.opinion import Opinion, OpinionKind
from lexreader.core.voice import Voice
from lexreader.gui.state.kinds import SIDES, Kind, author_of, coarse, fine_kinds, name_of
from lexreader.gui.state.offsets import Stretch, overlapping
from lexreader.gui.state.view_model import Piece, SegmentationView
from lexreader.i18n import ngettext

Foldable = Part | OpinionKind | Voice
_EVERY_KIND: frozenset[Foldable] = frozenset({*Part, *SIDES}) - {Part.DISSENT}
_MOST_NAMES = 3


class Fold(NamedTuple):
    """A stretch that is folded away, and the names of what it holds."""

    start: int
    end: int
    names: str


@dataclass(frozen=True)
class Folding:
    """What the user has chosen to fold away."""

    hidden: frozenset[Foldable] = frozenset()
    exceptions: tuple[tuple[Span, bool], ...] = ()  # stretches folded or opened one by one, newest first
    alone: int | None = None  # an offset in the one opinion that is being read
    kept: tuple[Span, ...] | None = None  # the only passages that are shown, in text order

    @classmethod
    def only(cls, kind: Kind | None) -> "Folding":
        """Everything but that kind. The reasoning is the court's own, with the authorities that it quotes."""
        if kind is None:
            return cls()
        others = {Voice.PARTY, Voice.LOWER_COURT} if kind is Label.ANALYSIS else set()
        return cls((_EVERY_KIND - fine_kinds(kind)) | others)

    def with_kinds(self, kinds: Collection[Foldable], folded: bool) -> "Folding":
        return Folding(self.hidden.union(kinds) if folded else self.hidden.difference(kinds), (), self.alone)

    def with_stretch(self, stretch: Stretch, folded: bool) -> "Folding":
        return replace(self, exceptions=((Span(stretch.start, stretch.end), folded), *self.exceptions))

    def opinion_alone(self, view_model: SegmentationView | None) -> Opinion | None:
        """The opinion that is being read alone, if it is still one."""
        return view_model.opinion_at(self.alone) if view_model and self.alone is not None else None

    def folds(self, view_model: SegmentationView | None, detailed: bool = False) -> tuple[Fold, ...]:
        alone = self.opinion_alone(view_model)
        if view_model is None or not (self.hidden or self.exceptions or alone or self.kept):
            return ()
        groups = groupby(self._cut_at_kept(view_model), lambda piece: self._is_folded(piece, alone))
        runs = (list(run) for folded, run in groups if folded)
        return tuple(Fold(run[0].start, run[-1].end, self._names(run, alone, detailed)) for run in runs)

    def _cut_at_kept(self, view_model: SegmentationView) -> Iterator[Piece]:
        """The pieces, cut into their sentences where they hold a passage that is kept."""
        for piece in view_model.pieces:
            if self.kept and overlapping(self.kept, piece):
                sentences = overlapping(view_model.segmentation.sentences, piece)
                yield from (piece._replace(start=one.start, end=one.end) for one in sentences)
            else:
                yield piece

    def _is_folded(self, piece: Piece, alone: Opinion | None) -> bool:
        for span, folded in self.exceptions:
            if span.start <= piece.start < span.end:
                return folded
        if alone and piece.opinion is not alone:
            return True
        if self.kept and not overlapping(self.kept, piece):
            return True
        return piece.kind in self.hidden or piece.voice in self.hidden

    def _names(self, pieces: Sequence[Piece], alone: Opinion | None, detailed: bool) -> str:
        def name(piece: Piece) -> str:
            if alone and piece.opinion and piece.opinion is not alone:
                return author_of(piece.opinion)
            if piece.voice and piece.voice in self.hidden and piece.kind not in self.hidden:
                return name_of(piece.voice)
            return name_of(piece.kind if detailed else coarse(piece.kind))

        names = list(dict.fromkeys(map(name, pieces)))
        if len(names) > _MOST_NAMES + 1:
            more = len(names) - _MOST_NAMES
            words = ngettext("{names} and {count} more", "{names} and {count} more", more)
            return words.format(names=", ".join(names[:_MOST_NAMES]), count=more)
        return ", ".join(names)
