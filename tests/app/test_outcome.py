"""A fictional decision, read by a tagger whose odds of a ruling each test sets."""

from dataclasses import replace

import numpy as np
import pytest

from lexreader.app.models.store import load_model
from lexreader.app.segment import decode, score
from lexreader.core.annotations import Correction
from lexreader.core.labels import PARTS, Label, Part
from lexreader.core.segmentation import Familiarity
from lexreader.ingest.prose.plain import read_text

SCRAP = "The tribunal below had ordered a survey of the quay."
FORMULA = "IT IS ORDERED:"
DISMISSAL = "The appeal is dismissed."
RETURN = "The barge goes back to its owner by May."
REASONS = [f"The toll for berth {number} was lawful, in our view." for number in range(8)]


def scored(sentences, odds, otherwise=Part.ARGUMENTATION):
    """`odds` gives some sentences their log odds of being a ruling. The rest are `otherwise`."""

    def tagger(inputs):
        scores = np.zeros((len(inputs), len(PARTS)), np.float32)
        scores[:, PARTS.index(otherwise)] = 20
        scores[:, PARTS.index(Part.RULING)] = [20 + odds.get(sentence, -20) for sentence in sentences]
        return scores

    tagger.width = None
    shipped = load_model("default")
    model = replace(shipped, decoding=replace(shipped.decoding, missing_ruling_bias=0))
    vars(model)["_tagger"] = tagger
    return replace(score(read_text("\n\n".join(sentences)), model), familiarity=Familiarity.FAMILIAR)


def outcome(shown):
    return [shown.text[one.start : one.end] for one in shown.sentences if one.label is Label.OUTCOME]


def correction(decision, sentence, label):
    start = decision.document.text.index(sentence)
    return Correction(start, start + len(sentence), label)


@pytest.mark.parametrize(("odds", "stays"), [(1.5, False), (6, True)])
def test_a_scrap_amid_the_reasons_is_outcome_only_if_the_tagger_is_sure(odds, stays):
    decision = scored([*REASONS[:4], SCRAP, *REASONS[4:], DISMISSAL], {SCRAP: odds, DISMISSAL: 5})
    assert outcome(decode(decision)) == [SCRAP] * stays + [DISMISSAL]


@pytest.mark.parametrize(("among", "stays"), [(Part.ARGUMENTATION, True), (Part.HISTORY, False)])
def test_a_ruling_is_less_readily_believed_in_the_narrative_than_in_the_reasons(among, stays):
    decision = scored([*REASONS[:4], SCRAP, *REASONS[4:], DISMISSAL], {SCRAP: 2.5, DISMISSAL: 9}, among)
    assert outcome(decode(decision)) == [SCRAP] * stays + [DISMISSAL]


def test_a_doubted_order_under_the_formula_is_outcome():
    decision = scored([*REASONS, FORMULA, RETURN, DISMISSAL], {RETURN: -0.5, DISMISSAL: 5})
    assert outcome(decode(decision)) == [RETURN, DISMISSAL]


def test_an_order_that_follows_the_operative_words_stays_where_a_scrap_goes():
    odds = {SCRAP: 1, DISMISSAL: 5, RETURN: 1}
    decision = scored([*REASONS[:4], SCRAP, *REASONS[4:], DISMISSAL, RETURN], odds)
    assert outcome(decode(decision)) == [DISMISSAL, RETURN]


def test_words_that_the_card_quotes_keep_their_colour_though_their_meaning_is_unknown():
    shown = decode(scored([*REASONS, RETURN], {RETURN: 4}))
    assert shown.result.kind is None and outcome(shown) == [shown.text[slice(*shown.ruling)]]


@pytest.mark.parametrize("steering", [False, True])
def test_the_users_labels_hold_against_the_tilt(steering):
    decision = scored([*REASONS[:4], SCRAP, *REASONS[4:], FORMULA, RETURN, DISMISSAL], {RETURN: 5})
    corrections = [correction(decision, SCRAP, Label.OUTCOME), correction(decision, RETURN, Label.ANALYSIS)]
    shown = decode(decision, corrections, steering)
    assert SCRAP in outcome(shown) and RETURN not in outcome(shown)
    assert [one.confidence for one in shown.sentences if one.by == "user"] == [1, 1]


def test_a_correction_that_moves_the_card_leaves_the_distant_orders_their_colour():
    decision = scored([*REASONS[:2], SCRAP, *REASONS[2:], DISMISSAL, RETURN], {DISMISSAL: 5, RETURN: 1})
    shown = decode(decision, [correction(decision, SCRAP, Label.OUTCOME)])
    assert shown.text[slice(*shown.ruling)] == SCRAP and outcome(shown) == [SCRAP, DISMISSAL, RETURN]
