"""What a user's corrections teach about voices: for each court, a linear adjustment of the model's scores."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from lexreader.core.voice import VOICES
from lexreader.model.arrays import Flags, Floats
from lexreader.model.encoders.registry import shipped_table
from lexreader.model.voices.decoding import step_probabilities
from lexreader.model.voices.features import VoiceFeatures

_STEPS, _RATE = 40, 0.3
_PENALTY = 0.3  # on the squared distance from the weights that teaching started with
_CONTEXT_SCALE = 0.25


class VoiceExample(NamedTuple):
    """One decision to learn from, by sentence."""

    vectors: Floats
    scores: Floats  # the shipped model's
    corrected: Flags


def specialist_input(sentences: Sequence[str], features: VoiceFeatures) -> Floats:
    """One row a sentence. It owes nothing to the shipped weights, so what is taught outlasts them."""
    meanings = shipped_table().encode(sentences)
    return np.hstack([meanings - meanings.mean(axis=0), features.context * _CONTEXT_SCALE], dtype=np.float32)


def adjusted(scores: Floats, vectors: Floats, weights: Floats) -> Floats:
    """The step scores, moved by what was taught."""
    moved: Floats = scores + (vectors @ weights[:-1] + weights[-1])[:, None, :]
    return moved


def fit_adjustment(
    examples: Sequence[VoiceExample], start: Floats | None, tick: Callable[[], None] = lambda: None
) -> Floats:
    """Weights that follow the corrections and stay near `start`, by AdaGrad. `tick` is called at each step.

    Uncorrected sentences are held to the voices that they had. Without that, a few corrections to one
    voice would teach that everything has it.
    """
    vectors, scores, corrected = map(np.concatenate, zip(*examples, strict=True))
    origin = np.zeros((vectors.shape[1] + 1, len(VOICES)), np.float32) if start is None else start
    believed = step_probabilities(adjusted(scores, vectors, origin)).sum(axis=1)
    target = np.where(corrected.any(axis=1, keepdims=True), corrected, believed)
    weights, square = origin.copy(), np.zeros_like(origin)
    for _ in range(_STEPS):
        tick()
        probabilities = step_probabilities(adjusted(scores, vectors, weights)).sum(axis=1)
        error = (probabilities - target).astype(np.float32)
        gradient = np.vstack([vectors.T @ error, error.sum(axis=0)]) + _PENALTY * (weights - origin)
        square += np.square(gradient)
        weights -= _RATE * gradient / (np.sqrt(square) + 1e-6)
    return weights
