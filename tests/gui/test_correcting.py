from PySide6.QtCore import QPoint
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.gui.judgment import judgment
from tests.gui.user import LEFT


def test_a_key_relabels_the_sentence_and_undo_and_redo_follow(reader):
    reader.click_on("Fact 1b")
    reader.press("O", "Esc")
    assert reader.sentence("Fact 1b")[2:6] == ("outcome", "ruling", 1, "user")
    assert reader.colour_behind("Fact 1b") == reader.colour_behind("Order that")
    assert reader.status.saved.text().strip() == "Saved"
    reader.press("Ctrl+Z")
    assert reader.sentence("Fact 1b").label == "background"
    reader.press("Ctrl+Y")
    assert reader.sentence("Fact 1b").label == "outcome"


def test_the_users_label_looks_different_from_the_same_label_by_the_model(reader):
    bands = reader.text.bands.grab().toImage()
    reader.click_on("Fact 1b")
    reader.press("B")
    assert reader.text.bands.grab().toImage() != bands and "your label" in reader.status.words.text()
    reader.press("Backspace")
    assert reader.text.bands.grab().toImage() == bands


def test_a_selection_inside_a_sentence_is_relabelled_alone(reader):
    reader.select("no notice")
    reader.press("A")
    assert reader.decision.quote(reader.sentence("no notice")) == "no notice"
    assert reader.sentence("no notice").label == "analysis" != reader.sentence("Plea of").label


def test_the_keyboard_alone_is_enough(reader):
    reader.press("S", "S", "S", "O")
    assert reader.decision.quote(reader.decision.annotations.corrections[0]).startswith("Fact 0b")


def test_a_key_changes_nothing_out_of_sight(user):
    user.open(judgment(facts=90))
    user.press("O")
    user.click_on("Fact 0 ")
    user.text.scroll_to(user.span_of("Fact 70 ").start)
    user.press("O")
    assert (
        not user.decision.annotations.corrections and "Click a sentence or select" in user.status.words.text()
    )


def test_the_context_menu_acts_on_the_sentence_under_the_pointer(reader):
    point = reader.point_of(reader.span_of("Reason 1b").start + 3)
    QApplication.sendEvent(
        reader.text.viewport(), QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, point)
    )
    menu = QApplication.activePopupWidget()
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(reader.context.actions["label.background"]).center())
    reader.settle()
    assert reader.sentence("Reason 1b").label == "background"


def test_starts_here_mends_the_run_that_follows(user):
    user.open(
        judgment().replace("Fact 2b", "Perhaps this. Perhaps that").replace("Plea of", "Perhaps the view of")
    )
    user.click_on("Perhaps this")
    user.press("Shift+B")
    user.click_on("Perhaps that")
    user.press("Shift+A")
    assert [correction.starts_here for correction in user.decision.annotations.corrections] == [True, True]
    assert user.sentence("Perhaps this").label == "background"
    assert (user.sentence("Perhaps the view").label, user.sentence("Perhaps the view").by) == (
        "analysis",
        "model",
    )


def test_dragging_a_boundary_is_one_step(reader):
    bands = reader.text.bands
    grip = QPoint(bands.width() - 4, bands.grips()[reader.sentence("Reason 0 ").start])
    reader.drag(bands, grip, QPoint(grip.x(), reader.point_of(reader.span_of("Fact 2 ").start).y() - 10))
    labels = [reader.sentence(words).label for words in ("Fact 1b", "Fact 2 ", "Plea of")]
    assert labels == ["background", "analysis", "analysis"]
    reader.press("Ctrl+Z")
    assert not reader.decision.annotations.corrections


def test_escape_abandons_a_drag(reader):
    bands = reader.text.bands
    grip = QPoint(bands.width() - 4, bands.grips()[reader.sentence("Reason 0 ").start])
    QTest.mousePress(bands, LEFT, pos=grip)
    QTest.mouseMove(bands, grip - QPoint(0, 90))
    reader.press("Esc")
    QTest.mouseRelease(bands, LEFT, pos=grip - QPoint(0, 90))
    reader.settle()
    assert not reader.decision.annotations.corrections


def test_marking_as_reviewed(reader):
    reader.press("Ctrl+R")
    assert reader.status.reviewed.isVisible() and reader.sentence("Fact 0 ").by == "user"
    reader.press("Ctrl+R")
    assert not reader.status.reviewed.isVisible() and reader.sentence("Fact 0 ").by == "model"


def test_highlighting_annotating_and_removing(reader):
    reader.select("no notice was given")
    QTest.mouseClick(reader.tab.selection_bar.layout().itemAt(1).widget(), LEFT)
    reader.settle()
    assert [(h.category, reader.decision.quote(h)) for h in reader.decision.annotations.highlights] == [
        ("Rule", "no notice was given")
    ]
    assert reader.colour_behind("no notice") != reader.colour_behind("Plea of")
    reader.press("3", "N")
    reader.dialog()
    reader.type("<i>Compare</i> Tennant")
    reader.answer("Save")
    (entry,) = reader.tab.sidebar.notes.list.entries
    assert (entry.title, entry.details[1]) == ("Holding", "<i>Compare</i> Tennant")
    reader.press("0")
    assert not reader.decision.annotations.highlights


def test_a_new_category_gets_the_next_key(reader):
    reader.choose("highlight.categories")
    reader.answer("Add…")
    reader.dialog()
    reader.type("Obiter & more")
    reader.answer("Add")
    reader.answer("Close")
    reader.click_on("Reason 0 ")
    reader.press("4")
    assert reader.decision.annotations.highlights[0].category == "Obiter & more"


def test_copy_with_citation(reader):
    reader.select("no notice was given")
    reader.press("Ctrl+Shift+C")
    assert QApplication.clipboard().text() == "‘no notice was given’ judgment [4]."
    assert "<i>judgment</i>" in QApplication.clipboard().mimeData().html()
    styles = reader.context.menus["citation-style"]
    styles.aboutToShow.emit()
    assert [action.text() for action in styles.actions() if action.isChecked()] == ["From the Decision"]
    next(action for action in styles.actions() if action.text() == "McGill").trigger()
    reader.press("Ctrl+Shift+C")
    assert QApplication.clipboard().text().endswith(" at para 4.")
