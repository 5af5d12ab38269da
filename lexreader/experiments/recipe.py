"""How the shipped model is trained."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from lexreader.app.scoring import readings
from lexreader.app.training.examples import TrainingExample
from lexreader.core.labels import PARTS, Part
from lexreader.core.progress import Progress, silent
from lexreader.experiments.dataset import Dataset
from lexreader.model.arrays import Product, Weights
from lexreader.model.training.augment import Augmentation, augment
from lexreader.model.training.examples import LabelledSequence
from lexreader.model.training.network import Example, initial_weights
from lexreader.model.training.trainer import Schedule, train

_UNDIVIDED = 0.3
_FOR_NOTES = 6
_LONG = 250  # sentences


@dataclass(frozen=True)
class Recipe:
    """A tagger's size, its schedule, and how its training data is mixed and varied."""

    projection: int = 256
    hidden: int = 96
    schedule: Schedule = field(default_factory=Schedule)
    augmentation: Augmentation = field(default_factory=Augmentation)
    lex_rosetta_times: float = 1.5  # its labels are lawyers' own
    more_courts_each: int = 3  # decisions an epoch from each of those courts, whose labels are coarse
    others_times: float = 1  # scales the share of all but Lex Rosetta
    meaning: float = 1  # scales the sentence vectors in training: they tell more of subject than of function


def training_mix(
    dataset: Dataset, recipe: Recipe, use: Callable[[TrainingExample], bool]
) -> list[tuple[LabelledSequence, float]]:
    """The lessons, each with how often an epoch should hold it."""
    sizes = Counter(decision.context for decision in dataset.more_courts)
    others = [
        *((d, _world_share(d)) for d in dataset.world),
        *((d, _world_share(d)) for d in dataset.unlabelled if d.has_labels),
        *((d, _coarse_share(d, recipe.more_courts_each / sizes[d.context])) for d in dataset.more_courts),
    ]
    shares = [
        *((decision, recipe.lex_rosetta_times) for decision in dataset.lex_rosetta),
        *((decision, share * recipe.others_times) for decision, share in others),
    ]
    return [
        (sequence, share * part)
        for decision, share in shares
        if use(decision)
        for sequence, part in _as_read(decision)
    ]


def _world_share(decision: TrainingExample) -> float:
    """A long decision is thinned, so it comes up more often."""
    return float(np.clip(len(decision.sequence) / _LONG, 1, 4) ** 0.5)


def _coarse_share(decision: TrainingExample, share: float) -> float:
    """The further courts are worth most for the parts that other decisions lack."""
    has_notes = decision.sequence.within(Part.FOOTNOTES, Part.ANNEX).any()
    return min(share * (_FOR_NOTES if has_notes else 1), 1)


def _as_read(decision: TrainingExample) -> list[tuple[LabelledSequence, float]]:
    """The decision as the app shows it to the tagger, opinion by opinion, and the share of each.

    It is also learned whole, for when its opinions are not found.
    """
    whole = decision.sequence
    found = readings(decision.prepared, decision.prepared.opinions)
    if not found or len(found[-1].rows) == len(whole):
        return [(whole, 1)]
    sequences = [(whole, _UNDIVIDED)]
    for rows, own in found:
        sequence = whole.take(rows)
        sequence.allowed[np.searchsorted(rows, own), PARTS.index(Part.DISSENT)] = False
        sequences.append((sequence, (1 - _UNDIVIDED) * (len(own) + 1) / (len(found[-1].own) + 1)))
    return sequences


def fit(
    sequences: Sequence[tuple[LabelledSequence, float]],
    written: Mapping[str, LabelledSequence],
    recipe: Recipe,
    seed: int,
    progress: Progress = silent,
    product: Product = np.matmul,
    start: Weights | None = None,
) -> Weights:
    """Train a tagger, from `start` or from nothing."""
    random = np.random.default_rng(seed)
    vectors = slice(sequences[0][0].features.vectors.shape[1])

    def example(sequence: LabelledSequence) -> Example:
        varied = augment(sequence, recipe.augmentation, random, written.get(sequence.language)).example()
        varied.inputs[:, vectors] *= recipe.meaning
        return varied

    def rescaled(weights: Weights, scale: float) -> Weights:
        projection = weights["projection"].copy()
        projection[vectors] *= scale
        return weights | {"projection": projection}

    def epoch(random: np.random.Generator) -> list[Callable[[], Example]]:
        shares = np.array([share for _, share in sequences])
        # Rounding the running sum from a random start keeps every epoch the same size, give or take one.
        counts = np.diff(np.floor(random.random() + np.append(0, shares.cumsum()))).astype(int)
        return [
            partial(example, sequences[int(index)][0])
            for index in np.repeat(np.arange(len(sequences)), counts)
        ]

    if start:
        weights = rescaled(start, 1 / recipe.meaning)
    else:
        width = sequences[0][0].example().inputs.shape[1]
        weights = initial_weights(width, recipe.projection, recipe.hidden, random)
    for finished in train(weights, epoch, recipe.schedule, random, progress, product):
        weights = finished.weights
    return rescaled(weights, recipe.meaning)
