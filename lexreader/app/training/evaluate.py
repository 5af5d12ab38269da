"""Measuring a model on labelled decisions, through the same path as any pasted text."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

import numpy as np

from lexreader.app.segment import decode, score_prepared
from lexreader.app.training.examples import TrainingExample
from lexreader.core.labels import PARTS, Label, Part
from lexreader.core.segmentation import Segmentation
from lexreader.model.arrays import Indices
from lexreader.model.model import Model
from lexreader.model.training.examples import bits
from lexreader.model.training.metrics import Scores, mean_of


def evaluate(decisions: Iterable[TrainingExample], model: Model) -> dict[str, Scores]:
    """The scores of each context."""
    by_context: dict[str, Scores] = defaultdict(Scores)
    for decision in decisions:
        count(by_context[decision.context], decode(score_prepared(decision.prepared, model)), decision.gold)
    return dict(by_context)


def count(scores: Scores, segmentation: Segmentation, gold: Indices) -> None:
    """Add one decision. Unlabelled text is left out; a gap goes with the sentence before it."""
    sentences = segmentation.sentences
    starts = np.array([sentence.start for sentence in sentences])
    edges = np.union1d(starts, np.flatnonzero(np.diff(gold)) + 1)
    size = np.diff(edges, append=len(gold))
    known = gold[edges] > 0
    index = np.searchsorted(starts, edges[known], side="right") - 1
    parts = np.array([PARTS.index(sentence.part) for sentence in sentences])
    confidence = np.array([sentence.confidence for sentence in sentences])
    scores.add(gold[edges[known]], parts[index], confidence[index], size[known])
    scores.decisions += 1
    is_ruling = gold == bits([Part.RULING])
    if is_ruling.any():
        scores.with_ruling += 1
        scores.ruling_quoted += _quotes_the_ruling(segmentation, is_ruling)


def _quotes_the_ruling(segmentation: Segmentation, is_ruling: Indices) -> bool:
    """The Outcome card is mostly ruling, or holds most of the ruling."""
    if segmentation.ruling is None:
        return False
    start, end = segmentation.ruling
    return bool(2 * is_ruling[start:end].sum() >= min(end - start, is_ruling.sum()))


def headline(by_context: Mapping[str, Scores]) -> dict[str, float | None]:
    """Means over contexts, so that a court with long decisions counts no more than another."""
    return {
        "accuracy": mean_of(scores.accuracy for scores in by_context.values()),
        **{f"{label}_f1": mean_of(scores.f1(label) for scores in by_context.values()) for label in Label},
        "ruling_found": mean_of(scores.ruling_found for scores in by_context.values()),
        "calibration_error": Scores.total(by_context.values()).calibration_error,
    }
