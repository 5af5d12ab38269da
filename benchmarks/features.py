"""Every feature through the window, the command line and Python: python -m benchmarks.features

A command's time includes its start. In the window and in Python the model is loaded already, but each feature
is used for the first time. The library holds the one decision, and training learns from it alone.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from statistics import mean

import lexreader
from benchmarks.window import LONG_PDF, corpus, file_named, measure
from lexreader.app.training.jsonl import read_labelled
from lexreader.cli.terminal import table
from lexreader.export.formats import EXPORT_FORMATS
from lexreader.gui.samples import SAMPLES
from lexreader.ingest.formats import read_file


def decisions(folder):
    """Three texts that their length alone chooses, and the 213-page opinion."""
    files = sorted((corpus() / "more-courts").glob("*.jsonl"))
    texts = sorted((decision.text for file in files for decision in read_labelled(file)), key=len)
    usual = mean(map(len, texts))
    chosen = {
        "small": texts[len(texts) // 10],
        "average": min(texts, key=lambda text: abs(len(text) - usual)),
        "very large": texts[-1],
    }
    for size, text in chosen.items():
        (folder / f"{size}.txt").write_text(text, "utf-8")
    return {size: folder / f"{size}.txt" for size in chosen} | {"213-page PDF": file_named(LONG_PDF)}


def seconds(job, *arguments):
    began = time.perf_counter()
    job(*arguments)
    return time.perf_counter() - began


def in_the_window(path, query, folder):
    return measure("features", path, query)


def on_the_command_line(path, query, folder):
    def command(*words):
        environment = os.environ | {"LEXREADER_HOME": str(folder / "home")}
        line = [sys.executable, "-m", "lexreader", *words]
        began = time.perf_counter()
        done = subprocess.run(line, env=environment, capture_output=True)
        if done.returncode:
            sys.exit(done.stderr.decode())
        return time.perf_counter() - began

    times = {"open and label": command("segment", path)}
    times |= {layer: command("segment", path, f"--{layer}") for layer in ("citations", "voices", "brief")}
    for name in EXPORT_FORMATS:
        times[f"export {name}"] = command("segment", path, "--format", name, "-o", folder / name)
    labelled = json.loads((folder / "json").read_bytes())
    spans = [span | {"labels": [span["label"]]} for span in labelled["segments"]]
    (lesson := folder / "lesson").write_text(json.dumps({"id": 1, "text": labelled["text"], "spans": spans}))
    return times | {
        "train": command("train", "--from", lesson, "--no-activate"),
        "add to the library": command("add", path),
        "search the library": command("search", query),
    }


def in_python(path, query, folder):
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        return fresh.submit(_call_the_package, path, folder).result()


def _call_the_package(path, folder):
    os.environ["LEXREADER_HOME"] = str(folder / "home")
    lexreader.segment(SAMPLES[0].path)
    labelled = []
    times = {"open and label": seconds(lambda: labelled.append(lexreader.segment(path)))}
    times["citations"] = seconds(lexreader.citations, *labelled)
    for layer in ("voices", "brief"):
        times[f"open and label, with {layer}"] = seconds(partial(lexreader.segment, path, **{layer: True}))
    for name in EXPORT_FORMATS:
        times[f"export {name}"] = seconds(lexreader.save, *labelled, folder / name, name)
    return times


INTERFACES = {"window": in_the_window, "command": on_the_command_line, "Python": in_python}


def main():
    columns = {interface: {} for interface in INTERFACES}
    with tempfile.TemporaryDirectory() as temporary:
        for size, path in decisions(Path(temporary)).items():
            text = read_file(path).text
            ((query, _),) = Counter(re.findall(r"\b[^\W\d_]{4,}\b", text)).most_common(1)
            print(f"- {size}: {len(text):,} characters")
            for interface, times_of in INTERFACES.items():
                columns[interface][size] = times_of(path, query, Path(tempfile.mkdtemp(dir=temporary)))
    for interface, sizes in columns.items():
        features = [name for name in sizes["small"] if name not in ("memory", "parser")]
        rows = [[name, *(f"{times[name] * 1000:,.0f}" for times in sizes.values())] for name in features]
        print("\n" + table([f"{interface}, ms", *sizes], rows))


if __name__ == "__main__":
    main()
