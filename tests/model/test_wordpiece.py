"""Cutting many words at once gives what cutting each by the textbook's rule does."""

from hypothesis import given, settings
from hypothesis import strategies as st

from lexreader.model.encoders.wordpiece import WordPieces

PIECES = st.builds(str.__add__, st.sampled_from(["", "##"]), st.text("abř\0", min_size=1, max_size=4))
SENTENCES = st.lists(st.text("abřz\0 ", max_size=60), max_size=4)


def cut(vocabulary, *sentences):
    ids, counts = WordPieces("\n".join(vocabulary)).tokenise(sentences)
    pieces = (vocabulary[index] for index in ids)
    return [[next(pieces) for _ in range(count)] for count in counts]


def longest_first(word, vocabulary, prefix=""):
    if not word:
        return []
    end = next((end for end in range(len(word), 0, -1) if prefix + word[:end] in vocabulary), 0)
    return [prefix + word[:end]] * bool(end) + longest_first(word[end or 1 :], vocabulary, "##")


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(PIECES, min_size=1, max_size=40), SENTENCES)
def test_each_piece_is_the_longest_that_fits(vocabulary, sentences):
    expected = [[p for word in text.split() for p in longest_first(word, vocabulary)] for text in sentences]
    assert cut(vocabulary, *sentences) == expected


def test_signs_and_numbers_are_read_plainly():
    vocabulary = ["No", "no", '"', "-", "1", "100", "10000", "i"]
    assert cut(vocabulary, "№7 No", "„İ“—٣٤٥ 1234567") == [
        ["No", "1", "no"],
        ['"', "i", '"', "-", "100", "10000"],
    ]


def test_a_long_vocabulary_keeps_its_numbering():
    vocabulary = [first + second + third for first in "abcdefg" for second in "abcdefghij" for third in "ab"]
    vocabulary = [start + end for start in vocabulary for end in vocabulary]
    assert cut(vocabulary, " ".join(vocabulary)) == [vocabulary]
