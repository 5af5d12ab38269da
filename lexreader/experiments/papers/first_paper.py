"""Running the first paper's experiments for one system, and keeping what it got right and wrong."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any, NamedTuple, Protocol

import numpy as np

from lexreader import __version__
from lexreader.core.progress import Progress
from lexreader.experiments.papers.cache import Cache, digest
from lexreader.experiments.papers.protocol import Cuts, Experiment, Trial, trials
from lexreader.experiments.papers.rosetta import THREE_LABELS, Decision
from lexreader.model.arrays import Indices

_SHELF = "first-paper"


class System(Protocol):
    """Something that can be trained and tested in a trial."""

    name: str

    def effort(self, trial: Trial) -> str:
        """How long it trains, for the report."""

    def ingredients(self, trial: Trial) -> str:
        """A digest of whatever decides the result, besides the trial's decisions and the seed."""

    def label(self, trial: Trial, seed: int, progress: Progress) -> list[Indices]:
        """Train, then label the sentences of each test decision."""


class Cell(NamedTuple):
    """One fold of one target. The confusion has a row for each true label."""

    source: str
    target: str
    fold: int
    confusion: list[list[int]]


@dataclass(frozen=True)
class Result:
    """One system's counts in one experiment."""

    system: str
    experiment: Experiment
    method: str
    cells: list[Cell]


def run_experiment(
    experiment: Experiment,
    system: System,
    decisions: Sequence[Decision],
    cuts: Cuts,
    seed: int,
    cache: Cache,
    progress: Progress,
) -> None:
    planned = list(trials(experiment, decisions, cuts, seed))
    cells = []
    for done, trial in enumerate(planned):

        def within(activity: str, step: int, steps: int, done: int = done) -> None:
            progress(f"{experiment.upper()}, {system.name}", done, len(planned))

        parts = [[d.digest for d in part] for part in (trial.training, trial.validation, trial.test)]
        key = digest(__version__, system.ingredients(trial), parts, seed)
        cells += cache.counts(key, partial(_measure, system, trial, seed, within))["cells"]
    if planned:
        result = Result(system.name, experiment, _method(system, planned, decisions, cuts, seed), cells)
        cache.keep(_SHELF, f"{system.name} {experiment}", {**asdict(result), "corpus": _corpus(decisions)})


def kept_results(decisions: Sequence[Decision], cache: Cache) -> list[Result]:
    """The latest result of each system in each experiment on this corpus."""
    results = [
        Result(
            kept["system"], Experiment(kept["experiment"]), kept["method"], [Cell(*c) for c in kept["cells"]]
        )
        for kept in cache.kept(_SHELF)
        if kept["corpus"] == _corpus(decisions)
    ]
    return sorted(results, key=lambda result: (result.system, result.experiment))


def guess_at_random(decisions: Sequence[Decision], seed: int) -> list[Cell]:
    """Labels drawn by their shares in the target's training folds."""
    random = np.random.default_rng(seed)
    cells = []
    for trial in trials(Experiment.H1, decisions, Cuts(), seed):
        seen = np.concatenate([decision.labels for decision in trial.training])
        own = [decision for decision in trial.test if decision.context == trial.source]
        cells += _count(trial.source, own, (random.choice(seen, len(decision.labels)) for decision in own))
    return cells


def _measure(system: System, trial: Trial, seed: int, progress: Progress) -> dict[str, Any]:
    return {"cells": _count(trial.source, trial.test, system.label(trial, seed, progress))}


def _count(source: str, decisions: Sequence[Decision], labelled: Iterable[Indices]) -> list[Cell]:
    confusions: dict[tuple[str, int], Indices] = defaultdict(lambda: np.zeros((len(THREE_LABELS),) * 2, int))
    for decision, labels in zip(decisions, labelled, strict=True):
        np.add.at(confusions[decision.context, decision.fold], (decision.labels, labels), 1)
    return [Cell(source, target, fold, counts.tolist()) for (target, fold), counts in confusions.items()]


def _method(
    system: System, planned: list[Trial], decisions: Sequence[Decision], cuts: Cuts, seed: int
) -> str:
    trained, present = len({trial.fold for trial in planned}), len({d.fold for d in decisions})
    notes = [f"trained for {trained} of {present} folds", system.effort(planned[0])]
    if any(decision.fold != trial.fold for trial in planned for decision in trial.test):
        notes.insert(1, "tested on every fold of a foreign target")
    if cuts.decisions:
        notes.append(f"at most {cuts.decisions} training decisions a context")
    return "; ".join([*notes, f"seed {seed}"])


def _corpus(decisions: Sequence[Decision]) -> str:
    return digest([decision.digest for decision in decisions])
