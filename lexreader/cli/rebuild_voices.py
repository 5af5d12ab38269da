"""`lexreader rebuild-voices`."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from lexreader.cli.terminal import Cell, ProgressLine, table
from lexreader.core.errors import ModelError
from lexreader.core.voice import Voice
from lexreader.experiments.voices.dataset import Source, VoicedDecision, read_dataset
from lexreader.experiments.voices.measuring import Heard, measure, measure_teaching
from lexreader.model.voices.model import (
    NETWORKS,
    VoiceModel,
    read_voice_model,
    shipped_voices,
    write_voice_model,
)

_SCORED = (Voice.PARTY, Voice.LOWER_COURT, Voice.AUTHORITY)


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("corpus", type=Path, metavar="CORPUS", help="holds lexrosetta/, more-courts/, cases/ and unlabelled/")
    add("--labels", type=Path, default=Path("models"), help="the repository's models/ folder")
    target = parser.add_mutually_exclusive_group(required=True).add_argument
    target("-o", "--output", type=Path, metavar="FOLDER", help="train a model, write it here and measure it")
    target("--measure", action="store_true", help="only measure the shipped model, which needs no torch")


def run(options: Namespace) -> int:
    if options.output and not find_spec("torch"):
        raise ModelError('Training the model of voices needs torch. In a clone, run: pip install ".[voices]"')
    decisions = list(read_dataset(options.corpus, options.labels / "labels"))
    model = _train(decisions, options.output) if options.output else shipped_voices()
    held_out = [decision for decision in decisions if decision.is_test]
    print(_by_source(held_out, model), _teaching(held_out, model), sep="\n\n")
    return 0


def _train(decisions: Sequence[VoicedDecision], folder: Path) -> VoiceModel:
    from lexreader.experiments.voices.recipe import Recipe, fit

    training, line = [decision for decision in decisions if not decision.is_test], ProgressLine(sys.stderr)
    try:
        networks = tuple(fit(training, Recipe(), seed, line.show) for seed in range(NETWORKS))
    finally:
        line.clear()
    write_voice_model(VoiceModel(networks), folder)
    return read_voice_model(folder)


def _by_source(decisions: Sequence[VoicedDecision], model: VoiceModel) -> str:
    rows: list[list[Cell]] = [
        [
            source,
            sum(decision.source is source for decision in decisions),
            len(heard.voices),
            *map(heard.f1, _SCORED),
            heard.taken_for_court,
            heard.taken_from_court,
            # Where a label allows several voices, it cannot say whether the one shown is right.
            heard.calibration_error if source is Source.MODEL else None,
        ]
        for source, heard in measure(decisions, model).items()
    ]
    errors = "shown as the court's", "taken from the court", "calibration error"
    return table(["set", "decisions", "sentences", *(f"{voice} F1" for voice in _SCORED), *errors], rows)


def _teaching(decisions: Sequence[VoicedDecision], model: VoiceModel) -> str:
    pairs = list(measure_teaching(decisions, model))
    rows: list[list[Cell]] = []
    for side, name in enumerate(("before", "after") if pairs else ()):
        heard = Heard.join([pair[side] for pair in pairs])
        ahead = sum(int(pair[side].right.sum() > pair[1 - side].right.sum()) for pair in pairs)
        rows.append([name, len(pairs), ahead, float(heard.right.mean()), *map(heard.f1, _SCORED)])
    return table(["teaching", "decisions", "better in", "accuracy", *(f"{v} F1" for v in _SCORED)], rows)
