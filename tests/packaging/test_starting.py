import os
import subprocess
import sys
from pathlib import Path

import pytest

from lexreader import system_libraries
from lexreader.__main__ import main, with_wildcards_expanded
from lexreader.gui.samples import SAMPLES

ROOT = Path(__file__).parents[2]
linux = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere Qt brings all that it needs")


@pytest.fixture
def on_x11(monkeypatch):
    for name in ("QT_QPA_PLATFORM", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE", "DISPLAY"):
        monkeypatch.delenv(name, raising=False)


@linux
@pytest.mark.parametrize(
    ("manager", "advice"),
    [
        ("apt", "run “sudo apt-get install libxcb-cursor0 libxcb-icccm4”."),
        ("dnf", "run “sudo dnf install xcb-util-cursor xcb-util-wm”."),
        (None, "install libxcb-cursor.so.0, libxcb-icccm.so.4."),
    ],
)
def test_missing_libraries_are_named_in_one_sentence(on_x11, monkeypatch, capsys, manager, advice):
    monkeypatch.setattr(
        system_libraries, "_loads", lambda name: not name.startswith(("libxcb-c", "libxcb-ic"))
    )
    monkeypatch.setattr(system_libraries, "package_manager", lambda: manager)
    assert main([]) == 1
    assert (
        capsys.readouterr().err
        == f"lexreader: The window needs system libraries that are missing: {advice}\n"
    )


@linux
@pytest.mark.parametrize("setting", [("QT_QPA_PLATFORM", "offscreen"), ("WAYLAND_DISPLAY", "wayland-0")])
def test_x11_is_not_demanded_where_it_is_not_used(on_x11, monkeypatch, setting):
    monkeypatch.setenv(*setting)
    monkeypatch.setattr(system_libraries, "_loads", lambda name: "xcb" not in name)
    assert system_libraries.obstacle_to_window() is None


@linux
def test_no_screen_is_one_sentence(on_x11, capsys):
    if system_libraries.missing(system_libraries.FOR_X11):
        pytest.skip("X11's libraries are not installed")
    assert main([]) == 1
    assert "There is no screen" in capsys.readouterr().err


def test_wildcards_are_expanded_for_files_and_not_for_a_query(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("[2020] b.pdf", "[2020] a.pdf", "2 c.pdf"):
        Path(name).touch()
    assert with_wildcards_expanded(["segment", "[2020]*.pdf", "*.doc"]) == [
        "segment",
        "[2020] a.pdf",
        "[2020] b.pdf",
        "*.doc",
    ]
    assert with_wildcards_expanded(["search", "2*"]) == ["search", "2*"]


def test_a_console_that_lacks_an_alphabet_is_no_error():
    def run(*words):
        variables = os.environ | {"PYTHONIOENCODING": "ascii"}
        command = [sys.executable, "-m", "lexreader", *words]
        return subprocess.run(command, env=variables, cwd=ROOT, capture_output=True, check=True).stdout

    run("add", str(SAMPLES[3].path))
    assert b"Krajsk" in run("search", "soud")
