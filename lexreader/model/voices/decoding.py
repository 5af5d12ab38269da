"""From scores to runs of one voice: a chain in which each sentence's words say whether the voice changes."""

import numpy as np

from lexreader.core.voice import VOICES
from lexreader.model.arrays import Flags, Floats, Indices, softmax
from lexreader.model.decoding import chain

# For each sentence the tagger scores each voice, and then each pair of a voice before and a voice now.
OUTPUTS = len(VOICES) + len(VOICES) ** 2
_IMPOSSIBLE = -60.0
# Fitted on held-out courts, so that confidence is the share of such voices that are right.
_TEMPERATURE = 1.5
# To take a party's or a lower court's words for the court's is the worst mistake, so those need less to win.
# An authority needs more: the court's own account of a case or statute is easily taken for one.
_ODDS = np.array([1.0, 1.5, 2.5, 0.6])
_LEAST = 1 / len(VOICES)  # but none wins that is less likely than a guess


def step_scores(outputs: Floats) -> Floats:
    """The tagger's outputs as scores by sentence, the voice before it, and its own voice."""
    count = len(VOICES)
    return outputs[:, None, :count] + outputs[:, count:].reshape(-1, count, count)


def restricted(scores: Floats, allowed: Flags) -> Floats:
    """The step scores, with each sentence held to its allowed voices. One that allows none is left free."""
    return scores + _IMPOSSIBLE * (~allowed & allowed.any(axis=1, keepdims=True))[:, None, :]


def step_probabilities(scores: Floats) -> Floats:
    """The probability of each step given all the sentences, in the shape of the step scores."""
    steps = softmax(scores.reshape(len(scores), -1).astype(np.float64)).reshape(scores.shape) + 1e-40
    start = np.ones(len(VOICES))
    before = chain(start, steps)[:-1]
    after = chain(start, steps[::-1].transpose(0, 2, 1))[-2::-1]
    joint = before[:, :, None] * steps * after[:, None, :]
    shares: Floats = joint / joint.sum(axis=(1, 2), keepdims=True)
    return shares


def choose_voices(scores: Floats) -> tuple[Indices, Floats]:
    """Each sentence's voice, and the confidence in it."""
    probabilities = softmax(np.log(step_probabilities(scores).sum(axis=1) + 1e-30) / _TEMPERATURE)
    voices = (probabilities * _ODDS * (probabilities >= _LEAST)).argmax(axis=1)
    return voices, probabilities[np.arange(len(voices)), voices]
