"""Labelling sends nothing and leaves no identifier, on a user's machine as it is without CI variables.

Each way of labelling runs in a network namespace of its own, where the kernel counts every attempt to
reach an address, from any process, thread or native library.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from lexreader.gui.samples import SAMPLES

ROOT = Path(__file__).parents[1]
# onnxruntime holds its telemetry back under CI, so the environment is built from nothing.
PASSED_ON = ("PATH", "LD_LIBRARY_PATH", "FONTCONFIG_FILE", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")
EXPECTED_FILES = (
    ".local/share/LexReader/library/*.sqlite",
    "LexReader/library/*/*.sqlite",
    ".cache/fontconfig/*",
)

IN_PYTHON = """
import lexreader, sys
print(*{sentence.label for sentence in lexreader.segment(sys.argv[1]).sentences})
"""
IN_THE_WINDOW = """
import sys
from lexreader.__main__ import main
from lexreader.gui import application

def show_until_labelled(controllers, show=application.show_window):
    from PySide6.QtCore import QTimer

    def appearance():
        if controllers.idle:
            timer.stop()
            view_model = controllers.session.current.view_model
            window.close()
            print(*{sentence.label for sentence in view_model.segmentation.sentences})

    window = show(controllers)
    timer = QTimer(window, interval=100, timeout=appearance)
    timer.start()
    return window

application.show_window = show_until_labelled
sys.exit(main(sys.argv[1:]))
"""
WAYS = {
    "command": ["-m", "lexreader", "segment", SAMPLES[0].path],
    "batch": ["-m", "lexreader", "segment", "--format", "jsonl", "--jobs", "2", SAMPLES[0].path.parent],
    "python": ["-c", IN_PYTHON, SAMPLES[0].path],
    "window": ["-c", IN_THE_WINDOW, SAMPLES[0].path],
}
# What a program might do to a mock inside the namespace, and the count that gives it away.
LEAKS = {
    "Tcp:ActiveOpens": "raise_loopback(); socket.create_connection(address, 5)",
    "Udp:OutDatagrams": "raise_loopback(); socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', address)",
    "Ip:OutNoRoutes": "socket.setdefaulttimeout(5); assert socket.socket().connect_ex(address)",
}
MOCK = """
import socket
from tests.traffic import raise_loopback
mock = socket.create_server(("", 0))
address = "127.0.0.1", mock.getsockname()[1]
"""


@pytest.fixture(scope="module")
def unshare():
    for options in (["--net"], ["--map-root-user", "--net"]):
        try:
            subprocess.run(["unshare", *options, "true"], check=True, capture_output=True)
        except (OSError, subprocess.CalledProcessError):
            continue
        return ["unshare", *options]
    pytest.skip("this machine gives no network namespace")


@pytest.fixture
def watched(unshare, tmp_path):
    """Runs Python there, with an empty home. Gives its output, its traffic and the files it left unasked."""

    def run(*arguments):
        variables = {name: os.environ[name] for name in PASSED_ON if name in os.environ}
        variables |= {"HOME": str(tmp_path), "TMPDIR": str(tmp_path), "QT_QPA_PLATFORM": "offscreen"}
        variables |= {"LANG": "C.UTF-8", "PYTHONPATH": str(ROOT)}
        command = [*unshare, sys.executable, "-m", "tests.traffic", sys.executable, *arguments]
        done = subprocess.run(command, env=variables, cwd=tmp_path, capture_output=True, timeout=240)
        assert done.returncode == 0, done.stderr.decode()
        output, _, traffic = done.stdout.decode().rstrip().rpartition("\n")
        files = [p.relative_to(tmp_path) for p in tmp_path.rglob("*") if p.is_file() and p.stat().st_size]
        return output, json.loads(traffic), [str(path) for path in files if not is_expected(path)]

    return run


def is_expected(path):
    return any(map(path.match, EXPECTED_FILES))


@pytest.mark.parametrize("way", WAYS)
def test_labelling_sends_nothing_and_leaves_no_identifier(watched, way):
    output, traffic, files = watched(*WAYS[way])
    assert "analysis" in output
    assert traffic == {}
    assert files == []


@pytest.mark.parametrize("leak", LEAKS)
def test_traffic_would_be_noticed(watched, leak):
    _, traffic, _ = watched("-c", MOCK + LEAKS[leak])
    assert leak in traffic


def test_an_identifier_would_be_noticed(watched):
    _, _, files = watched("-c", "import os; os.mkdir('.cache'); open('.cache/deviceid', 'w').write('7')")
    assert files == [".cache/deviceid"]
