from itertools import product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from lexreader.core.labels import PARTS, Label, Part
from lexreader.model.arrays import softmax
from lexreader.model.decoding import Decoding, choose, expect_a_ruling, smooth
from lexreader.model.scheme import PART_SCHEME, LabelScheme

HEADING, RULING = PART_SCHEME.index(Part.HEADING), PART_SCHEME.index(Part.RULING)


def scores_for(*beliefs):
    scores = np.zeros((len(beliefs), len(PARTS)), np.float32)
    for row, belief in enumerate(beliefs):
        for part, score in belief.items():
            scores[row, PARTS.index(part)] = score
    return scores


def decoded(scores):
    probabilities = smooth(
        expect_a_ruling(scores, Decoding()), np.ones(len(scores), bool), Decoding(), PART_SCHEME
    )
    return [PARTS[index] for index in choose(probabilities, Decoding(), PART_SCHEME)[0]]


@given(st.integers(1, 4), st.integers(0, 1000))
def test_smoothing_equals_the_sum_over_all_paths(length, seed):
    scores = np.random.default_rng(seed).normal(0, 2, (length, len(PARTS)))
    scores[:, [HEADING, RULING]] = -99
    runs = [index for index in range(len(PARTS)) if index not in (HEADING, RULING)]
    own, chance = softmax(scores), Decoding().between_paragraphs
    paths = np.array(list(product(runs, repeat=length)))
    moves = np.where(np.diff(paths) == 0, 1 - (len(runs) - 1) * chance, chance)
    weight = own[np.arange(length), paths].prod(axis=1) * moves.prod(axis=1)
    expected = np.array([np.bincount(column, weight, len(PARTS)) for column in paths.T]) / weight.sum()
    np.testing.assert_allclose(
        smooth(scores, np.ones(length, bool), Decoding(), PART_SCHEME), expected, atol=1e-9
    )


def test_a_long_and_certain_decision_stays_finite():
    scores = np.random.default_rng(0).normal(0, 60, (5001, len(PARTS)))
    np.testing.assert_allclose(
        smooth(scores, np.zeros(len(scores), bool), Decoding(), PART_SCHEME).sum(axis=1), 1
    )


def test_a_doubtful_blip_is_smoothed_but_a_one_sentence_ruling_and_a_sure_change_stay():
    reasons, blip = {Part.ARGUMENTATION: 9}, {Part.HISTORY: 9, Part.ARGUMENTATION: 8}
    ruling, plea = {Part.RULING: 9, Part.ARGUMENTATION: 8}, {Part.SUBMISSIONS: 14}
    parts = decoded(scores_for(reasons, blip, reasons, plea, reasons, ruling, reasons))
    assert parts[1::2] == [Part.ARGUMENTATION, Part.SUBMISSIONS, Part.RULING]


def test_the_best_candidate_becomes_the_ruling_only_if_it_is_plausible():
    reasons = {Part.ARGUMENTATION: 9}
    assert Part.RULING in decoded(scores_for(reasons, reasons | {Part.RULING: 8}))
    assert Part.RULING not in decoded(scores_for(reasons, reasons | {Part.RULING: 4}))


def test_a_label_wins_by_the_sum_of_its_parts():
    probabilities = softmax(scores_for({Part.HISTORY: 9.1, Part.SUBMISSIONS: 9, Part.ARGUMENTATION: 9.3}))
    parts, confidence = choose(probabilities, Decoding(temperature=1), PART_SCHEME)
    assert PARTS[parts[0]] is Part.HISTORY
    assert np.isclose(confidence[0], probabilities[0, [p.label is Label.BACKGROUND for p in PARTS]].sum())


def test_another_scheme_is_smoothed_and_chosen_by_its_own_classes():
    scheme = LabelScheme((Part.HISTORY, Part.SUBMISSIONS))
    scores = np.array([[3, 0], [3, 0], [0, 0.5], [3, 0], [0, 9]], np.float32)
    chosen, _ = choose(smooth(scores, np.zeros(5, bool), Decoding(), scheme), Decoding(), scheme)
    assert chosen.tolist() == [0, 0, 0, 0, 1]
