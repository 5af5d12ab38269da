"""Work follows its decision through renames, edits and new extractors, and never reaches another."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexreader.app import annotate
from lexreader.app.library.library import Library
from lexreader.core.annotations import Annotations, Correction, Highlight
from lexreader.core.document import Span
from lexreader.core.labels import Label
from lexreader.ingest.prose.plain import read_text
from lexreader.store.anchoring import Revision
from tests.store.cases import OTHER_TEXT, TEXT, highlight, notes, quotes, shown, span_of

RULE = "A swarm belongs to its keeper for as long as she pursues it."


def test_a_renamed_file_keeps_its_work(library, decision, tmp_path):
    highlight(library, decision, RULE, "the rule")
    moved = Library().open(read_text(TEXT), tmp_path / "elsewhere" / "renamed.txt")
    assert (moved.id, notes(moved), moved.can_undo) == (decision.id, ["the rule"], True)
    assert [entry.source.name for entry in library.recent()] == ["renamed.txt"]


def test_a_file_that_was_moved_and_edited_keeps_its_work(library, decision, tmp_path):
    highlight(library, decision, RULE)
    moved = library.open(read_text(TEXT.replace("old mill", "new mill")), tmp_path / "renamed.txt")
    assert quotes(moved, moved.highlights) == [RULE]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("Oakes keeps", "𠮷 It is agreed that Oakes keeps", RULE),
        ("The law", "Reasons", RULE),
        ("keeper for", "owner for", RULE.replace("keeper", "owner")),
        ("A swarm belongs", "A hive belongs", RULE.replace("swarm", "hive")),
        ("belongs", "be- longs", RULE.replace("belongs", "be- longs")),
        ("ninety", "90", RULE),
        ("Larch shall", f"{RULE}\n\nLarch shall", RULE),
    ],
)
def test_an_edited_file_keeps_its_work(library, decision, source, old, new, expected):
    decision = highlight(library, decision, RULE)
    annotate.relabel(library, decision, shown(), span_of(decision, RULE), Label.BACKGROUND)
    library.save_position(decision, span_of(decision, "Oakes followed").start)
    edited = library.open(read_text(TEXT.replace(old, new)), source)
    assert quotes(edited, edited.highlights) == quotes(edited, edited.corrections) == [expected]
    assert edited.highlights[0].end < edited.position == span_of(edited, "Oakes followed").start
    assert not edited.unplaced


def test_work_on_deleted_words_is_listed_and_comes_back_with_them(library, decision, source):
    highlight(library, decision, RULE, "the rule")
    cut = library.open(read_text(TEXT.replace(RULE, "")), source)
    assert not cut.highlights
    assert [(entry.quote, entry.item.note) for entry in cut.unplaced] == [(RULE, "the rule")]
    back = library.open(read_text(TEXT), source)
    assert (quotes(back, back.highlights), back.unplaced) == ([RULE], ())


def test_an_unplaced_item_can_be_placed_or_discarded(library, decision, source):
    highlight(library, decision, RULE, "the rule")
    cut = library.open(read_text(TEXT.replace(RULE, "Finders keep bees.")), source)
    placed = annotate.place_unplaced(library, cut, cut.unplaced[0].id, span_of(cut, "Finders"))
    assert (quotes(placed, placed.highlights), notes(placed), placed.unplaced) == (
        ["Finders"],
        ["the rule"],
        (),
    )
    assert library.undo(placed).unplaced == cut.unplaced
    assert annotate.discard_unplaced(library, cut, cut.unplaced[0].id).annotations == Annotations()


def test_a_note_does_not_jump_to_the_same_words_elsewhere(library, source):
    twice = TEXT.replace("Larch shall", f"{RULE}\n\nLarch shall")
    highlight(library, library.open(read_text(twice), source), RULE, after="ninety")
    edited = library.open(read_text(TEXT), source)
    assert (edited.highlights, len(edited.unplaced)) == ((), 1)


def test_a_review_survives_an_edit(library, decision, source):
    reviewed = annotate.mark_reviewed(library, decision, shown())
    edited = library.open(read_text(TEXT.replace("a ladder", "a long ladder")), source)
    assert edited.reviewed and not edited.unplaced
    expected = [
        quote.replace("a ladder", "a long ladder") for quote in quotes(reviewed, reviewed.corrections)
    ]
    assert quotes(edited, edited.corrections) == expected


@pytest.mark.parametrize("text", [OTHER_TEXT, TEXT.replace("12/31", "13/31").replace("Larch", "Birch")])
def test_two_decisions_under_one_name_do_not_mix(library, decision, source, text):
    highlight(library, decision, RULE, "first")
    second = library.open(read_text(text), source)
    assert second.annotations == Annotations()
    highlight(library, second, "Eastmere", "second")
    assert [entry.source for entry in library.recent()] == [source, None]
    assert notes(library.open(read_text(TEXT), source)) == ["first"]


def test_a_window_that_still_shows_the_old_text_loses_nothing(library, decision, source):
    newer = Library().open(read_text("Corrected copy.\n\n" + TEXT), source)
    newer = highlight(library, newer, "ladder")
    older = highlight(library, decision, "chimney")
    newer = library.refresh(newer)
    assert quotes(older, older.highlights) == quotes(newer, newer.highlights) == ["chimney", "ladder"]


WORDS = st.lists(
    st.sampled_from(["bee", "honey", "-", "the mill", "ladder.", "𠮷", "costs\n"]), min_size=1, max_size=60
)


@given(WORDS, WORDS, st.lists(st.integers(0, 400), unique=True, max_size=8))
def test_no_item_is_ever_dropped(old_words, new_words, edges):
    old, new = " ".join(old_words), " ".join(old_words[::2] + new_words + old_words[5:])
    edges = sorted(edge for edge in edges if edge <= len(old))
    spans = [Span(*pair) for pair in zip(edges[::2], edges[1::2], strict=False)]
    work = Annotations(
        corrections=tuple(Correction(*span, Label.OUTCOME) for span in spans),
        highlights=tuple(Highlight(str(span), *span, "Rule") for span in spans),
    )
    carried = Revision(old, new).carry_annotations(work)
    assert len(carried.corrections + carried.highlights + carried.unplaced) == 2 * len(spans)
    assert all(0 <= item.start < item.end <= len(new) for item in carried.corrections + carried.highlights)
    assert all(a.end <= b.start for a, b in zip(carried.corrections, carried.corrections[1:], strict=False))


def test_a_correction_that_comes_back_never_lies_over_a_later_one():
    start = TEXT.index(RULE)
    first = Correction(start, start + len(RULE), Label.OUTCOME)
    without = TEXT.replace(RULE, "")
    waiting = Revision(TEXT, without).carry_annotations(Annotations((first,))).unplaced
    later = Correction(start, start + len(RULE), Label.ANALYSIS)
    carried = Revision(TEXT, TEXT).carry_annotations(Annotations((later,), unplaced=waiting))
    assert len(waiting) == 1 and (carried.corrections, carried.unplaced) == ((later,), waiting)
