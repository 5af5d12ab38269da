import errno
import os
from dataclasses import replace

import numpy as np
import pytest

from lexreader.app.models.store import load_model
from lexreader.app.segment import segment
from lexreader.app.training.activation import Verdict
from lexreader.app.training.compare import Comparison, compare
from lexreader.app.training.examples import from_file, prepare
from lexreader.app.training.train import TrainOptions
from lexreader.app.training.train import train as train_model
from lexreader.core.errors import Cancelled, ModelError
from lexreader.core.labelled import LabelledSpan
from lexreader.core.labels import PARTS, Label, Part
from lexreader.gui.samples import SAMPLES
from lexreader.ingest.formats import read_file
from lexreader.ingest.options import ReadOptions
from lexreader.ingest.prose.plain import read_text
from lexreader.model.inputs import place_columns, tagger_input
from lexreader.model.onnx_graph import read_weights
from lexreader.model.training.finetune import FinetuneOptions, finetune
from tests.app.training.courts import accuracy, decision, examples, labelled_file


def with_spans(labelled, spans):
    return prepare(replace(labelled, spans=tuple(spans)), load_model("default").encoder)


def test_three_decisions_train_a_court_with_a_test_and_change_no_other(train):
    shipped, steps = load_model(), []
    report = train(examples("harbour", range(3)), watch=steps.append)
    model = load_model()
    assert accuracy(shipped, "harbour") < 0.85 and accuracy(model, "harbour") > 0.97
    before, after = report.comparison.before, report.comparison.after
    assert report.activated and report.status_message.endswith("It measured better.")
    assert report.comparison.headline == (
        f"Wrong sentences fell from {before.wrong} to {after.wrong}, out of {before.sentences}."
    )
    assert any(
        change.effect == "Now right" and "pennant" in change.quote for change in report.comparison.changes
    )
    assert [step.overall for step in steps] == sorted(step.overall for step in steps) and steps[
        -1
    ].overall == 1
    assert segment(read_text(decision("harbour", 50).text), model).model == "Mine"
    others = [read_file(sample.path, ReadOptions()) for sample in SAMPLES]
    for other in (*others, read_text(decision("orchard", 0).text)):
        assert segment(other, model) == segment(other, shipped)


def test_one_decision_is_enough_to_learn_but_not_to_test(train):
    report = train(examples("harbour", [0]))
    assert report.activated and "too few decisions to tell" in report.comparison.headline
    assert accuracy(load_model(), "harbour") > accuracy(load_model("default"), "harbour") + 0.1


@pytest.mark.parametrize("rounds", [[["harbour"], ["orchard"]], [["harbour", "orchard"]]])
def test_a_second_court_costs_the_first_nothing(train, rounds):
    for courts in rounds:
        train([example for court in courts for example in examples(court, range(2))])
    assert min(accuracy(load_model(), court) for court in ("harbour", "orchard")) > 0.95


def test_more_of_the_same_court_is_tested_against_the_model_in_use_only_where_that_is_fair(train):
    train(examples("harbour", range(2)))
    report = train(examples("harbour", range(3)), activate=True)
    assert (report.comparison.against, report.comparison.decisions) == ("default", 3)
    assert (report.against_parent.against, report.against_parent.decisions) == ("Mine@1", 1)
    assert len(load_model().specialists) == 1


def test_a_court_is_taught_further_without_its_first_decisions(train):
    train(examples("harbour", [0]))
    train(examples("harbour", [1]))
    (specialist,) = load_model().specialists
    assert len(specialist.learned_from) == 2 == specialist.habits[0].decisions


def test_each_court_keeps_its_own_habits_when_another_is_taught_further(train):
    train([*examples("harbour", range(2)), *examples("orchard", range(3))])
    train(examples("harbour", range(2, 4)), activate=True)
    model = load_model()
    taggers = [model.tagger_for(read_text(decision(court, 50).text)) for court in ("harbour", "orchard")]
    assert [tagger.habits.decisions for tagger in taggers] == [4, 3]


def test_a_court_teaches_its_wording_but_not_how_far_down_its_parts_happened_to_start(harbour_model):
    taught, shipped = (read_weights(one.graph) for one in (*harbour_model.specialists, harbour_model.base))
    moved = (taught["projection"] != shipped["projection"]).any(axis=1)
    features = examples("harbour", [0])[0].sequence.features
    place = place_columns(features)
    assert moved[: features.vectors.shape[1]].all() and not moved[place].any()
    assert (np.diff(tagger_input(features)[:, place.start]) > 0).all()


def test_decisions_without_background_or_analysis_move_the_tagger_little():
    shipped = load_model()

    def moved(decisions):
        taught = finetune(
            shipped, [one.finetune_example(shipped) for one in decisions], "", FinetuneOptions()
        )
        return np.abs(
            read_weights(taught.graph)["projection"] - read_weights(shipped.graph)["projection"]
        ).mean()

    whole = [decision("harbour", number) for number in range(2)]
    notices = [with_spans(one, [LabelledSpan(0, len(one.text), frozenset([Part.HEADER]))]) for one in whole]
    assert 0 < moved(notices) < moved(examples("harbour", range(2))) / 2


def test_an_unticked_decision_is_unlearned(train):
    both = examples("harbour", range(2))
    train(both)
    train(both[:1], on_hand=frozenset(one.digest for one in both))
    assert load_model().learned_from == {both[0].digest}


def test_a_model_that_measures_worse_is_saved_but_not_used(train, store):
    """The two decisions contradict each other, so each teaches the wrong thing for the other."""
    train(examples("harbour", range(10, 12)), "Good")
    right, wrong = decision("harbour", 0), decision("harbour", 1)
    turned = [
        span._replace(parts=other.parts)
        for span, other in zip(wrong.spans, wrong.spans[1:] + wrong.spans[:1], strict=True)
    ]
    report = train(
        [with_spans(right, right.spans), with_spans(wrong, turned)],
        "Bad",
        finetuning=FinetuneOptions(effort=4),
    )
    assert report.worse and "measured worse" in report.status_message
    assert store.active().name == "Good" and store.has("Bad")


def stray(court, number):
    """A decision whose first sentence of reasons was made Outcome by a slip of the hand."""
    labelled = decision(court, number)
    start = next(span.start for span in labelled.spans if Part.ARGUMENTATION in span.parts)
    return with_spans(
        labelled, [LabelledSpan(start, labelled.text.index("\n", start), frozenset([Part.RULING]))]
    )


@pytest.mark.parametrize("count", [1, 2, 4])
def test_a_model_trained_on_stray_corrections_is_not_used(train, store, count):
    report = train([stray("harbour", number) for number in range(count)])
    assert store.active().shipped and store.has("Mine") and "not reviewed" in report.status_message


def test_a_gain_in_one_court_does_not_carry_a_stray_correction_in_another(train):
    report = train([*examples("harbour", range(3)), stray("orchard", 0)])
    assert report.comparison.better and not report.activated and report.verdict is Verdict.UNTESTED


def test_a_library_decision_that_is_painted_over_is_not_thereby_reviewed(train):
    (example,) = examples("harbour", [0])
    painted = replace(example, saved=example.corrections)
    assert not train([painted]).activated and train([replace(painted, confirmed=True)]).activated


def test_enough_corrections_that_measure_better_need_no_review(train):
    report = train([replace(one, saved=one.corrections) for one in examples("harbour", range(3))])
    assert report.activated and report.verdict is Verdict.BETTER


def test_a_stray_correction_does_not_come_into_use_through_a_later_model(train, store):
    parent = store.load(train([stray("orchard", 0)]).info)
    report = train_model(store, parent, examples("harbour", [0]), TrainOptions("Later"))
    assert report.verdict is Verdict.UNCHOSEN_PARENT and store.active().shipped


def test_the_counts_show_what_was_missed_and_what_was_wrongly_given():
    (example,) = examples("harbour", [0])
    gold, ruling = example.sequence.allowed.argmax(axis=1), PARTS.index(Part.RULING)
    everywhere, one_missed = np.full_like(gold, ruling), gold.copy()
    one_missed[np.argmax(gold == ruling)] = PARTS.index(Part.HEADING)
    comparison = Comparison("old")
    comparison.add(example, everywhere, one_missed)
    rows = {row.label: row[1:] for row in comparison.by_label()}
    assert rows[Label.OUTCOME] == ((gold == ruling).sum(), (0, 1), ((gold != ruling).sum(), 0))
    assert rows[Label.HEADING] == (0, (0, 0), (0, 1))


def test_mending_the_corrected_sentences_by_relabelling_everything_is_not_better():
    example = stray("harbour", 0)
    before = examples("harbour", [0])[0].sequence.allowed
    standing = before & ~example.sequence.allowed.any(axis=1, keepdims=True)
    comparison = Comparison("old")
    comparison.add(example, before.argmax(axis=1), np.full(len(before), PARTS.index(Part.RULING)), standing)
    assert comparison.after.wrong < comparison.before.wrong and not comparison.better
    assert "that you left alone" in comparison.remarks[-1]


def test_corrections_of_one_label_do_not_give_everything_that_label(harbour_model):
    labelled = [decision("harbour", number) for number in range(5, 9)]
    partly = [with_spans(one, [one.spans[1]._replace(parts=one.spans[2].parts)]) for one in labelled]
    rulings = [with_spans(one, one.spans[2:3]) for one in labelled]
    shipped = load_model("default")

    def outcome(start, corrected, anchored=True):
        taught = [one.finetune_example(start if anchored else None) for one in corrected]
        model = finetune(start, taught, "Partly", FinetuneOptions())
        shown = segment(read_text(decision("harbour", 50).text), model)
        return " ".join(shown.text[s.start : s.end] for s in shown.sentences if s.label is Label.OUTCOME)

    relabelled = outcome(harbour_model, partly)
    assert "moored" in relabelled and "We think" not in relabelled
    anchored, unanchored = outcome(shipped, rulings), outcome(shipped, rulings, anchored=False)
    assert "pennant" in anchored and "moored" not in anchored and "We think" not in anchored
    assert "moored" in unanchored or "We think" in unanchored


def test_only_corrected_sentences_are_tested_on(train):
    labelled = [decision("harbour", number) for number in range(2)]
    report = train([with_spans(one, one.spans[2:3]) for one in labelled])
    assert report.comparison.before.sentences == sum(one.text.count("pennant") for one in labelled)
    assert "only the corrected sentences count" in " ".join(report.remarks)


def test_coarse_labels_are_learned_too(train):
    labelled = [decision("harbour", number) for number in range(2)]
    coarse = [
        [LabelledSpan(s, e, frozenset(min(p).label.parts)) for s, e, p in one.spans] for one in labelled
    ]
    train(list(map(with_spans, labelled, coarse)))
    assert accuracy(load_model(), "harbour") > 0.95


def test_a_cancel_or_a_full_disk_leaves_everything_as_it_was(train, store, home, monkeypatch):
    train(examples("harbour", [0]), "First")
    before = sorted(home.rglob("*"))

    def cancel(step):
        if step.round:
            raise Cancelled

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(Cancelled):
        train(examples("orchard", range(2)), watch=cancel)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(ModelError, match="No space left"):
        train(examples("orchard", [0]))
    with pytest.raises(ModelError, match="No space left"):
        store.roll_back()
    assert sorted(home.rglob("*")) == before and load_model().name == "First"


def test_a_model_from_nothing_waits_to_be_chosen_and_can_be_tuned(train, store):
    report = train(examples("harbour", [0]), "Own", encoder=load_model().encoder)
    assert not report.activated and "every court" in report.status_message
    store.activate(report.info)
    train(examples("orchard", [0]), "Own and more", finetuning=FinetuneOptions(effort=3))
    store.delete(report.info)
    model = load_model()
    assert segment(read_text(decision("harbour", 50).text), model).model == "Own"
    assert accuracy(model, "harbour") > 0.9 and accuracy(model, "orchard") > 0.8


def test_a_twin_is_taught_once_and_unlabelled_text_not_at_all(tmp_path, train):
    one = decision("harbour", 0)
    lines = [one, replace(one, id="again", spans=one.spans[:1]), replace(decision("harbour", 1), spans=())]
    (kept,) = from_file(labelled_file(tmp_path / "l.jsonl", lines), load_model().encoder)
    assert kept.title == one.id
    with pytest.raises(ModelError, match="nothing to learn"):
        train([])


def test_a_comparison_says_when_it_is_not_fair(harbour_model):
    assert compare(load_model(), harbour_model, examples("harbour", range(4))).decisions == 2
    assert "no fair test" in " ".join(compare(load_model(), harbour_model, examples("harbour", [0])).remarks)
