import os
import queue
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from multiprocessing.connection import Client
from pathlib import Path

import pytest

from lexreader.gui.platform.single_instance import SingleInstance, socket_address


@pytest.fixture
def arrivals():
    """What a running window has been handed."""
    arrived = queue.SimpleQueue()
    with closing(SingleInstance()) as first:
        assert not first.hand_over([])
        first.serve(lambda paths, taken: (arrived.put(paths), taken()))
        yield arrived


def launch(*paths, **options):
    with closing(SingleInstance()) as later:
        return later.hand_over(paths, **options)


def test_a_later_launch_hands_over_its_files_from_its_own_folder(arrivals, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = ["nález č. 1.pdf", "two\nlines.txt", "latin-\udce9.txt"]
    assert launch(*names)
    assert arrivals.get_nowait() == [str(Path.cwd() / name) for name in names]


def test_another_library_has_its_own_window(arrivals, tmp_path, monkeypatch):
    monkeypatch.setenv("LEXREADER_HOME", str(tmp_path / ("long " * 40).strip()))
    assert not launch("a.pdf")
    assert arrivals.empty()


def test_another_screen_has_its_own_window(arrivals, monkeypatch):
    monkeypatch.setenv("DISPLAY", ":987")
    assert not launch("a.pdf")


def test_of_launches_at_one_moment_one_opens_the_window():
    receptions, arrived = [SingleInstance() for _ in range(5)], []

    def start(number):
        if handed_over := receptions[number].hand_over([f"{number}.pdf"], timeout=60):
            return handed_over
        receptions[number].serve(lambda paths, taken: (arrived.extend(paths), taken()))
        return False

    with ThreadPoolExecutor(5) as threads:
        handed = list(threads.map(start, range(5)))
    for instance in receptions:
        instance.close()
    assert handed.count(False) == 1
    assert len(set(arrived)) == 4


def test_a_window_that_does_not_answer_is_passed_over():
    with closing(SingleInstance()) as hung:
        hung.hand_over([])
        hung.serve(lambda paths, taken: None)
        assert not launch("a.pdf", timeout=0.2)


def test_a_crashed_window_leaves_the_place_free(request):
    crash = "import os, lexreader.gui.platform.single_instance as s\n"
    crash += "r = s.SingleInstance(); r.hand_over([]); os._exit(0)"
    subprocess.run([sys.executable, "-c", crash], check=True, cwd=Path(__file__).parents[2])
    request.getfixturevalue("arrivals")
    assert launch("a.pdf")


def test_a_garbled_message_does_no_harm(arrivals):
    for message in (b"\xff", b"7"):
        with Client(socket_address()) as window:
            window.send_bytes(message)
    assert launch()
    assert arrivals.get_nowait() == []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has a pipe, not a folder")
def test_no_file_name_goes_through_a_folder_open_to_others(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    folder = tmp_path / f"lexreader-{os.getuid()}"
    folder.mkdir()
    folder.chmod(0o777)
    assert not launch("a.pdf")
    assert not any(folder.iterdir())
