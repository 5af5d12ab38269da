"""`lexreader experiments`."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from lexreader.cli.terminal import ProgressLine, table
from lexreader.core.errors import ModelError
from lexreader.core.progress import Progress
from lexreader.experiments.papers.protocol import Cuts, Experiment
from lexreader.model.encoders.token_table import TokenTable
from lexreader.paths import SHIPPED_MODEL
from lexreader.text.splitters import BUILT_IN

_EXTRA = ("matplotlib", "pycrfsuite", "scipy")
_SYSTEMS = ("ours", "paper")
_CUTS = {
    "folds": "train for the first N folds only",
    "epochs": "train for N epochs at most",
    "decisions": "train on at most N decisions of each context",
    "iterations": "stop each CRF after N iterations",
}


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("clone", type=Path, metavar="CORPUS", help="a clone of the Lex Rosetta repository")
    add(
        "-o",
        "--output",
        type=Path,
        default=Path("experiment-results"),
        metavar="FOLDER",
        help="for the report and the finished work, from which a run resumes (default: %(default)s)",
    )
    add(
        "--experiments",
        nargs="*",
        choices=[experiment.value for experiment in Experiment],
        default=list(Experiment),
        help="h1 includes In-context, and crf is the second paper (default: all; none: just the report)",
    )
    add("--systems", nargs="*", choices=_SYSTEMS, default=_SYSTEMS, help="for h1 to h3 (default: both)")
    add("--encoder", default=TokenTable.name, help="for the paper's architecture (default: %(default)s)")
    add("--splitter", default=BUILT_IN, help="for a context that lacks the paper's sentences")
    add(
        "--other-data",
        type=Path,
        metavar="FOLDER",
        help="also run h2 with the shipped model's other training data, from this corpus folder",
    )
    add("--labelled", type=Path, metavar="LABELLED.jsonl", help="for crf (default: the Czech decisions)")
    add(
        "--labels", type=Path, default=SHIPPED_MODEL.parent, metavar="FOLDER", help="the repository's models/"
    )
    add("--seed", type=partial(_at_least, 0), default=0, metavar="N")
    cuts = parser.add_argument_group("cuts", "Each saves time, and is stated in the report.")
    for name, summary in _CUTS.items():
        cuts.add_argument(f"--{name}", type=partial(_at_least, 1), metavar="N", help=summary)


def run(options: Namespace) -> int:
    if not all(map(find_spec, _EXTRA)):
        raise ModelError('The experiments need more packages: pip install ".[experiments]".')
    from lexreader.experiments.papers.report import REPORT_FILE
    from lexreader.experiments.papers.study import Study, conduct

    study = Study(
        clone=options.clone,
        folder=options.output,
        experiments=[Experiment(name) for name in options.experiments],
        ours="ours" in options.systems,
        paper="paper" in options.systems,
        encoder=options.encoder,
        splitter=options.splitter,
        other_data=options.other_data,
        labelled=options.labelled,
        labels=options.labels,
        cuts=Cuts(**{name: getattr(options, name) for name in _CUTS}),
        seed=options.seed,
    )
    for title, header, rows, note in conduct(study, _line_for_each_step()):
        print(f"{title}\n\n{table(header, rows)}\n" + (f"\n{note}\n" if note else ""))
    print(f"The report is {options.output / REPORT_FILE}.")
    return 0


def _at_least(least: int, given: str) -> int:
    if not given.isdecimal() or int(given) < least:
        raise ArgumentTypeError(f"{given!r} is not a whole number of {least} or more")
    return int(given)


def _line_for_each_step() -> Progress:
    current, line = "", ProgressLine(sys.stderr)

    def show(activity: str, done: int, total: int) -> None:
        nonlocal current, line
        if activity != current:
            line.clear()
            current, line = activity, ProgressLine(sys.stderr)
        line.show(activity, done, total)

    return show
