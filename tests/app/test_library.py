from dataclasses import replace

import pytest

from lexreader.app import annotate
from lexreader.app.library.library import Library
from lexreader.core.document import Block, BlockKind, Emphasis, NoteReference, PageStretch, Span
from lexreader.core.errors import StoreError
from lexreader.core.labels import Label, Part
from lexreader.ingest.prose.plain import read_text
from tests.store.cases import OTHER_TEXT, TEXT, highlight, notes, quotes, shown, span_of


@pytest.fixture(params=[False, True], ids=["stored", "private"])
def library(request):
    with Library(private=request.param) as library:
        yield library


@pytest.fixture
def decision(library):
    return library.open(read_text(TEXT))


def test_each_gesture_is_one_undo_step(library, decision):
    ladder, law = span_of(decision, "Oakes followed").start, span_of(decision, "The law").start
    states = [decision]
    for edit in (
        lambda d: annotate.move_boundary(library, d, shown(), law, ladder),
        lambda d: annotate.start_part(library, d, shown(), ladder, Label.OUTCOME),
        lambda d: highlight(library, d, "bees"),
        lambda d: annotate.change_highlight(library, d, d.highlights[0].id, note="'); DROP -- 𠮷\0"),
        lambda d: annotate.mark_reviewed(library, d, shown(corrections=d.corrections)),
        lambda d: annotate.remove_highlight(library, d, d.highlights[0].id),
        lambda d: annotate.clear_corrections(library, d, shown()),
    ):
        states.append(edit(states[-1]))
        assert states[-1].annotations != states[-2].annotations
    for state in states[-2::-1]:
        undone = library.undo(decision)
        assert (undone.annotations, undone.undo_name, undone.can_redo) == (
            state.annotations,
            state.undo_name,
            True,
        )
    assert library.undo(decision) == undone
    assert [library.redo(decision).annotations for _ in states[1:]] == [
        state.annotations for state in states[1:]
    ]


def test_a_new_edit_ends_redo_and_an_empty_one_does_not(library, decision):
    undone = library.undo(highlight(library, decision, "bees"))
    assert annotate.clear_corrections(library, undone, shown()).redo_name == "Highlight"
    assert not highlight(library, undone, "honey").can_redo


def test_an_edit_after_two_undos_leaves_no_step_to_redo(library, decision):
    for note in "abc":
        decision = highlight(library, decision, "bees", note)
    edited = highlight(library, library.undo(library.undo(decision)), "honey", "d")
    assert not edited.can_redo and notes(library.redo(edited)) == ["a", "d"]
    assert notes(library.redo(library.redo(library.undo(edited)))) == ["a", "d"]


def test_the_log_is_bounded(library, decision, monkeypatch):
    monkeypatch.setattr("lexreader.store.annotations.UNDO_STEPS", 2)
    for note in "abc":
        highlight(library, decision, "bees", note)
    assert [notes(library.undo(decision)) for _ in range(3)] == [["a", "b"], ["a"], ["a"]]


def test_a_review_fixes_every_label_and_later_corrections_outlive_it(library, decision):
    reviewed = annotate.mark_reviewed(library, decision, shown())
    assert [(c.start, c.end, c.label, c.part) for c in reviewed.corrections] == list(shown().segments)
    costs = span_of(decision, "Larch shall bear the costs of the proceedings.")
    corrected = annotate.relabel(library, reviewed, shown(), costs, Part.FOOTER)
    assert corrected.reviewed
    assert [c.part for c in corrected.corrections[-2:]] == [Part.RULING, Part.FOOTER]
    unreviewed = annotate.unmark_reviewed(library, corrected)
    assert (unreviewed.reviewed, unreviewed.corrections) == (False, corrected.corrections[-1:])


def test_a_review_keeps_a_correction_that_was_not_shown_yet(library, decision):
    annotate.relabel(library, decision, shown(), span_of(decision, "ninety crowns"), Part.ANNEX)
    reviewed = annotate.mark_reviewed(library, decision, shown())
    assert quotes(reviewed, [c for c in reviewed.corrections if c.part is Part.ANNEX]) == ["ninety crowns."]


def test_only_corrected_or_reviewed_decisions_are_taught(library, decision):
    highlight(library, library.open(read_text(OTHER_TEXT)), "ferry")
    assert list(library.corrected()) == []
    reviewed = annotate.mark_reviewed(library, decision, shown())
    assert list(library.corrected()) == [reviewed]


def test_a_decision_reopens_without_its_file(library, tmp_path):
    document = replace(
        read_text(OTHER_TEXT),
        blocks=(Block(0, 37, BlockKind.HEADING, "1", 2),),
        source=str(tmp_path / "gone.pdf"),
        emphases=(Emphasis(0, 8, True, False),),
        note_references=(NoteReference(3, 4, Span(40, 50)),),
        pages=(PageStretch(0, 1, "iv"),),
        ocr_pages=(1,),
    )
    decision = library.save_position(highlight(library, library.open(document), "ferry"), 40)
    assert library.reopen(decision.id) == decision


def test_recent_decisions_come_last_first_and_can_be_cleared(library, decision):
    other = library.open(read_text(OTHER_TEXT))
    assert [entry.id for entry in library.recent()] == [other.id, decision.id]
    library.reopen(decision.id)
    assert [entry.id for entry in library.recent(1)] == [decision.id]
    library.clear_recent()
    assert (library.recent(), len(library.entries())) == ([], 2)


def test_categories(library, decision):
    assert [category.name for category in library.categories()] == ["Issue", "Rule", "Holding"]
    annotate.add_highlight(library, decision, Span(0, 8), " My  dicta ")
    assert library.save_category("My dicta", "#123456")[3:] == (("My dicta", "#123456"),)
    with pytest.raises(StoreError, match="highlights use it"):
        library.remove_category("My dicta")
    library.undo(decision)
    assert len(library.remove_category("My dicta")) == 3
    library.redo(decision)
    assert library.categories()[3].name == "My dicta"


def test_settings(library):
    assert library.setting("look", 7) == 7
    library.save_setting("look", {"zoom": 120})
    assert library.setting("look") == {"zoom": 120}


def test_a_note_on_a_highlight_removed_elsewhere_is_not_shown_as_saved(library, decision):
    stale = highlight(library, decision, "bees")
    library.undo(decision)
    with pytest.raises(StoreError, match="not saved"):
        annotate.change_highlight(library, stale, stale.highlights[0].id, note="late")
