"""From each sentence's own scores to whole runs: a Markov chain in which parts persist."""

from dataclasses import dataclass

import numpy as np

from lexreader.core.labels import PARTS, Part
from lexreader.model.arrays import Flags, Floats, Indices, softmax
from lexreader.model.truth import PART_IN_LABEL

HEADING = PARTS.index(Part.HEADING)
_IS_RUN = np.arange(len(PARTS)) != HEADING


@dataclass(frozen=True)
class Decoding:
    """The odds are of changing part against staying, before the sentences are heard."""

    trust: float = 0.6  # neighbours' scores share one GRU, so each is less than independent evidence
    after_heading: float = 0.5
    between_paragraphs: float = 0.1
    within_paragraph: float = 0.03
    temperature: float = 1.0  # fitted so that confidence is the share of such labels that are right


def smooth(scores: Floats, opens_block: Flags, decoding: Decoding) -> Floats:
    """Each sentence's probabilities given all the others. A heading is passed through, so it ends no run."""
    own = softmax(scores.astype(np.float64))
    heading = own[:, HEADING]
    others = softmax(scores[:, _IS_RUN].astype(np.float64) * decoding.trust)
    evidence = others * (1 - heading[:, None]) + heading[:, None] / others.shape[1] + 1e-30

    odds = np.where(opens_block, decoding.between_paragraphs, decoding.within_paragraph)
    odds[1:] += heading[:-1] * decoding.after_heading
    stay = np.eye(others.shape[1])
    moves = stay + odds[1:, None, None] * (1 - stay)
    forward = _chain(evidence[0], moves * evidence[1:, None, :])
    backward = _chain(evidence[-1], (moves * evidence[:-1, None, :])[::-1])[::-1]
    joint = forward * backward / evidence
    own[:, _IS_RUN] = joint / joint.sum(axis=1, keepdims=True) * (1 - heading[:, None])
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
