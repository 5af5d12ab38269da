"""The speed that LexReader must have, and the speed that it aims for: python -m benchmarks.targets"""

import os
import shutil
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks import batch, features, laser_baseline, probes, scans, training, window
from benchmarks.window import LONG_PDF, ORDINARY_PDF, corpus, file_named
from lexreader.app.library import indexing
from lexreader.app.library.library import Library
from lexreader.cli.terminal import table
from lexreader.ingest.formats import read_file
from lexreader.ingest.limits import MAX_CHARACTERS

ROUNDS = 2
SMALL_BATCH_EVERY = 4


def row(name, measured, unit, must=None, goal=None, lower_is_better=True, basis=""):
    def shown(figure):
        return f"{figure:.{0 if figure >= 20 else 2}f} {unit}"

    def verdict(bar):
        met = bar and (measured <= bar if lower_is_better else measured >= bar)
        return bar and f"{bar:g} {unit}: {'met' if met else 'MISSED'}"

    return name, shown(measured), verdict(must), verdict(goal), basis


def copied(paths, folder):
    inputs = Path(tempfile.mkdtemp(dir=folder))
    for path in paths:
        shutil.copy(path, inputs)
    return inputs


def batches(paths, folder, *options):
    """Each decision is there once, so that no memory of words or files is warmer than in real use."""
    inputs = copied(paths, folder)
    while True:
        output = inputs.with_suffix(".jsonl")
        run = batch.lexreader("segment", inputs, "-o", output, *options)
        assert not run.complaints and output.read_bytes().count(b"\n") == len(paths)
        yield run


def batch_rows(folder):
    paths = sorted(corpus().glob("lexrosetta/data/*/texts/*"))
    few = paths[::SMALL_BATCH_EVERY]
    # In turns, so that a busy spell of the machine falls on all of them.
    series = [batches(paths, folder, "--jobs", jobs) for jobs in (1, 2)] + [batches(few, folder, "--jobs", 2)]
    one, two, small = zip(*([next(runs) for runs in series] for _ in range(ROUNDS)), strict=True)
    for chosen, jobs, runs in ((paths, 1, one), (paths, 2, two), (few, 2, small)):
        ours = median(run.cpu_seconds for run in runs)
        theirs = laser_baseline.seconds_for(chosen, corpus())
        name = f"decisions a CPU second against LASER: {len(chosen)} texts, --jobs {jobs}"
        basis = f"{len(chosen) / ours:.1f} against {len(chosen) / theirs:.3f}"
        yield row(name, theirs / ours, "x", 150, 300, lower_is_better=False, basis=basis)
    slow, quick = (median(run.seconds for run in runs) for runs in (one, two))
    basis = f"{quick:.1f} s against {slow:.1f} s"
    yield row("two cores against one", slow / quick, "x", 1.6, 1.9, lower_is_better=False, basis=basis)
    yield adding_row(paths, folder, median(run.cpu_seconds for run in two))


def adding_row(paths, folder, batch_seconds):
    """The command adds and makes the vectors. The window finds the citations afterwards, as here."""
    added = batch.lexreader("add", copied(paths, folder))
    began = time.process_time()
    with Library() as library:
        assert indexing.update_supplements(library) == len(library.entries()) > 0
        assert indexing.update_vectors(library) == 0
    cited = time.process_time() - began
    basis = f"{added.cpu_seconds:.1f} CPU s and {cited:.1f} for citations, against {batch_seconds:.1f}"
    name = "adding a folder, with vectors and citations: its rate against a batch's"
    return row(name, batch_seconds / (added.cpu_seconds + cited), "x", None, 0.6, False, basis)


def ratio_row(name, ours, baseline, must=None, goal=None):
    return row(name, ours / baseline, "x", must, goal, basis=f"{ours:.2f} s against {baseline:.2f} s")


def launch_rows():
    pdf = file_named(ORDINARY_PDF)
    launch = window.launch(pdf)["coloured"]
    name = "launch to a coloured 30-page PDF, against a bare window"
    yield ratio_row(name, launch, window.bare_launch()["text"], 6, 3.5)
    briefed = window.measure("launch_to_brief", pdf, runs=3)
    name = "its voices and brief after that, against the launch"
    yield ratio_row(name, briefed["brief"] - briefed["coloured"], launch, 5, 1)
    name = "launch to a 62-page scan's first page, against Tesseract on that page"
    yield ratio_row(name, *scans.first_page(), 3, 1.5)
    yield ratio_row("opening that scan again, against 62 pages of text PDF", *scans.opening_again(), 1.5, 1)


def training_row():
    alone, tested, _ = (cpu for _, cpu in training.timings()[1].values())
    return ratio_row("training on ten decisions with the test, against training alone", tested, alone, 3, 1.5)


def long_decision_rows():
    long = window.measure("long", window.long_text())
    basis = f"{long[probes.ALL_COLOURS]:.0f} ms until the other sentences follow"
    yield row("key to new colour in 500,000 characters", long[probes.NEW_COLOUR], "ms", goal=8, basis=basis)
    pdf = file_named(LONG_PDF)
    figures = window.measure("features", pdf, features.commonest_word(read_file(pdf).text))
    stall, cause = features.longest_stall(figures)
    yield row("longest stall of any feature in the 213-page PDF", 1000 * stall, "ms", 100, basis=cause)
    for name, path, goal in (
        ("the 213-page PDF", pdf, 350),
        ("12 million characters", window.long_text(MAX_CHARACTERS), 1000),
    ):
        run = window.measure("launch_to_rest", path)
        basis = (
            f"window {run['memory']:.0f} and parser {run['parser']:.0f}, each at its peak; "
            f"coloured after {run['coloured']:.1f} s, at rest after {run['at rest']:.0f} s"
        )
        yield row(f"memory with {name}", run["memory"] + run["parser"], "MB", goal=goal, basis=basis)


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["LEXREADER_HOME"] = str(Path(folder, "home"))
        rows = [*launch_rows(), *batch_rows(folder), training_row(), *long_decision_rows()]
    print(table(("", "measured", "must", "goal", "from"), rows))


if __name__ == "__main__":
    main()
