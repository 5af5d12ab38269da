"""Scores each sentence for each role: learned estimates and plain signals, weighed by resources/briefs."""

import tomllib
from collections.abc import Mapping
from functools import cache

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load

from lexreader.core.errors import ModelError
from lexreader.core.key_sentences import KeyRole
from lexreader.model.arrays import Floats, Weights
from lexreader.model.briefs.signals import Reading, Signals
from lexreader.paths import RESOURCES, SHIPPED_BRIEFS

WEIGHTS_FILE = "estimates.safetensors"
# Linear in a sentence's vector: how much its wording is that of each role.
WORDINGS = ("facts", "history", "issue", "rule", "holding")
RoleWeights = Mapping[KeyRole, Mapping[str, float]]


def with_estimates(reading: Reading, weights: Weights) -> Signals:
    """The signals, with what was learned from public data: wording, and `worth`, all in log odds."""
    wordings = reading.vectors @ weights["wording"]
    signals = reading.signals | {f"reads_as_{name}": wordings[:, at] for at, name in enumerate(WORDINGS)}
    inputs = worth_inputs(reading)
    hidden = np.maximum(inputs @ weights["hidden"] + weights["hidden_bias"], 0)
    worth = inputs @ weights["direct"] + hidden @ weights["output"] + weights["bias"]
    return signals | {"worth": worth, "bias": np.ones_like(worth)}


def worth_inputs(reading: Reading) -> Floats:
    """The signals in the order of their names, then the vector."""
    return np.column_stack([*(reading.signals[name] for name in sorted(reading.signals)), reading.vectors])


def role_scores(signals: Signals, weights: Mapping[str, float]) -> Floats:
    """Each sentence's score for one role. Above zero, it is good enough to suggest."""
    scores: Floats = np.array(list(weights.values()), np.float32) @ [signals[name] for name in weights]
    return scores


@cache
def shipped_estimates() -> Weights:
    try:
        return load((SHIPPED_BRIEFS / WEIGHTS_FILE).read_bytes())
    except (OSError, SafetensorError) as error:
        raise ModelError(f"The model of briefs in {SHIPPED_BRIEFS} is damaged or incomplete.") from error


@cache
def shipped_role_weights() -> RoleWeights:
    """For each role but the ruling, the weight of each signal that bears on it."""
    tables = tomllib.loads((RESOURCES / "briefs" / "weights.toml").read_text("utf-8"))
    return {KeyRole(role): weights for role, weights in tables.items()}
