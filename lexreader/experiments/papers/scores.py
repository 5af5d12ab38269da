"""F1 over folds, and the test of significance."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.stats import wilcoxon

from lexreader.experiments.papers.first_paper import Cell
from lexreader.model.training.metrics import mean_of


class Score(NamedTuple):
    """Means over folds. With one label a sentence, micro F1 is the accuracy."""

    micro: float
    deviation: float | None
    by_label: list[float | None]


def f1(hits: int, found: int, true: int) -> float | None:
    return 2 * hits / (found + true) if found + true else None


def score(cells: Iterable[Cell]) -> Score:
    folds = [np.array(cell.confusion) for cell in cells]
    micro = [counts.trace() / counts.sum() for counts in folds]
    by_label = zip(*(map(f1, c.diagonal(), c.sum(axis=0), c.sum(axis=1)) for c in folds), strict=True)
    deviation = float(np.std(micro, ddof=1)) if len(folds) > 1 else None
    return Score(float(np.mean(micro)), deviation, [mean_of(label) for label in by_label])


def by_target(cells: Sequence[Cell]) -> dict[str, Score]:
    targets = sorted({cell.target for cell in cells})
    return {target: score(cell for cell in cells if cell.target == target) for target in targets}


def in_context(cells: Sequence[Cell]) -> list[Cell]:
    return [cell for cell in cells if cell.source == cell.target]


def by_source(cells: Sequence[Cell]) -> dict[str, list[Cell]]:
    """Each source's cells on the other contexts."""
    sources = sorted({cell.source for cell in cells})
    return {source: [c for c in cells if c.source == source != c.target] for source in sources}


def from_best_source(cells: Sequence[Cell]) -> list[Cell]:
    """For each target, the other context whose models did best on it, picked with hindsight."""
    scores = {source: by_target(own) for source, own in by_source(cells).items()}
    ranked = sorted((s.micro, source, target) for source, row in scores.items() for target, s in row.items())
    best = {target: source for _, source, target in ranked}
    return [cell for cell in cells if best.get(cell.target) == cell.source]


def paired(ones: Sequence[Cell], others: Sequence[Cell]) -> tuple[dict[str, float], dict[str, float]]:
    """Each side's micro F1 by target, on the folds that both were tested on."""
    shared = {(c.target, c.fold) for c in ones} & {(c.target, c.fold) for c in others}
    first, second = (micro_f1([c for c in side if (c.target, c.fold) in shared]) for side in (ones, others))
    return first, second


def micro_f1(cells: Sequence[Cell]) -> dict[str, float]:
    return {target: found.micro for target, found in by_target(cells).items()}


def signed_rank(ones: Mapping[str, float], others: Mapping[str, float]) -> tuple[list[float], float | None]:
    """The differences over the contexts that both have, and Wilcoxon's two-sided p."""
    differences = [ones[context] - others[context] for context in ones if context in others]
    testable = len(differences) > 1 and any(differences)
    return differences, float(wilcoxon(differences).pvalue) if testable else None
