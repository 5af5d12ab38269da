"""The brief beside the text, and the citations in the sidebar."""

import zipfile

from PySide6.QtTest import QTest

from lexreader.app import citations
from tests.gui.judgment import judgment
from tests.gui.user import LEFT

CITING = """Caption of a fictional case.

1. Plea of the cellist rests on Ash v Elm [2029] EWCA Civ 1 and Yew v Fir [2030] UKSC 2.

2. Reason is found in Yew v Fir [2030] UKSC 2, which binds us.

3. Order that the appeal is allowed."""


def brief(user):
    return user.tab.brief.page.toPlainText()


def click_link(user, after, words):
    page = user.tab.brief.page
    cursor = page.document().find(words, page.document().find(after))
    cursor.setPosition(cursor.selectionStart() + 2)
    page.setTextCursor(cursor)
    QTest.mouseClick(page.viewport(), LEFT, pos=page.cursorRect(cursor).center())
    user.settle()


def test_the_brief_follows_highlights_keeps_text_as_text_and_exports(user):
    user.open(judgment().replace("hidden", "<b>hidden</b> <img src=x>"))
    user.press("Ctrl+Shift+B")
    user.click_on("Reason 0 ")
    user.press("2")
    assert "RULE" in brief(user) and "<b>hidden</b> <img src=x>" in brief(user)
    QTest.mouseClick(user.tab.brief.export, LEFT)
    user.answer("Export…")
    user.answer("Save")
    assert b"&lt;b&gt;hidden" in zipfile.ZipFile(user.folder / "judgment (brief).docx").read(
        "word/document.xml"
    )


def test_citations_are_sought_once_when_shown_and_follow_corrections(user, monkeypatch):
    searches, seek = [], citations.citations_in
    monkeypatch.setattr(citations, "citations_in", lambda shown: searches.append(1) or seek(shown))
    user.open(CITING)
    assert searches == []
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


def test_in_a_small_window_the_sidebar_steps_aside_for_the_brief(reader):
    reader.window.resize(1024, 640)
    reader.press("Ctrl+Shift+B")
    assert not reader.tab.sidebar.isVisible() and reader.text.viewport().width() > 400
    reader.press("F9")
    assert reader.tab.sidebar.isVisible()
    reader.press("Ctrl+Shift+B", "Ctrl+Shift+B", "Ctrl+Shift+B")
    assert reader.tab.sidebar.isVisible() and reader.window.width() == 1024
