import threading
from dataclasses import replace

import pytest
from PySide6.QtCore import QMarginsF, QPoint
from PySide6.QtGui import QFont, QPageSize, QPdfWriter, QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolButton

from lexreader.gui.dialogs import printing
from lexreader.gui.widgets.basic import picture_of
from lexreader.ingest.pdf.render import page_sizes, render_page
from tests.gui.conftest import ParserInProcess
from tests.gui.judgment import judgment
from tests.gui.user import LEFT


@pytest.fixture
def pdf(qapp, tmp_path):
    path = tmp_path / "judgment.pdf"
    writer, pages = QPdfWriter(str(path)), QTextDocument()
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A5))
    writer.setPageMargins(QMarginsF())
    pages.setDefaultFont(QFont("serif", 11))
    pages.setHtml("".join(f"<p>{paragraph}</p>" for paragraph in judgment(40, 40).split("\n\n")))
    pages.print_(writer)
    return path


def point_on_page(user, words):
    offset = user.span_of(words).start + 2
    box = next(box for box in user.decision.document.boxes if box.start <= offset < box.end)
    area = user.tab.pages.area_of(box.page)
    x = box.left + (box.right - box.left) * (offset - box.start) / (box.end - box.start)
    return area.topLeft() + QPoint(round(x * area.width()), round((box.top + box.bottom) / 2 * area.height()))


def shows(user, words):
    return user.tab.pages.viewport().rect().contains(point_on_page(user, words))


def lightest_by(user, words):
    picture, point = user.tab.pages.viewport().grab().toImage(), point_on_page(user, words)
    return max(
        (picture.pixelColor(point + QPoint(x, 0)) for x in range(30)), key=lambda c: c.lightness()
    ).name()


def test_pages_and_text_keep_in_step(user, pdf):
    user.open_file(pdf)
    user.press("J", "J", "P")
    assert shows(user, "Reason 0 ") and not user.text.isVisible()
    user.wait(lambda: user.tab.pages.pictures.get(user.decision.document.page_at(user.decision.place).page))
    user.tab.pages.scroll_to(user.span_of("Reason 20 ").start, 40)
    user.press("T")
    assert user.sees("Reason 20 ") and not user.sees("Reason 17 ")
    user.press("Shift+P")
    assert user.sees("Reason 20 ") and shows(user, "Reason 20 ")
    user.text.scroll_to(user.span_of("Fact 10 ").start)
    assert shows(user, "Fact 10 ")
    user.tab.pages.scroll_to(user.span_of("Fact 30 ").start, 40)
    user.settle()
    assert user.sees("Fact 30 ") and shows(user, "Fact 30 ")


def test_side_by_side_straight_from_the_pages_keeps_the_place(user, pdf):
    user.open_file(pdf)
    for action in ("view.pages", "go.next-segment", "go.next-segment"):  # quicker than the pages can load
        user.context.actions[action].trigger()
    user.settle()
    user.press("Shift+P")
    assert user.sees("Reason 0 ") and shows(user, "Reason 0 ")


def test_the_pages_are_coloured_and_can_be_corrected(user, pdf):
    user.open_file(pdf)
    user.press("P")
    user.decision.turn_to(user.span_of("Fact 20 ").start)
    user.settle()
    assert lightest_by(user, "Fact 22 ") == lightest_by(user, "Fact 24 ") != "#ffffff"
    QTest.mouseClick(user.tab.pages.viewport(), LEFT, pos=point_on_page(user, "Fact 22 "))
    user.press("O", "Esc")
    assert user.sentence("Fact 22 ").label == "outcome"
    assert lightest_by(user, "Fact 22 ") != lightest_by(user, "Fact 24 ")


def test_pages_of_a_file_that_is_gone_say_so(user, pdf):
    user.open_file(pdf).unlink()
    user.press("P")
    assert "no such file" in user.tab.pages.pictures.problem


def test_ocr_text_is_marked(launch, pdf):
    class Scanning(ParserInProcess):
        def read(self, path, options):
            return replace(super().read(path, options), ocr_pages=(1,))

    user = launch(Scanning())
    user.open_file(pdf)
    assert user.status.ocr.isVisible() and "OCR text: 1 page" in user.reads(user.tab.notice)
    assert "p. 1 OCR" in [words for _, words in user.text.references.numbers()]


def test_the_next_pdf_opens_in_the_view_last_chosen_and_the_status_bar_names_the_page(user, pdf):
    user.open_file(pdf)
    user.press("P", "Ctrl+W")
    user.open_file(pdf)
    assert user.tab.pages.isVisible() and user.status.place.text() == "Page 1"
    user.tab.pages.scroll_to(user.decision.document.pages[2].start)
    assert user.status.place.text() == "Page 3"
    user.open(judgment())
    assert user.text.isVisible() and not user.status.place.isVisible()


def test_a_double_click_on_a_page_selects_the_word_and_offers_to_highlight_it(user, pdf):
    user.open_file(pdf)
    user.press("P")
    point = point_on_page(user, "gangway")
    QTest.mouseDClick(user.tab.pages.viewport(), LEFT, pos=point)
    QTest.mouseRelease(user.tab.pages.viewport(), LEFT, pos=point)
    assert user.decision.selected_text() == "gangway" and user.tab.selection_bar_on_pages.isVisible()


@pytest.mark.usefixtures("print_dialog")
@pytest.mark.parametrize("only_the_second", [False, True])
def test_a_pdf_is_printed_as_its_own_pages_with_the_colours(user, pdf, only_the_second):
    user.open_file(pdf)
    user.press("Ctrl+P")
    user.answer("Print…")
    dialog, paper = user.dialog(), user.folder / "paper.pdf"
    dialog.printer().setOutputFileName(str(paper))
    if only_the_second:
        dialog.printer().setFromTo(2, 2)
    dialog.done(dialog.DialogCode.Accepted)
    user.settle()
    printed, original = (page_sizes(path.read_bytes(), None) for path in (paper, pdf))
    assert len(printed) == 1 if only_the_second else printed == original
    picture = picture_of(render_page(paper.read_bytes(), None, 1, 0.2))
    colours = [picture.pixelColor(x, y) for x in range(picture.width()) for y in range(picture.height())]
    assert sum(colour.blue() > colour.red() + 10 for colour in colours) > len(colours) / 20


@pytest.mark.usefixtures("print_dialog")
def test_the_image_plugins_are_loaded_on_the_windows_thread_before_any_printing(user, pdf, monkeypatch):
    loaded_on = []

    class ImageWriter:
        @staticmethod
        def supportedImageFormats():
            loaded_on.append(threading.current_thread())

    monkeypatch.setattr(printing, "QImageWriter", ImageWriter)
    user.open_file(pdf)
    user.press("Ctrl+P")
    user.answer("Print…")
    assert loaded_on == [threading.main_thread()]
    user.dialog().reject()


@pytest.mark.parametrize("width", [700, 900, 1400])
def test_no_button_is_squeezed_at_any_width(user, pdf, width):
    user.open_file(pdf)
    user.window.resize(width, 640)
    user.settle()
    shown = [button for button in user.window.reader.toolbar.findChildren(QToolButton) if button.isVisible()]
    assert user.window.width() == width and all(b.width() >= b.sizeHint().width() for b in shown)
    assert user.text.viewport().width() >= 380


@pytest.mark.parametrize("away", [("P",), ("Shift+P",), ("Shift+P", "P"), ("Ctrl+L", "Ctrl+Shift+L")])
def test_a_look_at_another_view_does_not_lose_the_place(user, pdf, away):
    user.open_file(pdf)
    user.press("J", "J", *away, "T")
    assert user.sees("Reason 0 ")
