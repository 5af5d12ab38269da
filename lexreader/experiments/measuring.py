"""The model card's figures. Each comes from a model trained without the decisions it is tested on."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from lexreader.app.evaluating import KnownDecision, evaluate
from lexreader.core.labels import Part
from lexreader.core.progress import Progress
from lexreader.experiments.collection import Collection
from lexreader.experiments.corpora import country
from lexreader.experiments.rebuilding import build_tagger
from lexreader.model.encoder import Encoder
from lexreader.model.folder import MANIFEST_FILE, Model, read_model
from lexreader.model.metrics import Tally
from lexreader.model.truth import bits

HELD_OUT_FOLDS = (2, 3)
SEEDS = (0, 1, 2)
# Two countries are left out at a time, which halves the training and can only make the test harder.
LEFT_OUT = (("cz", "fr"), ("de", "it"), ("pl", "us"))

Trials = list[dict[str, Tally]]  # for each seed, a tally for each context


@dataclass(frozen=True)
class Measured:
    shown: Trials
    hidden: Trials


def measure(
    collection: Collection, encoder: Encoder, folder: Path, progress: Progress
) -> dict[str, Measured]:
    """Models are kept in the folder, and one that is already there is not trained again."""

    def model(name: str, seed: int, tested: Callable[[KnownDecision], bool]) -> Model:
        path = folder / f"{name}-{seed}"
        if not (path / MANIFEST_FILE).exists():
            build_tagger(collection, encoder, path, progress, lambda decision: not tested(decision), seed)
        return read_model(path, path.name)

    def held_out(decision: KnownDecision) -> bool:
        return collection.folds.get(decision.id) in HELD_OUT_FOLDS

    def is_from(countries: Sequence[str]) -> Callable[[KnownDecision], bool]:
        return lambda decision: country(decision.context) in countries

    test_countries = [replace(decision, context=country(decision.context)) for decision in collection.test]
    results = {name: Measured([], []) for name in ("known", "left out", "test countries")}
    for seed in SEEDS:
        known = model("known", seed, held_out)
        left_out = [
            (
                model(f"without-{'-'.join(pair)}", seed, is_from(pair)),
                filter(is_from(pair), collection.lex_rosetta),
            )
            for pair in LEFT_OUT
        ]
        _add_trial(results["known"], [(known, filter(held_out, collection.lex_rosetta))])
        _add_trial(results["left out"], left_out)
        _add_trial(results["test countries"], [(known, test_countries)])
    return results


def _add_trial(measured: Measured, tests: Sequence[tuple[Model, Iterable[KnownDecision]]]) -> None:
    measured.shown.append({})
    measured.hidden.append({})
    for model, chosen in tests:
        decisions = list(chosen)
        measured.shown[-1] |= evaluate(decisions, model)
        measured.hidden[-1] |= evaluate(map(without_headings, decisions), model)


def without_headings(decision: KnownDecision) -> KnownDecision:
    """The model is not shown the sentences that are headings, and is not scored on them."""
    analysis, truth = decision.analysis, decision.truth.copy()
    kept = ~decision.lesson.within(Part.HEADING)
    truth[truth == bits([Part.HEADING])] = 0
    rows = np.flatnonzero(kept).tolist()
    hidden = replace(
        analysis,
        sentences=[analysis.sentences[row] for row in rows],
        kinds=[analysis.kinds[row] for row in rows],
        opens_block=analysis.opens_block[kept],
        in_body=analysis.in_body[kept],
        body=analysis.body.take(kept),
    )
    truth[: hidden.sentences[0].start] = 0
    return replace(decision, analysis=hidden, truth=truth)
