"""`lexreader models`."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from pathlib import Path

from lexreader.app.library import indexing
from lexreader.app.library.library import Library
from lexreader.app.library.privacy import refuse_private_mode
from lexreader.app.models.activate import activate_model
from lexreader.app.models.store import ModelStore, load_model
from lexreader.app.training import corrections_io, share
from lexreader.app.training.compare import Comparison, compare
from lexreader.app.training.examples import from_file, from_library
from lexreader.app.training.suggest import what_to_correct
from lexreader.cli.terminal import ProgressLine, for_a_terminal, table
from lexreader.i18n import _, ngettext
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

    action("list", _list, _("show the models, and which is in use"))
    action("activate", _activate, _("use this model from now on, and relabel the library"), "NAME")
    action("rollback", _roll_back, _("return to the model that was in use before"))
    action("delete", _delete, _("delete a model"), "NAME")
    action("compare", _compare, _("test two models on corrected decisions"), "OLD", "NEW").add_argument(
        "--from",
        dest="source",
        type=Path,
        metavar="LABELLED.jsonl",
        help=_("default: the library's corrections"),
    )
    action("export", _export, _("write a model as one file, which holds no text"), "NAME", "FILE")
    action("import", _import, _("add a model from such a file"), "FILE").add_argument(
        "--name", help=_("default: the name that it came with")
    )
    action("export-corrections", _export_corrections, _("write the corrected decisions as JSONL"), "FILE")
    action("import-corrections", _import_corrections, _("add labelled decisions to the library"), "FILE")
    action("next", _next, _("list the library's decisions whose correction would help most"))


def run(options: Namespace) -> int:
    if options.action in (_activate, _roll_back, _delete, _import, _import_corrections):
        refuse_private_mode()
    options.action(options)
    return 0


def show_comparison(comparison: Comparison, remarks: Sequence[str]) -> None:
    print(comparison.headline, *remarks, sep="\n")
    rows = [
        (label.display_name, count, "{} -> {}".format(*missed), "{} -> {}".format(*wrongly_given))
        for label, count, missed, wrongly_given in comparison.by_label()
    ]
    if rows:
        print("\n" + table([_("Label"), _("Sentences"), _("Missed"), _("Wrongly given")], rows))


def relabel_library() -> None:
    if not (user_home() / "library").exists():
        return
    line, model = ProgressLine(sys.stderr), load_model()
    try:
        with Library() as library:
            count = activate_model(library, model, line.show)
    finally:
        line.clear()
    if count:
        words = ngettext(
            "Relabelled {count:,} decision in the library. Every correction is kept.",
            "Relabelled {count:,} decisions in the library. Every correction is kept.",
            count,
        )
        print(words.format(count=count))


def _list(options: Namespace) -> None:
    store = ModelStore()
    active = store.active().id
    rows = [(r.name, _("in use") if r.id == active else "", r.origin, r.result) for r in store.infos()]
    print(table([_("model"), "", _("history"), _("on decisions left out of training")], rows))


def _activate(options: Namespace) -> None:
    store = ModelStore()
    store.activate(store.find(options.name))
    _say_which_is_in_use()


def _roll_back(options: Namespace) -> None:
    ModelStore().roll_back()
    _say_which_is_in_use()


def _delete(options: Namespace) -> None:
    store = ModelStore()
    info, active = store.find(options.name), store.active()
    store.delete(info)
    print(_("Deleted {name}.").format(name=info.name))
    if info.id == active.id:
        _say_which_is_in_use()


def _say_which_is_in_use() -> None:
    print(_("{name} is now in use.").format(name=ModelStore().active().name))
    relabel_library()


def _compare(options: Namespace) -> None:
    old, new = load_model(options.old), load_model(options.new)
    if options.source:
        examples = from_file(options.source, old.encoder)
    else:
        with Library() as library:
            examples = from_library(library, library.corrected_ids(), old.encoder)
    comparison = compare(old, new, examples)
    show_comparison(comparison, comparison.remarks)


def _export(options: Namespace) -> None:
    store = ModelStore()
    share.export_model(store, store.find(options.name), options.file)


def _import(options: Namespace) -> None:
    info = share.import_model(ModelStore(), options.file, options.name)
    print(_("Imported {name}. It is not in use until you activate it.").format(name=info.name))


def _export_corrections(options: Namespace) -> None:
    with Library() as library:
        corrections_io.export_corrections(library, library.corrected_ids(), options.file)


def _import_corrections(options: Namespace) -> None:
    with Library() as library:
        pooled = corrections_io.import_corrections(library, options.file)
        indexing.update_index(library)
    print(pooled.summary)


def _next(options: Namespace) -> None:
    with Library() as library:
        suggested = what_to_correct(library, load_model(), most=10)
    for number, suggestion in enumerate(suggested, 1):
        print(f"{number}. {for_a_terminal(suggestion.title)} ({suggestion.words})")
        for passage in suggestion.passages:
            print(f"   {passage.label.display_name}? {for_a_terminal(' '.join(passage.quote.split())[:90])}")
    if not suggested:
        print(_("The library has no decision that is not reviewed."))
