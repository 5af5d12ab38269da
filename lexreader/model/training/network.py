"""The tagger in NumPy, for training: an optional projection, a BiGRU and a softmax over the parts."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from lexreader.model.arrays import Flags, Floats, Product, Weights, softmax
from lexreader.model.scheme import PART_SCHEME
from lexreader.model.training.gru import bigru

# A second loss straight from the projection makes it read the sentence, not only lean on its neighbours.
_ALONE_LOSS = 0.3


class Example(NamedTuple):
    """One decision. A sentence may be any of its allowed parts; one of weight 0 is only context."""

    inputs: Floats
    allowed: Flags
    importance: Floats


def initial_weights(
    inputs: int, projection: int, hidden: int, random: np.random.Generator, classes: int = len(PART_SCHEME)
) -> Weights:
    """With a projection of 0 the GRU reads the inputs directly, as in the first paper."""

    def matrix(fan_in: int, *shape: int) -> Floats:
        drawn: Floats = random.uniform(-1, 1, shape) / np.sqrt(fan_in)
        return drawn.astype(np.float32)

    read = projection or inputs
    weights = {
        "gru_input": matrix(read, 2, 3 * hidden, read),
        "gru_state": matrix(hidden, 2, 3 * hidden, hidden),
        "gru_bias": np.zeros((2, 6 * hidden), np.float32),
        "output": matrix(2 * hidden, 2 * hidden + projection, classes),
        "output_bias": np.zeros(classes, np.float32),
    }
    # Parts run for dozens of sentences, so some units start with a long memory.
    weights["gru_bias"][:, :hidden] = np.linspace(-1, 3, hidden)
    if projection:
        weights |= {
            "projection": matrix(inputs, inputs, projection),
            "projection_bias": np.zeros(projection, np.float32),
            "alone": matrix(projection, projection, classes),
        }
    return weights


def input_width(weights: Weights) -> int:
    """How many of the input's columns this tagger reads."""
    return int(weights["projection"].shape[0] if "projection" in weights else weights["gru_input"].shape[2])


def predict(weights: Weights, decisions: Sequence[Floats]) -> list[Floats]:
    """Each decision's probabilities, by sentence and part."""
    lengths = [len(inputs) for inputs in decisions]
    read = np.concatenate(decisions)[:, : input_width(weights)]
    if "projection" in weights:
        read = np.maximum(read @ weights["projection"] + weights["projection_bias"], 0)
    states, _ = bigru(read, lengths, weights)
    top = np.hstack([states, read]) if "projection" in weights else states
    return np.split(softmax(top @ weights["output"] + weights["output_bias"]), np.cumsum(lengths)[:-1])


def loss_and_gradients(
    weights: Weights, batch: Sequence[Example], keep: Callable[[Floats], Floats], product: Product = np.matmul
) -> tuple[float, Weights]:
    """`keep` gives a dropout mask for an array."""
    inputs, allowed, importance = (np.concatenate(column) for column in zip(*batch, strict=True))
    importance = importance / max(importance.sum(), 1e-6)
    projected = "projection" in weights
    inputs = inputs[:, : input_width(weights)]
    read = inputs = inputs * keep(inputs)
    if projected:
        read = product(inputs, weights["projection"]) + weights["projection_bias"]
        passed = keep(read) * (read > 0)
        read *= passed
    states, through_gru = bigru(read, [len(example.inputs) for example in batch], weights, product)
    kept = keep(states)
    top = np.hstack([states * kept, read]) if projected else states * kept
    loss, d_scores = _partial_loss(top @ weights["output"] + weights["output_bias"], allowed, importance)

    d_top = d_scores @ weights["output"].T
    d_read, gradients = through_gru(d_top[:, : states.shape[1]] * kept)
    gradients |= {"output": top.T @ d_scores, "output_bias": d_scores.sum(axis=0)}
    if projected:
        alone_loss, d_alone = _partial_loss(read @ weights["alone"], allowed, importance * _ALONE_LOSS)
        loss += alone_loss
        d_read += d_top[:, states.shape[1] :] + d_alone @ weights["alone"].T
        d_read *= passed
        gradients |= {
            "alone": read.T @ d_alone,
            "projection": product(inputs.T, d_read),
            "projection_bias": d_read.sum(axis=0),
        }
    return loss, gradients


def _partial_loss(scores: Floats, allowed: Flags, importance: Floats) -> tuple[float, Floats]:
    """Cross-entropy of the allowed parts' summed probability, and its gradient."""
    probabilities = softmax(scores)
    among_allowed = softmax(np.where(allowed, scores, scores.dtype.type(-1e9)))
    loss = -np.log((probabilities * allowed).sum(axis=1) + 1e-12) @ importance
    return float(loss), (probabilities - among_allowed) * importance[:, None]
