"""The window's speed beside a bare PySide6 window: python -m benchmarks.window

Every figure comes from a fresh process with an empty library. Without a display, Qt draws offscreen.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path
from statistics import median

from lexreader.cli.terminal import table
from lexreader.gui.samples import SAMPLES

RUNS = 5
LONG = 500_000
ORDINARY_PDF, LONG_PDF, OTHER_PDF = "us-scotus-1.pdf", "us-scotus-2.pdf", "de-bverfg-1.pdf"


def corpus():
    return Path(os.environ["LEXREADER_CORPUS"])


def file_named(name):
    return corpus() / "files" / name


@cache
def scratch():
    return tempfile.TemporaryDirectory()


@cache
def long_text(length=LONG + LONG // 50):
    """A file of American decisions, one after another, and over again if need be."""
    files = sorted((corpus() / "lexrosetta").glob("**/United_States*/texts/*"))
    text, path = "\n\n".join(file.read_text("utf-8") for file in files), Path(scratch().name, f"{length}.txt")
    path.write_text((text * (length // len(text) + 1))[:length], "utf-8")
    return path


def launch(path):
    return measure("launch", path, runs=RUNS)


def bare_launch():
    return measure("bare", runs=RUNS)


def second_pdf():
    return measure("second", file_named(OTHER_PDF), file_named(ORDINARY_PDF), runs=3)


@cache
def measure(probe, *arguments, runs=1, library=None, language="en"):
    """The medians of a function of probes.py. `library` is a user's folder to start with a copy of."""
    results = []
    for _ in range(runs):
        with tempfile.TemporaryDirectory() as home:
            environment = os.environ | {"LEXREADER_HOME": home, "LANGUAGE": language}
            if library:
                shutil.copytree(library, home, dirs_exist_ok=True)
            if sys.platform == "linux" and not (
                os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
            ):
                environment["QT_QPA_PLATFORM"] = "offscreen"
            command = [sys.executable, "-m", f"{__package__}.probes", probe, str(time.time()), *arguments]
            done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=900)
        if done.returncode:
            sys.exit(done.stderr)
        results.append(json.loads(done.stdout))
    return {name: median(result[name] for result in results) for name in results[0]}


def main():
    bare = bare_launch()
    rows = [("bare PySide6 window", f"{bare['text']:.2f}", None, f"{bare['memory']:.0f}")]
    for name, run in (
        ("a sample", launch(SAMPLES[0].path)),
        ("30-page PDF", launch(file_named(ORDINARY_PDF))),
        ("30-page PDF, in German", measure("launch", file_named(ORDINARY_PDF), runs=RUNS, language="de")),
        ("213-page PDF", launch(file_named(LONG_PDF))),
        ("30-page PDF, in a window already open", second_pdf()),
    ):
        memory = f"{run['memory']:.0f} + {run['parser']:.0f}"
        rows.append((name, f"{run['text']:.2f}", f"{run['coloured']:.2f}", memory))
    print(table(("launch", "first text, s", "coloured, s", "peak MB, window + parser"), rows), end="\n\n")

    ours, plain = measure("long", long_text()), measure("bare_long", long_text())
    rows = [
        (name, f"{ours[name]:.1f}", f"{plain[name]:.1f}" if name in plain else None)
        for name in ours
        if " " in name
    ]
    print(table((f"{ours['characters']:,.0f} characters, ms", "LexReader", "plain QTextEdit"), rows))


if __name__ == "__main__":
    main()
