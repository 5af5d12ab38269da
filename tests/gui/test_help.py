"""The guide inside the window, the tour, and Print without a printer."""

import re
import tomllib

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtPrintSupport import QPrinterInfo
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog

from lexreader.app.library.library import Library
from lexreader.gui.controllers.tour import TourStep
from lexreader.gui.dialogs import printing
from lexreader.gui.dialogs.guide import guide_pages, packaged_file
from lexreader.gui.samples import SAMPLES, sample_in
from lexreader.paths import MANUAL, MANUAL_FOLDERS
from tests.gui.judgment import judgment
from tests.gui.user import LEFT

PRACTISED = "The question is whether"


@pytest.fixture
def guide(user):
    user.press("Shift+F1")
    return user.dialog()


def links_in(browser):
    return re.findall(r'<a href="([^"]+)"', browser.toHtml())


def test_the_contents_list_every_page_and_a_link_leads_on_and_back(user, guide):
    browser = guide.browser
    assert guide.contents.count() == len(list((MANUAL / "guide").glob("*.md")))
    assert not guide.back.isEnabled()
    browser.anchorClicked.emit(QUrl("correcting.md"))
    assert browser.toPlainText().startswith("Correcting")
    assert guide.contents.currentItem().text().startswith("Correcting")
    user.click_entry(guide.contents, 1)
    assert browser.page.name == "reading.md"
    QTest.mouseClick(guide.back, LEFT)
    assert browser.page.name == "correcting.md"


def test_every_link_of_the_guide_opens_its_page_at_its_heading(guide):
    browser, headings = guide.browser, 0
    for page in guide_pages():
        browser.turn_to(page)
        for link in links_in(browser):
            browser.anchorClicked.emit(QUrl(link))
            name, _sign, heading = link.partition("#")
            assert browser.page == (page.parent / (name or page.name)).resolve()
            if heading:
                assert browser.textCursor().position() > 0, link
                assert browser.viewport().rect().intersects(browser.cursorRect()), link
                headings += 1
            browser.go_back()
    assert headings


def test_pictures_are_shown_and_fit_the_page(user, guide):
    browser = guide.browser
    browser.turn_to(MANUAL / "guide" / "reading.md")
    user.settle()
    (name, *_others) = re.findall(r'<img src="([^"]+)"', browser.toHtml())
    assert browser.loadResource(2, QUrl(name)).width() > 300
    assert browser.horizontalScrollBar().maximum() == 0


@pytest.mark.parametrize(
    "link", ["https://example.org/a.png", "../dev/testing.md", "../../README.md", "file:///a.md"]
)
def test_nothing_outside_the_packaged_pages_is_linked_or_loaded(guide, link):
    assert packaged_file(guide.browser.page, link) is None
    assert guide.browser.loadResource(2, QUrl(link)) == b""


def test_the_wheel_has_the_pages():
    settings = tomllib.loads((MANUAL.parent / "pyproject.toml").read_text("utf-8"))
    included = settings["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"]
    assert all(included[f"docs/{name}"] == f"lexreader/bundled/docs/{name}" for name in MANUAL_FOLDERS)


def first_launch(user, with_files=False):
    user.controllers.tour.begin_if_first_launch(with_files)
    user.settle()
    return user.window.tour


def practise(user):
    user.click_on(PRACTISED)
    user.press("O")
    assert user.sentence(PRACTISED).label == "outcome"


def test_the_first_launch_teaches_a_correction_and_keeps_nothing(user, launch):
    bar = first_launch(user)
    assert "Analysis: why the court decided" in user.reads(bar)
    QTest.mouseClick(bar.next, LEFT)
    assert "click a sentence" in user.reads(bar)
    practise(user)
    assert user.controllers.tour.step.value is TourStep.DONE
    assert user.window.file_banner.isHidden()
    QTest.mouseClick(bar.next, LEFT)
    user.settle()
    assert bar.isHidden() and user.window.reader.welcome.isVisible()
    user.leave()
    with Library() as library:
        assert not list(library.corrected()) and not library.recent()
    assert first_launch(launch()).isHidden()


def test_quitting_in_the_middle_asks_nothing(user):
    first_launch(user)
    practise(user)
    assert user.window.close()


def test_a_file_named_at_the_first_launch_has_the_window_to_itself(reader):
    assert first_launch(reader, with_files=True).isHidden()
    assert len(reader.session.decisions) == 1


def test_the_tours_button_stays_under_the_pointer(user):
    bar, edges = first_launch(user), set()
    for _ in TourStep:
        edges.add(bar.next.geometry().right())
        QTest.mouseClick(bar.next, LEFT)
        user.settle()
    assert len(edges) == 1


def test_opening_a_file_or_skipping_ends_the_tour(user):
    bar = first_launch(user)
    path = user.open(judgment())
    assert bar.isHidden() and [one.path for one in user.session.decisions] == [path]
    user.choose("help.tour")
    QTest.mouseClick(bar.skip, LEFT)
    assert bar.isHidden() and user.decision.path == path


@pytest.mark.parametrize("private", [False, True])
def test_practice_does_not_show_when_the_sample_is_opened_in_earnest(user, private):
    user.controllers.storage.switch_private(private)
    user.choose("help.tour")
    practise(user)
    user.open_file(SAMPLES[0].path)
    assert not user.decision.origin.practice and not user.decision.annotations.labels
    assert not user.session.private_work


def test_the_tour_leaves_the_users_own_work_on_the_sample_alone(user):
    user.open_file(SAMPLES[0].path)
    user.click_on("On 9 November")
    user.press("A")
    user.choose("help.tour")
    practise(user)
    user.press("Ctrl+W")
    with Library() as library:
        assert [[one.label for one in d.corrections] for d in library.corrected()] == [["analysis"]]


def test_the_sample_is_in_the_users_language_if_there_is_one():
    assert [sample_in(code).language for code in ("cs", "pl")] == ["Čeština", "English"]


@pytest.mark.parametrize("prints_to_file", [False, True])
def test_print_says_that_no_printer_is_installed(reader, monkeypatch, prints_to_file):
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", list)
    monkeypatch.setattr(printing, "_DIALOG_PRINTS_TO_FILE", prints_to_file)
    reader.choose("file.print")
    assert "No printer is installed" in reader.reads(reader.window)
    assert any(dialog.isVisible() for dialog in reader.window.findChildren(QDialog)) == prints_to_file
