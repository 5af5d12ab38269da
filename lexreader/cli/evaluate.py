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
from lexreader.i18n import _
from lexreader.model.training.metrics import Scores

_TITLES = {
    "accuracy": _("accuracy"),
    **{f"{label}_f1": _("{label} F1").format(label=label.display_name) for label in Label},
    "ruling_found": _("ruling found"),
    "calibration_error": _("calibration error"),
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("labelled", type=Path, metavar="LABELLED.jsonl")
    parser.add_argument(
        "--model", metavar="NAME", help=_("a model's name or folder (default: the one in use)")
    )
    parser.add_argument("--json", action="store_true", help=_("print the figures as JSON"))


def run(options: Namespace) -> int:
    model = load_model(options.model)
    by_context = evaluate(
        (prepare(decision, model.encoder) for decision in read_labelled(options.labelled)), model
    )
    total = Scores.total(by_context.values())
    if total.accuracy is None:
        raise UnreadableFile(_("{labelled} holds no labelled text.").format(labelled=options.labelled))
    contexts = {
        name: {"decisions": t.decisions, **headline({name: t})} for name, t in sorted(by_context.items())
    }
    mean = {"decisions": total.decisions, **headline(by_context)}
    parts = {part: total.f1(part) for part in Part}
    if options.json:
        print(json.dumps({"model": model.name, **mean, "contexts": contexts, "part_f1": parts}, indent=2))
        return 0
    rows = [
        [name or _("(none)"), *figures.values()] for name, figures in contexts.items() if len(contexts) > 1
    ]
    print(_("Model {name}, by character.").format(name=model.name), end="\n\n")
    print(
        table(
            [_("context"), _("decisions"), *_TITLES.values()],
            [*rows, [_("mean") if rows else _("all"), *mean.values()]],
        )
    )
    print("\n" + table([_("part"), "F1"], [(part, f1) for part, f1 in parts.items() if f1 is not None]))
    return 0
