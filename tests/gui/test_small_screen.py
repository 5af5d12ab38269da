"""An office laptop: 1366 x 768 at 150%, less the taskbar and the title bar."""

import pytest
from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtWidgets import QAbstractButton, QAbstractScrollArea, QCheckBox, QDialog, QLineEdit, QTabBar

from lexreader.gui.dialogs import base
from lexreader.gui.samples import SAMPLES
from lexreader.gui.widgets.fitting import Scrolling
from lexreader.ingest.pdf.ocr import tesseract
from tests.gui.judgment import judgment

ROOM = QSize(910, 432)
JUDGES = ("Vale", "Orrin", "Pell", "Marsh", "Quill", "Reed", "Stone")
SEVEN_OPINIONS = "SUPREME COURT OF WESTMARCH (fictional)\n\n" + "".join(
    f"LORD {name.upper()}{' (dissenting)' * (number > 4)}\n\n{number}. "
    "Counsel submits that the clause is plain. "
    f"I have read the papers with care. I would {'dismiss' if number > 4 else 'allow'} the appeal.\n\n"
    for number, name in enumerate(JUDGES, 1)
)
DIALOGS = (
    *(["file.scans"] if tesseract.find_program() else []),
    *("library.details", "file.export", "file.share", "storage.forget", "font.other"),
    *("view.colours", "go.number", "library.authorities", "opinion.change", "result.correct", "note.edit"),
    *("highlight.categories", "brief.review", "help.guide", "help.shortcuts", "help.model", "help.about"),
)


@pytest.fixture
def laptop(launch, monkeypatch):
    monkeypatch.setattr(base, "room_for", lambda window: ROOM)
    user = launch()
    user.window.resize(ROOM)
    user.settle()
    return user


def scrolls(widget):
    """A text field scrolls too, and draws its own small buttons."""
    return bool(widget) and (
        isinstance(widget, QAbstractScrollArea | QLineEdit | QTabBar) or scrolls(widget.parentWidget())
    )


def assert_fits(window):
    assert window.size().boundedTo(ROOM) == window.size(), window.windowTitle()
    for button in window.findChildren(QAbstractButton):
        if button.isVisible() and button.window() is window and not scrolls(button):
            assert window.rect().contains(QRect(button.mapTo(window, QPoint()), button.size())), button.text()
            assert button.height() >= button.minimumSizeHint().height() or not button.text(), button.text()


def test_every_view_fits_and_leaves_room_to_read(laptop):
    assert_fits(laptop.window)
    laptop.choose("help.tour")
    assert_fits(laptop.window)
    laptop.open_file(SAMPLES[0].path)
    laptop.open(SEVEN_OPINIONS)
    assert laptop.tab.sidebar.opinions.list.count() == len(JUDGES)
    for action in ("view.parts", "brief.show", "brief.show", "go.notes", "go.citations", "go.outline"):
        laptop.choose(action)
        assert_fits(laptop.window)
        page = laptop.text.viewport()
        assert ROOM.height() - page.height() <= 260 and page.width() >= 350
    assert laptop.tab.sidebar.outline.height() >= 60
    for action in ("find.open", "sides.two", "go.library", "go.training"):
        laptop.choose(action)
        assert_fits(laptop.window)
    assert laptop.window.training.view.horizontalScrollBar().maximum() == 0


def test_in_a_narrow_side_the_brief_takes_the_texts_place(laptop):
    laptop.open_file(SAMPLES[0].path)
    laptop.open(judgment())
    laptop.choose("sides.two")
    laptop.press("S")
    laptop.choose("brief.show")
    assert laptop.tab.brief.width() == laptop.tab.width() and not laptop.text.isVisible()
    laptop.choose("label.outcome")
    assert not laptop.decision.annotations.labels
    laptop.press("Esc")
    assert laptop.text.hasFocus() and not laptop.tab.brief_shown


def test_in_a_narrow_side_nothing_covers_the_field_of_find(laptop):
    laptop.open_file(SAMPLES[0].path)
    laptop.open(judgment())
    laptop.choose("sides.two")
    laptop.choose("find.open")
    laptop.type("nowhere")
    laptop.press("Return")
    bar = laptop.tab.find_bar
    assert bar.query.width() >= 80 and bar.query.geometry().right() < bar.within.x()
    assert bar.count.width() >= bar.count.sizeHint().width() > 0


def test_every_dialog_fits(laptop):
    laptop.open(SEVEN_OPINIONS)
    for action in DIALOGS:
        laptop.click_on("I have read")
        laptop.choose(action)
        dialog = laptop.dialog()
        assert_fits(dialog)
        assert dialog.width() >= dialog.minimumSizeHint().width(), action
        dialog.reject()
        laptop.return_to_window()
    assert not [dialog for dialog in laptop.window.findChildren(QDialog) if dialog.isVisible()]


@pytest.mark.parametrize("grows_later", [False, True])
def test_a_dialog_that_is_too_tall_scrolls_to_the_focus_and_keeps_its_buttons(laptop, grows_later):
    boxes = [QCheckBox(f"Choice {number}") for number in range(40)]
    dialog = base.Dialog(laptop.window, "Tall", *boxes, accept="Go")
    for box in boxes[3:]:
        box.setHidden(grows_later)
    dialog.open()
    laptop.dialog()
    for box in boxes:
        box.show()
    laptop.settle()
    assert_fits(dialog)
    assert dialog.findChild(Scrolling) and not boxes[0].visibleRegion().isEmpty()
    boxes[-1].setFocus()
    assert not boxes[-1].visibleRegion().isEmpty()
