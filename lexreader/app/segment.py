"""Segmenting a decision: one costly step to score it, and a cheap one that follows each correction."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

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
from lexreader.core.labels import PARTS, Part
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
from lexreader.text.result.finder import find_result

_LABELS = [part.label for part in PARTS]


@dataclass(frozen=True)
class ScoredDecision:
    """A decision with the tagger's scores, from which its labels are decoded."""

    prepared: PreparedDocument = field(repr=False)
    tagger: Model = field(repr=False)
    opinions: tuple[Opinion, ...]  # those that the sentences were scored within
    scores: Floats
    uncorrected: tuple[Indices, Floats]  # each sentence's part and confidence
    familiarity: Familiarity

    @property
    def document(self) -> Document:
        return self.prepared.document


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
    marks, chosen = of_layer(corrections, OpinionCorrection), of_layer(corrections, ResultCorrection)
    opinions = corrected_opinions(prepared.document, prepared.opinions, marks)
    if opinions != scored.opinions:
        scored = _score_within(prepared, scored.tagger, opinions)
    sentences = _label_sentences(scored, corrections, steering)
    result = None
    if scored.familiarity is not Familiarity.NO_DECISION or corrections:
        result = find_result(prepared.document, prepared.language, sentences, opinions)
    if chosen:
        result = _as_chosen(chosen[0], result)
    return Segmentation(
        prepared.document,
        prepared.language,
        scored.tagger.name,
        _with_ruling(sentences, result),
        scored.familiarity,
        opinions,
        result,
        prepared.details,
        headnote=find_headnote(prepared.document, opinions),
    )


def _score_within(prepared: PreparedDocument, tagger: Model, opinions: tuple[Opinion, ...]) -> ScoredDecision:
    scores = score_parts(prepared, tagger, opinions)
    parts, confidence = _choose(scores, prepared.opens_block, tagger)
    familiarity = judge(prepared.body, confidence[prepared.in_body], prepared.language)
    return ScoredDecision(prepared, tagger, opinions, scores, (parts, confidence), familiarity)


def _choose(scores: Floats, opens_block: Flags, tagger: Model) -> tuple[Indices, Floats]:
    return choose(smooth(scores, opens_block, tagger.decoding, tagger.scheme), tagger.decoding, tagger.scheme)


def _label_sentences(
    scored: ScoredDecision, corrections: Sequence[LayerCorrection], steering: bool
) -> tuple[Sentence, ...]:
    spans, origin = _break_at_edges(scored.prepared, corrections)
    starts = np.array([span.start for span in spans])
    constraints = _constraints(of_layer(corrections, Correction), starts)
    parts, confidence = scored.uncorrected[0][origin], scored.uncorrected[1][origin]
    by_user = np.zeros(len(spans), bool)
    for constraint in constraints:
        by_user[constraint.start : constraint.end] = True
    if constraints:
        scores = scored.scores[origin]
        if steering:
            scores = steer(scores, parts, constraints, scored.tagger.scheme)
        opens_block = scored.prepared.opens_block[origin] & (np.diff(origin, prepend=-1) > 0)
        decoded, sureness = _choose(pin(scores, constraints), opens_block, scored.tagger)
        parts = np.where(by_user | steering, decoded, parts)
        confidence = np.where(by_user, 1, sureness if steering else confidence)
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


def _with_ruling(sentences: tuple[Sentence, ...], result: Result | None) -> tuple[Sentence, ...]:
    """Operative words whose meaning is known are Outcome, so that the colours agree with the card."""
    if not result or not (result.kind or result.by == "user"):
        return sentences
    first, end = (bisect_left(sentences, (offset,)) for offset in (result.start, result.end))
    operative = (
        one._replace(label=Part.RULING.label, part=Part.RULING)
        if one.by == "model" and one.end <= result.end and one.part is not Part.HEADING
        else one
        for one in sentences[first:end]
    )
    return (*sentences[:first], *operative, *sentences[end:])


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
