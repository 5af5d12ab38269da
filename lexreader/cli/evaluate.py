"""`lexreader evaluate`."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from lexreader.app.models.store import load_model
from lexreader.app.training.evaluate import evaluate, headline
from lexreader.app.training.examples import prepare
from lexreader.app.training.jsonl import read_labelled
from lexreader.cli.terminal import table
from lexreader.core.errors import UnreadableFile
from lexreader.core.labels import Label, Part
from lexreader.model.training.metrics import Scores

_TITLES = {
    "accuracy": "accuracy",
    **{f"{label}_f1": f"{label.display_name} F1" for label in Label},
    "ruling_found": "ruling found",
    "calibration_error": "calibration error",
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("labelled", type=Path, metavar="LABELLED.jsonl")
    parser.add_argument("--model", metavar="NAME", help="a model's name or folder (default: the one in use)")
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")


def run(options: Namespace) -> int:
    model = load_model(options.model)
    tallies = evaluate(
        (prepare(decision, model.encoder) for decision in read_labelled(options.labelled)), model
    )
    total = Scores.total(tallies.values())
    if total.accuracy is None:
        raise UnreadableFile(f"{options.labelled} holds no labelled text.")
    contexts = {
        name: {"decisions": t.decisions, **headline({name: t})} for name, t in sorted(tallies.items())
    }
    mean = {"decisions": total.decisions, **headline(tallies)}
    parts = {part: total.f1(part) for part in Part}
    if options.json:
        print(json.dumps({"model": model.name, **mean, "contexts": contexts, "part_f1": parts}, indent=2))
        return 0
    rows = [[name or "(none)", *figures.values()] for name, figures in contexts.items() if len(contexts) > 1]
    print(f"Model {model.name}, by character.\n")
    print(
        table(
            ["context", "decisions", *_TITLES.values()], [*rows, ["mean" if rows else "all", *mean.values()]]
        )
    )
    print("\n" + table(["part", "F1"], [(part, f1) for part, f1 in parts.items() if f1 is not None]))
    return 0
