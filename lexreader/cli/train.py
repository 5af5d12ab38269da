"""`lexreader train`."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from lexreader.app.library.library import Library
from lexreader.app.library.privacy import refuse_private_mode
from lexreader.app.models.info import model_name
from lexreader.app.models.store import ModelStore, load_model
from lexreader.app.training.examples import from_file, from_library
from lexreader.app.training.train import USUAL_NAME, Step, TrainOptions, train
from lexreader.cli.models import relabel_library, show_comparison
from lexreader.cli.terminal import ProgressLine
from lexreader.core.errors import ModelError
from lexreader.i18n import _
from lexreader.model.encoders.registry import load_encoder
from lexreader.model.training.finetune import FinetuneOptions


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--from",
        dest="source",
        type=Path,
        metavar="LABELLED.jsonl",
        help=_("default: the library's corrections"),
    )
    add("--name", default=USUAL_NAME, help=_("an earlier model of this name is kept as NAME@1"))
    add(
        "--model",
        metavar="NAME",
        help=_("the model to go on from and to test against (default: the one in use)"),
    )
    add("--encoder", metavar="NAME", help=_("start from nothing, on this installed encoder"))
    add("--effort", type=_effort, default=1.0, metavar="X", help=_("train X times as long (0.1 to 10)"))
    add("--everywhere", action="store_true", help=_("apply it to every court, though the others may suffer"))
    use = parser.add_mutually_exclusive_group().add_argument
    use("--activate", action="store_true", default=None, help=_("use it whatever the test shows"))
    use("--no-activate", dest="activate", action="store_false", help=_("save it without using it"))


def run(options: Namespace) -> int:
    refuse_private_mode()
    encoder = load_encoder(options.encoder) if options.encoder else None
    tuning = FinetuneOptions(options.effort, options.everywhere)
    train_options = TrainOptions(model_name(options.name), tuning, encoder, activate=options.activate)
    parent, line = load_model(options.model), ProgressLine(sys.stderr)

    def watch(step: Step) -> None:
        line.show(_("Training and testing"), int(100 * step.overall), 100)

    try:
        if options.source:
            examples = from_file(options.source, parent.encoder, line.show)
            if not examples:
                raise ModelError(_("{source} holds no labelled sentence.").format(source=options.source))
        else:
            with Library() as library:
                examples = from_library(library, library.corrected_ids(), parent.encoder, line.show)
        line.clear()
        line = ProgressLine(sys.stderr)
        report = train(ModelStore(), parent, examples, train_options, watch)
    finally:
        line.clear()
    show_comparison(report.comparison, report.remarks)
    print(f"\n{report.status_message}")
    if report.activated:
        relabel_library()
    return 0


def _effort(typed: str) -> float:
    try:
        if 0.1 <= float(typed) <= 10:
            return float(typed)
    except ValueError:
        pass
    raise ArgumentTypeError(_("give a number from 0.1 to 10"))
