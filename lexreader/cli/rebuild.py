"""`lexreader rebuild`."""

import sys
from argparse import ArgumentParser, Namespace
from importlib.util import find_spec
from pathlib import Path

from lexreader.app.training.evaluate import headline
from lexreader.app.training.jsonl import labelled_line
from lexreader.cli.terminal import Cell, table
from lexreader.core.errors import ModelError
from lexreader.core.labels import Label, Part
from lexreader.experiments.corpora import country
from lexreader.experiments.dataset import collect, read_sources
from lexreader.experiments.measuring import TESTED_FOLDS, Measured, measure
from lexreader.experiments.products import fastest_product
from lexreader.experiments.rebuilding import (
    DETECTOR_ROUNDS,
    TEACHER_SEEDS,
    as_model,
    build_detectors,
    build_known_courts,
    build_table,
    distilled,
    first_stage,
    second_stage,
    teacher,
)
from lexreader.model.encoders.base import Encoder
from lexreader.model.encoders.registry import load_encoder
from lexreader.model.encoders.token_table import TokenTable
from lexreader.model.storage import write_model
from lexreader.model.training.metrics import Scores, mean_of

_FIGURES = ("accuracy", "outcome_f1", "ruling_found", "calibration_error")


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("corpus", type=Path, metavar="CORPUS", help="holds lexrosetta/, more-courts/, cases/ and unlabelled/")
    add("--labels", type=Path, default=Path("models"), help="the repository's models/ folder")
    add(
        "--encoder",
        metavar="NAME",
        help="use this installed encoder, where the default is to cut a new table",
    )
    target = parser.add_mutually_exclusive_group(required=True).add_argument
    target("-o", "--output", type=Path, metavar="FOLDER", help="write the model here")
    target(
        "--measure", type=Path, metavar="FOLDER", help="train held-out models here, and print their figures"
    )


def run(options: Namespace) -> int:
    cuts_a_table = not (options.encoder or options.measure)
    if cuts_a_table and not find_spec("torch"):
        raise ModelError('Training the word detectors needs torch. In a clone, run: pip install ".[rebuild]"')
    sources, product = read_sources(options.corpus, options.labels), fastest_product()
    if cuts_a_table:
        tokens = build_table(sources, options.output)
        for __ in range(DETECTOR_ROUNDS):
            tokens = build_detectors(collect(sources, options.labels, tokens), tokens, options.output)
        encoder: Encoder = tokens
    else:
        encoder = load_encoder(options.encoder or TokenTable.name)
    dataset = collect(sources, options.labels, encoder)
    if options.output:
        teachers = [as_model(teacher(dataset, seed, _report, product), encoder) for seed in TEACHER_SEEDS]
        dataset = distilled(dataset, teachers)
        start = first_stage(dataset, 0, _report, product)
        write_model(as_model(second_stage(dataset, start, 0, _report, product), encoder), options.output)
        build_known_courts(sources, options.output)
        return 0
    results = measure(dataset, encoder, options.measure, _report, product)
    for fold in TESTED_FOLDS:
        held_out = [decision for decision in sources.lex_rosetta if sources.folds.get(decision.id) == fold]
        (options.measure / f"fold-{fold}.jsonl").write_bytes(b"".join(map(labelled_line, held_out)))
    print(_summary(results), _by_context(results), _by_part(results), sep="\n\n")
    return 0


def _report(activity: str, done: int, total: int) -> None:
    if done * 10 % total < 10:
        print(f"{activity}: {100 * done // total}%", file=sys.stderr)


def _summary(results: dict[str, Measured]) -> str:
    rows = []
    for name, measured in results.items():
        for headings, trials in (("shown", measured.shown), ("hidden", measured.hidden)):
            headlines = [headline(trial) for trial in trials]
            rows.append([name, headings, *(_spread([h[key] or 0 for h in headlines]) for key in _FIGURES)])
    return table(["test", "headings", "accuracy", "Outcome F1", "ruling found", "calibration error"], rows)


def _spread(figures: list[float]) -> str:
    seeds = f" ({min(figures):.3f}-{max(figures):.3f})" if len(figures) > 1 else ""
    return f"{mean_of(figures):.3f}{seeds}"


def _by_context(results: dict[str, Measured]) -> str:
    rows: list[list[Cell]] = []
    for name, measured in results.items():
        for context in sorted(measured.shown[0]):
            tallies = [trial[context] for trial in measured.shown]
            total = Scores.total(tallies)
            figures = total.accuracy, total.f1(Label.OUTCOME), total.ruling_found
            rows.append([name, context, tallies[0].decisions, *figures])
    return table(["test", "context", "decisions", "accuracy", "Outcome F1", "ruling found"], rows)


def _by_part(results: dict[str, Measured]) -> str:
    known, unseen = results["known"].shown, results["test countries"].shown
    czech = Scores.total(trial[context] for trial in known for context in trial if country(context) == "cz")
    abroad = Scores.total(tally for trial in unseen for tally in trial.values())
    rows = [(part, czech.f1(part), abroad.f1(part)) for part in Part]
    return table(["part", "F1, held-out Czech decisions", "F1, test countries"], rows)
