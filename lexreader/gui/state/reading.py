"""A segmentation in the shapes that the views draw. It is worked out off the window's thread."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from lexreader.core.document import Document, Span
from lexreader.core.labels import LabelOrPart, Part
from lexreader.core.segmentation import Segmentation, Sentence
from lexreader.gui.state.outline import Entry, outline_of
from lexreader.gui.state.passages import Passage, merged, named_finely, sections_of


@dataclass(frozen=True)
class Division:
    """The decision cut up by label, or by part."""

    passages: tuple[Passage, ...]
    sections: tuple[Passage, ...]  # the same, with each heading joined to what it introduces
    bands: tuple[Passage, ...]  # the passages, with Other told apart
    outline: tuple[Entry, ...]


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
        segments, sentences = segmentation.segments, segmentation.sentences
        parts = merged((s.start, s.end, s.part) for s in segments)
        return cls(
            segmentation,
            by_label=_divide(
                segmentation.document, merged((s.start, s.end, s.label) for s in segments), parts
            ),
            by_part=_divide(segmentation.document, parts, parts),
            doubts=_runs(sentences, "doubtful", True),
            corrected=_runs(sentences, "by", "user"),
            rulings=segmentation.rulings,
        )

    def division(self, detailed: bool) -> Division:
        return self.by_part if detailed else self.by_label

    def spans_of(self, kind: LabelOrPart) -> list[Span]:
        passages = self.division(detailed=isinstance(kind, Part)).passages
        return [Span(passage.start, passage.end) for passage in passages if passage.kind == kind]

    def sentence_at(self, offset: int) -> Sentence:
        return self.segmentation.sentences[self.segmentation.sentence_index_at(offset)]


def _divide(document: Document, passages: tuple[Passage, ...], parts: Sequence[Passage]) -> Division:
    bands = named_finely(passages, parts)
    return Division(passages, sections_of(passages), bands, outline_of(document, bands, sections_of(bands)))


def _runs(sentences: Sequence[Sentence], field: str, wanted: object) -> tuple[Span, ...]:
    runs = (list(run) for value, run in groupby(sentences, attrgetter(field)) if value == wanted)
    return tuple(Span(run[0].start, run[-1].end) for run in runs)
