"""The window's speed beside a bare PySide6 window: python -m benchmarks.window

Every figure comes from a fresh process with an empty library. Without a display, Qt draws offscreen.
"""

import json
import os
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


def launch(path):
    return measure("launch", path, runs=RUNS)


def bare_launch():
    return measure("bare", runs=RUNS)


def second_pdf():
    return measure("second", file_named(OTHER_PDF), file_named(ORDINARY_PDF), runs=3)


@cache
def measure(probe, *arguments, runs=1):
    """The medians of a function of probes.py."""
    results = []
    for _ in range(runs):
        with tempfile.TemporaryDirectory() as home:
            environment = os.environ | {"LEXREADER_HOME": home}
            if sys.platform == "linux" and not (
                os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
            ):
                environment["QT_QPA_PLATFORM"] = "offscreen"
            command = [sys.executable, "-m", f"{__package__}.probes", probe, str(time.time()), *arguments]
            done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=300)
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
        ("213-page PDF", launch(file_named(LONG_PDF))),
        ("30-page PDF, in a window already open", second_pdf()),
    ):
        memory = f"{run['memory']:.0f} + {run['parser']:.0f}"
        rows.append((name, f"{run['text']:.2f}", f"{run['coloured']:.2f}", memory))
    print(table(("launch", "first text, s", "coloured, s", "peak MB, window + parser"), rows), end="\n\n")

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "long.txt")
        texts = sorted((corpus() / "lexrosetta").glob("**/United_States*/texts/*"))
        path.write_text("\n\n".join(text.read_text("utf-8") for text in texts)[: LONG + LONG // 50], "utf-8")
        ours, plain = measure("long", path), measure("bare_long", path)
    rows = [
        (name, f"{ours[name]:.1f}", f"{plain[name]:.1f}" if name in plain else None)
        for name in ours
        if " " in name
    ]
    print(table((f"{ours['characters']:,.0f} characters, ms", "LexReader", "plain QTextEdit"), rows))


if __name__ == "__main__":
    main()
