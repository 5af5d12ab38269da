import numpy as np

from lexreader.core.progress import silent
from lexreader.experiments.papers import architecture
from lexreader.model.training.trainer import Epoch, Schedule


def test_the_rate_is_cut_once_and_the_most_accurate_epoch_is_kept(monkeypatch):
    rates = []

    def train(start, examples, schedule, random, progress):
        while True:
            rates.append(schedule.rate)
            yield Epoch(0, 0, {"epoch": len(rates)})

    def validate(weights):
        return abs(weights["epoch"] - 2), -abs(weights["epoch"] - 6)

    monkeypatch.setattr(architecture, "train", train)
    config = architecture.TrainConfig(Schedule(epochs=100, rate=1), lower_rate=0.1, cut_after=3, stop_after=4)
    best = architecture.best_epoch({}, [], validate, config, np.random.default_rng(0), silent)
    assert best == {"epoch": 6}
    assert rates == [1] * 5 + [0.1] * 5
