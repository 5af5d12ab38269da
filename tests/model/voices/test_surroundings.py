"""The sentences here are fictional."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from lexreader.model.voices.surroundings import surroundings


def reached(texts, source, opens_block=None):
    """The sentences whose surroundings depend on the cues of this one."""
    opens_block = np.ones(len(texts), bool) if opens_block is None else np.array(opens_block, bool)
    cued = (np.arange(len(texts)) == source)[:, None].astype(np.float32)
    changed = surroundings(texts, opens_block, cued) != surroundings(texts, opens_block, 0 * cued)
    return [row for row in np.flatnonzero(changed.any(axis=1)).tolist() if row != source]


def test_a_heading_reaches_to_the_next():
    texts = ["it sailed.", "the judgment below", "it was wet.", "it was dark.", "discussion", "it was not."]
    assert reached(texts, 1) == [2, 3]


def test_a_paragraphs_first_sentence_reaches_its_others():
    assert reached(["it sailed.", "he said so.", "it was wet.", "it was not."], 1, [1, 1, 0, 1]) == [2]


def test_a_numbered_paragraph_reaches_its_sub_paragraphs_and_no_further():
    texts = ["3. it sailed.", "4. he said so.", "4.1. it was wet.", "and dark.", "[4.2] and cold.", "5. no."]
    assert reached(texts, 1) == [2, 3, 4]


def test_a_name_carries_what_is_said_of_it_elsewhere_and_a_common_word_does_not():
    texts = [
        "Then Orrin submits so.",
        "Then it sailed, and then sank.",
        "Pell held not.",
        "So Orrin went on.",
    ]
    assert reached(texts, 0) == [3]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.text("Aab1.: [-²٣", min_size=1, max_size=12), min_size=1, max_size=9))
def test_any_sentences_get_one_row_each_of_shares(texts):
    found = surroundings(texts, np.arange(len(texts)) % 2 == 0, np.ones((len(texts), 3), np.float32))
    assert len(found) == len(texts) and found.min() >= 0 and found.max() <= 1
