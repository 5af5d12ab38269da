"""`lexreader import`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from lexreader.app.sharing.headless import import_share
from lexreader.cli.main import complain_of
from lexreader.core.errors import UnreadableFile
from lexreader.i18n import _


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="FILE", help=_("a .lexshare file"))
    parser.add_argument(
        "--own",
        action="store_true",
        help=_("it is your own work, from another computer, and may train models"),
    )


def run(options: Namespace) -> int:
    failed = False
    for path in options.paths:
        try:
            print(import_share(Path(path), options.own).summary)
        except UnreadableFile as error:
            complain_of(path, str(error))
            failed = True
    return int(failed)
