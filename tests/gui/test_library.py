"""The Library tab, as a user drives it. The decisions are fictional."""

import threading

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QContextMenuEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

from lexreader.app.library import metadata
from lexreader.app.library.library import Library
from lexreader.core.labels import Label
from lexreader.gui.library.selection import SelectionActions
from tests.gui.judgment import judgment
from tests.gui.user import LEFT
from tests.store.test_safety import files_in

BEES = "Caption of the bees.\n\nFact is that the notice blew away.\n\nOrder that the swarm is returned."


@pytest.fixture
def course(tmp_path):
    folder = tmp_path / "course"
    folder.mkdir()
    (folder / "bees.txt").write_text(BEES)
    (folder / "broken.docx").write_bytes(b"PK\x03\x04 cut short")
    (folder / "ferry.txt").write_text(judgment(facts=60))
    return folder


def visit(user):
    user.press("Ctrl+L")
    return user.window.library.view


def drop(user, view, *paths):
    offered = QMimeData()
    offered.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    view.dropEvent(
        QDropEvent(QPointF(), Qt.DropAction.CopyAction, offered, LEFT, Qt.KeyboardModifier.NoModifier)
    )
    user.settle()


def titles(view):
    return [card.details.title for card in view.list_model.rows]


def search(user, words, within="Anywhere"):
    view = visit(user)
    user.press("Backspace")
    user.type(words)
    view.within.setCurrentText(within)
    user.wait(lambda: not view.typing.isActive())
    user.settle()
    return titles(view)


def click_row(user, view, row):
    QTest.mouseClick(
        view.rows.viewport(), LEFT, pos=view.rows.visualRect(view.list_model.index(row)).center()
    )
    user.settle()


def pick(user, menu, words):
    action = next(action for action in menu.actions() if action.text() == words)
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
    user.settle()


def collection_menu(view, row):
    entries = view.collections_panel.list
    point = entries.visualItemRect(entries.item(row)).center()
    QApplication.sendEvent(
        entries.viewport(), QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, point)
    )
    return QApplication.activePopupWidget()


@pytest.fixture
def view(user, course):
    view = visit(user)
    drop(user, view, course)
    return view


def test_the_library_costs_nothing_until_it_is_visited(user):
    assert not user.window.library.findChildren(QWidget)
    assert "Your library is empty" in user.reads(visit(user))
    assert visit(user).size() == user.window.library.size()


def test_a_folder_is_added_and_its_failures_are_listed(user, course):
    user.choose("library.add-folder")
    user.dialog().setDirectory(str(course))
    user.answer("Choose")
    view = user.window.library.view
    assert view.isVisible() and titles(view) == ["ferry", "bees"]
    assert "2 added, 1 could not be read." in user.reads(view.job_bar)
    QTest.mouseClick(view.job_bar.failures, LEFT)
    assert "broken.docx\nIt is cut short" in user.dialog().findChild(QPlainTextEdit).toPlainText()


def test_adding_can_be_cancelled(user, tmp_path):
    for number in range(200):
        (tmp_path / f"{number}.txt").write_text(f"{BEES} Order {number}.")
    view = visit(user)
    view.add([str(tmp_path)])
    user.wait(lambda: user.controllers.library.activity.value.done)
    QTest.mouseClick(view.job_bar.cancel, LEFT)
    user.settle()
    assert 0 < len(titles(view)) < 200 and f"{len(titles(view))} added." in user.reads(view.job_bar)


def test_a_search_within_a_label_shows_a_snippet_and_jumps_to_the_hit(user, view):
    assert sorted(search(user, "NOTICE")) == ["bees", "ferry"]
    assert search(user, "notice", "In Analysis") == ["ferry"]
    user.wait(
        lambda: "the notice was hidden" in view.list_model.index(0).data(Qt.ItemDataRole.AccessibleTextRole)
    )
    user.press("Down", "Return")
    assert user.decision.selection.start == user.span_of("notice was hidden").start
    assert user.decision.quote(user.decision.current_hit) == "notice" and user.sees("notice was hidden")
    first = user.decision.current_hit
    user.press("F3")
    assert user.decision.current_hit > first and user.tab.find_bar.within.currentText() == "In Analysis"


def test_the_keyboard_reaches_the_parts_and_walks_the_list(user, view):
    user.press("Tab", "Down")
    assert view.within.currentText() == "In Background"
    user.press("Ctrl+F", "Down", "Down")
    assert [card.details.title for card in view.rows.selected()] == ["bees"]


def test_whatever_is_typed_gets_an_answer(user, view):
    assert search(user, 'v. "(NOT* <b>') == [] and "Nothing found" in user.reads(view)
    assert len(search(user, "?!")) == 2 and not user.window.error_banner.isVisible()


def test_an_opened_decision_is_listed_and_follows_a_correction_and_its_undo(reader):
    assert search(reader, "cellist", "In Outcome") == []
    reader.press("Ctrl+Shift+L")
    reader.click_on("Fact 0b")
    reader.press("O")
    assert search(reader, "cellist", "In Outcome") == ["judgment"]
    reader.press("Ctrl+Shift+L", "Ctrl+Z")
    assert search(reader, "cellist", "In Outcome") == []


def test_a_row_has_a_strip_in_the_labels_colours(user, view):
    area = view.rows.visualRect(view.list_model.index(1))
    picture = view.rows.viewport().grab().toImage()
    colours = {
        picture.pixel(QPoint(x, y))
        for x in range(area.right() - 200, area.right())
        for y in range(area.top(), area.bottom())
    }
    appearance = view._appearance.value
    assert [appearance.colour(label).rgb() in colours for label in list(Label)[:3]] == [True, False, True]


def test_details_are_edited_and_a_bad_date_loses_nothing(user, view):
    click_row(user, view, 1)
    user.press("F2")
    dialog = user.dialog()
    dialog.fields[0].setText("Oakes <b>v</b> Larch & Co")
    dialog.fields[2].setText("last week")
    user.answer("Save")
    assert "year, month and day" in user.reads(dialog)
    dialog.fields[2].setText("20 May 2031")
    user.answer("Save")
    view.order.setCurrentText("Newest")
    user.settle()
    assert view.list_model.rows[0].details[:3:2] == ("Oakes <b>v</b> Larch & Co", "2031-05-20")
    click_row(user, view, 0)
    user.press("Return")
    assert user.window.windowTitle().startswith("Oakes <b>v</b> Larch & Co")


def test_a_collection_is_made_shown_briefed_and_deleted(user, view, tmp_path):
    click_row(user, view, 1)
    view.selection.collections.popup(QPoint())
    pick(user, view.selection.collections, "New Collection…")
    user.dialog()
    user.type("Property & land")
    user.answer("Create")
    assert [card.details.title for card in view.rows.selected()] == ["bees"]
    user.click_entry(view.collections_panel.list, 1)
    assert titles(view) == ["bees"]
    pick(user, collection_menu(view, 1), "Export Briefs…")
    user.answer("Export…")
    user.dialog()
    user.press("Ctrl+A")
    user.type(str(tmp_path / "course.md"))
    user.press("Return")
    user.return_to_window()
    assert "> Order that the swarm is returned." in (tmp_path / "course.md").read_text("utf-8")
    click_row(user, view, 0)
    view.selection.collections.popup(QPoint())
    pick(user, view.selection.collections, "Property && land")
    assert titles(view) == [] and "This collection is empty" in user.reads(view)
    user.return_to_window()
    pick(user, collection_menu(view, 1), "Delete…")
    user.answer("Delete")
    assert (len(titles(view)), view.collections_panel.list.count()) == (2, 1)


def test_forgetting_a_selection_closes_it_and_leaves_no_word(user, view, home):
    click_row(user, view, 1)
    user.press("Return", "Ctrl+L", "Down", "Ctrl+A", "Del")
    user.answer("Forget")
    assert (titles(view), user.session.decisions) == ([], [])
    assert not any(b"swarm" in content or b"cellist" in content for content in files_in(home).values())


def test_private_mode_shows_and_stores_nothing_of_the_other_side(user, view, tmp_path):
    user.choose("storage.private")
    assert titles(view) == []
    (tmp_path / "secret.txt").write_text("Order that the quillwort is sealed.")
    drop(user, view, tmp_path / "secret.txt")
    assert search(user, "quillwort") == ["secret"]
    assert len(metadata.library_rows(Library())) == 2


def test_a_forgetting_that_private_mode_overtakes_is_not_reported_as_done(user, view):
    click_row(user, view, 0)
    user.press("Del")
    user.controllers.storage.switch_private(True)
    user.answer("Forget")
    assert len(metadata.library_rows(Library())) == 2
    assert "Nothing was forgotten" in user.reads(user.window.error_banner)


def test_the_selection_is_exported_for_zotero(user, view):
    click_row(user, view, 0)
    title = titles(view)[0]
    view.findChild(SelectionActions).references.trigger()
    user.dialog().setDirectory(str(user.folder))
    user.answer("Save")
    assert f"TI  - {title}\n" in (user.folder / f"{title}.ris").read_text("utf-8")


def test_private_mode_does_not_cut_off_an_export_of_briefs(user, view):
    go_on, written = threading.Event(), []
    user.controllers.library.export(lambda _, progress, __: (go_on.wait(), progress("", 0, 0))).success(
        written.append
    )
    user.context.actions["storage.private"].trigger()
    go_on.set()
    user.settle()
    assert written and not user.session.private.value
    assert "still being exported" in user.reads(user.window.error_banner)


def test_a_decision_whose_file_is_gone_opens_from_the_library(user, view, course):
    (course / "bees.txt").unlink()
    search(user, "swarm")
    user.press("Down", "Return")
    assert user.decision.quote(user.decision.current_hit) == "swarm"
