import threading
from dataclasses import replace
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLabel, QLineEdit

from lexreader.app import segment
from lexreader.core.errors import ModelError, UnreadableFile
from lexreader.gui.samples import SAMPLES
from lexreader.ingest.pdf.ocr import tesseract
from lexreader.ingest.prose.plain import read_text
from lexreader.ingest.sandbox.client import IsolatedReader
from tests.gui.conftest import ParserInProcess
from tests.gui.judgment import judgment
from tests.gui.user import LEFT
from tests.ingest.pdf.writer import Sheet, pdf


def test_every_sample_opens_from_the_welcome_page_with_the_real_parser_and_model(launch):
    user = launch(IsolatedReader())
    for row in range(len(SAMPLES)):
        user.click_entry(user.window.reader.welcome.samples, row)
        assert any(word in user.decision.title for word in ("fict", "fiktiv", "smyšlen"))
        assert len(user.decision.view_model.by_label.segments) > 2
        user.press("Ctrl+W")
    assert user.window.reader.welcome.recent.count() == len(SAMPLES)


def test_text_comes_first_and_does_not_move_when_the_colours_come(user, monkeypatch):
    go, score = threading.Event(), segment.score
    monkeypatch.setattr(segment, "score", lambda *given: go.wait(60) and score(*given))
    user.controllers.documents.open_pasted(judgment())
    user.wait(lambda: user.text.isVisible() and user.text.builder.rows)
    QApplication.processEvents()
    plain, place = user.colour_behind("Reason 1 "), user.text.mapToGlobal(user.point_of(200))
    go.set()
    user.settle()
    assert plain == "#ffffff" != user.colour_behind("Reason 1 ")
    assert user.text.mapToGlobal(user.point_of(200)) == place


def test_the_open_dialog(user):
    (user.folder / "chosen.txt").write_text(judgment())
    user.press("Ctrl+O")
    user.dialog().findChild(QLineEdit, "fileNameEdit").setText(str(user.folder / "chosen.txt"))
    user.answer("Open")
    assert user.sentence("Order that").label == "outcome"


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent")  # what replaces it came only with Qt 6.12
def test_dropping_copies_and_never_moves(user):
    offered = QMimeData()
    for name in ("one.txt", "two.txt"):
        (user.folder / name).write_text(f"Fact of {name} is plain.")
    offered.setUrls([QUrl.fromLocalFile(path) for path in sorted(user.folder.glob("*.txt"))])
    how = (
        Qt.DropAction.MoveAction | Qt.DropAction.CopyAction,
        offered,
        LEFT,
        Qt.KeyboardModifier.ShiftModifier,
    )
    for event in (QDragEnterEvent(user.window.rect().center(), *how), QDropEvent(QPointF(50, 300), *how)):
        QApplication.sendEvent(user.window, event)
        assert event.isAccepted() and event.dropAction() == Qt.DropAction.CopyAction
    user.settle()
    assert [decision.title for decision in user.session.decisions] == ["one", "two"]


def test_pasting_text_opens_it_and_pasting_an_address_fetches_nothing(user):
    QApplication.clipboard().setText("https://court.invalid/judgment")
    user.press("Ctrl+V")
    assert not user.session.decisions and "fetches nothing" in user.reads(user.window.error_banner)
    QApplication.clipboard().setText(judgment())
    user.press("Ctrl+V")
    assert user.sentence("Reason 0").label == "analysis"


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "empty"), (b"\xffWPC" + bytes(99), "WordPerfect"), (b"%PDF-1.4\n1 0 obj", "incomplete")],
)
def test_a_bad_file_shows_one_sentence_and_costs_only_its_tab(reader, content, cause):
    reader.open(content, "bad.pdf")
    words = reader.tab.waiting.words
    assert words.isVisible() and cause in words.text() and words.text().count(". ") == 0
    QTest.mouseClick(reader.tab.waiting.leave, LEFT)
    assert reader.decision.view_model and len(reader.session.decisions) == 1


def test_opening_a_file_again_turns_to_its_tab_unless_it_has_changed(reader):
    first = reader.decision
    reader.open("Fact of another case.", "other.txt")
    reader.open_file(first.path)
    assert reader.decision is first
    reader.open(judgment(facts=4))
    assert "Fact 3" in reader.decision.text and len(reader.session.decisions) == 2


def test_a_password_is_asked_for_until_it_is_right_and_is_not_stored(launch, home):
    user = launch(IsolatedReader())
    user.open(
        pdf(Sheet().paragraph("The appeal of the cellist is allowed. " * 9), password="sesame"), "sealed.pdf"
    )
    for guess, said in (("barley", "needs a password"), ("sesame", "does not open it")):
        assert said in user.reads(user.tab.waiting)
        user.type(guess)
        user.press("Return")
    assert user.decision.view_model and user.text.hasFocus()
    user.press("P")
    assert user.tab.pages.pictures.get(1)
    assert not any(b"sesame" in path.read_bytes() for path in home.rglob("*") if path.is_file())


def test_a_scan_shows_its_progress_and_can_be_cancelled(launch):
    class Endless(ParserInProcess):
        def read(self, path, options):
            while not threading.Event().wait(0.01):
                options.progress("Reading scanned pages", 2, 9)

    user = launch(Endless())
    user.controllers.documents.open_file(user.folder / "scan.pdf")
    user.wait(lambda: "2 of 9" in user.reads(user.tab.waiting))
    assert user.tab.waiting.bar.value() == 2
    QTest.mouseClick(user.tab.waiting.leave, LEFT)
    user.settle()
    assert not user.session.decisions


def test_the_opening_pages_of_a_file_that_then_fails_do_not_pass_for_the_decision(launch):
    go = threading.Event()

    class CutShort(ParserInProcess):
        def read(self, path, options):
            options.preview(read_text("Fact one is on the first page."))
            go.wait(60)
            raise UnreadableFile("It is cut short.")

    user = launch(CutShort())
    user.controllers.documents.open_file(user.folder / "long.pdf")
    user.wait(lambda: user.text.isVisible())
    can_highlight = user.context.actions["highlight.as-1"].isEnabled()
    go.set()
    user.settle()
    assert not can_highlight and not user.text.isVisible() and "cut short" in user.reads(user.tab)


def test_text_can_be_read_when_labelling_fails(user, monkeypatch):
    def refuse(*given):
        raise ModelError("The model is damaged.")

    monkeypatch.setattr(segment, "score", refuse)
    user.open(judgment())
    assert user.text.isVisible() and "The model is damaged." in user.reads(user.tab.notice)


def test_another_model_relabels_what_is_open_and_keeps_corrections(reader):
    from lexreader.paths import SHIPPED_MODEL

    reader.click_on("Fact 0 ")
    reader.press("O")
    reader.controllers.labelling.use_model(str(SHIPPED_MODEL))
    reader.settle()
    assert (
        reader.decision.view_model.segmentation.model == reader.session.model.value.name == str(SHIPPED_MODEL)
    )
    assert reader.sentence("Fact 0 ").label == "outcome"


def test_markup_in_a_title_or_text_stays_text(launch, cued):
    title = "<b>Rock</b> & Roll [*] <img src=x>"

    class Titled(ParserInProcess):
        def read(self, path, options):
            return replace(super().read(path, options), title=title)

    user = launch(Titled())
    user.open(f"Order {title} is allowed.")
    assert user.window.windowHandle().title() == f"{title} – LexReader"
    assert user.window.reader.bar.tabText(0) == title.replace("&", "&&")
    assert "<img" not in user.window.reader.bar.tabToolTip(0) + user.tab.sidebar.outline.item(0).toolTip()
    assert title in user.text.toPlainText() and title in user.tab.card.quotation.toPlainText()
    user.choose("storage.forget")
    worded = [label for label in user.window.findChildren(QLabel) if label.text()]
    assert title in user.reads(user.dialog())
    assert {label.textFormat() for label in worded} == {Qt.TextFormat.PlainText}


def test_the_real_files_open_or_say_why_not(launch, corpus):
    user = launch(IsolatedReader())
    for path in sorted((corpus / "files").glob("*-[0-9].*")):
        user.controllers.documents.open_file(path)
        user.qtbot.waitUntil(lambda: user.controllers.idle, timeout=900_000)  # a long scan takes minutes
        user.settle()
        assert user.decision.view_model or path.suffix == ".wpd", f"{path.name}: {user.decision.problem}"
        assert not user.window.grab().isNull()
        user.press("J", "R", "Ctrl+W")


def test_scans_are_read_again_in_the_chosen_language_and_so_after_a_restart(launch, cued, monkeypatch):
    asked = []

    class Scanner(ParserInProcess):
        def read(self, path, options):
            asked.append(options.ocr_language)
            return replace(super().read(path, options), ocr_pages=(1,))

    monkeypatch.setattr(tesseract, "Tesseract", lambda: SimpleNamespace(languages=["deu", "eng"]))
    user = launch(Scanner())
    path = user.open(judgment())
    user.choose("file.scans")
    user.dialog().findChild(QComboBox).setCurrentText("German")
    user.answer("Use")
    assert "as German" in user.reads(user.tab.notice) and len(user.session.decisions) == 1
    user.leave()
    launch(Scanner()).open_file(path)
    assert asked == [None, "deu", "deu"]
