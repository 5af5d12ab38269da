"""From each sentence's own scores to whole runs: a Markov chain in which parts persist."""

from dataclasses import dataclass

import numpy as np

from lexreader.core.labels import PARTS, Part
from lexreader.model.arrays import Flags, Floats, Indices, softmax
from lexreader.model.scheme import PART_IN_LABEL

HEADING = PARTS.index(Part.HEADING)
RULING = PARTS.index(Part.RULING)
# These may be one sentence long, so the chain would smooth them away. It passes through them instead.
_STANDS_ALONE = np.isin(np.arange(len(PARTS)), (HEADING, RULING))
_RUNS = ~_STANDS_ALONE


@dataclass(frozen=True)
class Decoding:
    """The chances are of changing to one given other part, before the sentences are heard."""

    after_heading: float = 0.05
    between_paragraphs: float = 0.04
    within_paragraph: float = 0.015
    missing_ruling_bias: float = 2.0  # in log odds, when no ruling stands out: nearly every decision has one
    temperature: float = 2.2  # fitted so that confidence is the share of such labels that are right


def expect_a_ruling(scores: Floats, decoding: Decoding) -> Floats:
    if softmax(scores)[:, RULING].max() < 0.8:
        scores = scores.copy()
        scores[:, RULING] += decoding.missing_ruling_bias
    return scores


def smooth(scores: Floats, opens_block: Flags, decoding: Decoding) -> Floats:
    """Each sentence's probabilities given all the others."""
    own = softmax(scores.astype(np.float64))
    in_run = own[:, _RUNS].sum(axis=1, keepdims=True)
    evidence = own[:, _RUNS] + own[:, _STANDS_ALONE].sum(axis=1, keepdims=True) / _RUNS.sum() + 1e-30

    chance = np.where(opens_block, decoding.between_paragraphs, decoding.within_paragraph)
    chance[1:] += (1 - in_run[:-1, 0]) * decoding.after_heading
    chance = chance[1:, None, None]
    moves = chance + np.eye(_RUNS.sum()) * (1 - _RUNS.sum() * chance)
    forward = _chain(evidence[0], moves * evidence[1:, None, :])
    backward = _chain(evidence[-1], (moves * evidence[:-1, None, :])[::-1])[::-1]
    joint = forward * backward / evidence
    own[:, _RUNS] = joint / joint.sum(axis=1, keepdims=True) * in_run
    return own


def choose(probabilities: Floats, decoding: Decoding) -> tuple[Indices, Floats]:
    """The likeliest part of the likeliest label, and the confidence in that label."""
    by_label = probabilities @ PART_IN_LABEL
    labels = by_label.argmax(axis=1)
    parts = np.where(PART_IN_LABEL.T[labels], probabilities, -1).argmax(axis=1)
    return parts, softmax(np.log(by_label + 1e-30) / decoding.temperature).max(axis=1)


def _chain(first: Floats, steps: Floats) -> Floats:
    """`first`, then its product with each further step, up to scale. Halving keeps the work inside NumPy."""
    states = np.empty((len(steps) + 1, len(first)))
    if len(steps) < 2:
        states[0], states[1:] = first, first @ steps
    else:
        pairs = steps[:-1:2] @ steps[1::2]
        states[::2] = _chain(first, pairs / pairs.sum(axis=(1, 2), keepdims=True))
        states[1::2] = (states[:-1:2, None, :] @ steps[::2])[:, 0]
    states /= states.sum(axis=1, keepdims=True)
    return states
