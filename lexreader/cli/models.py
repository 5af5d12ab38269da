"""`lexreader models`."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from pathlib import Path

from lexreader.app import shelving
from lexreader.app.library import Library
from lexreader.app.model_records import counted
from lexreader.app.model_shelf import ModelShelf
from lexreader.app.models import load_model
from lexreader.app.training import pooling, sharing
from lexreader.app.training.material import from_file, from_library
from lexreader.app.training.proof import Proof, compare
from lexreader.app.training.ranking import what_to_correct
from lexreader.cli.progress_line import ProgressLine
from lexreader.cli.search import for_a_terminal, refuse_private_mode
from lexreader.cli.tables import table
from lexreader.paths import user_home


def add_arguments(parser: ArgumentParser) -> None:
    parser.set_defaults(action=_list)
    actions = parser.add_subparsers(metavar="ACTION")

    def action(name: str, act: Callable[[Namespace], None], summary: str, *operands: str) -> ArgumentParser:
        command = actions.add_parser(name, help=summary)
        command.set_defaults(action=act)
        for operand in operands:
            command.add_argument(operand.lower(), metavar=operand, type=Path if operand == "FILE" else str)
        return command

    action("list", _list, "show the models, and which is in use")
    action("activate", _activate, "use this model from now on, and relabel the library", "NAME")
    action("rollback", _roll_back, "return to the model that was in use before")
    action("delete", _delete, "delete a model", "NAME")
    action("compare", _compare, "test two models on corrected decisions", "OLD", "NEW").add_argument(
        "--from",
        dest="source",
        type=Path,
        metavar="LABELLED.jsonl",
        help="default: the library's corrections",
    )
    action("export", _export, "write a model as one file, which holds no text", "NAME", "FILE")
    action("import", _import, "add a model from such a file", "FILE").add_argument(
        "--name", help="default: the name that it came with"
    )
    action("export-corrections", _export_corrections, "write the corrected decisions as JSONL", "FILE")
    action("import-corrections", _import_corrections, "add labelled decisions to the library", "FILE")
    action("next", _next, "list the library's decisions whose correction would teach most")


def run(options: Namespace) -> int:
    if options.action in (_activate, _roll_back, _delete, _import, _import_corrections):
        refuse_private_mode()
    options.action(options)
    return 0


def show_proof(proof: Proof, remarks: Sequence[str]) -> None:
    print(proof.headline, *remarks, sep="\n")
    if rows := [(label.display_name, count, old, new) for label, count, old, new in proof.by_label()]:
        print("\n" + table(["label", "sentences", "wrong in 100 before", "after"], rows))


def relabel_library() -> None:
    if not (user_home() / "library").exists():
        return
    line, model = ProgressLine(sys.stderr), load_model()
    try:
        with Library() as library:
            count = shelving.relabel_all(library, lambda _: model, line.show)
    finally:
        line.clear()
    if count:
        print(f"Relabelled {counted(count, 'decision')} in the library. Every correction is kept.")


def _list(options: Namespace) -> None:
    shelf = ModelShelf()
    active = shelf.active().id
    rows = [(r.name, "in use" if r.id == active else "", r.origin, r.result) for r in shelf.records()]
    print(table(["model", "", "history", "on decisions left out of training"], rows))


def _activate(options: Namespace) -> None:
    shelf = ModelShelf()
    shelf.activate(shelf.find(options.name))
    _say_which_is_in_use()


def _roll_back(options: Namespace) -> None:
    ModelShelf().roll_back()
    _say_which_is_in_use()


def _delete(options: Namespace) -> None:
    shelf = ModelShelf()
    record, active = shelf.find(options.name), shelf.active()
    shelf.delete(record)
    print(f"Deleted {record.name}.")
    if record.id == active.id:
        _say_which_is_in_use()


def _say_which_is_in_use() -> None:
    print(f"{ModelShelf().active().name} is now in use.")
    relabel_library()


def _compare(options: Namespace) -> None:
    old, new = load_model(options.old), load_model(options.new)
    if options.source:
        specimens = from_file(options.source, old.encoder)
    else:
        with Library() as library:
            specimens = from_library(library, library.taught_ids(), old.encoder)
    proof = compare(old, new, specimens)
    show_proof(proof, proof.remarks)


def _export(options: Namespace) -> None:
    shelf = ModelShelf()
    sharing.export_model(shelf, shelf.find(options.name), options.file)


def _import(options: Namespace) -> None:
    record = sharing.import_model(ModelShelf(), options.file, options.name)
    print(f"Imported {record.name}. It is not in use until you activate it.")


def _export_corrections(options: Namespace) -> None:
    with Library() as library:
        pooling.export_corrections(library, library.taught_ids(), options.file)


def _import_corrections(options: Namespace) -> None:
    with Library() as library:
        pooled = pooling.import_corrections(library, options.file)
        shelving.catch_up(library)
    print(pooled.summary)


def _next(options: Namespace) -> None:
    with Library() as library:
        prospects = what_to_correct(library, load_model(), most=10)
    for number, prospect in enumerate(prospects, 1):
        print(f"{number}. {for_a_terminal(prospect.title)} ({prospect.words.lower()})")
        for passage in prospect.passages:
            print(f"   {passage.label.display_name}? {for_a_terminal(' '.join(passage.quote.split())[:90])}")
    if not prospects:
        print("The library has no decision that is not reviewed.")
