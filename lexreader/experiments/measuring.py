"""The model card's figures. Each comes from a model trained without the decisions it is tested on."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from lexreader.app.training.evaluate import evaluate
from lexreader.app.training.examples import TrainingExample
from lexreader.core.labels import Part
from lexreader.core.progress import Progress
from lexreader.experiments.corpora import country, homeland
from lexreader.experiments.dataset import Dataset
from lexreader.experiments.rebuilding import (
    TEACHER_SEEDS,
    as_model,
    distilled,
    first_stage,
    second_stage,
    teacher,
)
from lexreader.model.arrays import Product, Weights
from lexreader.model.encoders.base import Encoder
from lexreader.model.model import Model
from lexreader.model.onnx_graph import read_weights
from lexreader.model.storage import MANIFEST_FILE, read_model, write_model
from lexreader.model.training.examples import bits
from lexreader.model.training.metrics import Scores

# Folds 4 to 7 chose the recipe, and 0 and 1 are not in every copy of the corpus.
TESTED_FOLDS = (2, 3, 8, 9)
SEEDS = (0, 1, 2)
# Two countries are left out at a time, which halves the training and can only make the test harder.
LEFT_OUT = (("cz", "fr"), ("de", "it"), ("pl", "us"))

Tests = Sequence[tuple[Model, Iterable[TrainingExample]]]
Trials = list[dict[str, Scores]]  # for each seed, a tally for each context


@dataclass(frozen=True)
class Measured:
    """One test's tallies, with headings shown and hidden."""

    shown: Trials
    hidden: Trials


def measure(
    dataset: Dataset, encoder: Encoder, folder: Path, progress: Progress, product: Product = np.matmul
) -> dict[str, Measured]:
    """Models are kept in the folder, and one that is already there is not trained again."""

    def kept(name: str, train: Callable[[], Weights]) -> Model:
        if not (folder / name / MANIFEST_FILE).exists():
            write_model(as_model(train(), encoder), folder / name)
        return read_model(folder / name, name)

    teachers = [kept(f"teacher-{n}", partial(teacher, dataset, n, progress, product)) for n in TEACHER_SEEDS]
    dataset = distilled(dataset, teachers)

    def model_without(
        name: str, seed: int, is_tested: Callable[[TrainingExample], bool]
    ) -> tuple[Model, list[TrainingExample]]:
        def train() -> Weights:
            start = kept(f"first-stage-{seed}", lambda: first_stage(dataset, seed, progress, product))
            return second_stage(
                dataset, read_weights(start.graph), seed, progress, product, lambda one: not is_tested(one)
            )

        return kept(name, train), list(filter(is_tested, dataset.lex_rosetta))

    def in_fold(fold: int) -> Callable[[TrainingExample], bool]:
        return lambda decision: dataset.folds.get(decision.id) == fold

    def is_from(countries: Sequence[str]) -> Callable[[TrainingExample], bool]:
        return lambda decision: homeland(decision.context) in countries

    known = [
        [model_without(f"without-fold-{fold}-{seed}", seed, in_fold(fold)) for fold in TESTED_FOLDS]
        for seed in SEEDS
    ]
    left_out = [
        [model_without(f"without-{'-'.join(pair)}-{seed}", seed, is_from(pair)) for pair in LEFT_OUT]
        for seed in SEEDS
    ]
    test_countries = [replace(decision, context=country(decision.context)) for decision in dataset.test]
    return {
        "known": _measured(known),
        "left out": _measured(left_out),
        "test countries": _measured([[(model, test_countries)] for trial in known for model, _ in trial]),
    }


def _measured(trials: Sequence[Tests]) -> Measured:
    return Measured(
        [_pooled(tests) for tests in trials],
        [_pooled([(model, map(without_headings, tested)) for model, tested in tests]) for tests in trials],
    )


def _pooled(tests: Tests) -> dict[str, Scores]:
    tallies = defaultdict(list)
    for model, tested in tests:
        for context, tally in evaluate(tested, model).items():
            tallies[context].append(tally)
    return {context: Scores.total(each) for context, each in tallies.items()}


def without_headings(decision: TrainingExample) -> TrainingExample:
    """The model is not shown the sentences that are headings, and is not scored on them."""
    prepared, gold = decision.prepared, decision.gold.copy()
    kept = ~decision.sequence.within(Part.HEADING)
    gold[gold == bits([Part.HEADING])] = 0
    rows = np.flatnonzero(kept).tolist()
    hidden = replace(
        prepared,
        sentences=[prepared.sentences[row] for row in rows],
        kinds=[prepared.kinds[row] for row in rows],
        opens_block=prepared.opens_block[kept],
        in_body=prepared.in_body[kept],
        body=prepared.body.take(kept),
    )
    gold[: hidden.sentences[0].start] = 0
    return replace(decision, prepared=hidden, gold=gold)
