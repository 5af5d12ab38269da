import re

from hypothesis import given
from hypothesis import strategies as st

from lexreader.model.phrases import PhraseList, leftmost_longest

WORDS = st.text("ab é.", min_size=1, max_size=7).map(str.strip).filter(bool)


def listed(matches, phrases):
    rows, starts, _, found, whole = (column.tolist() for column in matches)
    return sorted(zip(rows, starts, [phrases[index] for index in found], whole, strict=True))


@given(st.lists(WORDS, min_size=1, max_size=6, unique=True), st.lists(WORDS, max_size=5), st.booleans())
def test_it_finds_what_a_pattern_for_each_phrase_would(phrases, sentences, spaced):
    expected = [
        (row, match.start(), phrase, not re.match(r"\w", sentence[match.start() + len(phrase) :]))
        for row, sentence in enumerate(sentences)
        for phrase in phrases
        for match in re.finditer(r"\b" * spaced + f"(?={re.escape(phrase)})", sentence)
    ]
    assert listed(PhraseList(phrases, spaced).find(sentences), phrases) == sorted(expected)


def test_a_long_decision_keeps_each_match_in_its_sentence():
    sentences = ["no " * (row % 50) + "costs" for row in range(3000)]
    found = listed(PhraseList(["costs"], spaced=True).find(sentences), ["costs"])
    assert found == [(row, 3 * (row % 50), "costs", True) for row in range(3000)]


def test_the_longest_phrase_hides_those_inside_it():
    phrases = ["appeal", "appeal is dismissed", "dismissed"]
    matches = PhraseList(phrases, spaced=True).find(["the appeal is dismissed", "dismissed on appeal"])
    assert [one[:3] for one in listed(leftmost_longest(matches), phrases)] == [
        (0, 4, "appeal is dismissed"),
        (1, 0, "dismissed"),
        (1, 13, "appeal"),
    ]
