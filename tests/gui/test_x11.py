"""The installed command in a real X11 window, which offscreen tests cannot vouch for."""

import subprocess
import sys
import time

import pytest

from lexreader.app.library.library import Library
from lexreader.gui.samples import SAMPLES
from tests.gui.x11 import needs_x11, x11_display

pytestmark = needs_x11


@pytest.fixture
def display():
    with x11_display() as variables:
        yield variables


def test_opening_correcting_and_quitting(display):
    def xdotool(*words):
        done = subprocess.run(
            ["xdotool", *words], env=display, capture_output=True, text=True, timeout=60, check=True
        )
        return done.stdout.split()

    def corrected():
        with Library() as library:
            return [decision.corrections[0].label for decision in library.corrected()]

    command = [sys.executable, "-m", "lexreader", str(SAMPLES[0].path)]
    with subprocess.Popen(command, env=display, stderr=subprocess.PIPE, text=True) as app:
        try:
            window = xdotool("search", "--sync", "--onlyvisible", "--name", "Brightwater Ferries")[0]
            xdotool("windowfocus", "--sync", window)
            deadline = time.monotonic() + 60
            while not corrected() and time.monotonic() < deadline:  # the key works once the labels are in
                xdotool(
                    "mousemove", "--window", window, "700", "600", "click", "1", "key", "o", "sleep", "0.6"
                )
            assert corrected() == ["outcome"]
            xdotool("key", "ctrl+q")
            assert app.wait(30) == 0
            assert "Traceback" not in app.stderr.read()
        finally:
            app.kill()
