"""Segmenting a decision: one costly step to score it, and a cheap one that follows each correction."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter

import numpy as np

from lexreader.core.annotations import Correction
from lexreader.core.document import BlockKind, Document, Span
from lexreader.core.labels import PARTS, Part
from lexreader.core.segmentation import Familiarity, Segmentation, Sentence
from lexreader.model.arrays import Flags, Floats, Indices
from lexreader.model.decoding import Decoding, choose, expect_a_ruling, smooth
from lexreader.model.encoders.base import Encoder
from lexreader.model.familiarity import judge
from lexreader.model.features import Features, extract_features
from lexreader.model.model import Model
from lexreader.model.scheme import PART_SCHEME
from lexreader.model.steering import Constraint, pin, steer
from lexreader.text.language import detect_language
from lexreader.text.splitters import load_splitter


@dataclass(frozen=True)
class PreparedDocument:
    document: Document
    language: str
    sentences: list[Span]
    kinds: list[BlockKind]
    opens_block: Flags
    in_body: Flags  # notes and page furniture are kept from the tagger: they would hide where the body ends
    body: Features


def prepare_document(document: Document, encoder: Encoder, splitter: str | None = None) -> PreparedDocument:
    language = detect_language(document.text)
    sentences = load_splitter(splitter)(document, language)
    block_starts = [block.start for block in document.blocks]
    block_of = np.searchsorted(block_starts, [sentence.start for sentence in sentences], side="right") - 1
    kinds = [document.blocks[index].kind for index in block_of.tolist()]
    opens_block = np.diff(block_of, prepend=-1) > 0
    in_body = np.array([kind not in (BlockKind.FOOTNOTE, BlockKind.FURNITURE) for kind in kinds])
    in_body |= not in_body.any()
    texts = [document.text[start:end] for (start, end), kept in zip(sentences, in_body, strict=True) if kept]
    body = extract_features(texts, opens_block[in_body], language, encoder)
    return PreparedDocument(document, language, sentences, kinds, opens_block, in_body, body)


# In log odds. A styled heading may still be the caption or a one-word ruling, so it is urged and not forced.
_STYLED_AS_HEADING = 4.0
_CERTAIN = 30.0
_LABELS = [part.label for part in PARTS]


@dataclass(frozen=True)
class ScoredDecision:
    document: Document
    language: str
    model: str
    sentences: list[Span]
    opens_block: Flags
    scores: Floats
    decoding: Decoding
    uncorrected: tuple[Indices, Floats]  # each sentence's part and confidence
    familiarity: Familiarity


def segment(
    document: Document, model: Model, corrections: Sequence[Correction] = (), splitter: str | None = None
) -> Segmentation:
    return decode(score(document, model, splitter), corrections)


def score(document: Document, model: Model, splitter: str | None = None) -> ScoredDecision:
    return score_prepared(prepare_document(document, model.encoder, splitter), model)


def score_prepared(prepared: PreparedDocument, model: Model) -> ScoredDecision:
    model = model.tagger_for(prepared.document)
    scores = np.zeros((len(prepared.sentences), len(PARTS)), np.float32)
    scores[prepared.in_body] = expect_a_ruling(model.score(prepared.body), model.decoding)
    for kind, part, urge in (
        (BlockKind.HEADING, PARTS.index(Part.HEADING), _STYLED_AS_HEADING),
        (BlockKind.FOOTNOTE, PARTS.index(Part.FOOTNOTES), _CERTAIN),
        (BlockKind.FURNITURE, PARTS.index(Part.HEADER), _CERTAIN),
    ):
        scores[[found is kind for found in prepared.kinds], part] += urge
    parts, confidence = choose(
        smooth(scores, prepared.opens_block, model.decoding, model.scheme), model.decoding, model.scheme
    )
    return ScoredDecision(
        prepared.document,
        prepared.language,
        model.name,
        prepared.sentences,
        prepared.opens_block,
        scores,
        model.decoding,
        (parts, confidence),
        judge(prepared.body, confidence[prepared.in_body], prepared.language),
    )


def decode(
    scored: ScoredDecision, corrections: Sequence[Correction] = (), steering: bool = True
) -> Segmentation:
    """Label each sentence. What the user has corrected is kept, and steers its neighbours."""
    corrections = sorted(corrections, key=attrgetter("start"))
    spans, origin = _break_at_edges(scored, corrections)
    starts = np.array([span.start for span in spans])
    constraints = _constraints(corrections, starts)
    parts, confidence = scored.uncorrected[0][origin], scored.uncorrected[1][origin]
    by_user = np.zeros(len(spans), bool)
    for constraint in constraints:
        by_user[constraint.start : constraint.end] = True
    if constraints:
        scores = (
            steer(scored.scores[origin], parts, constraints, PART_SCHEME)
            if steering
            else scored.scores[origin]
        )
        opens_block = scored.opens_block[origin] & (np.diff(origin, prepend=-1) > 0)
        decoded, sureness = choose(
            smooth(pin(scores, constraints), opens_block, scored.decoding, PART_SCHEME),
            scored.decoding,
            PART_SCHEME,
        )
        parts = np.where(by_user | steering, decoded, parts)
        confidence = np.where(by_user, 1, sureness if steering else confidence)
    rows = zip(
        spans,
        parts.tolist(),
        confidence.round(3).tolist(),
        by_user.tolist(),
        _pages(scored, starts),
        strict=True,
    )
    sentences = tuple(
        Sentence(start, end, _LABELS[part], PARTS[part], sure, "user" if fixed else "model", page)
        for (start, end), part, sure, fixed, page in rows
    )
    return Segmentation(scored.document, scored.language, scored.model, sentences, scored.familiarity)


def _break_at_edges(scored: ScoredDecision, corrections: Sequence[Correction]) -> tuple[list[Span], Indices]:
    """The sentences, cut where a correction starts or ends inside one, and the sentence each came from."""
    spans, origin = list(scored.sentences), list(range(len(scored.sentences)))
    text = scored.document.text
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
            allowed = np.array([part in correction.parts for part in PARTS])
            constraints.append(Constraint(first, end, allowed, correction.starts_here))
    return constraints


def _pages(scored: ScoredDecision, starts: Indices) -> Sequence[int | None]:
    stretches = scored.document.pages
    if not stretches:
        return [None] * len(starts)
    indices = np.searchsorted([stretch.start for stretch in stretches[1:]], starts, side="right")
    return [stretches[index].page for index in indices.tolist()]
