"""A segmentation in the shapes that the views draw. It is worked out off the window's thread."""

from bisect import bisect_left, insort
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import fsum
from operator import attrgetter
from typing import NamedTuple

from lexreader.core.document import Span
from lexreader.core.labels import Part
from lexreader.core.opinion import Opinion, OpinionKind
from lexreader.core.segmentation import DOUBTFUL_BELOW, Segmentation, Sentence
from lexreader.core.voice import Voice
from lexreader.gui.state.kinds import SIDES, Kind, coarse, fine_kinds
from lexreader.gui.state.offsets import START, overlapping
from lexreader.gui.state.outline import OutlineEntry, outline_of
from lexreader.gui.state.segments import ViewSegment, around, merged, named_finely, sections_of

# Nobody would quote these as the court's reasons, so marks on them would be noise.
_WITHOUT_VOICE = (Part.HEADING, Part.HEADER, Part.FOOTER, Part.FOOTNOTES, Part.ANNEX)


class VoiceRun(NamedTuple):
    """A run of sentences in which someone other than the court speaks."""

    start: int
    end: int
    voice: Voice
    doubtful: bool


class Piece(NamedTuple):
    """The least that can be folded: sentences of one section and one voice."""

    start: int
    end: int
    kind: Kind  # as in the detailed view
    voice: Voice | None  # None for the court's own
    opinion: Opinion | None


@dataclass(frozen=True)
class DetailLevel:
    """The decision cut up by label, or by part. Nothing runs across the edge of an opinion."""

    segments: tuple[ViewSegment, ...]
    sections: tuple[ViewSegment, ...]  # the same, with each heading joined to what it introduces
    named_segments: tuple[ViewSegment, ...]  # the segments, with Other told apart
    outline: tuple[OutlineEntry, ...]


@dataclass(frozen=True)
class SegmentationView:
    """A segmentation, with all that the views derive from it."""

    segmentation: Segmentation
    by_label: DetailLevel
    by_part: DetailLevel
    opinions: tuple[Opinion, ...]  # none where the court speaks alone, which needs no saying
    voices: tuple[VoiceRun, ...]
    pieces: tuple[Piece, ...]
    low_confidence: tuple[Span, ...]
    corrected: tuple[Span, ...]
    rulings: tuple[Span, ...]  # the one to quote first, then the others in text order

    @classmethod
    def of(cls, segmentation: Segmentation) -> "SegmentationView":
        sentences, opinions = segmentation.sentences, segmentation.opinions
        if len(opinions) == 1 and opinions[0].kind is OpinionKind.MAJORITY:
            opinions = ()
        stretches = [
            _Stretch(opinion, _by_part(run, opinion)) for opinion, run in _by_opinion(sentences, opinions)
        ]
        return cls(
            segmentation,
            by_label=_level(segmentation, stretches, detailed=False),
            by_part=_level(segmentation, stretches, detailed=True),
            opinions=opinions,
            voices=tuple(_voice_runs(sentences)),
            pieces=tuple(_pieces(sentences, stretches, segmentation.headnote)),
            low_confidence=_runs(sentences, "doubtful", True),
            corrected=_runs(sentences, "by", "user"),
            rulings=_rulings(segmentation),
        )

    @property
    def has_voices(self) -> bool:
        return any(sentence.voice for sentence in self.segmentation.sentences[:1])

    def level(self, detailed: bool) -> DetailLevel:
        return self.by_part if detailed else self.by_label

    def spans_of(self, wanted: Kind | Voice) -> list[Span]:
        """Where the text is of that kind or in that voice. No separate opinion is in the court's."""
        found: Iterable[Piece | VoiceRun | ViewSegment]
        if wanted is Voice.COURT:
            found = (piece for piece in self.pieces if not piece.voice and piece.kind not in SIDES)
        elif isinstance(wanted, Voice):
            found = (run for run in self.voices if run.voice is wanted)
        else:
            kinds = fine_kinds(wanted)
            found = (segment for segment in self.by_part.segments if segment.kind in kinds)
        return [Span(one.start, one.end) for one in found]

    def sentence_at(self, offset: int) -> Sentence:
        return self.segmentation.sentences[self.segmentation.sentence_index_at(offset)]

    def opinion_at(self, offset: int) -> Opinion | None:
        """The opinion that holds the offset, if the decision has several."""
        return self.segmentation.opinion_at(offset) if self.opinions else None

    def voice_at(self, offset: int) -> VoiceRun | None:
        """Who speaks at the offset, unless the court does."""
        return next(iter(overlapping(self.voices, Span(offset, offset + 1))), None)


class _Stretch(NamedTuple):
    """One opinion, or what lies between two, cut up by part."""

    opinion: Opinion | None
    by_part: tuple[ViewSegment, ...]


def _by_opinion(
    sentences: Sequence[Sentence], opinions: Sequence[Opinion]
) -> Iterator[tuple[Opinion | None, Sequence[Sentence]]]:
    """The sentences that start in each opinion, and those in between."""
    done = 0
    for opinion in opinions:
        first, end = (bisect_left(sentences, edge, done, key=START) for edge in (opinion.start, opinion.end))
        if first < end:
            if done < first:
                yield None, sentences[done:first]
            yield opinion, sentences[first:end]
            done = end
    if done < len(sentences):
        yield None, sentences[done:]


def _by_part(sentences: Sequence[Sentence], opinion: Opinion | None) -> tuple[ViewSegment, ...]:
    runs = (list(run) for _, run in groupby(sentences, attrgetter("part")))
    return merged((run[0].start, run[-1].end, _kind_of(run[0], opinion)) for run in runs)


def _kind_of(sentence: Sentence, opinion: Opinion | None) -> Kind:
    if sentence.part is not Part.DISSENT:
        return sentence.part
    return opinion.kind if opinion and opinion.kind in SIDES else OpinionKind.SEPARATE


def _level(segmentation: Segmentation, stretches: Sequence[_Stretch], detailed: bool) -> DetailLevel:
    segments: list[ViewSegment] = []
    sections: list[ViewSegment] = []
    named: list[ViewSegment] = []
    outline: list[OutlineEntry] = []
    for opinion, by_part in stretches:
        own = by_part if detailed else merged((start, end, coarse(kind)) for start, end, kind in by_part)
        own_named = named_finely(own, by_part)
        segments += own
        sections += sections_of(own)
        named += own_named
        for index, side in enumerate(filter(None, around(own_named, segmentation.headnote))):
            entries = outline_of(segmentation.document, side, opinion)
            outline += (entry for entry in entries if not (index and entry.opinion))
    if headnote := segmentation.headnote:
        insort(outline, OutlineEntry(headnote.start, "", is_headnote=True), key=START)
    return DetailLevel(tuple(segments), tuple(sections), tuple(named), tuple(outline))


def _other_voice(sentence: Sentence) -> Voice | None:
    return None if sentence.voice is Voice.COURT or sentence.part in _WITHOUT_VOICE else sentence.voice


def _voice_runs(sentences: Sequence[Sentence]) -> Iterator[VoiceRun]:
    for voice, group in groupby(sentences, _other_voice):
        if voice:
            run = list(group)
            sure = fsum(1 if one.voice_confidence is None else one.voice_confidence for one in run) / len(run)
            yield VoiceRun(run[0].start, run[-1].end, voice, sure < DOUBTFUL_BELOW)


def _pieces(
    sentences: Sequence[Sentence], stretches: Sequence[_Stretch], headnote: Span | None
) -> Iterator[Piece]:
    """A headnote folds with the caption, so that it is never shown as the court's reasoning."""

    def role(sentence: Sentence) -> tuple[Voice | None, bool]:
        in_headnote = bool(headnote and headnote.start <= sentence.start < headnote.end)
        return None if in_headnote else _other_voice(sentence), in_headnote

    for opinion, by_part in stretches:
        for section in sections_of(by_part):
            for (voice, in_headnote), group in groupby(overlapping(sentences, section), role):
                run = list(group)
                yield Piece(
                    run[0].start, run[-1].end, Part.HEADER if in_headnote else section.kind, voice, opinion
                )


def _rulings(segmentation: Segmentation) -> tuple[Span, ...]:
    """The orders that follow the operative words are quoted with them, unless the user chose the words."""
    whole, result = segmentation.operative_part, segmentation.result
    if whole and result and result.by == "model":
        if opinion := segmentation.opinion_at(whole.start):  # the next judge's words are no part of it
            whole = Span(whole.start, max(min(whole.end, opinion.end), result.end))
        return whole, *(other for other in segmentation.rulings[1:] if not overlapping([other], whole))
    return segmentation.rulings


def _runs(sentences: Sequence[Sentence], field: str, wanted: object) -> tuple[Span, ...]:
    runs = (list(run) for value, run in groupby(sentences, attrgetter(field)) if value == wanted)
    return tuple(Span(run[0].start, run[-1].end) for run in runs)
