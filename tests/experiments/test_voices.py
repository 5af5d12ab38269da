"""The corpus here is fictional."""

import gzip
import json

import numpy as np
import pytest

from lexreader.cli import rebuild_voices
from lexreader.cli.main import run_command
from lexreader.core.voice import VOICES, Voice
from lexreader.experiments.voices.dataset import Source, read_dataset
from lexreader.experiments.voices.measuring import Heard
from lexreader.experiments.voices.sampling import Sampler
from lexreader.model.voices.decoding import step_probabilities
from lexreader.model.voices.model import NETWORKS, VoiceModel, read_voice_model, write_voice_model

SENTENCES = (
    ("The ferry sailed at noon.", "court", "FAC"),
    ("The trial judge found that the deck was wet.", "lower_court", "RLC"),
    ("Counsel submits that the notice was plain.", "party", "ARG"),
    ("Any passenger would have seen it.", "party", "ARG"),
    ("Section 4 provides that a carrier is liable.", "authority", "STA"),
    ("In our view the notice was too small.", "court", "Ratio"),
)
# Import shortens the white space, so offsets have to be carried over.
TEXT = "".join(f"   {sentence}\r\n\r\n" for sentence, *_ in SENTENCES)
SPANS = [(TEXT.index(sentence), TEXT.index(sentence) + len(sentence), *rest) for sentence, *rest in SENTENCES]
UK = [f"uk-{number}" for number in range(9)]


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records).encode()


def decisions(ids, **fields):
    return [{"id": id, "context": "wm-court", "text": TEXT, **fields} for id in ids]


@pytest.fixture
def corpus(tmp_path):
    for folder in ("more-courts", "unlabelled", "lexrosetta/data", "labels"):
        (tmp_path / folder).mkdir(parents=True)
    roles = [{"start": start, "end": end, "source_label": role} for start, end, _, role in SPANS]
    parts = [
        {"start": start, "end": end, "part": "submissions" if voice == "party" else "argumentation"}
        for start, end, voice, _ in SPANS
    ]
    (tmp_path / "more-courts/uk-supreme-court.jsonl").write_bytes(lines(decisions(UK, spans=roles)))
    (tmp_path / "more-courts/coe-echr.jsonl").write_bytes(lines(decisions("stuvwx", voices=parts)))
    (tmp_path / "unlabelled/world.jsonl.gz").write_bytes(gzip.compress(lines(decisions([*"abcd", *UK]))))
    for name, ids in (("voices", ["a", "b", "withdrawn", *UK]), ("voices-test-countries", "cd")):
        labels = decisions(ids, text=None, length=len(TEXT), spans=[span[:3] for span in SPANS])
        (tmp_path / f"labels/{name}.jsonl").write_bytes(lines(labels))
    return tmp_path


@pytest.fixture
def dataset(corpus):
    return list(read_dataset(corpus, corpus / "labels"))


def test_labels_land_on_their_sentences_and_no_held_out_decision_is_trained_on(dataset):
    first = next(decision for decision in dataset if decision.id == "a")
    assert [VOICES[index] for index in first.allowed.argmax(axis=1)] == [voice for _, voice, _ in SENTENCES]
    held_out, trained = ({d.id for d in dataset if d.is_test is wanted} for wanted in (True, False))
    assert held_out & set(UK) and trained & set(UK) and {"c", "d"} <= held_out
    assert not held_out & trained and "withdrawn" not in trained


def test_windows_are_full_and_keep_each_sentence_with_its_voice(dataset):
    labelled = [decision for decision in dataset if decision.source is Source.MODEL]
    sampler = Sampler(labelled, {Source.MODEL: 1}, 32, np.random.default_rng(0))
    voice_of = dict(
        zip(map(bytes, labelled[0].features.tokens), labelled[0].allowed.argmax(axis=1), strict=True)
    )

    def changed(window):
        assert {len(column) for column in window} == {32}
        voices = zip(map(bytes, window.tokens), window.evidence.argmax(axis=1), strict=True)
        return {(VOICES[voice_of[row]], VOICES[voice]) for row, voice in voices if voice_of[row] != voice}

    assert not any(changed(sampler.stretch()) | changed(sampler.splice(0)) for _ in range(20))
    assert set().union(*(changed(sampler.splice(1)) for _ in range(20))) == {(Voice.PARTY, Voice.LOWER_COURT)}


def test_a_label_that_allows_several_voices_counts_only_against_the_others():
    allowed = np.array([[0, 1, 0, 0], [0, 1, 0, 0], [1, 0, 1, 1], [1, 0, 1, 1], [1, 0, 0, 0]], bool)
    heard = Heard(allowed, np.array([1, 0, 1, 2, 0]), np.full(5, 0.9))
    assert (heard.f1(Voice.PARTY), heard.f1(Voice.LOWER_COURT)) == (0.5, None)
    assert (heard.taken_for_court, heard.taken_from_court) == pytest.approx((1 / 2, 1 / 3))
    assert heard.calibration_error == pytest.approx(0.3)


def test_the_command_measures_without_torch_and_says_when_it_needs_it(corpus, capsys, monkeypatch):
    monkeypatch.setattr(rebuild_voices, "find_spec", lambda name: None)
    command = ["rebuild-voices", str(corpus), "--labels", str(corpus)]
    assert run_command([*command, "--measure"]) == 0
    printed = capsys.readouterr().out
    assert all(source in printed for source in Source) and "after" in printed
    assert run_command([*command, "-o", str(corpus / "out")]) == 1
    assert "needs torch" in capsys.readouterr().err


def test_what_torch_learns_is_what_the_app_hears(dataset, tmp_path):
    pytest.importorskip("torch")
    from lexreader.experiments.voices.recipe import Recipe, fit

    network = fit(dataset, Recipe(width=16, hidden=8, steps=60, window=8, rate=1e-2))
    write_voice_model(VoiceModel((network,) * NETWORKS), tmp_path)
    known = next(decision for decision in dataset if decision.id == "a")
    voices = step_probabilities(read_voice_model(tmp_path).score(known.features)).sum(axis=1).argmax(axis=1)
    assert voices.tolist() == known.allowed.argmax(axis=1).tolist()
