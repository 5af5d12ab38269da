from lexreader.core.labels import Part
from lexreader.core.segmentation import Segmentation, Sentence
from lexreader.ingest.prose.plain import read_text


def quoted(*sentences):
    """The number of the sentence that the Outcome card starts at. Each is (part, confidence, by)."""
    rows = tuple(
        Sentence(10 * i, 10 * i + 9, part.label, part, *rest) for i, (part, *rest) in enumerate(sentences)
    )
    ruling = Segmentation(read_text("x" * 10 * len(rows)), "en", "test", rows).ruling
    return ruling and ruling.start // 10


HEADING, REASON, RULING = (Part.HEADING, 1), (Part.ARGUMENTATION, 1), (Part.RULING, 0.95)


def test_the_operative_part_is_quoted_before_a_longer_conclusion_in_the_reasons():
    assert quoted(HEADING, RULING, HEADING, REASON, RULING, RULING, RULING, REASON) == 1


def test_a_sure_ruling_is_quoted_before_a_long_doubtful_one():
    assert quoted(*[(Part.RULING, 0.6)] * 5, REASON, RULING, REASON) == 6


def test_the_users_ruling_comes_first_and_none_is_invented():
    assert quoted(HEADING, RULING, HEADING, (Part.RULING, 1, "user"), REASON, HEADING, RULING) == 3
    assert quoted(HEADING, REASON) is None


def test_a_line_without_words_is_never_quoted():
    rows = [(0, 3, Part.RULING, 1), (4, 8, Part.ARGUMENTATION, 1), (9, 19, Part.RULING, 0.6)]
    sentences = tuple(Sentence(start, end, part.label, part, sure) for start, end, part, sure in rows)
    assert Segmentation(read_text("*** Why. Dismissed."), "en", "test", sentences).ruling == (9, 19)
