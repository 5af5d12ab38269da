"""Learning from accepted and rejected key sentences, by moving a few weights a little.

Nothing is stored. The weights are fitted again from whatever feedback is given, so that they never hold
anything of a decision that has been forgotten.
"""

import math
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from lexreader.core.key_sentences import Feedback
from lexreader.model.briefs.scorer import RoleWeights
from lexreader.model.briefs.signals import Signals

_LATEST = 300  # answers that count for each role
_STIFFNESS = 3.0  # the precision of the prior around each shipped weight
_FURTHEST = 2.0  # that a weight may move
_LARGEST_SIGNAL = 10.0
_STEPS = 30


def evidence_of(signals: Signals, row: int, names: Iterable[str]) -> str:
    """A sentence's signals by name, as in "worth=-1.2 short=0.4", so that they outlast a new scorer."""
    return " ".join(f"{name}={value:g}" for name in names if (value := round(float(signals[name][row]), 1)))


def taught(weights: RoleWeights, feedback: Sequence[Feedback]) -> RoleWeights:
    """Each role's weights, moved towards what the user accepted and away from what they rejected."""
    return {
        role: _fitted(shipped, [one for one in feedback if one.role is role and one.evidence][-_LATEST:])
        for role, shipped in weights.items()
    }


def _fitted(shipped: Mapping[str, float], feedback: Sequence[Feedback]) -> Mapping[str, float]:
    """Logistic regression with the shipped weights as its prior.

    How readily the user says yes has a term of its own, which is thrown away. Most people only ever press
    Reject, and that must reorder the suggestions, not empty the brief.
    """
    answers = np.array([one.accepted for one in feedback], float)
    if not feedback:
        return shipped
    prior = np.array(list(shipped.values()))
    inputs = np.array([[known.get(name, 0) for name in shipped] for known in map(_parsed, feedback)])
    usual = inputs.mean(axis=0)
    design = np.column_stack([inputs - usual, np.ones(len(inputs))])
    offset = (inputs - usual) @ prior
    stiffness = np.append(np.full(len(prior), _STIFFNESS), 0.1)
    # The curvature is bounded from above, so every step improves the fit.
    step = np.linalg.inv(design.T @ design / 4 + np.diag(stiffness))
    change = np.zeros(len(stiffness))
    for _ in range(_STEPS):
        chances = (1 + np.tanh((offset + design @ change) / 2)) / 2
        change += step @ (design.T @ (answers - chances) - stiffness * change)
    moved = np.clip(change[:-1], -_FURTHEST, _FURTHEST)
    weights = dict(zip(shipped, (prior + moved).tolist(), strict=True))
    return weights | {"bias": shipped["bias"] - float(moved @ usual)}


def _parsed(feedback: Feedback) -> dict[str, float]:
    """Evidence may come from another computer, so what is not a sane number is passed over."""
    values = {}
    for name, _, written in (pair.partition("=") for pair in feedback.evidence.split()):
        try:
            value = float(written)
        except ValueError:
            continue
        if math.isfinite(value) and abs(value) <= _LARGEST_SIGNAL:
            values[name] = value
    return values
