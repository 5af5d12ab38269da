"""A decision with every sentence labelled."""

from bisect import bisect_right
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from typing import Literal, NamedTuple

from lexreader.core.document import Document, Span
from lexreader.core.key_sentences import KeySentences
from lexreader.core.labels import Label, Part
from lexreader.core.metadata import Metadata
from lexreader.core.opinion import Opinion
from lexreader.core.result import Result
from lexreader.core.voice import Voice

DOUBTFUL_BELOW = 0.7


class Familiarity(StrEnum):
    """How far the model's labels for a text deserve trust."""

    FAMILIAR = "familiar"
    UNFAMILIAR = "unfamiliar"  # unlike anything the model was trained on
    NO_DECISION = "no_decision"


class Sentence(NamedTuple):
    """A sentence with its label."""

    start: int
    end: int
    label: Label
    part: Part
    confidence: float  # that the label is right
    by: Literal["model", "user"] = "model"
    page: int | None = None
    voice: Voice | None = None  # None until voices have been asked for
    voice_confidence: float | None = None  # that the voice is right; 1 where the user set it
    paragraph: str | None = None  # the number that it is cited by, such as "29"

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
    """A labelled decision. Its sentences are ordered and disjoint, and cover everything but white space."""

    document: Document
    language: str
    model: str
    sentences: tuple[Sentence, ...]
    familiarity: Familiarity = Familiarity.FAMILIAR
    opinions: tuple[Opinion, ...] = ()  # in text order; one for a decision with one voice
    result: Result | None = None
    details: Metadata = Metadata()  # noqa: RUF009 (it is a tuple)
    headnote: Span | None = (
        None  # the publisher's or the court's own summary, which is no part of the reasons
    )
    brief: KeySentences | None = None  # None until it has been asked for

    @property
    def text(self) -> str:
        return self.document.text

    @property
    def source(self) -> str | None:
        return self.document.source

    @cached_property
    def segments(self) -> tuple[Segment, ...]:
        runs = (list(run) for _, run in groupby(self.sentences, attrgetter("part")))
        return tuple(Segment(run[0].start, run[-1].end, run[0].label, run[0].part) for run in runs)

    @property
    def ruling(self) -> Span | None:
        """The operative words, where they were found."""
        return Span(self.result.start, self.result.end) if self.result else None

    @property
    def operative_part(self) -> Span | None:
        """The operative words with the orders that follow them, such as on costs."""
        if not (ruling := self.ruling):
            return None
        last = self.segments[bisect_right(self.segments, ruling.end - 1, key=attrgetter("start")) - 1]
        # The next judge's "I agree" is Outcome too, but no part of this one's order.
        later = (opinion.start for opinion in self.opinions if opinion.start >= ruling.end)
        end = min(last.end, *later, len(self.text)) if last.part is Part.RULING else ruling.end
        return Span(ruling.start, ruling.end + len(self.text[ruling.end : end].rstrip()))

    @cached_property
    def rulings(self) -> tuple[Span, ...]:
        """First the operative words. Then, in text order, the court's other Outcome passages."""
        if not (ruling := self.ruling):
            return ()
        others = (Span(start, end) for start, end, _, part in self.segments if part is Part.RULING)
        return ruling, *(
            span
            for span in others
            if (span.end <= ruling.start or ruling.end <= span.start)
            and any(map(str.isalpha, self.text[span.start : span.end]))
        )

    def sentence_index_at(self, offset: int) -> int:
        """The sentence that holds the offset; between two, the earlier."""
        return max(bisect_right(self.sentences, offset, key=attrgetter("start")) - 1, 0)

    def opinion_at(self, offset: int) -> Opinion | None:
        """The opinion that holds the offset. A caption, a closing order and a footnote are in none."""
        index = bisect_right(self.opinions, offset, key=attrgetter("start")) - 1
        return self.opinions[index] if index >= 0 and offset < self.opinions[index].end else None
