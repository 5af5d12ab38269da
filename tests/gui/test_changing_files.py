"""A file that changes or cannot be read, private decisions, stray corrections and leaving."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QSettings, Qt, QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QCheckBox

from lexreader.app.library.library import Library
from lexreader.app.library.saved import Storing
from lexreader.core.document import TextBox
from lexreader.core.errors import PasswordRequired
from lexreader.gui.commands.brief import export_many
from lexreader.ingest.formats import read_file
from tests.gui.conftest import ParserInProcess
from tests.store.cases import OTHER_TEXT, TEXT, notes
from tests.store.test_keeping import holding

RULING = "The claim is allowed in the sum of ninety crowns."


def click(user, widget, words):
    buttons = (one for one in widget.findChildren(QAbstractButton) if one.isVisible())
    QTest.mouseClick(next(one for one in buttons if one.text() == words), Qt.MouseButton.LeftButton)
    user.settle()


def change(user, path, content):
    shown = user.decision
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    user.wait(lambda: shown.closed and user.decision.stored)
    user.settle()


def note_on(user, words, note="mine"):
    user.select(words)
    user.press("N")
    user.dialog().words.insertPlainText(note)
    user.answer("Save")


@pytest.fixture
def draft(user):
    path = user.open(TEXT)
    note_on(user, RULING)
    return path


def test_a_changed_file_is_read_again_in_its_tab_and_the_changed_note_is_flagged(user, draft):
    user.open(OTHER_TEXT, "other.txt")
    user.open_file(draft)
    change(user, draft, TEXT.replace("allowed", "refused"))
    assert user.session.decisions.index(user.decision) == 0 and len(user.session.decisions) == 2
    assert "is refused" in user.decision.view_model.segmentation.text and notes(user.decision.stored) == [
        "mine"
    ]
    banner = user.window.file_banner
    assert "has been read again" in user.reads(banner) and "1 of your highlights" in user.reads(banner)
    click(user, banner, "Show")
    assert "Words changed" in user.tab.sidebar.notes.list.item(0).text()
    click(user, banner, "Mark as Checked")
    assert "highlights" not in user.reads(banner)


def test_a_file_is_not_swapped_under_a_note_that_is_being_typed(user, draft):
    user.select("ladder")
    user.press("N")
    user.dialog().words.insertPlainText("typed meanwhile")
    shown = user.decision
    draft.write_text("Corrected copy.\n\n" + TEXT)
    for _ in range(3):
        user.controllers.documents.watcher.check()
        user.settle()
    assert not shown.closed
    user.answer("Save")
    user.wait(lambda: shown.closed and user.decision.stored)
    assert notes(user.decision.stored) == ["mine", "typed meanwhile"]


def test_an_unclear_change_is_asked_about(user, draft):
    change(user, draft, TEXT.replace("12/31", "13/31").replace("Larch", "Birch"))
    assert "another decision?" in user.reads(user.window.file_banner) and not user.decision.stored.highlights
    click(user, user.window.file_banner, "New Version: Move My Work Here")
    assert notes(user.decision.stored) == ["mine"] and len(user.session.recent.value) == 1
    assert user.window.file_banner.isHidden()


def test_a_file_that_is_cut_short_shows_its_stored_text_and_notes_until_it_is_whole(user, draft):
    change(user, draft, b"PK\x03\x04cut")
    for _ in range(2):
        assert notes(user.decision.stored) == ["mine"] and user.decision.path is None
        assert "cannot be read" in user.reads(user.window.file_banner)
        user.choose("file.close")
        user.open_file(draft)
    change(user, draft, TEXT)
    assert user.decision.path == draft and user.window.file_banner.isHidden()


def test_a_replaced_pdf_gives_no_page_for_the_old_text(user, draft):
    pages, outcomes = user.controllers.pages, []
    pages._parser.page_sizes = lambda path, password: ((600, 800),)
    user.controllers.documents.may_reload = lambda: False
    for content in (None, OTHER_TEXT):
        if content:
            draft.write_text(content)
        pages.measure(user.decision).success(outcomes.append).failure(outcomes.append)
        user.settle()
    assert outcomes[0] == ((600, 800),) and "has changed" in str(outcomes[1])


class Scanner(ParserInProcess):
    scans = 0

    def read(self, path, options):
        self.scans += 1
        return replace(read_file(path), ocr_pages=(1,), boxes=(TextBox(0, 8, 1, 0.25, 0.5, 0.75, 0.625),))


def test_a_scan_is_read_once(launch, cued):
    user = launch(scanner := Scanner())
    path = user.open(TEXT)
    first = user.decision.document
    user.choose("file.close")
    user.open_file(path)
    assert (scanner.scans, user.decision.document) == (1, first)


class Locked(ParserInProcess):
    def read(self, path, options):
        if options.password != "sesame":
            raise PasswordRequired("The PDF is encrypted, and needs a password.")
        return read_file(path)


@pytest.mark.parametrize("keep", [False, True])
def test_an_encrypted_file_is_stored_only_if_asked_at_the_prompt(launch, cued, home, keep):
    user = launch(Locked())
    user.open(TEXT)
    assert user.tab.waiting.keep.isVisible() and not user.tab.waiting.keep.isChecked()
    user.tab.waiting.keep.setChecked(keep)
    user.type("sesame")
    user.press("Return")
    note_on(user, "ladder")
    user.leave()
    assert bool(holding(home, "chimney")) is bool(holding(home, "judgment.txt")) is keep


def test_quitting_asks_before_private_work_goes_and_it_can_be_kept(user, home, tmp_path):
    (tmp_path / "sealed.txt").write_text(TEXT)
    user.controllers.documents.open_file(tmp_path / "sealed.txt", storing=Storing.NEVER)
    user.settle()
    note_on(user, "ladder")
    assert not holding(home, "chimney") and not user.session.recent.value
    user.choose("file.quit")
    user.answer("Cancel")
    click(user, user.window.file_banner, "Keep in the Library")
    user.window.close()
    assert user.window.isHidden() and notes(Library().open(read_file(tmp_path / "sealed.txt"))) == ["mine"]


def test_quitting_private_mode_asks_too(user):
    user.choose("storage.private")
    user.open(TEXT)
    note_on(user, "ladder")
    user.choose("file.close")
    user.choose("file.quit")
    assert user.window.isVisible()
    user.dialog().accept()
    assert user.window.isHidden()


def test_a_note_being_typed_is_saved_at_log_out(user):
    path = user.open(TEXT)
    user.select("ladder")
    user.press("N")
    user.dialog().words.insertPlainText("half a thou")
    user.leave()
    assert notes(Library().open(read_file(path))) == ["half a thou"]


def test_a_typed_word_is_announced_and_taken_back_in_one_click(user, draft):
    user.controllers.edits.latest.set(None)
    before, toast = user.decision.annotations, user.window.toast
    user.click_on("ladder")
    user.press("O")
    assert user.reads(toast) == "Correction saved: Outcome."
    user.press("Ctrl+Z")
    assert toast.isHidden()
    user.type("boa")
    user.settle()
    assert "3 edits" in user.reads(toast)
    click(user, toast, "Undo All")
    assert user.decision.annotations == before and toast.isHidden()


@pytest.fixture
def qt_settings(tmp_path):
    for format in (QSettings.Format.NativeFormat, QSettings.Format.IniFormat):
        QSettings.setPath(format, QSettings.Scope.UserScope, str(tmp_path / "settings"))
    return QSettings(QSettings.Scope.UserScope, "QtProject")


def test_no_folder_is_left_in_qts_settings(qt_settings, user, draft):
    def remembered():
        qt_settings.sync()
        return str([qt_settings.value(key) for key in qt_settings.allKeys()])

    user.choose("file.open")
    user.dialog().reject()
    user.return_to_window()
    assert draft.parent.name not in remembered()
    folder = QUrl.fromLocalFile(str(draft.parent)).toString()
    qt_settings.setValue("FileDialog/history", [folder, "file:///another/program"])
    qt_settings.setValue("FileDialog/lastVisited", folder)
    user.choose("storage.forget")
    user.answer("Forget")
    assert draft.parent.name not in remembered() and "another/program" in remembered()


def save_as(user, path):
    dialog = user.dialog()
    dialog.fileSelected.emit(str(path))
    dialog.reject()
    user.return_to_window()


@pytest.mark.parametrize("asked", [False, True])
@pytest.mark.parametrize("several", [False, True])
def test_a_brief_has_the_users_notes_only_if_asked(user, draft, several, asked):
    if several:
        export_many(user.context, [user.decision.stored.id], "Course")
    else:
        user.choose("brief.show")
        click(user, user.tab, "Export…")
    user.settle()
    user.dialog().findChild(QCheckBox).setChecked(asked)
    user.answer("Export…")
    save_as(user, draft.with_name("brief.md"))
    written = draft.with_name("brief.md").read_text()
    assert "ninety crowns" in written and ("mine" in written) is asked


def test_the_old_ruling_is_not_exported_if_the_file_changes_under_the_dialog(user, draft):
    user.choose("file.export")
    user.answer("Export…")
    draft.write_text(TEXT.replace("allowed", "refused"))
    save_as(user, draft.with_name("out.md"))
    assert not draft.with_name("out.md").exists() and "has changed" in user.reads(user.window.error_banner)
