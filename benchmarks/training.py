"""How long ten decisions of average length take to learn, with and without the test.

python -m benchmarks.training. The baseline is a tagger trained from nothing on the same decisions.
"""

import os
import time
from pathlib import Path

import numpy as np

from lexreader.app.models.store import ModelStore, load_model
from lexreader.app.training.examples import prepare
from lexreader.app.training.train import TrainOptions, train
from lexreader.cli.terminal import table
from lexreader.experiments import corpora
from lexreader.model.training.finetune import FinetuneOptions, finetune, train_anew


def timings():
    """The decisions' length, and by job its seconds on the clock and of CPU."""
    decisions = list(corpora.lex_rosetta(Path(os.environ["LEXREADER_CORPUS"], "lexrosetta")))
    average = np.mean([len(decision.text) for decision in decisions])
    ten = sorted(decisions, key=lambda decision: abs(len(decision.text) - average))[:10]
    model = load_model("default")

    def examples():
        return [prepare(decision, model.encoder) for decision in ten]

    def to_finetune():
        return [example.finetune_example(model) for example in examples()]

    jobs = {
        "read and train": lambda: finetune(model, to_finetune(), "timed", FinetuneOptions()),
        "read, train and test": lambda: train(
            ModelStore(private=True), model, examples(), TrainOptions("timed")
        ),
        "baseline: read and train from nothing": lambda: train_anew(to_finetune(), FinetuneOptions()),
    }
    seconds = {}
    for name, job in jobs.items():
        wall, cpu = time.perf_counter(), time.process_time()
        job()
        seconds[name] = time.perf_counter() - wall, time.process_time() - cpu
    return average, seconds


def main():
    average, seconds = timings()
    rows = [[name, *(f"{one:.1f}" for one in both)] for name, both in seconds.items()]
    print(table([f"ten decisions of {average:,.0f} characters", "seconds", "CPU seconds"], rows))


if __name__ == "__main__":
    main()
