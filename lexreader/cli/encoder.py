"""`lexreader encoder`."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from lexreader.app.models.encoders import add_encoder, list_encoders, remove_encoder
from lexreader.cli.terminal import table
from lexreader.core.progress import Progress
from lexreader.i18n import _
from lexreader.model.encoders.base import LASER


def add_arguments(parser: ArgumentParser) -> None:
    parser.set_defaults(action="list")
    actions = parser.add_subparsers(dest="action", metavar="ACTION")
    actions.add_parser("list", help=_("show the installed encoders"))
    add = actions.add_parser("add", help=_("download an encoder, or take it from a folder, and convert it"))
    add.add_argument("name", type=_name, metavar="NAME", help=_("laser, or a model's name on Hugging Face"))
    add.add_argument(
        "--from",
        dest="source",
        type=Path,
        metavar="FOLDER",
        help=_("the model's files; nothing is downloaded"),
    )
    actions.add_parser("remove", help=_("delete an added encoder")).add_argument(
        "name", type=_name, metavar="NAME"
    )


def run(options: Namespace) -> int:
    if options.action == "add":
        add_encoder(options.name, options.source, _by_tenths())
        print(_("Added the encoder {name}.").format(name=options.name))
    elif options.action == "remove":
        remove_encoder(options.name)
        print(_("Removed the encoder {name}.").format(name=options.name))
    else:
        rows = [(name, origin, round(size / 1e6)) for name, origin, size in list_encoders()]
        print(table(["encoder", "origin", "MB"], rows))
    return 0


def _name(given: str) -> str:
    """Otherwise LASER would be looked for on Hugging Face."""
    return LASER if given.lower() in (LASER, "laser2") else given


def _by_tenths() -> Progress:
    shown = ""

    def show(activity: str, done: int, total: int) -> None:
        nonlocal shown
        line = activity
        if total:
            words = _("{activity}: {percent}% of {size:.0f} MB")
            line = words.format(activity=activity, percent=done * 10 // total * 10, size=total / 1e6)
        if line != shown:
            print(shown := line, file=sys.stderr)

    return show
