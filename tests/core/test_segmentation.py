from lexreader.core.labels import Part
from lexreader.core.opinion import Opinion, OpinionKind
from lexreader.core.result import Result
from lexreader.core.segmentation import Segmentation, Sentence
from lexreader.ingest.prose.plain import read_text

TEXT = "*** Why. So it fails. Next. Dismissed. No costs."
ROWS = [(0, 3, Part.RULING), (4, 8, Part.ARGUMENTATION), (9, 21, Part.RULING), (22, 27, Part.HEADING)]
ROWS += [(28, 38, Part.RULING), (39, 48, Part.RULING)]


def decision(**layers):
    sentences = tuple(Sentence(start, end, part.label, part, 0.9) for start, end, part in ROWS)
    return Segmentation(read_text(TEXT), "en", "test", sentences, **layers)


def test_the_operative_words_come_before_other_outcomes_and_a_line_without_words_is_none():
    assert decision(result=Result(None, 28, 38)).rulings == ((28, 38), (9, 21))


def test_without_operative_words_nothing_is_quoted():
    assert decision().ruling is None and decision().rulings == ()


def test_a_caption_and_a_closing_order_are_in_no_opinion():
    first, second = Opinion(4, 8, None, OpinionKind.MAJORITY), Opinion(9, 21, "Pell", OpinionKind.DISSENTING)
    found = decision(opinions=(first, second))
    assert [found.opinion_at(offset) for offset in (0, 4, 20, 21)] == [None, first, second, None]


def test_the_operative_part_takes_in_the_orders_that_follow():
    assert decision(result=Result(None, 28, 38)).operative_part == (28, 48)
