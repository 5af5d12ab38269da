"""Segmenting a decision: one costly step to score it, and a cheap one that follows each correction."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from lexreader.app.outcome import reweighed, ruling_tilt
from lexreader.app.prepare import PreparedDocument, prepare_document
from lexreader.app.scoring import score_parts
from lexreader.core.annotations import (
    Correction,
    LayerCorrection,
    OpinionCorrection,
    ResultCorrection,
    of_layer,
)
from lexreader.core.document import Document, Span
from lexreader.core.labels import PARTS
from lexreader.core.opinion import Opinion
from lexreader.core.opinion_corrections import corrected_opinions
from lexreader.core.paragraphs import cited_paragraphs
from lexreader.core.result import Result
from lexreader.core.segmentation import Familiarity, Segmentation, Sentence
from lexreader.model.arrays import Flags, Floats, Indices
from lexreader.model.decoding import choose, smooth
from lexreader.model.familiarity import judge
from lexreader.model.model import Model
from lexreader.model.scheme import PART_SCHEME
from lexreader.model.steering import Constraint, pin, steer
from lexreader.text.headnote import find_headnote
from lexreader.text.result.finder import Operative, find_operative

_LABELS = [part.label for part in PARTS]


class Uncorrected(NamedTuple):
    """A decision as it is shown before any correction."""

    sentences: tuple[Sentence, ...]
    result: Result | None
    ruling_tilt: Floats  # corrections keep it, so that one does not recolour distant sentences

    @property
    def parts(self) -> Indices:
        return np.array([PARTS.index(sentence.part) for sentence in self.sentences])


@dataclass(frozen=True)
class ScoredDecision:
    """A decision with the tagger's scores, from which its labels are decoded."""

    prepared: PreparedDocument = field(repr=False)
    tagger: Model = field(repr=False)
    opinions: tuple[Opinion, ...]  # those that the sentences were scored within
    scores: Floats
    probabilities: Floats  # the scores, once smoothed
    tagged: tuple[Indices, Floats]  # each sentence's part and confidence, by the probabilities alone
    familiarity: Familiarity

    @property
    def document(self) -> Document:
        return self.prepared.document

    def operative_among(self, sentences: Sequence[Sentence]) -> Operative:
        prepared = self.prepared
        return find_operative(self.document, prepared.language, sentences, self.opinions, prepared.details)

    @cached_property
    def uncorrected(self) -> Uncorrected:
        spans = self.prepared.sentences
        sentences = _sentences(self, spans, *self.tagged, np.zeros(len(spans), bool))
        found = Operative(None, ())
        if self.familiarity is not Familiarity.NO_DECISION:
            found = self.operative_among(sentences)
        tilt = ruling_tilt(self.probabilities, found)
        sentences = reweighed(sentences, self.probabilities, tilt, found.result, self.tagger.decoding)
        return Uncorrected(sentences, found.result, tilt)


def segment(
    document: Document, model: Model, corrections: Sequence[LayerCorrection] = (), splitter: str | None = None
) -> Segmentation:
    """Score and decode in one step."""
    return decode(score(document, model, splitter), corrections)


def score(document: Document, model: Model, splitter: str | None = None) -> ScoredDecision:
    return score_prepared(prepare_document(document, model.encoder, splitter), model)


def score_prepared(prepared: PreparedDocument, model: Model) -> ScoredDecision:
    return _score_within(prepared, model.tagger_for(prepared.document), prepared.opinions)


def decode(
    scored: ScoredDecision, corrections: Sequence[LayerCorrection] = (), steering: bool = True
) -> Segmentation:
    """Label each sentence and find the result. The user's corrections hold, and steer their neighbours."""
    prepared = scored.prepared
    marks = of_layer(corrections, OpinionCorrection)
    opinions = corrected_opinions(prepared.document, prepared.opinions, marks)
    if opinions != scored.opinions:
        scored = _score_within(prepared, scored.tagger, opinions)
    sentences, result = _corrected(scored, corrections, steering) if corrections else scored.uncorrected[:2]
    return Segmentation(
        prepared.document,
        prepared.language,
        scored.tagger.name,
        sentences,
        scored.familiarity,
        opinions,
        result,
        prepared.details,
        headnote=find_headnote(prepared.document, opinions),
    )


def _score_within(prepared: PreparedDocument, tagger: Model, opinions: tuple[Opinion, ...]) -> ScoredDecision:
    scores = score_parts(prepared, tagger, opinions)
    probabilities = smooth(scores, prepared.opens_block, tagger.decoding, tagger.scheme)
    parts, confidence = choose(probabilities, tagger.decoding, tagger.scheme)
    familiarity = judge(prepared.body, confidence[prepared.in_body], prepared.language)
    return ScoredDecision(prepared, tagger, opinions, scores, probabilities, (parts, confidence), familiarity)


def _corrected(
    scored: ScoredDecision, corrections: Sequence[LayerCorrection], steering: bool
) -> tuple[tuple[Sentence, ...], Result | None]:
    spans, origin = _break_at_edges(scored.prepared, corrections)
    constraints = _constraints(of_layer(corrections, Correction), np.array([span.start for span in spans]))
    parts, confidence = scored.tagged[0][origin], scored.tagged[1][origin]
    probabilities, tagger = scored.probabilities[origin], scored.tagger
    by_user = np.zeros(len(spans), bool)
    for constraint in constraints:
        by_user[constraint.start : constraint.end] = True
    if constraints:
        scores = scored.scores[origin]
        if steering:
            scores = steer(scores, scored.uncorrected.parts[origin], constraints, tagger.scheme)
        opens_block = scored.prepared.opens_block[origin] & (np.diff(origin, prepend=-1) > 0)
        pinned = smooth(pin(scores, constraints), opens_block, tagger.decoding, tagger.scheme)
        decoded, sureness = choose(pinned, tagger.decoding, tagger.scheme)
        probabilities = pinned if steering else probabilities
        parts = np.where(by_user | steering, decoded, parts)
        confidence = np.where(by_user, 1, sureness if steering else confidence)
    sentences = _sentences(scored, spans, parts, confidence, by_user)
    result = scored.operative_among(sentences).result
    if chosen := of_layer(corrections, ResultCorrection):
        result = _as_chosen(chosen[0], result)
    tilt = scored.uncorrected.ruling_tilt[origin]
    return reweighed(sentences, probabilities, tilt, result, tagger.decoding), result


def _sentences(
    scored: ScoredDecision, spans: Sequence[Span], parts: Indices, confidence: Floats, by_user: Flags
) -> tuple[Sentence, ...]:
    starts = np.array([span.start for span in spans])
    by: list[Literal["model", "user"]] = ["user" if fixed else "model" for fixed in by_user.tolist()]
    places = _pages(scored.document, starts), _paragraphs(scored.document, scored.opinions, starts)
    rows = zip(spans, parts.tolist(), confidence.round(3).tolist(), by, *places, strict=True)
    return tuple(
        Sentence(start, end, _LABELS[part], PARTS[part], sure, who, page, None, None, paragraph)
        for (start, end), part, sure, who, page, paragraph in rows
    )


def _as_chosen(chosen: ResultCorrection, found: Result | None) -> Result:
    """The user's result. The party stays if it is the same matter's."""
    party = found.party if found and found.matter is chosen.matter else None
    return Result(chosen.kind, chosen.start, chosen.end, chosen.remitted, chosen.matter, party, "user")


def _break_at_edges(
    prepared: PreparedDocument, corrections: Sequence[LayerCorrection]
) -> tuple[list[Span], Indices]:
    """The sentences, cut where a correction starts or ends inside one, and the sentence each came from."""
    spans, origin = list(prepared.sentences), list(range(len(prepared.sentences)))
    text = prepared.document.text
    for edge in sorted({edge for correction in corrections for edge in (correction.start, correction.end)}):
        index = bisect_left(spans, (edge,)) - 1
        if index >= 0 and edge < spans[index].end:
            start, end = spans[index]
            left, right = len(text[start:edge].rstrip()), len(text[edge:end].lstrip())
            spans[index : index + 1] = Span(start, start + left), Span(end - right, end)
            origin.insert(index, origin[index])
    return spans, np.array(origin)


def _constraints(corrections: Sequence[Correction], starts: Indices) -> list[Constraint]:
    constraints = []
    for correction in corrections:
        first, end = np.searchsorted(starts, (correction.start, correction.end)).tolist()
        if first < end:
            allowed = PART_SCHEME.flags(correction.parts)
            constraints.append(Constraint(first, end, allowed, correction.starts_here))
    return constraints


def _pages(document: Document, starts: Indices) -> Sequence[int | None]:
    stretches = document.pages
    if not stretches:
        return [None] * len(starts)
    indices = np.searchsorted([stretch.start for stretch in stretches[1:]], starts, side="right")
    return [stretches[index].page for index in indices.tolist()]


def _paragraphs(document: Document, opinions: Sequence[Opinion], starts: Indices) -> Sequence[str | None]:
    numbers = cited_paragraphs(document, opinions)
    indices = np.searchsorted([block.start for block in document.blocks[1:]], starts, side="right")
    return [numbers[index] for index in indices.tolist()]
