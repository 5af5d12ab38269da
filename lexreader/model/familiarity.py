"""Whether the model's labels for a text deserve trust at all."""

import numpy as np

from lexreader.core.segmentation import Familiarity
from lexreader.model.arrays import Floats
from lexreader.model.cues import has_cues
from lexreader.model.features import Features

# Mean confidence foretells bad labels better than the vectors' distance from the training set does.
_AT_HOME_FROM = 0.78
_PLAINLY_A_DECISION_FROM = 0.8
_CHARACTERS_A_CUE = 1500


def judge(features: Features, confidence: Floats, language: str) -> Familiarity:
    if not has_cues(language):
        return Familiarity.UNFAMILIAR
    sureness = np.average(confidence, weights=features.lengths)
    speaks_like_a_court = features.cues.any(axis=1).sum() * _CHARACTERS_A_CUE > features.lengths.sum()
    if not speaks_like_a_court and sureness < _PLAINLY_A_DECISION_FROM:
        return Familiarity.NO_DECISION
    return Familiarity.FAMILIAR if sureness >= _AT_HOME_FROM else Familiarity.UNFAMILIAR
