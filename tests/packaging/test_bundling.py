import configparser
import os
import struct
import subprocess
import sys

import pytest
from PySide6.QtCore import QMimeDatabase
from PySide6.QtGui import QImage

from bundling import contents, icons, linux
from bundling.trimming import trimmed
from lexreader.cli.main import COMMANDS
from lexreader.export.formats import EXPORT_FORMATS
from lexreader.ingest.formats import FORMATS


def desktop_entry(path):
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(path, "utf-8")
    return entry["Desktop Entry"]


def test_modules_imported_by_name_are_bundled():
    by_name = {f"lexreader.cli.{name.replace('-', '_')}" for name in COMMANDS}
    by_name |= {f"lexreader.export.{format.module}" for format in EXPORT_FORMATS.values()}
    assert by_name <= set(contents.own_modules())


def test_only_what_the_app_requires_may_be_bundled():
    excluded = set(contents.excluded_modules())
    assert {"pytest", "readline"} <= excluded
    assert not {"lexreader", "numpy", "PySide6", "google"} & excluded


def test_laser_is_bundled_once_added(home):
    folder = home / "encoders" / "laser"
    folder.mkdir(parents=True)
    (folder / "encoder.onnx").touch()
    assert "lexreader/bundled/models/encoders/laser" in dict(contents.data_folders()).values()


@pytest.mark.parametrize(
    ("place", "kept"),
    [
        ("PySide6/plugins/platforms/qwindows.dll", True),
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", True),
        ("PySide6/Qt/plugins/platforms/libqoffscreen.so", True),
        ("PySide6/Qt/lib/QtGui.framework/Versions/A/QtGui", True),
        ("onnxruntime/capi/libonnxruntime_providers_shared.so", True),
        ("PySide6/Qt/plugins/platforminputcontexts/libqtvirtualkeyboardplugin.so", False),
        ("PySide6/Qt/plugins/wayland-shell-integration/libxdg-shell.so", True),
        ("PySide6/Qt/plugins/wayland-shell-integration/libivi-shell.so", False),
        ("PySide6/Qt6VirtualKeyboard.dll", False),
        ("PySide6/Qt/lib/QtQuick.framework/Versions/Current", False),
    ],
)
def test_trimming(place, kept):
    assert bool(trimmed([(place, "", "BINARY")])) == kept


def test_the_icons_hold_pictures(qapp):
    ico, icns = icons.ico(), icons.icns()
    length, offset = struct.unpack_from("<2I", ico, 14)
    assert QImage.fromData(ico[offset : offset + length]).width() == ico[6]
    assert struct.unpack_from(">4sI", icns) == (b"icns", len(icns))
    assert QImage.fromData(icns[16:]).pixelColor(16, 3).name() == "#22304a"


@pytest.mark.skipif(sys.platform != "linux", reason="desktop entries are Linux's")
def test_the_menu_entry_names_the_program_and_every_format(tmp_path):
    folder = tmp_path / "Čtečka 100% $5"
    folder.mkdir()
    linux.add_desktop_entry(folder)
    script, variables = folder / "add-to-menu.sh", os.environ | {"XDG_DATA_HOME": str(tmp_path)}
    subprocess.run([script], env=variables, check=True)
    entry = desktop_entry(tmp_path / "applications/lexreader.desktop")
    assert entry["Exec"] == rf'"{tmp_path}/Čtečka 100%% \\$5/LexReader" %F'
    for format in FORMATS:
        (kind, *_) = QMimeDatabase().mimeTypesForFileName(f"a{format.extensions[0]}")
        assert {kind.name(), *kind.aliases()} & set(entry["MimeType"].split(";"))
    subprocess.run([script, "--remove"], env=variables, check=True)
    assert not list(tmp_path.glob("[ai]*/**/lexreader.*"))
