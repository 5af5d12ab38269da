"""Trains the model of briefs: python -m lexreader.experiments.briefs.recipe CORPUS LABELS FOLDER"""

import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file

from lexreader.experiments.briefs.dataset import Example, example_of, segment_record, training_records
from lexreader.experiments.corpora import records
from lexreader.model.arrays import Flags, Floats, Weights
from lexreader.model.briefs.scorer import WEIGHTS_FILE, WORDINGS, worth_inputs
from lexreader.model.briefs.signals import Signals

# Each set's share of the sentences that `worth` is trained on.
SHARES = {"uk-holj": 0.13, "uk-abs": 0.48, "us-scotus-slip": 0.12, "ca-scc": 0.12, "world-metadata": 0.15}
_HIDDEN = 32
_STEPS, _BATCH, _RATE = 1_500, 256, 4e-3
_DECAY, _DECAY_OF_VECTOR = 0.3, 3.0
_SHRINKAGE = 1.0  # of the vectors' covariance, in units of its mean variance


def train(examples: Sequence[Example]) -> Weights:
    weights = _train_worth([one for one in examples if one.worth is not None])
    return {
        name: np.ascontiguousarray(array, np.float32)
        for name, array in (weights | {"wording": _wording(examples)}).items()
    }


def _wording(examples: Sequence[Example]) -> Floats:
    """For each role, the linear discriminant of its sentences from all others, in standard deviations.

    Marked sentences, which are English, count as much as those that cue phrases point to in all languages.
    """
    vectors = np.concatenate([one.reading.vectors[one.judged] for one in examples])
    covariance = vectors.T @ vectors / len(vectors)
    shrunk = covariance + _SHRINKAGE * np.eye(len(covariance)) * covariance.diagonal().mean()
    columns = []
    for role in WORDINGS:
        marked = _mean_over_sets(examples, [one.roles[role] for one in examples])
        cued = _mean_over_sets(examples, [_cued(one.reading.signals, role) & one.judged for one in examples])
        direction = np.linalg.solve(shrunk, marked + cued)
        columns.append(direction / np.sqrt(direction @ covariance @ direction))
    return np.column_stack(columns)


def _cued(signals: Signals, role: str) -> Flags:
    reasons = signals["argumentation"] * signals["court"]
    reported = np.maximum(signals["says_history"], signals["says_reported_ruling"])
    found = {
        "facts": signals["history"] * signals["court"] * signals["near_start"].round() * (1 - reported),
        "history": signals["history"] * signals["says_history"],
        "issue": signals["puts_issue"],
        "rule": reasons * signals["says_rule"] * (signals["names"] == 0),
        "holding": reasons * signals["says_holding"],
    }
    cued: Flags = found[role] > 0
    return cued


def _mean_over_sets(examples: Sequence[Example], chosen: Sequence[Flags]) -> Floats:
    means = []
    for source in sorted({one.source for one in examples}):
        rows = [
            one.reading.vectors[flags]
            for one, flags in zip(examples, chosen, strict=True)
            if one.source == source
        ]
        if sum(map(len, rows)) >= 20:
            means.append(np.concatenate(rows).mean(axis=0))
    mean: Floats = np.mean(means, axis=0)
    return mean


def _train_worth(examples: Sequence[Example], seed: int = 0) -> Weights:
    """A linear model and one hidden layer side by side, fitted with AdamW."""
    random = np.random.default_rng(seed)
    inputs = np.concatenate([worth_inputs(one.reading)[one.judged] for one in examples])
    targets = np.concatenate([one.worth[one.judged] for one in examples if one.worth is not None])
    counts = Counter(one.source for one in examples)
    sizes = [int(one.judged.sum()) for one in examples]
    chances = np.repeat(
        [SHARES[one.source] / counts[one.source] / n for one, n in zip(examples, sizes, strict=True)], sizes
    )
    batches = random.choice(len(inputs), (_STEPS, _BATCH), p=chances / chances.sum())
    width, signals = inputs.shape[1], 2 * len(examples[0].reading.signals)
    decay = np.where(np.arange(width) < signals, _DECAY, _DECAY_OF_VECTOR)
    decays = {"direct": decay, "hidden": decay[:, None], "output": _DECAY}
    weights = {
        "direct": np.zeros(width),
        "hidden": random.normal(0, 0.05, (width, _HIDDEN)),
        "hidden_bias": np.zeros(_HIDDEN),
        "output": random.normal(0, 0.05, _HIDDEN),
        "bias": np.full(1, -2.0),
    }
    weights = {name: array.astype(np.float32) for name, array in weights.items()}
    means = {name: np.zeros_like(array) for name, array in weights.items()}
    squares = {name: np.zeros_like(array) for name, array in weights.items()}
    for step, rows in enumerate(batches, 1):
        rate = _RATE * (1 - step / _STEPS)
        for name, gradient in _gradients(weights, inputs[rows], targets[rows]).items():
            means[name] += 0.1 * (gradient - means[name])
            squares[name] += 0.01 * (gradient**2 - squares[name])
            scale = np.sqrt(squares[name] / (1 - 0.99**step)) + 1e-8
            weights[name] -= rate * (means[name] / scale + decays.get(name, 0) * weights[name])
    return weights


def _gradients(weights: Weights, inputs: Floats, targets: Floats) -> Weights:
    """Of the mean cross-entropy."""
    hidden = np.maximum(inputs @ weights["hidden"] + weights["hidden_bias"], 0)
    odds = inputs @ weights["direct"] + hidden @ weights["output"] + weights["bias"]
    errors = (1 / (1 + np.exp(-odds)) - targets) / len(targets)
    behind = np.outer(errors, weights["output"]) * (hidden > 0)
    return {
        "direct": errors @ inputs,
        "hidden": inputs.T @ behind,
        "hidden_bias": behind.sum(axis=0),
        "output": errors @ hidden,
        "bias": errors.sum(keepdims=True),
    }


def main(corpus: Path, labels: Path, folder: Path) -> None:
    """`labels` is the benchmark's file of issues, whose decisions are kept out."""
    left_out = frozenset(label["id"] for label in records(labels))
    examples = [
        example_of(name, record, segment_record(record))
        for name, record in training_records(corpus, left_out)
    ]
    folder.mkdir(parents=True, exist_ok=True)
    save_file(train(examples), folder / WEIGHTS_FILE)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
