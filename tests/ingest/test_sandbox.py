import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from lexreader.core.errors import Cancelled, PasswordRequired, UnreadableFile
from lexreader.ingest.formats import read_file
from lexreader.ingest.options import ReadOptions
from lexreader.ingest.sandbox import client
from lexreader.ingest.sandbox.client import IsolatedReader
from tests.ingest.samples import TEXT

# The real child, around a parser that does what the file's name says.
UNRULY_CHILD = """
import os, sys, time
from lexreader.core.errors import PasswordRequired
from lexreader.ingest.sandbox import server
from lexreader.ingest.prose.plain import read_text

def read_file(path, options):
    name = os.path.basename(path)
    print("noise", flush=True)
    if name == "crash":
        os._exit(9)
    if name == "hang":
        time.sleep(60)
    if name == "locked":
        raise PasswordRequired("It needs a password.")
    if name == "slow":
        options.preview(read_text("Opening."))
        for page in range(3000):
            options.progress("Pages", page, 3000)
            time.sleep(0.01)
    heavy = sorted({"PySide6", "onnxruntime"} & set(sys.modules))
    return read_text(f"{os.getpid()} {options.password} {heavy}")

server.read_file = read_file
server.serve()
"""


@pytest.fixture
def unruly(monkeypatch):
    monkeypatch.setattr(client, "_command", lambda: [sys.executable, "-c", UNRULY_CHILD])
    with IsolatedReader() as reader:
        yield reader


@pytest.fixture
def decision(tmp_path):
    path = tmp_path / "decision.txt"
    path.write_text(TEXT, "utf-8")
    return path


def test_it_reads_as_read_file_does_from_any_thread_and_folder(decision, monkeypatch):
    with IsolatedReader() as reader, ThreadPoolExecutor(4) as pool:
        monkeypatch.chdir(decision.parent)
        assert list(pool.map(reader.read, [decision.name] * 8)) == [read_file(decision.name)] * 8
        with pytest.raises(UnreadableFile, match="no such file"):
            reader.read("absent")


def test_pages(tmp_path):
    import pypdfium2

    with pypdfium2.PdfDocument.new() as pdf:
        pdf.new_page(200, 100)
        pdf.save(tmp_path / "blank.pdf")
    with IsolatedReader() as reader:
        assert reader.page_sizes(tmp_path / "blank.pdf", None) == ((200, 100),)
        assert reader.render_page(tmp_path / "blank.pdf", None, 1, 2.0)[:2] == (400, 200)


def test_the_child_is_kept_and_light_and_errors_keep_their_kind(unruly):
    before = unruly.read("fine", ReadOptions(password="key")).text
    with pytest.raises(PasswordRequired):
        unruly.read("locked")
    assert unruly.read("fine", ReadOptions(password="key")).text == before
    assert before.endswith(" key []")


def test_a_crash_costs_one_file(unruly):
    before = unruly.read("fine").text
    with pytest.raises(UnreadableFile, match="crashed"):
        unruly.read("crash")
    assert unruly.read("fine").text != before


def test_a_hang_costs_one_file(unruly, monkeypatch):
    before = unruly.read("fine").text
    with monkeypatch.context() as hurried, pytest.raises(UnreadableFile, match="no progress"):
        hurried.setattr(unruly, "_patience", 0.2)
        unruly.read("hang")
    assert unruly.read("fine").text != before


@pytest.mark.parametrize(("name", "activity"), [("slow", "Pages"), ("hang", "Reading")])
def test_progress_preview_and_cancel(unruly, name, activity):
    heard, previews = [], []

    def progress(*step):
        heard.append(step[0])
        if heard.count(activity) == 3:
            raise Cancelled

    with pytest.raises(Cancelled):
        unruly.read(name, ReadOptions(progress=progress, preview=previews.append))
    assert [(each.text, each.source) for each in previews] == ([("Opening.", name)] if name == "slow" else [])
    assert unruly.read("fine").text.endswith("None []")


def test_closing_cancels_the_call_in_hand(unruly):
    waiting = threading.Event()
    with ThreadPoolExecutor(1) as pool:
        call = pool.submit(unruly.read, "hang", ReadOptions(progress=lambda *step: waiting.set()))
        waiting.wait()
        unruly.close()
        with pytest.raises(Cancelled):
            call.result()


def _is_running(pid):
    try:
        return ") Z " not in Path(f"/proc/{pid}/stat").read_text()
    except OSError:
        return False


@pytest.mark.skipif(sys.platform != "linux", reason="looks at /proc")
def test_an_unguarded_script_runs_once_and_its_child_dies_with_it(decision, tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import os\nfrom lexreader.ingest.sandbox.client import IsolatedReader\n"
        f"open({str(tmp_path / 'runs')!r}, 'a').write('x')\n"
        f"reader = IsolatedReader()\nreader.read({str(decision)!r})\n"
        "print(reader._child._process.pid, flush=True)\nos._exit(0)\n"
    )
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    child = int(
        subprocess.run([sys.executable, script], capture_output=True, env=environment, check=True).stdout
    )
    deadline = time.monotonic() + 20
    while _is_running(child) and time.monotonic() < deadline:
        time.sleep(0.02)
    assert not _is_running(child)
    assert (tmp_path / "runs").read_text() == "x"


def test_a_frozen_app_starts_itself_as_the_child(decision, monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    executable, *arguments = client._command()
    entry_point = "from lexreader.ingest.sandbox.server import serve_if_child; serve_if_child()"
    monkeypatch.setattr(client, "_command", lambda: [executable, "-c", entry_point, *arguments])
    with IsolatedReader() as reader:
        assert reader.read(decision).text == TEXT
