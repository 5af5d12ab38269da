import numpy as np
import pytest

pytest.importorskip("pycrfsuite")

from lexreader.app.models.store import load_model
from lexreader.core.labels import Label, Part
from lexreader.experiments.papers.crf import features, label_by_crfs
from lexreader.experiments.papers.czech_stems import aggressive_stem, light_stem
from lexreader.experiments.papers.protocol import Cuts
from lexreader.experiments.papers.second_paper import average_distribution, splits, zero_rule
from lexreader.experiments.papers.seven_parts import SEVEN_PARTS, UNKNOWN, as_seven_parts, czech_decisions
from lexreader.model.training.examples import bits


@pytest.fixture(scope="module")
def czech(fictional):
    return czech_decisions(fictional / "lexrosetta", fictional / "models", load_model().encoder)


def test_only_decisions_with_parts_are_used_and_they_are_called_model_labelled(czech):
    assert len(czech.decisions) == 9
    assert "model-labelled" in czech.origin
    for decision in czech.decisions:
        assert "".join(decision.tokens) == decision.known.prepared.document.text
        assert set(decision.parts.tolist()) - {UNKNOWN} == {0, 1, 3}


def test_our_parts_become_the_papers():
    given = [
        Part.HEADING,
        Part.RULING,
        Part.HEADING,
        Part.SUMMARY,
        Part.ARGUMENTATION,
        Part.RULING,
        Part.ANNEX,
    ]
    places = as_seven_parts(np.array([*(bits([part]) for part in given), bits(Label.BACKGROUND.parts), 0]))
    names = [None if place == UNKNOWN else list(SEVEN_PARTS)[place] for place in places]
    assert names == [*["Header"] * 2, *["History"] * 2, *["Argumentation"] * 2, None, None, None]


@pytest.mark.parametrize("cuts", [Cuts(), Cuts(folds=2, decisions=3)])
def test_no_training_set_holds_the_test_fold(czech, cuts):
    planned = splits(czech.decisions, cuts, 0)
    assert len(planned) == (cuts.folds or 9)
    for training, test in planned:
        assert len(training) == (cuts.decisions or 8)
        assert {d.fold for d in training}.isdisjoint(d.fold for d in test)


def test_a_token_sees_five_either_side_and_the_edges():
    seen = features(["Soudem", " ", "12", *"abcdefg"])[0]
    assert {b"position=0", b"length=6", b"0:lower=soudem", b"0:light=soud", b"0:shape=Xxx"} <= set(seen)
    assert {b"0:istitle", b"1:isspace", b"2:isdigit", b"5:lower=c", b"-1:<start>"} <= set(seen)
    assert not any(feature.endswith(b"=d") for feature in seen)


def test_stems_join_a_words_forms():
    assert len({light_stem(word) for word in ("námitka", "námitky", "námitce", "námitkami")}) == 1
    assert light_stem("stěžovatelem") != light_stem("stěžovat") != light_stem("se") == "se"
    assert aggressive_stem("důvodnost") == aggressive_stem("důvodem") != light_stem("důvodnost")


def test_the_crfs_beat_both_baselines(czech):
    training, test = czech.decisions[:6], czech.decisions[6:]
    parts = np.concatenate([decision.parts for decision in test])

    def accuracy(found):
        return (
            (np.concatenate(found) == (parts[:, None] == np.arange(7))).all(axis=1)[parts != UNKNOWN].mean()
        )

    zero, average = (accuracy(baseline(training, test)) for baseline in (zero_rule, average_distribution))
    assert zero < average < accuracy(label_by_crfs(training, test, 30))
