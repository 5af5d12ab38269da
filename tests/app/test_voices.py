"""The decisions here are fictional."""

import numpy as np
import pytest

from lexreader.app.models.store import load_model
from lexreader.app.segment import segment
from lexreader.app.voices import VoiceScores, score_voices, with_voices
from lexreader.core.annotations import Correction, VoiceCorrection
from lexreader.core.errors import Cancelled
from lexreader.core.labels import Label
from lexreader.core.voice import VOICES, Voice
from lexreader.ingest.prose.plain import read_text

ENGLISH = """SUPREME COURT OF WESTMARK
Harlow v Brightwater Ferries Ltd
1. Ms Harlow slipped on the deck of a ferry in March and broke her wrist. She sued its owner.
2. The trial judge found that the deck had been left wet. He held that the notice on the ticket was \
too small to bind her, and he awarded damages.
3. Counsel for the appellant submits that the notice was part of the contract. \
She argues that any passenger would have seen it.
4. Section 4 of the Carriage Act provides: \
“A carrier shall not exclude liability for injury unless the passenger has agreed in writing.”
5. In our view the words of the Act are plain. Ms Harlow signed nothing, \
and we see no reason to strain them.
6. The appeal is dismissed with costs."""
GERMAN = """BUNDESGERICHTSHOF
Die Revision wird zurückgewiesen.
Tatbestand
Die Klägerin mietete im Mai eine Lagerhalle. Im Winter drang Wasser durch das Dach.
Entscheidungsgründe
Das Berufungsgericht hat zur Begründung seiner Entscheidung ausgeführt:
Die Miete sei nicht gemindert. Die Klägerin habe den Mangel bei Vertragsschluss gekannt. \
Auf die Höhe des Schadens komme es daher nicht an.
Diese Beurteilung hält rechtlicher Nachprüfung stand. \
Wer einen Mangel kennt, kann sich auf ihn nicht berufen."""


def voiced(text, corrections=(), labels=()):
    document, model = read_text(text), load_model("default")
    return with_voices(
        segment(document, model, [*labels, *corrections]),
        score_voices(segment(document, model), model),
        corrections,
    )


def sentence_at(segmentation, words):
    return segmentation.sentences[segmentation.sentence_index_at(segmentation.text.index(words))]


@pytest.mark.parametrize(
    ("text", "words", "voice"),
    [
        (ENGLISH, "SUPREME", Voice.COURT),
        (ENGLISH, "Ms Harlow slipped", Voice.COURT),
        (ENGLISH, "He held", Voice.LOWER_COURT),
        (ENGLISH, "She argues", Voice.PARTY),
        (ENGLISH, "In our view", Voice.COURT),
        (ENGLISH, "is dismissed", Voice.COURT),
        (GERMAN, "Die Miete sei", Voice.LOWER_COURT),
        (GERMAN, "Wer einen Mangel", Voice.COURT),
    ],
    ids=lambda value: value[:12],
)
def test_the_shipped_model_hears_who_speaks(text, words, voice):
    assert sentence_at(voiced(text), words).voice is voice


def test_voices_change_nothing_else():
    plain = segment(read_text(ENGLISH), load_model("default"))
    assert [s._replace(voice=None, voice_confidence=None) for s in voiced(ENGLISH).sentences] == list(
        plain.sentences
    )


def test_scores_outlast_a_correction_that_cuts_a_sentence():
    cut = ENGLISH.index("any passenger")
    result = voiced(ENGLISH, labels=[Correction(cut, cut + len("any passenger"), Label.ANALYSIS)])
    pieces = [sentence_at(result, words) for words in ("She argues", "any passenger", "would have seen")]
    assert len(set(pieces)) == 3 and {piece.voice for piece in pieces} == {Voice.PARTY}


@pytest.mark.parametrize("voice", Voice)
@pytest.mark.parametrize("words", ["SUPREME", "She argues", "is dismissed"])
def test_the_user_has_the_last_word(words, voice):
    start = ENGLISH.index(words)
    sentence = sentence_at(voiced(ENGLISH, [VoiceCorrection(start, start + len(words), voice)]), words)
    assert (sentence.voice, sentence.voice_confidence) == (voice, 1)


def test_a_few_corrected_words_leave_every_other_voice_alone():
    start = ENGLISH.index("Ms Harlow signed")
    result = voiced(ENGLISH, [VoiceCorrection(start, start + len("Ms Harlow signed nothing,"), Voice.PARTY)])
    others = [sentence.voice for sentence in result.sentences if sentence.start != start]
    assert others == [sentence.voice for sentence in voiced(ENGLISH).sentences]


@pytest.mark.parametrize(("last", "expected"), [(4, "ccccpppcc"), (5, "ccccppccc")])
def test_one_corrected_sentence_spreads_to_the_end_of_its_run_and_a_selection_does_not(last, expected):
    plain = segment(read_text(" ".join(["The deck was wet that day."] * 9)), load_model("default"))
    plain = segment(plain.document, load_model("default"), [Correction(0, len(plain.text), Label.ANALYSIS)])
    scores = np.zeros((9, 4, 4)) + 6 * np.eye(4)
    scores[:, :, VOICES.index(Voice.COURT)] += 0.4
    scores[[3, 7]] = [1, 0, 0, 0]  # here the voice is free to change
    starts = np.array([sentence.start for sentence in plain.sentences])
    correction = VoiceCorrection(plain.sentences[4].start, plain.sentences[last].end, Voice.PARTY)
    result = with_voices(plain, VoiceScores(starts, scores), [correction])
    assert "".join(sentence.voice[0] for sentence in result.sentences) == expected


@pytest.mark.parametrize("text", ["a", "§ 1", "本院认为。", "word " * 3000], ids=len)
def test_any_text_gets_voices(text):
    assert all(s.voice in VOICES and 0 < s.voice_confidence <= 1 for s in voiced(text).sentences)


def test_scoring_reports_and_can_be_cancelled():
    model, seen = load_model("default"), []

    def progress(activity, done, total):
        seen.append(done / total)
        if done > total / 2:
            raise Cancelled

    with pytest.raises(Cancelled):
        score_voices(segment(read_text("The deck was wet that day.\n" * 600), model), model, progress)
    assert len(seen) > 3 and seen == sorted(seen)
