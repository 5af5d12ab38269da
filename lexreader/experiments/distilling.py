"""Passing on what an ensemble knows, as labels for what the sources leave open or label coarsely."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from lexreader.app.scoring import score_parts
from lexreader.app.training.examples import TrainingExample
from lexreader.core.labels import PARTS
from lexreader.model.arrays import Flags, Floats, softmax
from lexreader.model.model import Model
from lexreader.model.training.examples import allowed_parts, bits

_COVERED = 0.7  # of the teachers' probability; where they are in doubt, several parts stay allowed
_RULED_OUT = -1e9


def pseudo_labelled(decision: TrainingExample, teachers: Sequence[Model]) -> TrainingExample:
    """The decision with each sentence narrowed to the teachers' choice among the parts that it may be."""
    prepared = decision.prepared
    scores = np.mean([score_parts(prepared, teacher, prepared.opinions) for teacher in teachers], axis=0)
    allowed = allowed_parts(decision.gold, prepared.sentences)
    allowed |= ~allowed.any(axis=1, keepdims=True)
    chosen = _likeliest(softmax(np.where(allowed, scores, _RULED_OUT)))
    gold = np.zeros_like(decision.gold)
    for (start, end), parts in zip(prepared.sentences, chosen.tolist(), strict=True):
        gold[start:end] = bits(compress(PARTS, parts))
    return replace(decision, gold=gold)


def _likeliest(probabilities: Floats) -> Flags:
    """In each row, the fewest classes that cover enough of the probability."""
    likelier = probabilities[:, None, :] * (probabilities[:, None, :] > probabilities[:, :, None])
    chosen: Flags = likelier.sum(axis=2) < _COVERED
    return chosen
