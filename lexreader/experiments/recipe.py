"""How the shipped model is trained."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from lexreader.app.training.examples import TrainingExample
from lexreader.core.progress import Progress, silent
from lexreader.experiments.dataset import Dataset
from lexreader.model.arrays import Weights
from lexreader.model.training.augment import Augmentation, augment
from lexreader.model.training.examples import LabelledSequence
from lexreader.model.training.network import Example, initial_weights
from lexreader.model.training.trainer import Schedule, train


@dataclass(frozen=True)
class Recipe:
    projection: int = 256
    hidden: int = 96
    schedule: Schedule = field(default_factory=Schedule)
    augmentation: Augmentation = field(default_factory=Augmentation)
    lex_rosetta_times: float = 1.5  # its labels are lawyers' own
    more_courts_each: int = 3  # decisions an epoch from each of those courts, whose labels are coarse


def training_mix(
    dataset: Dataset, recipe: Recipe, use: Callable[[TrainingExample], bool]
) -> list[tuple[LabelledSequence, float]]:
    """The lessons, each with how often an epoch should hold it."""
    sizes = Counter(decision.context for decision in dataset.more_courts)
    shares = [
        *((decision, recipe.lex_rosetta_times) for decision in dataset.lex_rosetta),
        *((decision, 1.0) for decision in dataset.world),
        *((d, min(recipe.more_courts_each / sizes[d.context], 1)) for d in dataset.more_courts),
    ]
    return [(decision.sequence, share) for decision, share in shares if use(decision)]


def fit(
    sequences: Sequence[tuple[LabelledSequence, float]],
    written: Mapping[str, LabelledSequence],
    recipe: Recipe,
    seed: int,
    progress: Progress = silent,
) -> Weights:
    random = np.random.default_rng(seed)

    def example(sequence: LabelledSequence) -> Example:
        return augment(sequence, recipe.augmentation, random, written.get(sequence.language)).example()

    def epoch(random: np.random.Generator) -> list[Callable[[], Example]]:
        shares = np.array([share for _, share in sequences])
        # Rounding the running sum from a random start keeps every epoch the same size, give or take one.
        counts = np.diff(np.floor(random.random() + np.append(0, shares.cumsum()))).astype(int)
        return [
            partial(example, sequences[int(index)][0])
            for index in np.repeat(np.arange(len(sequences)), counts)
        ]

    weights = initial_weights(
        sequences[0][0].example().inputs.shape[1], recipe.projection, recipe.hidden, random
    )
    for finished in train(weights, epoch, recipe.schedule, random, progress):
        weights = finished.weights
    return weights
