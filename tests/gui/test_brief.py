"""The brief beside the text, and the citations in the sidebar."""

import threading
import zipfile
from dataclasses import replace

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from lexreader.app import citations, key_sentences, segment
from lexreader.app.library import collections
from lexreader.core.brief import Origin
from lexreader.core.document import Span
from lexreader.core.key_sentences import KeyRole, KeySentence, KeySentences
from tests.gui.judgment import judgment
from tests.gui.user import LEFT

CITING = """Caption of a fictional case.

1. Plea of the cellist rests on Ash v Elm [2029] EWCA Civ 1 and Yew v Fir [2030] UKSC 2.

2. Reason is found in Yew v Fir [2030] UKSC 2, which binds us.

3. Order that the appeal is allowed."""


@pytest.fixture(autouse=True)
def taught(monkeypatch):
    """Key sentences are known by their words. This lists the feedback that each search for them was given."""
    chosen, further = (
        {"facts": ("Fact 0 ", "Fact 1 "), "ruling": ("Order that the a",)},
        {"facts": ("Fact 2 ",)},
    )
    given = []

    def find(labelled, feedback=()):
        spans = [Span(*one[:2]) for one in labelled.sentences]

        def by_role(cues):
            return {
                role: tuple(
                    KeySentence(*span, cue)
                    for cue in cues.get(role, ())
                    for span in spans
                    if cue in labelled.text[slice(*span)]
                )
                for role in KeyRole
            }

        given.append([(one.evidence, one.accepted) for one in feedback])
        return KeySentences(by_role(chosen), by_role(further))

    monkeypatch.setattr(key_sentences, "find_key_sentences", find)
    return given


def facts(user):
    """The first two words of each, with a question mark on a suggestion."""
    excerpts = user.tab.brief.brief.section("facts").excerpts
    return [one.words[:6] + "?" * (one.origin is Origin.SUGGESTED) for one in excerpts]


def brief(user):
    return user.tab.brief.page.toPlainText()


def click_link(user, after, words, page=None):
    page = page or user.tab.brief.page
    cursor = page.document().find(words, page.document().find(after))
    cursor.setPosition(cursor.selectionStart() + 1)
    page.setTextCursor(cursor)
    QTest.mouseClick(page.viewport(), LEFT, pos=page.cursorRect(cursor).center())
    user.settle()


def test_the_brief_is_found_on_opening_and_its_pinpoints_lead_back(user):
    user.open(judgment(facts=60))
    assert user.decision.key_sentences
    user.press("Ctrl+Shift+B")
    assert brief(user).index("Appeal allowed") < brief(user).index("Facts") < brief(user).index("Fact 0 ")
    assert "Reason 0" not in brief(user) and not user.sees("Order that the appeal")
    click_link(user, "appeal is allowed", "65")
    assert user.sees("Order that the appeal")
    user.press("Ctrl+Shift+B")
    assert not user.tab.brief.isVisible() and not user.decision.marks_key_passages


def test_one_key_accepts_rejects_or_offers_another_and_the_next_decision_learns(reader, taught):
    reader.press("Ctrl+Shift+B", "Down", "Return")
    assert facts(reader) == ["Fact 0", "Fact 1?"]
    reader.press("Right")
    assert facts(reader) == ["Fact 0", "Fact 2?"]
    reader.press("Del")
    assert facts(reader) == ["Fact 0"] and not reader.decision.annotations.corrections
    reader.press("Ctrl+Z")
    assert facts(reader) == ["Fact 0", "Fact 2?"]
    reader.open(CITING, "other.txt")
    assert taught[-1] == [("Fact 0 ", True), ("Fact 1 ", False)]


def test_passages_are_added_and_removed_with_the_pointer_and_the_edits_are_kept(reader, launch):
    reader.select("the notice was hidden")
    reader.press("+")
    assert "Reasoning" in brief(reader) and "the notice was hidden" in brief(reader)
    click_link(reader, "Facts", "Fact 1 ")
    click_link(reader, "Fact 1 ", "Reject")
    reader.leave()
    again = launch()
    again.open(judgment())
    again.press("Ctrl+Shift+B")
    assert facts(again) == ["Fact 0?"] and "the notice was hidden" in brief(again)
    again.tab.brief.reset.trigger()
    again.settle()
    assert facts(again) == ["Fact 0?", "Fact 1?"] and "Reasoning" not in brief(again)


def test_the_user_writes_adds_a_section_and_moves_it(reader):
    reader.press("Ctrl+Shift+B")
    click_link(reader, "Issue", "Write")
    reader.dialog()
    reader.type("Was <b>notice</b> given?")
    reader.answer("Save")
    assert "In my words\nWas <b>notice</b> given?" in brief(reader)
    click_link(reader, "Holding", "Add a section")
    reader.dialog()
    reader.type("Critique\tToo harsh.")
    reader.answer("Save")
    click_link(reader, "Critique", "Move")
    QApplication.activePopupWidget().actions()[0].trigger()
    QApplication.activePopupWidget().close()
    reader.settle()
    assert brief(reader).index("Critique") < brief(reader).index("Too harsh.") < brief(reader).index("Result")
    click_link(reader, "Critique", "Write")
    reader.answer("Delete Section")
    assert "Critique" not in brief(reader)


def test_what_is_being_typed_is_saved_when_the_window_is_told_to_quit(reader, launch):
    reader.press("Ctrl+Shift+B")
    click_link(reader, "Rule", "Write")
    reader.dialog()
    reader.type("Half a thou")
    reader.leave()
    again = launch()
    again.open(judgment())
    again.press("Ctrl+Shift+B")
    assert "Half a thou" in brief(again)


def test_a_slip_is_mended_but_a_rewording_is_refused(reader):
    reader.press("Ctrl+Shift+B")
    click_link(reader, "Result", "Mend")
    reader.dialog().words.setPlainText("The cellist wins.")
    reader.answer("Save")
    assert "slip" in reader.dialog().problem.text()
    reader.dialog().words.setPlainText("Order that the Appeal is allowed.")
    reader.answer("Save")
    click_link(reader, "the Appeal is", "mended")
    assert "the appeal is allowed" in reader.reads(reader.dialog())
    reader.answer("Use It as Read")
    assert "mended" not in brief(reader)


def test_skimming_shows_only_the_briefs_passages_and_follows_it(reader):
    reader.press("Shift+E")
    shown = reader.text.toPlainText
    assert "Fact 1 " in shown() and "Fact 1b" not in shown() and "Reason 0" not in shown()
    reader.press("Ctrl+Shift+B", "Down", "Del")
    assert "Fact 0 " not in shown() and "Fact 1 " in shown()
    reader.press("E")
    assert "Reason 0" in shown() and not reader.decision.is_skimmed


def test_a_headnote_is_named_and_is_not_shown_as_the_reasoning(user, monkeypatch):
    text = judgment().replace("1. Fact 0", "Reason of the editor is that carriers must warn.\n\n1. Fact 0")
    decode = segment.decode
    monkeypatch.setattr(
        segment,
        "decode",
        lambda *given: replace(one := decode(*given), headnote=Span(*one.document.blocks[1][:2])),
    )
    user.open(text)
    titles = [entry.title for entry in user.tab.sidebar.outline.entries]
    assert titles[:3] == ["Header", "Headnote", "Background"]
    user.press("W")
    assert "Reason 0" in user.text.toPlainText() and "of the editor" not in user.text.toPlainText()


def test_the_rules_of_a_collection_are_reviewed_together(reader):
    reader.select("the notice was hidden")
    reader.press("2")
    first = reader.decision.stored.id
    reader.open(CITING, "other.txt")
    reader.select("which binds us")
    reader.press("2")
    reader.select("rests on")
    reader.press("1")
    reader.controllers.library.edit(lambda library: collections.add_to_collection(library, "Torts", [first]))
    reader.press("Ctrl+Shift+R")
    review = reader.dialog()
    seen = review.page.toPlainText
    assert "was hidden" in seen() and "binds us" in seen() and "rests on" not in seen()
    review.heading.setFocus()
    reader.press("Up")
    assert "rests on" in seen() and review.count.text() == "1 case"
    reader.press("Down", "Tab", "Down")
    assert "was hidden" in seen() and "binds us" not in seen()
    click_link(reader, "was hidden", "5", review.page)
    assert reader.decision.stored.id == first and reader.decision.selected_text() == "the notice was hidden"


def test_flashcards_are_exported_from_the_pane(reader):
    reader.press("Ctrl+Shift+B")
    QTest.mouseClick(reader.tab.brief.export, LEFT)
    reader.dialog()
    reader.press("Down")
    reader.answer("Export…")
    reader.answer("Save")
    assert "material facts" in (reader.folder / "judgment (flashcards).txt").read_text("utf-8")


def test_the_brief_follows_highlights_keeps_text_as_text_and_exports(user):
    user.open(judgment().replace("hidden", "<b>hidden</b> <img src=x>"))
    user.press("Ctrl+Shift+B")
    user.click_on("Reason 0 ")
    user.press("2")
    assert "<b>hidden</b> <img src=x>" in brief(user)
    QTest.mouseClick(user.tab.brief.export, LEFT)
    user.answer("Export…")
    user.answer("Save")
    assert b"&lt;b&gt;hidden" in zipfile.ZipFile(user.folder / "judgment (brief).docx").read(
        "word/document.xml"
    )


def test_the_reader_seeks_citations_once_and_they_follow_corrections(user, monkeypatch):
    searches, seek = [], citations.find_citations

    def counted(*arguments):
        if "citations" in threading.current_thread().name:  # the library's index has a thread of its own
            searches.append(1)
        return seek(*arguments)

    monkeypatch.setattr(citations, "find_citations", counted)
    user.open(CITING)
    assert searches == [1]  # for the links in the text
    user.press("Ctrl+Shift+I")
    entries = user.tab.sidebar.citations.list
    assert [e.title for e in entries.entries] == [
        "Court’s reasoning",
        "Yew v Fir",
        "Parties’ submissions",
        "Ash v Elm",
    ]
    user.click_entry(entries, 1)
    assert user.decision.selection.start == user.span_of("[2030] UKSC 2, which").start
    user.click_entry(entries, 1)
    assert user.decision.selection == user.span_of("[2030] UKSC 2")
    user.click_on("Plea of")
    user.press("A")
    assert ([e.title for e in entries.entries], searches) == (
        ["Court’s reasoning", "Ash v Elm", "Yew v Fir"],
        [1],
    )


def test_a_decision_without_citations_says_so(reader):
    reader.press("Ctrl+Shift+I")
    assert "No citations" in reader.reads(reader.tab.sidebar.citations)


def test_the_brief_scrolls_to_what_has_just_been_put_in(user):
    user.open(judgment(facts=60))
    user.window.resize(1200, 600)
    for words, key in (("the notice was hidden", "+"), ("the ticket came too late", "1")):
        user.select(words)
        user.press(key)
        page = user.tab.brief.page
        assert page.viewport().rect().contains(page.cursorRect(page.document().find(words)).center())
        page.verticalScrollBar().setValue(0)


def test_a_selection_that_cuts_a_word_is_quoted_whole(reader):
    reader.select("otice was hid")
    reader.press("2", "Ctrl+Shift+B")
    assert "\nnotice was hidden " in brief(reader)


def test_a_sidebar_that_steps_aside_leaves_the_keys_to_the_text(reader):
    reader.press("Ctrl+Shift+O")
    reader.window.resize(700, 640)
    reader.settle()
    assert not reader.tab.sidebar.isVisible() and reader.text.hasFocus()


def test_in_a_small_window_the_sidebar_steps_aside_for_the_brief(reader):
    reader.window.resize(1024, 640)
    reader.press("Ctrl+Shift+B")
    assert not reader.tab.sidebar.isVisible() and reader.text.viewport().width() > 400
    reader.press("F9")
    assert reader.tab.sidebar.isVisible()
    reader.press("Ctrl+Shift+B", "Ctrl+Shift+B", "Ctrl+Shift+B")
    assert reader.tab.sidebar.isVisible() and reader.window.width() == 1024
