import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexreader.app.models.store import load_model
from lexreader.app.training.evaluate import count, headline
from lexreader.app.training.examples import prepare
from lexreader.core.alignment import Alignment
from lexreader.core.labelled import LabelledDecision, LabelledSpan
from lexreader.core.labels import Label, Part
from lexreader.core.segmentation import Sentence
from lexreader.ingest.prose.plain import read_text
from lexreader.model.training.examples import bits, gold_by_character
from lexreader.model.training.metrics import Scores
from tests.by_hand import segmentation_of


def tally_of(gold, predicted):
    """Ten characters for each entry."""
    document = read_text("x" * 10 * len(gold))
    spans = [LabelledSpan(10 * i, 10 * i + 10, frozenset(parts)) for i, parts in enumerate(gold)]
    sentences = tuple(
        Sentence(10 * i, 10 * i + 10, part.label, part, 0.9) for i, part in enumerate(predicted)
    )
    tally = Scores()
    count(
        tally,
        segmentation_of(document, sentences),
        gold_by_character(len(document.text), spans),
    )
    return tally


def test_figures_by_character():
    gold = [[Part.HISTORY], [Part.HISTORY, Part.ARGUMENTATION], [], [Part.RULING], [Part.RULING]]
    tally = tally_of(gold, [Part.SUBMISSIONS, Part.ARGUMENTATION, Part.HEADER, Part.RULING, Part.FOOTER])
    assert tally.accuracy == 0.75
    assert tally.f1(Label.OUTCOME) == pytest.approx(2 / 3)
    assert (tally.f1(Label.BACKGROUND), tally.f1(Part.HISTORY), tally.f1(Label.HEADING)) == (1, 0, None)
    assert tally.calibration_error == pytest.approx(0.15)
    assert tally.ruling_found == 1


def test_contexts_count_alike_and_a_wrong_card_is_no_find():
    long = tally_of([[Part.HISTORY]] * 9, [Part.HISTORY] * 9)
    short = tally_of([[Part.HISTORY], [Part.RULING]], [Part.RULING, Part.FOOTER])
    figures = headline({"long": long, "short": short})
    assert (figures["accuracy"], figures["outcome_f1"], figures["ruling_found"]) == (0.5, 0, 0)


def test_labels_follow_their_words_through_import():
    text = unicodedata.normalize(
        "NFD", "\ufeff  Řízení 😀 bylo   zahá\xadjeno.\r\n\r\n\r\nStížnost se zamítá."
    )
    span = LabelledSpan(text.index("St"), len(text), frozenset({Part.RULING}))
    known = prepare(LabelledDecision("a", text, (span,)), load_model("default").encoder)
    marked = zip(known.prepared.document.text, known.gold == bits([Part.RULING]), strict=True)
    assert "".join(character for character, is_ruling in marked if is_ruling) == "Stížnost se zamítá."


@given(st.text(st.sampled_from("ab-. \n\r\t\x0c\xad\u0301\u200b한𠮷"), max_size=200))
def test_alignment_finds_a_marked_place_in_any_text(noise):
    source = noise + "Z" + noise
    imported = read_text(source).text
    alignment = Alignment(source, imported)
    (place,) = alignment.from_source([len(noise)])
    assert unicodedata.normalize("NFD", imported[place])[0] == "Z"
    assert alignment.to_source([place]).tolist() == [len(noise)]
