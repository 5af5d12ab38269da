from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QFont, QFontDatabase, QFontMetricsF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QTextBrowser, QWidget

from lexreader.core.document import Span
from lexreader.gui.reader.text.footnote_popup import FootnotePopup
from lexreader.gui.samples import SAMPLES
from lexreader.gui.state.decision import Change
from tests.gui.judgment import judgment
from tests.gui.user import LEFT


@pytest.fixture
def long(user):
    user.open(judgment(facts=80, reasons=80))
    return user


def test_each_label_has_its_tint_and_bands_only_has_none(reader):
    places = ("Caption of", "Fact 1 is", "Reason 1 is", "Order that")
    assert len({reader.colour_behind(words) for words in places}) == 4
    bands = reader.text.bands.grab().toImage()
    reader.press("Ctrl+B")
    assert {reader.colour_behind(words) for words in places} == {"#ffffff"}
    assert reader.text.bands.grab().toImage() == bands


def test_the_detailed_view_tells_submissions_from_history(reader):
    assert reader.colour_behind("Plea of") == reader.colour_behind("Fact 1 is")
    reader.press("Ctrl+2")
    assert reader.colour_behind("Plea of") != reader.colour_behind("Fact 1 is")
    assert "Submissions" in [entry.title for entry in reader.tab.sidebar.outline.entries]


def test_the_card_quotes_the_ruling_and_goes_to_it(long):
    assert long.tab.card.quotation.toPlainText().endswith(
        "Order that the appeal is allowed. Order that the ferry pays the costs."
    )
    assert not long.sees("Order that")
    long.press("R")
    assert long.sees("Order that") and "Outcome" in long.status.words.text()


def test_the_card_cuts_no_line_in_a_font_with_leading(reader):
    roomiest = max(QFontDatabase.families(), key=lambda family: QFontMetricsF(QFont(family, 100)).leading())
    reader.session.prefer(font=roomiest)
    reader.settle()
    quotation = reader.tab.card.quotation
    quotation.setPlainText("one\ntwo\nthree")
    assert quotation.height() >= quotation.document().size().height()


def test_the_card_steps_through_rulings_and_admits_to_none(user):
    user.open("Order to stay.\n\n" + judgment())
    first = user.tab.card.quotation.toPlainText()
    user.press("Shift+R")
    assert "appeal" in first and user.tab.card.quotation.toPlainText() == "Order to stay."
    assert user.tab.card.counter.text() == "2 of 2"
    user.open("Fact one is all there is.", "facts.txt")
    assert "No Outcome was found" in user.tab.card.quotation.placeholderText()


def test_a_long_ruling_says_that_there_is_more(reader):
    card = reader.tab.card
    assert not card.more.isVisible()
    reader.open(judgment() + " Order that the ferry mends the gangway." * 20, "long.txt")
    card = reader.tab.card
    assert card.more.isVisible() and card.quotation.verticalScrollBar().maximum()
    QTest.mouseClick(card.more, LEFT)
    reader.settle()
    assert not card.quotation.verticalScrollBar().maximum()


def test_keys_outline_and_overview_move_between_segments(long):
    long.press("J", "J")
    assert long.sees("Reason 0 ")
    long.press("K")
    assert long.sees("Fact 0 ") and not long.sees("Reason 0 ")
    long.click_entry(long.tab.sidebar.outline, 3)
    assert long.sees("Order that")
    QTest.mouseClick(long.tab.overview, LEFT, pos=QPoint(8, long.tab.overview.height() // 4))
    assert long.sees("Fact 43 ")


def test_going_to_a_paragraph_by_its_number(long):
    long.press("G")
    long.dialog()
    long.type("120")
    long.answer("Go")
    assert long.sees("120. ") and "¶ 120" in [words for _, words in long.text.references.numbers()]


def test_one_key_goes_to_what_is_doubtful(user):
    user.open(judgment(facts=40).replace("Plea of the cellist", "Perhaps the cellist’s view"))
    user.press("D")
    assert user.sees("Perhaps") and "doubtful" in user.status.words.text()


def test_showing_only_the_reasoning_and_opening_a_fold(reader):
    reader.press("W")
    shown = reader.text.toPlainText()
    assert "Reason 2b" in shown and "Fact" not in shown and "Other, Background · 5 paragraphs folded" in shown
    reader.press("Ctrl+A", "Ctrl+C")
    assert QApplication.clipboard().text().startswith("[…]\n5. Reason 0")
    QTest.mouseClick(reader.text.viewport(), LEFT, pos=reader.point_of(0))
    assert "Fact 2b" in reader.text.toPlainText() and "Order" not in reader.text.toPlainText()
    reader.press("E")
    assert reader.text.toPlainText() == reader.decision.text


def test_the_legend_and_a_key_fold_too(reader):
    tick = reader.tab.sidebar.legend.ticks["analysis"]
    QTest.mouseClick(tick, LEFT, pos=QPoint(6, tick.height() // 2))
    reader.click_on("Fact 1 ")
    reader.press("Z")
    assert "Reason" not in reader.text.toPlainText() and "Fact" not in reader.text.toPlainText()
    reader.press("Z")
    assert "Fact 1" in reader.text.toPlainText()


def test_find_steps_wraps_keeps_to_a_part_and_opens_folds(reader):
    reader.press("W", "Ctrl+F")
    reader.type("NOTICE")
    reader.press("Return")
    assert reader.tab.find_bar.count.text() == "1 of 4" and "Plea" in reader.text.toPlainText()
    reader.press("Shift+Return")
    assert reader.tab.find_bar.count.text() == "4 of 4"
    reader.tab.find_bar.within.setCurrentText("In Background")
    assert reader.tab.find_bar.count.text() == "1 of 1"
    assert not reader.decision.annotations.corrections  # the O in the query was no command
    reader.press("Esc")
    assert reader.text.hasFocus() and not reader.decision.hits


def test_a_footnote_shows_at_its_marker_by_key_and_by_click(user):
    user.open_file(SAMPLES[0].path)
    user.press("F")
    assert "section 6" in user.window.findChild(FootnotePopup).words.toPlainText()
    user.press("Esc")
    assert user.window.findChild(FootnotePopup) is None
    marker = next(user.text.places.word_rects(user.decision.document.note_references[0]))
    QTest.mouseClick(user.text.viewport(), LEFT, pos=marker.center().toPoint())
    assert user.window.findChild(FootnotePopup).height() < 150


@pytest.mark.parametrize(
    "action", ["view.zoom-in", "spacing.1.9", "line_length.62", "font.sans", "theme.dark", "view.sidebar"]
)
def test_a_change_of_appearance_keeps_the_place(long, action):
    long.text.scroll_to(long.span_of("Reason 40 ").start)
    before = long.window.grab().toImage()
    long.choose(action)
    assert long.window.grab().toImage() != before
    assert long.sees("Reason 40 ") and not long.sees("Reason 38 ")


def test_colours_can_be_changed_and_preferences_are_kept(reader, launch):
    reader.choose("view.colours")
    QTest.mouseClick(reader.dialog().choices["analysis"], LEFT)
    reader.dialog().setCurrentColor("#ff0000")
    reader.answer("OK")
    reader.answer("Close")
    reader.choose("theme.dark")
    tint = reader.colour_behind("Reason 1 is")
    reader.leave()
    again = launch()
    again.open(judgment())
    assert again.colour_behind("Reason 1 is") == tint and tint[1:3] > tint[3:5] < "40"


def test_colour_click_search_and_copy_agree_after_astral_characters(user):
    user.open("Fact 😀😀😀😀😀😀 of 𠮷𠮷𠮷𠮷𠮷𠮷 \ufdd0 happened. Reason 🙂 follows here.\n\nOrder it so.")
    user.select("Reason 🙂 follows")
    user.press("Ctrl+C")
    assert QApplication.clipboard().text() == user.text.textCursor().selectedText() == "Reason 🙂 follows"
    user.click_on("Order it")
    assert user.colour_behind("happened") != user.colour_behind("Reason") == user.colour_behind("here")
    user.decision.search("follows", None)
    (box,) = user.text.places.word_rects(user.decision.current_hit)
    assert abs(box.left() - user.point_of(user.span_of("follows").start).x()) <= 2


def test_right_to_left_text_runs_and_is_tinted_from_the_right(user):
    user.open("המעבורת יצאה באיחור. ההודעה הוסתרה מן הנוסעים.")
    assert user.point_of(0).x() > user.point_of(20).x() > user.text.viewport().width() / 2
    user.select("ההודעה הוסתרה מן הנוסעים.")
    user.press("O")
    user.click_on("המעבורת")
    user.press("B", "Esc")
    assert user.colour_behind("הוסתרה") != user.colour_behind("יצאה") != "#ffffff"


def test_places_are_found_while_a_narrowed_column_is_still_being_laid_out(user):
    user.open(
        "\n\n".join(f"Fact {n} is that" + " the ferry left late and" * 20 + " sank." for n in range(90))
    )
    user.text.document().documentLayout().documentSize()
    user.window.resize(680, user.window.height())
    QApplication.processEvents()
    user.text.scroll_to(place := user.span_of("Fact 60 ").start, 100)
    found = [user.text.places.line_start_at(y) for y in range(110, 40, -3)]
    assert user.span_of("Fact 59 ").start < min(found) and max(found) == place


def test_a_file_of_one_long_line_is_all_there(user):
    user.open(" ".join(judgment(facts=300).split()))
    assert user.text.toPlainText().replace("\n", "") == user.decision.text
    user.press("R")
    assert user.sees("Order that")


@pytest.mark.parametrize(
    ("cue", "notice"), [("Faraway", "correct them to teach it"), ("Recipe", "not look like a court")]
)
def test_unfamiliar_text_gets_a_notice(reader, cue, notice):
    assert not reader.tab.notice.isVisible()
    reader.open(f"{cue} words stand here.", "odd.txt")
    assert notice in reader.reads(reader.tab.notice)


def test_everything_that_takes_focus_has_a_name(reader):
    reader.press("Ctrl+F")
    for widget in reader.window.findChildren(QWidget):
        if widget.isVisible() and widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy():
            assert widget.accessibleName() or (isinstance(widget, QAbstractButton) and widget.text()), widget


def test_no_two_actions_share_a_key_and_the_help_lists_them(reader):
    keys = [key.toString() for action in reader.context.actions.values() for key in action.shortcuts()]
    assert len(keys) == len(set(keys))
    reader.press("F1")
    listed = reader.dialog().findChild(QTextBrowser).toPlainText()
    for action in reader.context.actions.values():
        assert (
            not action.isVisible()
            or action.shortcut().toString(action.shortcut().SequenceFormat.NativeText) in listed
        )


def test_another_view_switches_the_readers_keys_off(reader):
    reader.click_on("Fact 0 ")
    reader.window.views.setCurrentIndex(1)
    assert not reader.context.actions["label.outcome"].isEnabled()
    reader.window.views.setCurrentIndex(0)
    assert reader.context.actions["label.outcome"].isEnabled()


def test_tabs_keep_their_own_place(long):
    long.press("R")
    long.open("Fact of another case.", "other.txt")
    long.press("Ctrl+PgUp")
    assert long.sees("Order that") and long.text.hasFocus()


def test_back_returns_to_where_each_jump_began(long):
    long.text.scroll_to(long.span_of("Fact 40 ").start)
    long.press("J", "R", "Alt+Left")
    assert long.sees("Reason 0 ")
    long.press("Alt+Left")
    assert long.sees("Fact 40b") and not long.context.actions["go.back"].isEnabled()


def test_the_outline_says_what_other_text_is_and_what_stands_under_a_numeral(user):
    user.open(judgment().replace("5. Reason 0", "II\n\n5. Reason 0"))
    user.click_on("II")
    user.press("H")
    titles = [entry.title for entry in user.tab.sidebar.outline.entries]
    assert titles[0] == "Header" and any(title.startswith("II · 5. Reason 0") for title in titles)


def test_a_row_of_dashes_is_never_quoted_as_the_ruling(user):
    user.open("Fact is that the ferry left late.\n\n- - -")
    user.click_on("- - -")
    user.press("O")
    assert user.decision.ruling is None and "No Outcome" in user.tab.card.quotation.placeholderText()


def test_the_card_is_unsure_only_of_doubt_within_the_ruling(reader):
    view_model, ruling = reader.decision.view_model, reader.decision.ruling
    unclear = replace(view_model.segmentation, result=view_model.segmentation.result._replace(kind=None))
    view_model = replace(view_model, segmentation=unclear)
    for end, unsure in ((ruling.start + 5, False), (ruling.end, True)):
        reader.decision.view_model = replace(view_model, low_confidence=(Span(0, end),))
        reader.decision.notify(Change.LABELS)
        assert ("unsure" in reader.tab.card.remark.text()) == unsure


def test_a_click_on_a_tab_leaves_the_library_and_a_middle_click_closes_it(reader):
    bar = reader.window.reader.bar
    reader.press("Ctrl+L")
    QTest.mouseClick(bar, LEFT, pos=bar.tabRect(0).center())
    assert reader.text.isVisible()
    QTest.mouseClick(bar, Qt.MouseButton.MiddleButton, pos=bar.tabRect(0).center())
    assert not reader.session.decisions
