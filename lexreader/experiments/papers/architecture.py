"""The first paper's model: a BiGRU of 256 units straight on an encoder's sentence vectors."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from lexreader.core.labels import PARTS
from lexreader.core.progress import Progress
from lexreader.experiments.papers.cache import Cache, digest
from lexreader.experiments.papers.protocol import Trial
from lexreader.experiments.papers.rosetta import THREE_LABELS, Decision
from lexreader.model.arrays import Floats, Indices, Weights
from lexreader.model.encoders.base import Encoder
from lexreader.model.training.network import Example, initial_weights, predict
from lexreader.model.training.trainer import Schedule, train

_HIDDEN = 256
# One output of the network stands for each label, and the others stay unused.
_OUTPUTS = np.array([PARTS.index(label.parts[0]) for label in THREE_LABELS])


@dataclass(frozen=True)
class TrainConfig:
    """The first paper's schedule and stopping rules."""

    schedule: Schedule = Schedule(epochs=1000, batch=32, rate=4e-3, decay=0, dropout=0.2, anneal=False)  # noqa: RUF009
    lower_rate: float = 4e-4
    cut_after: int = 50  # epochs without a better validation loss
    stop_after: int = 80  # epochs without a better validation accuracy


class PaperArchitecture:
    """The first paper's system: a BiGRU over an encoder's sentence vectors."""

    def __init__(self, encoder: Encoder, cache: Cache, epochs: int | None = None) -> None:
        self.name = f"Paper's architecture on {encoder.name.rpartition('/')[2]}"
        self._encoder = encoder
        self._records = cache
        self._vectors: dict[Decision, Floats] = {}
        full = TrainConfig()
        self._regimen = replace(full, schedule=replace(full.schedule, epochs=epochs or full.schedule.epochs))

    def vectors(self, decision: Decision) -> Floats:
        if decision not in self._vectors:
            key = digest(self._encoder.name, decision.sentences)
            self._vectors[decision] = self._records.vectors(
                key, lambda: self._encoder.encode(decision.sentences)
            )
        return self._vectors[decision]

    def effort(self, trial: Trial) -> str:
        return f"at most {self._regimen.schedule.epochs} epochs"

    def ingredients(self, trial: Trial) -> str:
        return digest(self._encoder.name, self._regimen)

    def label(self, trial: Trial, seed: int, progress: Progress) -> list[Indices]:
        random = np.random.default_rng(seed)
        examples = [partial(self._example, decision) for decision in trial.training]
        start = initial_weights(self.vectors(trial.training[0]).shape[1], 0, _HIDDEN, random)
        validate = partial(self._validate, trial.validation)
        best = best_epoch(start, examples, validate, self._regimen, random, progress)
        return [self._shares(best, [decision]).argmax(axis=1) for decision in trial.test]

    def _example(self, decision: Decision) -> Example:
        allowed = _OUTPUTS[decision.labels, None] == np.arange(len(PARTS))
        return Example(self.vectors(decision), allowed, np.ones(len(allowed), np.float32))

    def _shares(self, weights: Weights, decisions: Sequence[Decision]) -> Floats:
        return np.concatenate(predict(weights, [self.vectors(d) for d in decisions]))[:, _OUTPUTS]

    def _validate(self, decisions: Sequence[Decision], weights: Weights) -> tuple[float, float]:
        shares = self._shares(weights, decisions)
        gold = np.concatenate([decision.labels for decision in decisions])
        loss = -np.log(shares[np.arange(len(gold)), gold] + 1e-12).mean()
        return float(loss), float((shares.argmax(axis=1) == gold).mean())


def best_epoch(
    start: Weights,
    examples: Sequence[Callable[[], Example]],
    validate: Callable[[Weights], tuple[float, float]],
    config: TrainConfig,
    random: np.random.Generator,
    progress: Progress,
) -> Weights:
    """`validate` gives a loss, which decides when the rate is cut, and an accuracy, which picks the epoch."""
    epochs = train(start, lambda _: examples, config.schedule, random, progress)
    best, was_cut = start, False
    lowest, lowest_at, highest, highest_at = np.inf, 0, -np.inf, 0
    for number in range(config.schedule.epochs):
        weights = next(epochs).weights
        loss, accuracy = validate(weights)
        if loss < lowest:
            lowest, lowest_at = loss, number
        if accuracy > highest:
            best, highest, highest_at = weights, accuracy, number
        if number - highest_at >= config.stop_after:
            break
        if not was_cut and number - lowest_at >= config.cut_after:
            slower = replace(config.schedule, rate=config.lower_rate)
            epochs, was_cut = train(weights, lambda _: examples, slower, random, progress), True
    return best
