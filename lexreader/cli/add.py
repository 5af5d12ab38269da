"""`lexreader add`."""

import sys
from argparse import ArgumentParser, Namespace

from lexreader.app.library.importing import ImportResult, add
from lexreader.app.library.library import Library
from lexreader.app.library.privacy import refuse_private_mode
from lexreader.cli.main import complain, complain_of
from lexreader.cli.terminal import ProgressLine
from lexreader.i18n import _
from lexreader.ingest.options import ReadOptions


def add_arguments(parser: ArgumentParser) -> None:
    argument = parser.add_argument
    argument("paths", nargs="+", metavar="PATH", help=_("a file, or a folder with its subfolders"))
    argument(
        "--collection", metavar="NAME", help=_("put them into this collection, which is made if need be")
    )
    argument("--password", help=_("for encrypted files; the library keeps their text unencrypted"))
    argument(
        "--ocr-language", metavar="CODE", help=_("Tesseract's name for the language of scans, such as deu")
    )


def run(options: Namespace) -> int:
    refuse_private_mode()
    line, imported = ProgressLine(sys.stderr), ImportResult()

    def failed(path: str, cause: str) -> None:
        line.clear()
        complain_of(path, cause)

    def progress(activity: str, done: int, total: int) -> None:
        if total:
            line.show(activity, done, total)

    read_options = ReadOptions(options.password, options.ocr_language)
    with Library() as library:
        try:
            add(
                library,
                options.paths,
                imported,
                options.collection,
                read_options=read_options,
                progress=progress,
                failed=failed,
            )
        except KeyboardInterrupt:
            line.clear()
            complain(_("Stopped. Run the same command to add the rest."))
            raise
        finally:
            line.clear()
    for notice in library.take_notices():
        complain(notice)
    print(imported.summary)
    return int(bool(imported.failures))
