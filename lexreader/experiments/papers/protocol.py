"""Which decisions train, validate and test each model of the first paper."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from lexreader.experiments.papers.rosetta import Decision


class Experiment(StrEnum):
    """The first paper's three hypotheses, and the second paper's comparison."""

    H1 = "h1"  # and In-context, which uses the same models
    H2 = "h2"
    H3 = "h3"
    CRF = "crf"


@dataclass(frozen=True)
class Cuts:
    """What a run leaves out to save time. None is the paper's own measure."""

    folds: int | None = None
    epochs: int | None = None
    decisions: int | None = None  # to train on, from each context
    iterations: int | None = None  # of each CRF


@dataclass(frozen=True)
class Trial:
    """One model to train. `source` names its only context, `left_out` the country that it must not see."""

    fold: int
    training: list[Decision]
    validation: list[Decision]
    test: list[Decision]
    source: str = ""
    left_out: str = ""


def trials(experiment: Experiment, decisions: Sequence[Decision], cuts: Cuts, seed: int) -> Iterator[Trial]:
    """Fold i tests, the next validates, and the others train."""
    folds = sorted({decision.fold for decision in decisions})
    tested = folds[: cuts.folds]
    for turn, fold in enumerate(tested):
        validating = folds[(turn + 1) % len(folds)]
        training = _draw([d for d in decisions if d.fold not in (fold, validating)], cuts.decisions, seed)
        validation = [d for d in decisions if d.fold == validating]
        test = [d for d in decisions if d.fold == fold]
        # A model has seen nothing of a foreign country, so there it can also take the folds that were cut.
        abroad = [d for d in decisions if d.fold in folds[turn :: len(tested)]]
        yield from _DESIGNS[experiment](Trial(fold, training, validation, test), abroad)


def _one_context(whole: Trial, abroad: list[Decision]) -> Iterator[Trial]:
    for context, country in sorted({(d.context, d.country) for d in whole.training}):
        training, validation, test = (
            [d for d in part if d.context == context]
            for part in (whole.training, whole.validation, whole.test)
        )
        foreign = [d for d in abroad if d.country != country]
        yield Trial(whole.fold, training, validation, test + foreign, source=context)


def _all_other_countries(whole: Trial, abroad: list[Decision]) -> Iterator[Trial]:
    for country in sorted({d.country for d in whole.test}):
        training, validation = (
            [d for d in part if d.country != country] for part in (whole.training, whole.validation)
        )
        if training:
            test = [d for d in abroad if d.country == country]
            yield Trial(whole.fold, training, validation, test, left_out=country)


_DESIGNS: dict[Experiment, Callable[[Trial, list[Decision]], Iterator[Trial]]] = {
    Experiment.H1: _one_context,
    Experiment.H2: _all_other_countries,
    Experiment.H3: lambda whole, abroad: iter([whole]),
}


def _draw(decisions: list[Decision], each: int | None, seed: int) -> list[Decision]:
    shuffled = [decisions[index] for index in np.random.default_rng(seed).permutation(len(decisions))]
    contexts = sorted({decision.context for decision in decisions})
    return [d for context in contexts for d in [d for d in shuffled if d.context == context][:each]]
