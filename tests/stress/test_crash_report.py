"""A bug shows a calm dialog, costs no work, and is logged without a word of any decision."""

import subprocess
import sys
import threading

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QDialog, QPlainTextEdit

from lexreader.app import annotate, export
from lexreader.app.fault_log import LARGEST_LOG, LOG_FILE, account_of, log_fault
from lexreader.app.library.library import Library
from lexreader.core.errors import ExportError
from lexreader.gui.commands.brief import export_many
from lexreader.gui.dialogs.crash_report import reporting_crashes
from lexreader.gui.state.decision import Change
from tests.gui.judgment import judgment
from tests.gui.user import LEFT

SECRET = "cellist"


def bug(*_, **__):
    try:
        open(f"{SECRET} v ferry.pdf")  # noqa: PTH123, SIM115
    except OSError as cause:
        error = KeyError(f"the {SECRET} fell")
        error.add_note(SECRET)
        raise error from cause


PLACES = {
    "the window's thread": lambda user: QTimer.singleShot(0, bug),
    "a job": lambda user: user.controllers.storage.run(bug),
    "a job's result": lambda user: user.controllers.storage.run(lambda library: None).success(bug),
    "any other thread": lambda user: threading.Thread(target=bug, name=SECRET).start(),
}


def mishaps(user):
    return user.window.findChildren(QDialog, "crash-report")


def saved_corrections():
    with Library() as library:
        return [len(decision.corrections) for decision in library.corrected()]


@pytest.mark.parametrize("place", PLACES)
def test_a_bug_anywhere_shows_one_calm_dialog_and_the_work_goes_on(reader, home, capfd, place):
    reader.click_on("Fact 0 ")
    reader.press("O")
    with reporting_crashes(reader.context):
        for _ in range(3):
            PLACES[place](reader)
        reader.wait(lambda: mishaps(reader) and not [t for t in threading.enumerate() if t.name == SECRET])
        reader.settle()
    (dialog,) = mishaps(reader)
    assert "Something went wrong" in reader.reads(dialog) and "KeyError" not in reader.reads(dialog)
    details, log = dialog.findChild(QPlainTextEdit).toPlainText(), (home / LOG_FILE).read_text("utf-8")
    assert log.count("KeyError") == 1 and "FileNotFoundError" in log and "in bug" in log and details in log
    assert not any(private in log + "".join(capfd.readouterr()) for private in (SECRET, "/", "\\"))
    reader.answer("Close")
    reader.click_on("Reason 1 ")
    reader.press("X")
    assert saved_corrections() == [2]


def test_nothing_is_logged_in_private_mode(user, home):
    user.choose("storage.private")
    with reporting_crashes(user.context):
        user.controllers.storage.run(bug)
        user.wait(lambda: mishaps(user))
    assert not (home / LOG_FILE).exists()


def test_a_bug_in_showing_an_edit_neither_loses_it_nor_keeps_the_window_from_closing(reader):
    reader.decision.watch(Change.ANNOTATIONS, bug)
    reader.click_on("Fact 0 ")
    with reporting_crashes(reader.context):
        reader.press("O")
        reader.wait(lambda: mishaps(reader))
    assert (reader.decision.saving, reader.controllers.edits.unsaved, saved_corrections()) == (
        "Saved",
        0,
        [1],
    )


def test_a_bug_in_saving_a_note_keeps_the_words_and_its_dialog_can_be_answered(reader, monkeypatch):
    reader.click_on("Fact 0 ")
    reader.press("N")
    note = reader.dialog()
    reader.type("Worth keeping")
    with reporting_crashes(reader.context), monkeypatch.context() as patch:
        patch.setattr(annotate, "add_highlight", bug)
        reader.answer("Save")
        reader.wait(lambda: mishaps(reader))
    assert [QApplication.activeModalWidget()] == mishaps(reader)
    reader.answer("Close")
    reader.qtbot.mouseClick(note.main_button, LEFT)
    reader.settle()
    assert [highlight.note for highlight in reader.decision.annotations.highlights] == ["Worth keeping"]


def test_quitting_waits_to_tell_of_an_export_that_fails(reader, monkeypatch):
    go = threading.Event()

    def failing_export(**_):
        go.wait(60)
        raise ExportError("The disk is full.")

    monkeypatch.setattr(export, "export", failing_export)
    reader.press("Ctrl+E")
    reader.answer("Export…")
    reader.dialog().accept()
    threading.Timer(0.2, go.set).start()
    reader.window.close()
    assert reader.window.isVisible()
    reader.settle()
    assert "The disk is full." in reader.reads(reader.window.error_banner)


def test_quitting_finishes_the_export_of_briefs_from_the_library(reader, tmp_path):
    export_many(reader.context, [reader.decision.stored.id], "judgment")
    reader.settle()
    reader.answer("Export…")
    reader.dialog().accept()
    reader.leave()
    assert (tmp_path / "judgment (brief).docx").stat().st_size


def test_the_log_stays_small_and_may_be_unwritable(home, monkeypatch):
    error = KeyError()
    error.__context__ = error
    for number in range(300):
        log_fault(f"{account_of(error) * 20} {number}")
    assert [path.stat().st_size <= LARGEST_LOG for path in home.iterdir()] == [True, True]
    assert (home / LOG_FILE).read_text("utf-8").endswith(" 299\n")
    monkeypatch.setenv("LEXREADER_HOME", str(home / LOG_FILE / "below a file"))
    log_fault("It is dropped.")


IN_THE_REAL_PROGRAM = """
import sys
from lexreader.gui import application

def show_with_a_bug(controllers, show=application.show_window):
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QDialog

    window = show(controllers)
    window.paintEvent = lambda event: {}[sys.argv[1]]
    leave = lambda: window.findChild(QDialog, "crash-report") and window.close()
    QTimer(window, interval=50, timeout=leave).start()
    return window

application.show_window = show_with_a_bug
sys.exit(application.run(sys.argv[1:]))
"""


def test_the_real_program_survives_a_bug_in_painting(home, tmp_path):
    (path := tmp_path / f"{SECRET}.txt").write_text(judgment())
    done = subprocess.run([sys.executable, "-c", IN_THE_REAL_PROGRAM, path], capture_output=True, timeout=120)
    log = (home / LOG_FILE).read_text("utf-8")
    assert done.returncode == 0 and "KeyError" in log and SECRET not in log + done.stderr.decode()
