"""The corpus readers and the held-out protocol, on a fictional corpus."""

import gzip
import json
from pathlib import Path

import numpy as np
import pytest

from lexreader.app.models.store import load_model
from lexreader.core.labels import PARTS, Part
from lexreader.core.progress import silent
from lexreader.experiments import measuring, rebuilding
from lexreader.experiments.corpora import country
from lexreader.experiments.dataset import collect, read_sources
from lexreader.experiments.distilling import pseudo_labelled
from lexreader.experiments.recipe import Recipe, fit
from lexreader.model.onnx_graph import read_weights
from lexreader.model.training.trainer import Schedule

TEXT = (
    "Soud rozhodl\n\nt a k t o :\n\nStížnost se zamítá.\n\nOdůvodnění:\n\nŽalobce nesouhlasí.\n\nVada není."
)
PLEA, REASON = TEXT.index("Žalobce"), TEXT.index("Vada")
CONTEXTS = (
    "Czech_Republic-CZ-1",
    "France-FR-1",
    "Germany-DE-1",
    "Italy-IT-1",
    "Poland-PL-1",
    "United_States-EN-2",
)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def label_line(name, *spans):
    return json.dumps({"id": name, "length": len(TEXT), "spans": spans}) + "\n"


@pytest.fixture
def dataset(tmp_path):
    folds = "Document,Fold\n"
    for context in CONTEXTS:
        folder, rows = tmp_path / "lexrosetta/data" / context, "Type,Document,Start,End\n"
        for fold in (2, 5):
            name = f"{context}-{fold}.txt"
            write(folder / "texts" / name, TEXT)
            rows += f"L1 Background,{name},0,{REASON}\nL1 Analysis,{name},{REASON},{len(TEXT)}\n"
            folds += f"{name},{fold}\n"
        write(folder / "annotator-1.csv", rows)
    write(tmp_path / "lexrosetta/folds.csv", folds)
    scraped = [{"id": name, "context": f"{name}-court", "text": TEXT} for name in ("de", "xx", "nz")]
    (tmp_path / "unlabelled").mkdir()
    (tmp_path / "unlabelled/a.jsonl.gz").write_bytes(
        gzip.compress("\n".join(map(json.dumps, scraped)).encode())
    )
    spans = [{"start": REASON, "end": len(TEXT), "labels": ["other"], "part": "footnotes"}]
    cases = [
        {"id": "noted", "context": "yy-court", "text": TEXT, "spans": spans},
        {"id": "of a test country", "context": "nz-court", "text": TEXT, "spans": spans},
    ]
    (tmp_path / "cases").mkdir()
    (tmp_path / "cases/us-cap.jsonl.gz").write_bytes(
        gzip.compress("\n".join(map(json.dumps, cases)).encode())
    )
    coarse = {"spans": [{"start": 0, "end": 9, "labels": ["background", "analysis"]}]}
    write(tmp_path / "more-courts/a.jsonl", "\n".join(json.dumps(record | coarse) for record in scraped))
    write(tmp_path / "labels/world-courts.jsonl", label_line("de", [0, 20, "ruling"]))
    write(tmp_path / "labels/test-countries.jsonl", label_line("nz", [0, 20, "ruling"]))
    write(
        tmp_path / "labels/czech-parts.jsonl",
        label_line(f"{CONTEXTS[0]}-2.txt", [PLEA, len(TEXT), "submissions"]),
    )
    return collect(read_sources(tmp_path, tmp_path), tmp_path, load_model("default").encoder)


def test_czech_labels_gain_their_ruling_and_parts_but_never_leave_the_gold_label(dataset):
    allowed = dataset.lex_rosetta[0].sequence.allowed[1:]
    assert allowed.sum(axis=1).tolist() == [1] * 5
    assert [PARTS[index] for index in allowed.argmax(axis=1)] == [
        *(Part.HEADING, Part.RULING, Part.HEADING),
        *(Part.SUBMISSIONS, Part.ARGUMENTATION),
    ]


def test_cases_are_learned_from_unless_their_country_is_tested(dataset):
    assert [decision.id for decision in dataset.more_courts] == ["xx", "noted"]
    notes = dataset.more_courts[-1].sequence.allowed[:, PARTS.index(Part.FOOTNOTES)]
    assert notes.tolist() == [False] * 5 + [True]


def test_unlabelled_decisions_are_from_no_country_that_is_tested(dataset):
    assert [decision.id for decision in dataset.unlabelled] == ["xx"]


def test_no_model_is_measured_on_what_it_was_trained_on(dataset, tmp_path, monkeypatch):
    real_fit, real_mix, real_evaluate = rebuilding.fit, rebuilding.training_mix, measuring.evaluate
    by_lesson, shared, trained, checked = {}, [], [], []

    def training_mix(given, *rest):
        everything = (*given.lex_rosetta, *given.world, *given.more_courts, *given.unlabelled, *given.test)
        by_lesson.update({id(decision.sequence): decision for decision in everything})
        return real_mix(given, *rest)

    def fit(sequences, written, recipe, *rest):
        if recipe is rebuilding.SECOND_STAGE:
            trained.append([])
        learnt = shared if recipe in (rebuilding.TEACHER, rebuilding.FIRST_STAGE) else trained[-1]
        learnt += [by_lesson[id(sequence)] for sequence, _ in sequences]
        return real_fit(sequences, written, Recipe(4, 4, Schedule(epochs=1)), *rest)

    def evaluate(decisions, model):
        decisions = list(decisions)
        names = ["without-fold-2-0", *(f"without-{a}-{b}-0" for a, b in measuring.LEFT_OUT)]
        learnt = shared + trained[names.index(model.name)]
        assert not {d.id for d in decisions} & {d.id for d in learnt}
        if "fold" not in model.name:
            assert not {country(d.context) for d in decisions} & {country(d.context) for d in learnt}
        checked.extend(decisions)
        return real_evaluate(decisions, model)

    monkeypatch.setattr(rebuilding, "training_mix", training_mix)
    monkeypatch.setattr(rebuilding, "fit", fit)
    monkeypatch.setattr(measuring, "evaluate", evaluate)
    monkeypatch.setattr(measuring, "TESTED_FOLDS", (2,))
    monkeypatch.setattr(measuring, "SEEDS", (0,))
    results = measuring.measure(dataset, load_model("default").encoder, tmp_path / "models", silent)
    assert results["left out"].hidden[0].keys() == set(CONTEXTS)
    assert len(checked) == 2 * (6 + 12 + 1)


def test_teachers_label_what_is_open_and_keep_within_a_sources_labels(dataset):
    teachers = [load_model("default")]
    (unlabelled,), coarse = dataset.unlabelled, dataset.more_courts[-1]
    assert not unlabelled.has_labels and pseudo_labelled(unlabelled, teachers).sequence.within(Part.RULING)[2]
    before, after = coarse.sequence.allowed[-1], pseudo_labelled(coarse, teachers).sequence.allowed[-1]
    assert after.any() and not (after & ~before).any()


def test_teachers_who_disagree_leave_both_parts_allowed(dataset):
    def sure_of(part):
        weights = read_weights(load_model("default").graph)
        bias = np.array([8.0 * (other is part) for other in PARTS])
        return rebuilding.as_model(
            weights | {"output": weights["output"] * 0, "output_bias": bias}, load_model("default").encoder
        )

    for parts in ({Part.HISTORY}, {Part.HISTORY, Part.ARGUMENTATION}):
        labelled = pseudo_labelled(dataset.unlabelled[0], [sure_of(part) for part in parts])
        assert {PARTS[index] for index in np.flatnonzero(labelled.sequence.allowed[-1])} == parts


def test_scaling_the_meaning_in_training_leaves_a_tagger_that_reads_plain_inputs(dataset):
    lesson = dataset.lex_rosetta[0].sequence
    start = read_weights(load_model("default").graph)
    recipe = Recipe(schedule=Schedule(epochs=1, rate=0), meaning=0.25)
    np.testing.assert_allclose(
        fit([(lesson, 1)], {}, recipe, 0, start=start)["projection"], start["projection"]
    )


def test_the_test_countries_are_in_no_training_labels():
    countries = [
        {
            country(json.loads(line)["context"])
            for line in (Path("models/labels") / name).read_bytes().splitlines()
        }
        for name in ("test-countries.jsonl", "world-courts.jsonl")
    ]
    assert len(countries[0]) >= 15
    assert not countries[0] & countries[1]
