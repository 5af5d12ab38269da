from itertools import product

import numpy as np
import pytest

from lexreader.model.voices.decoding import choose_voices, restricted, step_probabilities


@pytest.mark.parametrize("length", [1, 2, 3, 4, 5])
def test_step_probabilities_are_those_of_counting_every_path(length):
    scores = np.random.default_rng(length).normal(0, 2, (length, 4, 4))
    expected = np.zeros_like(scores)
    for path in product(range(4), repeat=length + 1):
        steps = np.arange(length), path[:-1], path[1:]
        expected[steps] += np.exp(scores[steps].sum())
    assert step_probabilities(scores) == pytest.approx(expected / expected[0].sum())


def test_a_long_chain_of_sure_scores_bends_to_any_restriction():
    random = np.random.default_rng(0)
    wanted = random.integers(4, size=20_000)
    voices, confidence = choose_voices(restricted(random.normal(0, 5, (20_000, 4, 4)), np.eye(4)[wanted] > 0))
    assert (voices == wanted).all() and (confidence > 0.99).all()
