from collections import Counter

import pytest

from lexreader.app.models.store import load_model
from lexreader.experiments.papers.ours import Ours, other_data
from lexreader.experiments.papers.protocol import Cuts, Experiment, trials
from lexreader.experiments.papers.rosetta import read_decisions
from lexreader.text.splitters import load_splitter

from .conftest import CONTEXTS, WORDING, fictional_decision

FIRST_PAPER = (Experiment.H1, Experiment.H2, Experiment.H3)
CUTS = (Cuts(), Cuts(folds=1), Cuts(folds=3, decisions=2))


def nation(decision):
    return decision.context.split("-")[0]


def test_sentences_are_read_in_order_or_split_inside_the_gold_spans(decisions):
    assert Counter(d.context for d in decisions) == dict.fromkeys(CONTEXTS, 10)
    assert Counter(d.fold for d in decisions) == dict.fromkeys(range(10), 4)
    for decision in decisions:
        kinds = [list(WORDING)[label] for label in decision.labels]
        assert list(zip(kinds, decision.sentences, strict=True)) == fictional_decision(decision.id)[2]


@pytest.mark.parametrize("cuts", CUTS)
@pytest.mark.parametrize("experiment", FIRST_PAPER)
def test_no_training_set_holds_the_test_fold(decisions, experiment, cuts):
    planned = list(trials(experiment, decisions, cuts, 0))
    assert {trial.fold for trial in planned} == set(range(cuts.folds or 10))
    for trial in planned:
        following = (trial.fold + 1) % 10
        assert trial.training and {d.fold for d in trial.training}.isdisjoint({trial.fold, following})
        assert {d.fold for d in trial.validation} == {following}
        assert trial.test and set(trial.test).isdisjoint(trial.training + trial.validation)


@pytest.mark.parametrize("cuts", CUTS)
@pytest.mark.parametrize("experiment", [Experiment.H1, Experiment.H2])
def test_no_training_set_holds_the_target_country(decisions, experiment, cuts):
    tested = Counter()
    for trial in trials(experiment, decisions, cuts, 0):
        targets = [d for d in trial.test if d.context != trial.source]
        assert set(map(nation, targets)).isdisjoint(map(nation, trial.training + trial.validation))
        tested.update((trial.source, d) for d in targets)
    assert set(tested.values()) == {1}
    assert {decision for _, decision in tested} == set(decisions)


def test_the_pooled_models_take_all_that_they_may(decisions):
    assert len(next(trials(Experiment.H3, decisions, Cuts(), 0)).training) == 32
    pooled = trials(Experiment.H2, decisions, Cuts(folds=1), 0)
    assert {trial.left_out: len(trial.training) for trial in pooled} == {"ca": 24, "cz": 24, "us": 16}


def test_other_data_holds_neither_the_target_country_nor_the_test_countries(fictional, decisions):
    shipped = load_model()
    other = other_data(fictional, fictional / "models", shipped.encoder)
    ours = Ours(shipped, other=other)

    def lengths(context):
        return tuple(len(sentence) for _, sentence in fictional_decision(context)[2])

    foreign = {"cz": ["us-tax", "gu-high", "se-high", "us-state"], "us": ["cz-high", "se-high"]}
    foreign["ca"] = ["cz-high", *foreign["cz"]]
    for trial in trials(Experiment.H2, decisions, Cuts(folds=1), 0):
        added = [
            tuple(sequence.features.lengths) for sequence, _ in ours.sequences(trial)[len(trial.training) :]
        ]
        assert added == [lengths(context) for context in foreign[trial.left_out]]


def test_the_real_corpus_has_three_labels_in_every_context(corpus):
    real = read_decisions(corpus / "lexrosetta", load_splitter())
    found = {(decision.context, label) for decision in real for label in decision.labels.tolist()}
    assert len(found) == 3 * len({decision.context for decision in real}) >= 21
