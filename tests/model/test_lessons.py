from dataclasses import fields

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from lexreader.core.labels import PARTS, Part
from lexreader.model.features import Description
from lexreader.model.lessons import Lesson, Variation, vary

NEVER = {field.name: 0 for field in fields(Variation) if field.name != "longest"}


def lesson_of(parts):
    """Each sentence's vector is its part's number, so that a test can tell if the two come apart."""
    numbers = np.array([PARTS.index(part) for part in parts])
    cues = np.zeros((len(parts), 18), np.float32)
    column = numbers[:, None].astype(np.float32)
    description = Description(column, column, cues, cues, numbers + 50, np.ones(len(parts), bool))
    return Lesson(description, numbers[:, None] == np.arange(len(PARTS)), "en")


def parts_of(lesson):
    return [PARTS[index] for index in lesson.allowed.argmax(axis=1)]


@given(st.lists(st.sampled_from(PARTS), min_size=1, max_size=60), st.integers(0, 1000))
def test_labels_stay_with_their_sentences(parts, seed):
    variation = Variation(**dict.fromkeys(NEVER, 0.5), longest=12)
    varied = vary(lesson_of(parts), variation, np.random.default_rng(seed), lesson_of(PARTS))
    assert len(varied) > 0
    assert varied.description.vectors[:, 0].tolist() == varied.allowed.argmax(axis=1).tolist()
    assert np.isfinite(varied.example().inputs).all()


def test_the_ruling_moves_to_the_other_end_with_its_heading():
    reasons, ruling = [Part.HISTORY] * 2 + [Part.ARGUMENTATION] * 3, [Part.HEADING, Part.RULING, Part.RULING]
    lesson = lesson_of([Part.HEADER, *reasons, *ruling, Part.FOOTER])
    varied = vary(lesson, Variation(**NEVER | {"move_ruling": 1}), np.random.default_rng(0))
    assert parts_of(varied) == [Part.HEADER, *ruling, *reasons, Part.FOOTER]


def test_an_unlabelled_sentence_is_only_context():
    lesson = lesson_of([Part.HISTORY, Part.RULING])
    lesson.allowed[0] = False
    assert (lesson.example().importance > 0).tolist() == [False, True]
