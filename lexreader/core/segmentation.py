"""A decision with every sentence labelled."""

from bisect import bisect_right
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from typing import Literal, NamedTuple

from lexreader.core.document import Document, Span
from lexreader.core.labels import Label, Part

DOUBTFUL_BELOW = 0.7


class Familiarity(StrEnum):
    FAMILIAR = "familiar"
    UNFAMILIAR = "unfamiliar"  # unlike anything the model was trained on
    NO_DECISION = "no_decision"


class Sentence(NamedTuple):
    start: int
    end: int
    label: Label
    part: Part
    confidence: float  # that the label is right
    by: Literal["model", "user"] = "model"
    page: int | None = None

    @property
    def doubtful(self) -> bool:
        return self.confidence < DOUBTFUL_BELOW


class Segment(NamedTuple):
    """A run of sentences of one part."""

    start: int
    end: int
    label: Label
    part: Part


@dataclass(frozen=True)
class Segmentation:
    """Sentences are ordered and disjoint, and cover everything but white space."""

    document: Document
    language: str
    model: str
    sentences: tuple[Sentence, ...]
    familiarity: Familiarity = Familiarity.FAMILIAR

    @property
    def text(self) -> str:
        return self.document.text

    @property
    def source(self) -> str | None:
        return self.document.source

    @cached_property
    def _runs(self) -> list[list[Sentence]]:
        return [list(run) for _, run in groupby(self.sentences, attrgetter("part"))]

    @cached_property
    def segments(self) -> tuple[Segment, ...]:
        return tuple(Segment(run[0].start, run[-1].end, run[0].label, run[0].part) for run in self._runs)

    @cached_property
    def rulings(self) -> tuple[Span, ...]:
        """First the Outcome to quote: the user's, else the one that the model is surest of. Then the rest."""
        spans = {
            index: Span(start, end)
            for index, (start, end, _, part) in enumerate(self.segments)
            if part is Part.RULING and any(map(str.isalpha, self.text[start:end]))
        }
        best = max(spans, key=self._claim_to_be_the_ruling, default=None)
        return tuple(spans[index] for index in sorted(spans, key=lambda index: index != best))

    @property
    def ruling(self) -> Span | None:
        return self.rulings[0] if self.rulings else None

    def sentence_index_at(self, offset: int) -> int:
        """The sentence that holds the offset; between two, the earlier."""
        return max(bisect_right(self.sentences, offset, key=attrgetter("start")) - 1, 0)

    def _claim_to_be_the_ruling(self, index: int) -> tuple[bool, float]:
        run = self._runs[index]
        # The root keeps a long doubtful stretch from outweighing a short sure one.
        weight = sum(sentence.confidence**8 * (sentence.end - sentence.start) ** 0.5 for sentence in run)
        # An operative part stands apart, where a conclusion on the way runs on into more reasons.
        if index and self._runs[index - 1][0].part in (Part.HEADING, Part.HEADER):
            weight *= 3
        if index + 1 == len(self._runs) or self._runs[index + 1][0].label in (Label.HEADING, Label.OTHER):
            weight *= 2
        return any(sentence.by == "user" for sentence in run), weight
