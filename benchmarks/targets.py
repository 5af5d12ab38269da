"""The speed that LexReader must have, and the speed that it aims for: python -m benchmarks.targets"""

import os
import shutil
import tempfile
from pathlib import Path
from statistics import median

from benchmarks import batch, laser_baseline, pdf_import, window
from benchmarks.window import LONG_PDF, ORDINARY_PDF, corpus, file_named
from lexreader.cli.terminal import table

ROUNDS = 2
SMALL_BATCH_EVERY = 4


def row(name, measured, unit, must=None, goal=None, lower_is_better=True, basis=""):
    def shown(figure):
        return f"{figure:.{0 if figure >= 20 else 2}f} {unit}"

    def verdict(bar):
        met = bar and (measured <= bar if lower_is_better else measured >= bar)
        return bar and f"{bar:g} {unit}: {'met' if met else 'MISSED'}"

    return name, shown(measured), verdict(must), verdict(goal), basis


def batches(paths, folder, *options):
    """Each decision is there once, so that no memory of words or files is warmer than in real use."""
    inputs = Path(tempfile.mkdtemp(dir=folder))
    for path in paths:
        shutil.copy(path, inputs)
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
        yield row(name, theirs / ours, "x", 100, 300, lower_is_better=False, basis=basis)
    slow, quick = (median(run.seconds for run in runs) for runs in (one, two))
    basis = f"{quick:.1f} s against {slow:.1f} s"
    yield row("two cores against one", slow / quick, "x", 1.6, 1.9, lower_is_better=False, basis=basis)


def window_rows():
    bare, ordinary = window.bare_launch()["text"], window.launch(file_named(ORDINARY_PDF))["coloured"]
    name = "launch to a coloured 30-page PDF, against a bare window"
    yield row(name, ordinary / bare, "x", 10, 5, basis=f"{ordinary:.2f} s against {bare:.2f} s")
    yield row("opening another 30-page PDF", window.second_pdf()["coloured"], "s", goal=0.5)

    long = window.launch(file_named(LONG_PDF))
    basis = f"window {long['memory']:.0f}, parser {long['parser']:.0f}; each at its peak"
    yield row("memory with the 213-page PDF", long["memory"] + long["parser"], "MB", goal=400, basis=basis)
    yield row("launch to its first page", long["text"], "s", goal=1)
    opened = window.measure("second", file_named(ORDINARY_PDF), file_named(LONG_PDF), runs=3)["coloured"]
    text = pdf_import.seconds(pdf_import.bare_text, file_named(LONG_PDF).read_bytes())
    name = "all of it coloured in an open window, against PDFium's bare text"
    yield row(name, opened / text, "x", goal=8, basis=f"{opened:.2f} s against {text:.2f} s")


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["LEXREADER_HOME"] = str(Path(folder, "home"))
        rows = [*batch_rows(folder), *window_rows()]
    print(table(("", "measured", "must", "goal", "from"), rows))


if __name__ == "__main__":
    main()
