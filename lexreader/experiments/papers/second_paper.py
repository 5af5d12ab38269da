"""The second paper's CRFs and baselines beside our model, on the same decisions, folds and tokens."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from lexreader import __version__
from lexreader.app.segment import segment
from lexreader.core.progress import Progress
from lexreader.experiments.papers.cache import Cache, digest
from lexreader.experiments.papers.crf import label_by_crfs
from lexreader.experiments.papers.ours import OURS, fingerprint, with_epochs
from lexreader.experiments.papers.protocol import Cuts
from lexreader.experiments.papers.seven_parts import (
    ARGUMENTATION,
    SEVEN_PARTS,
    UNKNOWN,
    PartsCorpus,
    TokenisedDecision,
    as_seven_parts,
)
from lexreader.experiments.recipe import Recipe, fit
from lexreader.model.arrays import Flags, Indices
from lexreader.model.model import Model
from lexreader.model.onnx_graph import write_graph
from lexreader.model.training.examples import bits

ZERO_RULE, AVERAGE_DISTRIBUTION, CRFS = "Zero rule", "Average distribution", "CRFs"
_SHELF = "second-paper"
_EPOCHS = 40  # one court fills few batches

Decisions = Sequence[TokenisedDecision]
Labeller = Callable[[Decisions, Decisions], list[Flags]]


@dataclass(frozen=True)
class Comparison:
    """Each system's counts on the second paper's task."""

    origin: str
    method: str
    counts: dict[str, list[list[int]]]  # for each system and part: tokens rightly found, found, and true


def compare(
    corpus: PartsCorpus, shipped: Model, cuts: Cuts, seed: int, cache: Cache, progress: Progress
) -> None:
    recipe = with_epochs(Recipe(), cuts.epochs or _EPOCHS)
    our_ingredients = recipe, shipped.decoding, fingerprint(corpus.decisions[0].known.sequence)
    systems: dict[str, tuple[Labeller, object]] = {
        ZERO_RULE: (zero_rule, None),
        AVERAGE_DISTRIBUTION: (average_distribution, None),
        CRFS: (partial(label_by_crfs, iterations=cuts.iterations), cuts.iterations),
        OURS: (partial(_label_by_ours, shipped=shipped, recipe=recipe, seed=seed), our_ingredients),
    }
    planned = splits(corpus.decisions, cuts, seed)
    counts = {name: np.zeros((len(SEVEN_PARTS), 3), int) for name in systems}
    for done, (training, test) in enumerate(planned):
        progress("Second paper", done, len(planned))
        texts = [[digest(d.tokens, d.known.gold) for d in part] for part in (training, test)]
        for name, (labeller, ingredients) in systems.items():
            key = digest(__version__, name, ingredients, texts, seed)
            counts[name] += cache.counts(key, partial(_measure, labeller, training, test))["parts"]
    method = (
        f"{len(planned)} of {len({d.fold for d in corpus.decisions})} folds, "
        f"with {sum(len(test) for _, test in planned)} test decisions in all; "
        f"at most {max(len(training) for training, _ in planned)} training decisions a fold; "
        f"CRFs {f'cut at {cuts.iterations} iterations' if cuts.iterations else 'run to convergence'}; "
        f"{OURS} {recipe.schedule.epochs} epochs; seed {seed}"
    )
    comparison = Comparison(corpus.origin, method, {name: table.tolist() for name, table in counts.items()})
    cache.keep(_SHELF, corpus.origin, asdict(comparison))


def kept_comparisons(cache: Cache) -> list[Comparison]:
    return [Comparison(**kept) for kept in cache.kept(_SHELF)]


def splits(decisions: Decisions, cuts: Cuts, seed: int) -> list[tuple[Decisions, Decisions]]:
    """Training and test decisions for each fold."""
    shuffled = [decisions[index] for index in np.random.default_rng(seed).permutation(len(decisions))]
    return [
        ([d for d in shuffled if d.fold != fold][: cuts.decisions], [d for d in decisions if d.fold == fold])
        for fold in sorted({decision.fold for decision in decisions})[: cuts.folds]
    ]


def zero_rule(training: Decisions, test: Decisions) -> list[Flags]:
    return [_flags(np.full(len(decision.tokens), ARGUMENTATION)) for decision in test]


def average_distribution(training: Decisions, test: Decisions) -> list[Flags]:
    """Each decision is cut into the parts, in order, by their mean shares."""
    shares = [_flags(d.parts[d.parts != UNKNOWN]).mean(axis=0) for d in training]
    ends = np.mean(shares, axis=0).cumsum()
    return [_flags(np.searchsorted(ends, (np.arange(len(d.tokens)) + 0.5) / len(d.tokens))) for d in test]


def _label_by_ours(
    training: Decisions, test: Decisions, shipped: Model, recipe: Recipe, seed: int
) -> list[Flags]:
    weights = fit([(decision.known.sequence, 1.0) for decision in training], {}, recipe, seed)
    model = replace(shipped, graph=write_graph(weights))
    found = []
    for decision in test:
        sentences = segment(decision.known.prepared.document, model).sentences
        holder = np.searchsorted([s.start for s in sentences[1:]], decision.starts, side="right")
        found.append(_flags(as_seven_parts(np.array([bits([s.part]) for s in sentences])[holder])))
    return found


def _flags(parts: Indices) -> Flags:
    flags: Flags = parts[:, None] == np.arange(len(SEVEN_PARTS))
    return flags


def _measure(labeller: Labeller, training: Decisions, test: Decisions) -> dict[str, Any]:
    parts = np.concatenate([decision.parts for decision in test])
    found, true = np.concatenate(labeller(training, test))[parts != UNKNOWN], _flags(parts[parts != UNKNOWN])
    return {"parts": np.column_stack([flags.sum(axis=0) for flags in (found & true, found, true)]).tolist()}
