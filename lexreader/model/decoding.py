"""From each sentence's own scores to whole runs: a Markov chain in which parts persist."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from lexreader.core.labels import Part
from lexreader.model.arrays import Flags, Floats, Indices, softmax
from lexreader.model.scheme import PART_SCHEME, LabelScheme

_RULING = PART_SCHEME.index(Part.RULING)


@dataclass(frozen=True)
class Decoding:
    """The settings of the chain. A chance is that of changing to one given other class."""

    after_heading: float = 0.05
    between_paragraphs: float = 0.04
    within_paragraph: float = 0.015
    missing_ruling_bias: float = 2.0  # in log odds, when no ruling stands out: nearly every decision has one
    temperature: float = 2.2  # fitted so that confidence is the share of such labels that are right


def expect_a_ruling(scores: Floats, decoding: Decoding) -> Floats:
    """The scores of the parts, tilted towards a ruling if none stands out."""
    if softmax(scores)[:, _RULING].max() < 0.8:
        scores = scores.copy()
        scores[:, _RULING] += decoding.missing_ruling_bias
    return scores


def smooth(scores: Floats, opens_block: Flags, decoding: Decoding, scheme: LabelScheme[Any]) -> Floats:
    """Each sentence's probabilities given all the others."""
    runs = scheme.runs_on
    own = softmax(scores.astype(np.float64))
    in_run = own[:, runs].sum(axis=1, keepdims=True)
    evidence = own[:, runs] + own[:, ~runs].sum(axis=1, keepdims=True) / runs.sum() + 1e-30

    chance = np.where(opens_block, decoding.between_paragraphs, decoding.within_paragraph)
    chance[1:] += (1 - in_run[:-1, 0]) * decoding.after_heading
    chance = chance[1:, None, None]
    moves = chance + np.eye(runs.sum()) * (1 - runs.sum() * chance)
    own[:, runs] = marginals(evidence, moves) * in_run
    return own


def marginals(evidence: Floats, moves: Floats) -> Floats:
    """Each step's probabilities in a chain. `moves` weighs each change, by step, old state and new state."""
    forward = chain(evidence[0], moves * evidence[1:, None, :])
    backward = chain(evidence[-1], (moves.mT * evidence[:-1, None, :])[::-1])[::-1]
    joint = forward * backward / evidence
    shares: Floats = joint / joint.sum(axis=1, keepdims=True)
    return shares


def choose(probabilities: Floats, decoding: Decoding, scheme: LabelScheme[Any]) -> tuple[Indices, Floats]:
    """The likeliest class of the likeliest group, and the confidence in that group."""
    by_label = probabilities @ scheme.in_group
    labels = by_label.argmax(axis=1)
    parts = np.where(scheme.in_group.T[labels], probabilities, -1).argmax(axis=1)
    return parts, softmax(np.log(by_label + 1e-30) / decoding.temperature).max(axis=1)


def chain(first: Floats, steps: Floats) -> Floats:
    """`first`, then its product with each further step, up to scale. Halving keeps the work inside NumPy."""
    states = np.empty((len(steps) + 1, len(first)))
    if len(steps) < 2:
        states[0], states[1:] = first, first @ steps
    else:
        pairs = steps[:-1:2] @ steps[1::2]
        states[::2] = chain(first, pairs / pairs.sum(axis=(1, 2), keepdims=True))
        states[1::2] = (states[:-1:2, None, :] @ steps[::2])[:, 0]
    states /= states.sum(axis=1, keepdims=True)
    return states
