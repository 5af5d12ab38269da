"""What the window owes to being an app: its About box, and files that the system sends it."""

import pytest
from PySide6 import __version__ as qt_version
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QTreeWidget

from lexreader.gui.application import take_from_later_launch
from lexreader.gui.platform.licences import components, notice_of
from lexreader.gui.samples import SAMPLES
from tests.gui.conftest import launch  # noqa: F401

pytestmark = pytest.mark.qt_log_ignore("This plugin does not support")


@pytest.fixture
def user(launch):  # noqa: F811
    return launch()


def test_about_gives_versions_and_licences(user):
    user.context.actions["help.about"].trigger()
    about = user.window.findChild(QDialog)
    table = about.findChild(QTreeWidget)
    (qt,) = [
        row
        for row in map(table.topLevelItem, range(table.topLevelItemCount()))
        if row.text(0).lower() == "pyside6_essentials"
    ]
    assert (qt.text(1), qt.text(2)) == (qt_version, "LGPL-3.0-only")
    table.setCurrentItem(qt)
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in about.findChild(QPlainTextEdit).toPlainText()
    about.close()


def test_indirect_dependencies_are_credited_and_extras_are_not():
    credited = {component.name.lower(): component for component in components()}
    assert {"python", "labse", "onnxruntime", "protobuf", "shiboken6"} <= credited.keys()
    assert "pytest" not in credited
    assert "PDFium" in notice_of(credited["pypdfium2"])


def test_a_later_launch_opens_its_file_unless_the_window_has_closed(user):
    taken = []
    take_from_later_launch(user.window, [str(SAMPLES[0].path)], lambda: taken.append(0))
    user.settle()
    assert "Brightwater" in user.window.windowTitle()
    user.leave()
    take_from_later_launch(user.window, [str(SAMPLES[1].path)], lambda: taken.append(1))
    assert taken == [0]
