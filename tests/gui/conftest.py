import sys
import threading

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QDialog

from lexreader.app import headless, segment, voices
from lexreader.gui.dialogs import printing
from lexreader.ingest.formats import read_file
from lexreader.ingest.sandbox.client import IsolatedReader
from tests.gui.judgment import judgment, scored_by_cues, voiced_by_cues
from tests.gui.user import User


class ParserInProcess(IsolatedReader):
    """Spares each test the start of a child process."""

    def read(self, path, options):
        return read_file(path, options)


class PrintDialog(QDialog):
    def __init__(self, printer, parent):
        super().__init__(parent)
        self.printer = lambda: printer


def pytest_collection_modifyitems(items):
    """Qt's warnings fail a test, but not those about what the offscreen platform lacks."""
    for item in items:
        if "qapp" in item.fixturenames:
            item.add_marker(pytest.mark.qt_log_ignore("This plugin does not support"))


@pytest.fixture
def launch(qtbot, tmp_path):
    """Opens windows, and checks that closing them leaves no thread behind."""
    before, users = set(threading.enumerate()), []

    def launch(parser=None):
        users.append(User(qtbot, tmp_path, parser or ParserInProcess()))
        return users[-1]

    yield launch
    for user in users:
        user.leave()
        user.window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    QApplication.clipboard().clear()
    qtbot.waitUntil(lambda: set(threading.enumerate()) <= before)


@pytest.fixture
def print_dialog(monkeypatch):
    """On Windows and macOS the dialog is the system's, which a test cannot answer."""
    if sys.platform != "linux":
        monkeypatch.setattr(printing, "_DIALOG_PRINTS_TO_FILE", True)
        monkeypatch.setattr(printing, "QPrintDialog", PrintDialog)


@pytest.fixture
def cued(monkeypatch):
    score = segment.score
    monkeypatch.setattr(segment, "score", lambda *arguments: scored_by_cues(score(*arguments)))
    monkeypatch.setattr(headless, "score", segment.score)
    monkeypatch.setattr(voices, "score_voices", voiced_by_cues)


@pytest.fixture
def user(launch, cued):
    return launch()


@pytest.fixture
def reader(user):
    """A user with the short judgment open."""
    user.open(judgment())
    return user
