"""Accuracy, F1 and calibration, by character."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import reduce
from operator import add

import numpy as np

from lexreader.core.labels import LABELS, PARTS, Label, Part
from lexreader.model.arrays import Floats, Indices
from lexreader.model.scheme import PART_SCHEME
from lexreader.model.training.examples import as_flags

_CONFIDENCE_BINS = 10


@dataclass
class Scores:
    """Rows are the truth and columns the prediction."""

    labels: Floats = field(default_factory=lambda: np.zeros((len(LABELS), len(LABELS))))
    parts: Floats = field(default_factory=lambda: np.zeros((len(PARTS), len(PARTS))))
    overconfidence: Floats = field(default_factory=lambda: np.zeros(_CONFIDENCE_BINS))
    decisions: int = 0
    with_ruling: int = 0
    ruling_quoted: int = 0

    def add(self, gold: Indices, predicted: Indices, confidence: Floats, size: Indices) -> None:
        """Count stretches of `size` characters, each with its set of allowed parts and its predicted part.

        Where the truth is "one of these", any of them is right, and an error is shared among them.
        Parts are counted only where the truth is a single part.
        """
        allowed = as_flags(gold)
        label = PART_SCHEME.in_group[predicted]
        allowed_labels = allowed @ PART_SCHEME.in_group
        right = np.asarray((allowed_labels & label).any(axis=1))
        charged = np.where(right[:, None], label, allowed_labels / allowed_labels.sum(axis=1, keepdims=True))
        self.labels += (charged.T * size) @ label
        single = allowed.sum(axis=1) == 1
        np.add.at(self.parts, (allowed[single].argmax(axis=1), predicted[single]), size[single])
        bins = np.minimum(confidence * _CONFIDENCE_BINS, _CONFIDENCE_BINS - 1).astype(int)
        self.overconfidence += np.bincount(bins, (confidence - right) * size, _CONFIDENCE_BINS)

    @staticmethod
    def total(tallies: Iterable["Scores"]) -> "Scores":
        columns = zip(*(vars(tally).values() for tally in (Scores(), *tallies)), strict=True)
        return Scores(*(reduce(add, column) for column in columns))

    @property
    def accuracy(self) -> float | None:
        return _share(self.labels.trace(), self.labels.sum())

    @property
    def calibration_error(self) -> float | None:
        return _share(np.abs(self.overconfidence).sum(), self.labels.sum())

    @property
    def ruling_found(self) -> float | None:
        return _share(self.ruling_quoted, self.with_ruling)

    def f1(self, target: Label | Part) -> float | None:
        """None when the truth has none of it."""
        if isinstance(target, Label):
            confusion, index = self.labels, LABELS.index(target)
        else:
            confusion, index = self.parts, PARTS.index(target)
        true, predicted = confusion[index].sum(), confusion[:, index].sum()
        return _share(2 * confusion[index, index], true + predicted) if true else None


def mean_of(figures: Iterable[float | None]) -> float | None:
    known = [figure for figure in figures if figure is not None]
    return _share(sum(known), len(known))


def _share(part: float, whole: float) -> float | None:
    return float(part / whole) if whole else None
