"""A segmentation in the shapes that the views draw. It is worked out off the window's thread."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from lexreader.core.document import Span
from lexreader.core.labels import Label, Part
from lexreader.core.segmentation import Segmentation, Sentence

Kind = Label | Part


class Passage(NamedTuple):
    start: int
    end: int
    kind: Kind


@dataclass(frozen=True)
class Division:
    """The decision cut up by label, or by part."""

    passages: tuple[Passage, ...]
    sections: tuple[Passage, ...]  # the same, with each heading joined to what it introduces


@dataclass(frozen=True)
class Reading:
    segmentation: Segmentation
    by_label: Division
    by_part: Division
    doubts: tuple[Span, ...]
    corrected: tuple[Span, ...]
    rulings: tuple[Span, ...]  # the one to quote first, then the others in text order

    @classmethod
    def of(cls, segmentation: Segmentation) -> "Reading":
        segments, sentences, first = segmentation.segments, segmentation.sentences, segmentation.ruling
        rulings = [Span(s.start, s.end) for s in segments if s.part is Part.RULING]
        return cls(
            segmentation,
            by_label=_divide(Passage(s.start, s.end, s.label) for s in segments),
            by_part=_divide(Passage(s.start, s.end, s.part) for s in segments),
            doubts=_runs(sentences, "doubtful", True),
            corrected=_runs(sentences, "by", "user"),
            rulings=tuple(sorted(rulings, key=lambda ruling: ruling != first)),
        )

    def division(self, detailed: bool) -> Division:
        return self.by_part if detailed else self.by_label

    def spans_of(self, kind: Kind) -> list[Span]:
        passages = self.division(detailed=isinstance(kind, Part)).passages
        return [Span(passage.start, passage.end) for passage in passages if passage.kind == kind]

    def sentence_at(self, offset: int) -> Sentence:
        return self.segmentation.sentences[self.segmentation.sentence_index_at(offset)]


def parts_of(kind: Kind) -> tuple[Part, ...]:
    return kind.parts if isinstance(kind, Label) else (kind,)


def label_of(kind: Kind) -> Label:
    return kind if isinstance(kind, Label) else kind.label


def _divide(pieces: Iterable[Passage]) -> Division:
    passages = _merged(pieces)
    following = [*passages[1:], *passages[-2:-1]] or passages
    joined = (
        passage._replace(kind=after.kind) if label_of(passage.kind) is Label.HEADING else passage
        for passage, after in zip(passages, following, strict=True)
    )
    return Division(passages, _merged(joined))


def _merged(pieces: Iterable[Passage]) -> tuple[Passage, ...]:
    runs = (list(run) for _, run in groupby(pieces, attrgetter("kind")))
    return tuple(run[0]._replace(end=run[-1].end) for run in runs)


def _runs(sentences: Sequence[Sentence], field: str, wanted: object) -> tuple[Span, ...]:
    runs = (list(run) for value, run in groupby(sentences, attrgetter(field)) if value == wanted)
    return tuple(Span(run[0].start, run[-1].end) for run in runs)
