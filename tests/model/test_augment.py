from dataclasses import fields
from itertools import groupby

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from lexreader.core.labels import PARTS, Part
from lexreader.model.cues import CUES
from lexreader.model.features import Features
from lexreader.model.training.augment import Augmentation, augment
from lexreader.model.training.examples import LabelledSequence

NEVER = {field.name: 0 for field in fields(Augmentation) if field.name != "longest"}


def lesson_of(parts):
    """Each sentence's vector is its part's number, so that a test can tell if the two come apart."""
    numbers = np.array([PARTS.index(part) for part in parts])
    cues = np.zeros((len(parts), len(CUES)), np.float32)
    column = numbers[:, None].astype(np.float32)
    features = Features(
        column, column, cues, cues, numbers + 50, np.ones(len(parts), bool), column, numbers, cues
    )
    return LabelledSequence(features, numbers[:, None] == np.arange(len(PARTS)), "en")


def parts_of(sequence):
    return [PARTS[index] for index in sequence.allowed.argmax(axis=1)]


@given(st.lists(st.sampled_from(PARTS), min_size=1, max_size=60), st.integers(0, 1000))
def test_labels_stay_with_their_sentences(parts, seed):
    augmentation = Augmentation(**dict.fromkeys(NEVER, 0.5), longest=12)
    varied = augment(lesson_of(parts), augmentation, np.random.default_rng(seed), lesson_of(PARTS))
    assert len(varied) > 0
    kept = ~varied.allowed[:, PARTS.index(Part.ANNEX)]
    assert varied.features.vectors[kept, 0].tolist() == varied.allowed[kept].argmax(axis=1).tolist()
    assert np.isfinite(varied.example().inputs).all()


def test_the_ruling_moves_to_the_other_end_with_its_heading():
    reasons, ruling = [Part.HISTORY] * 2 + [Part.ARGUMENTATION] * 3, [Part.HEADING, Part.RULING, Part.RULING]
    sequence = lesson_of([Part.HEADER, *reasons, *ruling, Part.FOOTER])
    varied = augment(sequence, Augmentation(**NEVER | {"move_ruling": 1}), np.random.default_rng(0))
    assert parts_of(varied) == [Part.HEADER, *ruling, *reasons, Part.FOOTER]


@given(st.integers(0, 1000))
def test_a_lengthened_decision_keeps_the_order_of_its_parts(seed):
    order = [Part.HEADER, Part.HISTORY, Part.ARGUMENTATION, Part.RULING]
    sequence = lesson_of([part for part in order for _ in range(5)])
    varied = augment(sequence, Augmentation(**NEVER | {"lengthen": 1}), np.random.default_rng(seed))
    assert len(varied) >= 100 and [part for part, _ in groupby(parts_of(varied))] == order


def test_instructions_follow_the_reasons_and_an_annex_comes_last():
    body = [Part.HISTORY, Part.ARGUMENTATION, Part.RULING]
    sequence = lesson_of([*body, Part.FOOTNOTES])
    augmentation = Augmentation(**NEVER | {"add_instructions": 1, "add_annex": 1})
    varied = augment(sequence, augmentation, np.random.default_rng(0), lesson_of([Part.FOOTER, Part.ANNEX]))
    assert parts_of(varied)[:7] == [*body, Part.FOOTER, Part.FOOTNOTES, Part.HEADING, Part.ANNEX]
    assert parts_of(sequence) == [*body, Part.FOOTNOTES]


def test_an_unlabelled_sentence_is_only_context():
    sequence = lesson_of([Part.HISTORY, Part.RULING])
    sequence.allowed[0] = False
    assert (sequence.example().importance > 0).tolist() == [False, True]
