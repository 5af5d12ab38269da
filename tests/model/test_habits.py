"""A fictional court whose reasons open with a heading of its own, read by a tagger that cannot tell."""

import random

import numpy as np
import pytest

from lexreader.core.labels import PARTS, Part
from lexreader.model.arrays import softmax
from lexreader.model.features import extract_features
from lexreader.model.formulas import find_formulas
from lexreader.model.habits import HabitExample, Habits, learn_habits
from lexreader.model.storage import shipped_model

WORDS = "barge crane lantern anchor ladder barrel wagon kettle fence loom rope sail tide quay net oar"
HISTORY, REASONS, HEADING = map(PARTS.index, (Part.HISTORY, Part.ARGUMENTATION, Part.HEADING))


def decision(number, facts=8, reasons=8, heading="Soundings", opening="", order=(HISTORY, REASONS)):
    chance = random.Random(number)

    def prose(count):
        return [" ".join(chance.choices(WORDS.split(), k=18)).capitalize() + "." for _ in range(count)]

    later, headings = prose(reasons), [heading] if heading else []
    sentences = [*prose(facts), *headings, opening + later[0], *later[1:]]
    parts = np.array([order[0]] * facts + [HEADING] * len(headings) + [order[1]] * reasons)
    features = extract_features(sentences, np.ones(len(parts), bool), "en", shipped_model().encoder)
    return HabitExample(find_formulas(sentences), features, parts)


def undecided(example):
    scores = np.zeros((len(example.parts), len(PARTS)), np.float32)
    scores[:, [HISTORY, REASONS]] = 10
    scores[example.parts == HEADING, HEADING] = 20
    return scores


def labels(habits, example, scores, untaught=None):
    untaught = scores if untaught is None else untaught
    return habits.applied(scores, untaught, example.formulas, example.features).argmax(axis=1).tolist()


@pytest.mark.parametrize("facts", [3, 20])
@pytest.mark.parametrize(
    "signpost",
    [
        {"heading": "Soundings"},
        {"heading": "II."},
        {"heading": "", "opening": "Having sounded the matter, the Wardens say: "},
        {"heading": "", "opening": "港务官认为"},
    ],
)
def test_two_decisions_teach_what_opens_the_reasons(signpost, facts):
    habits = learn_habits([decision(number, **signpost) for number in range(2)])
    unseen = decision(9, facts, **signpost)
    assert labels(habits, unseen, undecided(unseen)) == unseen.parts.tolist()


@pytest.mark.parametrize("order", [(HISTORY, REASONS), (REASONS, HISTORY)])
def test_the_courts_order_ends_a_wavering_but_not_a_firm_view(order):
    habits, unseen = (
        learn_habits([decision(n, order=order) for n in range(3)]),
        decision(9, 8, 40, order=order),
    )
    scores = 8 * np.eye(len(PARTS), dtype=np.float32)[unseen.parts]
    scores[20:24, order[0]] = 10
    assert labels(habits, unseen, scores) == unseen.parts.tolist()
    scores[20:, order[0]] = 20
    assert labels(habits, unseen, scores)[20:] == [order[0]] * 29


@pytest.mark.parametrize(("taught", "label"), [(5, REASONS), (80, HISTORY)])
def test_the_untaught_tagger_checks_a_firm_view_until_many_decisions_are_taught(taught, label):
    habits, unseen = learn_habits([decision(number) for number in range(taught)]), decision(99, 8, 60)
    untaught = 8 * np.eye(len(PARTS), dtype=np.float32)[unseen.parts]
    scores = untaught.copy()
    scores[20:, HISTORY] = 20
    assert labels(habits, unseen, scores, untaught)[20:] == [label] * 49


def test_one_decision_changes_nothing_and_what_only_one_has_is_not_kept():
    named = decision(0, opening="Ottilie Quernmore says: ")
    scores = undecided(named)
    assert learn_habits([named]).applied(scores, scores, named.formulas, named.features) is scores
    assert not learn_habits([named]).meanings.any()
    kept = learn_habits([named, decision(1), decision(2)]).keys
    assert len(kept) and not np.isin(find_formulas(["Ottilie Quernmore says", ""]).keys, kept).any()


def test_habits_add_up_and_survive_storage():
    first, second = (learn_habits([decision(n, heading=word) for n in range(2)]) for word in ("II.", "Why"))
    both = Habits.from_arrays((first + second).arrays)
    assert both.decisions == 4 and both.is_sound(decision(0).features.vectors.shape[1])
    for unseen in (decision(9, 3, heading="II."), decision(9, 15, heading="Why")):
        assert labels(both, unseen, undecided(unseen)) == unseen.parts.tolist()


@pytest.mark.parametrize("seed", range(12))
def test_any_scores_stay_finite_and_a_heading_keeps_its_probability(seed):
    chance = np.random.default_rng(seed)
    habits = learn_habits([decision(number) for number in range(2)])
    unseen = decision(seed, seed % 4 * seed * 9, 1, heading="")
    scores = chance.normal(0, 3 ** (seed % 5), (len(unseen.parts), len(PARTS))).astype(np.float32)
    moved = habits.applied(scores, scores[::-1], unseen.formulas, unseen.features)
    assert np.isfinite(moved).all() and np.allclose(
        softmax(moved)[:, HEADING], softmax(scores)[:, HEADING], atol=1e-3
    )


def test_sentences_without_words_have_no_formula_outside_the_decision():
    for sentences in ([], ["§"], ["12", "\ud800", "—"]):
        assert (find_formulas(sentences).rows < len(sentences)).all()
