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
from benchmarks import laser_baseline
from benchmarks.gestures import STALL
from benchmarks.window import LONG_PDF, corpus, file_named, measure
from lexreader.app.training.jsonl import read_labelled
from lexreader.cli.terminal import table
from lexreader.export.formats import EXPORT_FORMATS
from lexreader.gui.samples import SAMPLES
from lexreader.ingest.formats import read_file

_PRICED_AS = "lexrosetta/data/United_States*/texts"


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


def commonest_word(text):
    return Counter(re.findall(r"\b[^\W\d_]{4,}\b", text)).most_common(1)[0][0]


def longest_stall(figures):
    """Its seconds, and the feature that caused it."""
    return max((figure, name.removeprefix(STALL)) for name, figure in figures.items() if STALL in name)


def seconds(job, *arguments):
    began = time.perf_counter()
    job(*arguments)
    return time.perf_counter() - began


def in_the_window(path, query, folder):
    (text := folder / "text").write_text(read_file(path).text, "utf-8")
    plain = measure("bare_long", text)["shown"]
    return {"baseline: a plain QTextEdit wraps the text": plain} | measure("features", path, query)


def run_command(home, *words, language="en"):
    """Its seconds."""
    environment = os.environ | {"LEXREADER_HOME": str(home), "LANGUAGE": language}
    began = time.perf_counter()
    done = subprocess.run([sys.executable, "-m", "lexreader", *words], env=environment, capture_output=True)
    if done.returncode:
        sys.exit(done.stderr.decode())
    return time.perf_counter() - began


def on_the_command_line(path, query, folder):
    command = partial(run_command, folder / "home")
    bare = seconds(subprocess.check_call, [sys.executable, "-c", "import numpy, onnxruntime"])
    times = {
        "baseline: Python imports NumPy and onnxruntime": bare,
        "open and label": command("segment", path),
    }
    times["open and label, in German"] = command("segment", path, language="de")
    times |= {layer: command("segment", path, f"--{layer}") for layer in ("citations", "voices", "brief")}
    times["one opinion alone"] = command("segment", path, "--opinion", "1")
    for name in EXPORT_FORMATS:
        times[f"export {name}"] = command("segment", path, "--format", name, "-o", folder / name)
    labelled = json.loads((folder / "json").read_bytes())
    spans = [span | {"labels": [span["label"]]} for span in labelled["segments"]]
    (lesson := folder / "lesson").write_text(json.dumps({"id": 1, "text": labelled["text"], "spans": spans}))
    return times | {
        "train": command("train", "--from", lesson, "--no-activate"),
        "add to the library": command("add", path),
        "search the library": command("search", query),
        "search by meaning": command("search", query, "--meaning"),
        "share": command("share", path, "-o", folder / "sent.lexshare"),
        "import": run_command(folder / "another", "import", folder / "sent.lexshare"),
    }


def in_python(path, query, folder):
    laser = laser_baseline.seconds_a_character(min(corpus().glob(_PRICED_AS)), corpus())
    baseline = {"baseline: LASER, priced by length": laser * len(read_file(path).text)}
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        return baseline | fresh.submit(_call_the_package, path, folder).result()


def _call_the_package(path, folder):
    os.environ["LEXREADER_HOME"] = str(folder / "home")
    lexreader.segment(SAMPLES[0].path)
    labelled = []
    times = {"open and label": seconds(lambda: labelled.append(lexreader.segment(path)))}
    times["citations"] = seconds(lexreader.citations, *labelled)
    times["cite a passage"] = seconds(lexreader.cite, *labelled, labelled[0].sentences[-1])
    for layer in ("voices", "brief"):
        times[f"open and label, with {layer}"] = seconds(partial(lexreader.segment, path, **{layer: True}))
    for name in EXPORT_FORMATS:
        times[f"export {name}"] = seconds(lexreader.save, *labelled, folder / name, name)
    times["share"] = seconds(lexreader.share, path, folder / "sent.lexshare")
    times["import"] = seconds(lexreader.import_share, folder / "sent.lexshare")
    return times


INTERFACES = {"window": in_the_window, "command": on_the_command_line, "Python": in_python}


def main():
    columns = {interface: {} for interface in INTERFACES}
    with tempfile.TemporaryDirectory() as temporary:
        for size, path in decisions(Path(temporary)).items():
            text = read_file(path).text
            query = commonest_word(text)
            print(f"- {size}: {len(text):,} characters")
            for interface, times_of in INTERFACES.items():
                columns[interface][size] = times_of(path, query, Path(tempfile.mkdtemp(dir=temporary)))
    for interface, sizes in columns.items():
        features = [name for name in sizes["small"] if name not in ("memory", "parser") and STALL not in name]
        rows = [[name, *(f"{times[name] * 1000:,.0f}" for times in sizes.values())] for name in features]
        if interface == "window":
            stalls = map(longest_stall, sizes.values())
            rows.append(["longest stall", *(f"{stall * 1000:.0f}: {name}" for stall, name in stalls)])
        print("\n" + table([f"{interface}, ms", *sizes], rows))


if __name__ == "__main__":
    main()
