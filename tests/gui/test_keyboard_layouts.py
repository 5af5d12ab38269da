"""Keys pressed by their place on a real X11 keyboard, under the layouts that people have."""

import shutil
import subprocess
import sys
import time

import pytest

from lexreader.app.library.library import Library
from lexreader.gui.samples import SAMPLES
from tests.gui.x11 import needs_x11, x11_display

pytestmark = [needs_x11, pytest.mark.skipif(not shutil.which("setxkbmap"), reason="needs setxkbmap")]

# X11's key codes, named as on an American keyboard.
ONE, TWO, O_KEY, S_KEY, N_KEY, Q_KEY, A_KEY, CTRL, RETURN = map(str, (10, 11, 32, 39, 57, 24, 38, 37, 36))


@pytest.mark.parametrize(
    ("layout", "typed"),
    [("cz", "ěo"), ("fr", "éo"), ("de", "2o"), ("ru", "2щ"), ("ru,us", "2щ"), ("gr", "2ο")],
)
def test_letters_and_digits_are_commands_in_the_text_and_characters_in_a_note(layout, typed):
    def run(*words):
        subprocess.run(words, env=variables, capture_output=True, timeout=60, check=True)

    def focus(title):
        search = ("xdotool", "search", "--sync", "--onlyvisible", "--name", title)
        try:
            run(*search, "windowfocus", "--sync", "sleep", "0.5")
        except subprocess.CalledProcessError:  # the search walked into a dialog as it closed
            time.sleep(1)
            run(*search, "windowfocus", "--sync", "sleep", "0.5")

    def saved():
        with Library() as library:
            return next((library.load(entry.id).annotations for entry in library.recent()), None)

    def wait(condition, keys=()):
        deadline = time.monotonic() + 60
        while not ((work := saved()) and condition(work)):
            assert time.monotonic() < deadline, work
            run("xdotool", *(("key", *keys) if keys else ()), "sleep", "0.3")

    with x11_display() as variables:
        run("setxkbmap", layout)
        command = [sys.executable, "-m", "lexreader", str(SAMPLES[0].path)]
        with subprocess.Popen(command, env=variables, stderr=subprocess.PIPE, text=True) as app:
            try:
                focus("Brightwater Ferries")
                wait(lambda work: work.labels, (S_KEY, O_KEY))  # the keys work once the labels are in
                assert saved().labels[0].label == "outcome"
                run("xdotool", "key", ONE)
                wait(lambda work: [one.category for one in work.highlights] == ["Issue"])
                run("xdotool", "key", N_KEY)
                focus("Note")
                run("xdotool", "key", TWO, O_KEY, f"{CTRL}+{RETURN}")
                wait(lambda work: work.highlights[0].note)
                assert saved().highlights[0].note == typed
                focus("Brightwater Ferries")
                run("xdotool", "key", f"{CTRL}+{A_KEY if layout == 'fr' else Q_KEY}")
                assert app.wait(30) == 0
                assert "Traceback" not in app.stderr.read()
            finally:
                app.kill()
