from dataclasses import replace

import numpy as np
import pytest
from safetensors.numpy import load, save

from lexreader.app import annotate
from lexreader.app.library.library import Library
from lexreader.app.models.store import load_model
from lexreader.app.segment import segment
from lexreader.app.training import share
from lexreader.app.training.compare import compare
from lexreader.app.training.corrections_io import export_corrections, import_corrections
from lexreader.app.training.examples import correction_stats, from_file, from_library
from lexreader.app.training.provenance import models_trained_on
from lexreader.app.voices import score_voices, with_voices
from lexreader.core.annotations import VoiceCorrection
from lexreader.core.document import Span
from lexreader.core.errors import Cancelled, ModelError, UnreadableFile
from lexreader.core.voice import Voice
from lexreader.ingest.prose.plain import read_text
from tests.app.training.courts import accuracy, decision, examples, labelled_file

# In these fictional courts, sentences that begin so state a party's case.
PLEAS = {"harbour": "We think", "orchard": "Windfalls"}


def pleas(court, text):
    return Span(text.index(PLEAS[court]), text.index("\n", text.rindex(PLEAS[court])))


def voiced(court, numbers, labels=False):
    return [
        replace(
            example,
            gold=example.gold * labels,
            voices=(VoiceCorrection(*pleas(court, example.prepared.document.text), Voice.PARTY),),
        )
        for example in examples(court, numbers)
    ]


def heard(model, court):
    """A decision that no test teaches."""
    labelled = segment(read_text(decision(court, 90).text), model)
    return with_voices(labelled, score_voices(labelled, model))


def knows(model, court):
    result = heard(model, court)
    start, end = pleas(court, result.text)
    return all((s.voice is Voice.PARTY) == (start <= s.start < end) for s in result.sentences)


def test_voices_alone_are_trained_with_a_test_and_change_no_label_or_other_court(train):
    shipped, steps = load_model(), []
    report = train(voiced("harbour", range(6)), watch=steps.append)
    model, tested = load_model(), report.comparison.voices
    assert report.activated and knows(model, "harbour") and not knows(shipped, "harbour")
    assert tested.decisions == 6 and tested.wrong_after < tested.wrong_before / 2
    assert report.comparison.headline == tested.headline and "left out of training" in report.remarks[0]
    assert heard(model, "orchard") == heard(shipped, "orchard")
    document = read_text(decision("harbour", 90).text)
    assert segment(document, model) == segment(document, shipped)
    assert steps[-1].overall == 1


def test_labels_and_voices_are_taught_together_or_in_turn(train):
    report = train(voiced("harbour", range(3), labels=True))
    assert report.comparison.voices.headline in report.remarks
    train(voiced("orchard", range(3)), activate=True)
    train(examples("orchard", [5]))
    model = load_model()
    assert knows(model, "harbour") and knows(model, "orchard") and accuracy(model, "harbour") > 0.95


def test_a_court_keeps_one_specialist_which_remembers_decisions_that_are_gone(train):
    first, second = voiced("harbour", range(2))
    train([first], activate=True)
    before = load_model()
    train([second], activate=True)
    assert [one.learned_from for one in load_model().voice_specialists] == [{first.digest, second.digest}]
    assert load_model().fingerprint != before.fingerprint
    train([second], on_hand=frozenset({first.digest}), activate=True)
    assert [one.learned_from for one in load_model().voice_specialists] == [{second.digest}]


def test_two_models_are_compared_on_voices(train):
    train(voiced("harbour", range(2)), activate=True)
    unseen = voiced("harbour", [7])
    assert compare(load_model(), load_model("default"), unseen).worse
    assert not compare(load_model("default"), load_model(), unseen).worse


def test_a_few_corrected_words_teach_nothing_and_a_cancel_saves_nothing(train, store):
    def cancel(step):
        if step.done:
            raise Cancelled

    (example,) = voiced("harbour", [0])
    with pytest.raises(ModelError, match="nothing to learn"):
        train([replace(example, voices=(VoiceCorrection(0, 6, Voice.PARTY),))])
    with pytest.raises(Cancelled):
        train([example], watch=cancel)
    assert len(store.infos()) == 1


def test_the_library_offers_its_corrected_voices_and_knows_who_learned_them(train, store):
    with Library() as library:
        for number in range(3):
            opened = library.open(read_text(decision("harbour", number).text))
            shown = segment(opened.document, load_model())
            annotate.set_voice(library, opened, shown, pleas("harbour", shown.text), Voice.PARTY)
        assert [one.words for one in correction_stats(library)] == ["1 corrected voice"] * 3
        train(from_library(library, library.corrected_ids(), load_model().encoder), activate=True)
        assert knows(load_model(), "harbour") and models_trained_on(library, store, [opened.id]) == ["Mine"]


@pytest.mark.parametrize("count", [1, 2])
def test_a_few_corrected_voices_wait_to_be_chosen_unless_their_decisions_are_reviewed(train, count):
    few = [replace(one, saved=()) for one in voiced("harbour", range(count))]
    report = train(few)
    assert not report.activated and "not reviewed" in report.status_message
    assert train([replace(one, confirmed=True) for one in few]).activated


def test_corrected_voices_travel_in_a_file_of_corrections_and_the_users_own_win(train, tmp_path):
    labelled = decision("harbour", 0)
    theirs = VoiceCorrection(*pleas("harbour", labelled.text), Voice.PARTY)
    path = labelled_file(tmp_path / "in.jsonl", [replace(labelled, spans=(), voices=(theirs,))])
    with Library() as library:
        opened = library.open(read_text(labelled.text))
        shown = segment(opened.document, load_model())
        start, end = pleas("harbour", shown.text)
        first = Span(start, shown.text.index("\n", start))
        annotate.set_voice(library, opened, shown, first, Voice.AUTHORITY)
        assert import_corrections(library, path).disputed == 1
        merged = library.load(opened.id).annotations.voices
        assert merged == (
            VoiceCorrection(*first, Voice.AUTHORITY),
            VoiceCorrection(first.end + 1, end, Voice.PARTY),
        )
        export_corrections(library, [opened.id], tmp_path / "out.jsonl")
    assert from_file(tmp_path / "out.jsonl", load_model().encoder)[0].voices == merged
    train(from_file(path, load_model().encoder), activate=True)
    assert len(load_model().voice_specialists) == 1
    path.write_text(path.read_text().replace('"party"', '"witness"'))
    with pytest.raises(UnreadableFile, match="among court, party"):
        from_file(path, load_model().encoder)


def test_trained_voices_travel_in_a_model_file_which_is_checked(train, store, tmp_path):
    path = tmp_path / "mine.lexmodel"
    share.export_model(store, train(voiced("harbour", range(3))).info, path)
    assert knows(store.load(share.import_model(store, path, "Copy")), "harbour")
    arrays = load(path.read_bytes())
    for weights in (arrays["voices0.weights"][1:], arrays["voices0.weights"] * np.float32("nan")):
        path.write_bytes(save(arrays | {"voices0.weights": weights}))
        with pytest.raises(ModelError, match="damaged"):
            share.import_model(store, path, "Bad")
