import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexreader.core.document import Span
from lexreader.core.labels import Label
from lexreader.core.opinion import Opinion, OpinionKind
from lexreader.gui.state.folding import Fold
from lexreader.gui.state.offsets import code_points_in, units_in
from lexreader.gui.state.outline import outline_of
from lexreader.gui.state.preferences import Preferences
from lexreader.gui.state.rows import LONGEST_ROW, rows_of
from lexreader.gui.state.search import Finder
from lexreader.gui.state.segments import ViewSegment
from lexreader.ingest.prose.plain import read_text
from tests.gui.judgment import judgment


@given(st.text("aé😀𠮷א"), st.integers(0, 20))
def test_utf16_positions_come_back_as_the_same_offset(text, offset):
    assert code_points_in(text, units_in(text[:offset])) == len(text[:offset])


@given(st.sets(st.integers(0, 600), max_size=8))
def test_rows_and_folds_hold_every_character_once(edges):
    document, edges = read_text(judgment()), sorted(edges)
    spans = zip(edges[::2], edges[1::2], strict=False)
    folds = [Fold(start, end, "Other") for start, end in spans if document.text[start:end].strip()]
    held = "".join(document.text[row.start : row.end] for row in rows_of(document, folds))
    assert "".join(held.split()) == "".join(document.text.split())


def test_text_without_spaces_is_still_cut_into_rows():
    rows = rows_of(read_text("判" * 30_000))
    assert max(row.end - row.start for row in rows) <= LONGEST_ROW and rows[-1].end == 30_000


@pytest.mark.parametrize(
    ("text", "query", "found"),
    [
        ("Řízení se zastavuje", "rizeni", ["Řízení"]),
        ("rada řada", "řada", ["rada", "řada"]),
        ("die Straße, die STRASSE", "Strasse", ["Straße", "STRASSE"]),
        ("une œuvre", "oeuvre", ["œuvre"]),
        ("in cross-examination", "cross examination", ["cross-examination"]),
        ("the ﬁnding", "find", ["ﬁnd"]),
        ("clause (c) of the contract", "(c)", ["(c)"]),
        ("a, b; c", ";", [";"]),
        ("本件上告を棄却する", "棄却", ["棄却"]),
        ("se z a m í t á .", "se zamítá", ["se z a m í t á"]),
        ("the court’s view", "court's", ["court’s"]),
        ("Rule 56(c) [a-z]", "56(c) [a-z]", ["56(c) [a-z]"]),
        ("Łódź", "lodz", ["Łódź"]),
        ("the fair notice, the notice", "fair notices", ["fair notice"]),
        ("the notices and the notice", '"notice"', ["notice"]),
        ("the swarms or a hive", "swarm OR hives", ["swarms", "hive"]),
        ("anything", "  ", []),
    ],
)
def test_find(text, query, found):
    assert [text[start:end] for start, end in Finder(text).find(query, [Span(0, len(text))])] == found


def test_unknown_preferences_fall_back_one_by_one():
    stored = {"zoom": 7, "theme": "dark", "sidebar": "no", "colours": {"outcome": "url(x)"}, "later": 1}
    assert Preferences.from_stored(stored) == Preferences(theme="dark")


@pytest.mark.parametrize(("heading", "listed"), [("LORD ORRIN", []), ("Introduction", ["Introduction"])])
def test_the_outline_does_not_repeat_a_judges_name_as_a_heading(heading, listed):
    document = read_text(f"{heading}\n\nI agree that the notice was hidden.")
    kinds = Label.HEADING, Label.ANALYSIS
    segments = [ViewSegment(*block[:2], kind) for block, kind in zip(document.blocks, kinds, strict=True)]
    opinion = Opinion(0, len(document.text), "Lord Orrin", OpinionKind.CONCURRING)
    assert [one.words for one in outline_of(document, segments, opinion) if one.depth == 2] == listed
