from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexreader.core.corrections import clear, confirm, move_boundary, relabel, start_part
from lexreader.core.document import Span
from lexreader.core.labels import Label, Part
from tests.store.cases import shown, span_of

SHOWN = shown()  # its labels, by sentence: X B B B H A A A O O
TEXT = SHOWN.text
AT = [sentence.start for sentence in SHOWN.sentences]
REVIEWED = confirm(SHOWN)


def picture(corrections):
    """A letter for each sentence's fixed label, in capitals where a part starts."""

    def letter(start):
        fixed = next((c for c in corrections if c.start <= start < c.end), None)
        if fixed is None:
            return "."
        initial = "x" if fixed.label is Label.OTHER else fixed.label[0]
        return initial.upper() if fixed.starts_here and fixed.start == start else initial

    return "".join(map(letter, AT))


def sentences(first, last):
    return Span(AT[first], SHOWN.sentences[last].end)


def test_a_later_label_trims_an_earlier_one():
    wide = relabel(SHOWN, (), sentences(1, 3), Label.ANALYSIS)
    corrections = relabel(SHOWN, wide, Span(AT[2] + 5, AT[2] + 5), Part.RULING)
    assert [Span(c.start, c.end) for c in corrections] == [sentences(n, n) for n in (1, 2, 3)]
    assert picture(corrections) == ".aoa......"
    assert relabel(SHOWN, corrections, sentences(2, 2), Label.ANALYSIS) == wide


@pytest.mark.parametrize(
    ("selected", "meant"),
    [
        ("eps bees on the mea", "keeps bees on the meadow"),
        ("behind the old mill", "behind the old mill."),
        ("old mill.\nI", "old mill."),
        ("l.\nIn June ", "In June"),
    ],
)
def test_a_selection_is_snapped(selected, meant):
    (correction,) = relabel(SHOWN, (), span_of(SHOWN, selected), Label.OUTCOME)
    assert TEXT[correction.start : correction.end] == meant


@pytest.mark.parametrize(
    ("corrections", "index", "expected"),
    [
        ((), 2, "..A......."),
        ((), 6, "......A..."),
        (REVIEWED, 2, "xbAahaaaoo"),
        (REVIEWED, 7, "xbbbhbbAoo"),
        (start_part(SHOWN, (), AT[5], Label.ANALYSIS), 7, ".......A.."),
        (start_part(SHOWN, (), AT[5], Label.ANALYSIS), 2, "..A..a...."),
        (relabel(SHOWN, (), sentences(5, 5), Label.ANALYSIS), 7, ".....a.A.."),
    ],
)
def test_analysis_starts_here(corrections, index, expected):
    now = shown(corrections=corrections)
    assert picture(start_part(now, corrections, AT[index] + 3, Label.ANALYSIS)) == expected


@pytest.mark.parametrize(
    ("corrections", "boundary", "to", "expected"),
    [
        ((), AT[8], AT[6], ".....aooo."),
        ((), AT[4], AT[2], ".baa.a...."),
        ((), AT[4], AT[7], "...b.bba.."),
        ((), AT[8], len(TEXT), ".......aaa"),
        ((), AT[8], AT[8] + 4, ".........."),
        (REVIEWED, AT[4], AT[7], "xbbbhbbaoo"),
    ],
)
def test_moving_a_boundary(corrections, boundary, to, expected):
    now = shown(corrections=corrections)
    assert picture(move_boundary(now, corrections, boundary, to)) == expected


def test_clearing():
    assert picture(clear(SHOWN, REVIEWED, sentences(2, 5))) == "xb....aaoo"
    assert clear(SHOWN, REVIEWED) == ()


OFFSETS = st.integers(0, len(TEXT))


@given(
    st.lists(st.tuples(st.integers(0, 3), OFFSETS, OFFSETS, st.sampled_from([*Label, *Part])), max_size=10)
)
def test_corrections_stay_ordered_disjoint_and_trimmed(steps):
    corrections = ()
    for gesture, one, other, kind in steps:
        now = shown(corrections=corrections)
        corrections = (
            relabel(now, corrections, Span(one, other), kind),
            start_part(now, corrections, one, kind),
            move_boundary(now, corrections, one, other, isinstance(kind, Part)),
            clear(now, corrections, Span(one, other)),
        )[gesture]
        assert all(a.end <= b.start for a, b in pairwise(corrections))
        assert all(TEXT[c.start : c.end] == TEXT[c.start : c.end].strip() != "" for c in corrections)
