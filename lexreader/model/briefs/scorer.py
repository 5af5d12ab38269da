"""Scores each sentence for each role: learned estimates and plain signals, weighed by resources/briefs."""

import tomllib
from collections.abc import Mapping
from functools import cache

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load

from lexreader.core.errors import ModelError
from lexreader.core.key_sentences import KeyRole
from lexreader.i18n import _
from lexreader.model.arrays import Floats, Weights
from lexreader.model.briefs.signals import Reading, Signals
from lexreader.paths import RESOURCES, SHIPPED_BRIEFS

WEIGHTS_FILE = "estimates.safetensors"
# Linear in a sentence's vector: how much its wording is that of each role.
WORDINGS = ("facts", "history", "issue", "rule", "holding")
_USUAL_WORTH = -2.3
RoleWeights = Mapping[KeyRole, Mapping[str, float]]


def with_estimates(reading: Reading, weights: Weights) -> Signals:
    """The signals, with what was learned from public data: each role's wording, and `worth` in log odds."""
    wordings = reading.vectors @ weights["wording"]
    signals = reading.signals | {f"reads_as_{name}": wordings[:, at] for at, name in enumerate(WORDINGS)}
    inputs = worth_inputs(reading)
    hidden = np.maximum(inputs @ weights["hidden"] + weights["hidden_bias"], 0)
    worth = inputs @ weights["direct"] + hidden @ weights["output"] + weights["bias"]
    # A language that was hardly trained on scores low throughout, which must not empty its briefs.
    worth += _USUAL_WORTH - worth[reading.body].mean()
    return signals | {"worth": worth, "bias": np.ones_like(worth)}


def worth_inputs(reading: Reading) -> Floats:
    """The signals in the order of their names, their mean over the neighbours, then the vector."""
    own = np.column_stack([reading.signals[name] for name in sorted(reading.signals)])
    padded = np.pad(own, ((2, 2), (0, 0)))
    around = (padded[1:-3] + padded[3:-1]) / 3 + (padded[:-4] + padded[4:]) / 6
    return np.hstack([own, around, reading.vectors])


def role_scores(signals: Signals, weights: Mapping[str, float]) -> Floats:
    """Each sentence's score for one role. Above zero, it is good enough to suggest."""
    scores: Floats = np.array(list(weights.values()), np.float32) @ [signals[name] for name in weights]
    return scores


@cache
def shipped_estimates() -> Weights:
    try:
        return load((SHIPPED_BRIEFS / WEIGHTS_FILE).read_bytes())
    except (OSError, SafetensorError) as error:
        message = _("The model of briefs in {folder} is damaged or incomplete.")
        raise ModelError(message.format(folder=SHIPPED_BRIEFS)) from error


@cache
def shipped_role_weights() -> RoleWeights:
    """For each role but the ruling, the weight of each signal that bears on it."""
    tables = tomllib.loads((RESOURCES / "briefs" / "weights.toml").read_text("utf-8"))
    return {KeyRole(role): weights for role, weights in tables.items()}
