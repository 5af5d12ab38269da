"""`lexreader add`."""

import sys
from argparse import ArgumentParser, Namespace

from lexreader.app.adding import Intake, add
from lexreader.app.library import Library
from lexreader.cli.main import complain, complain_of
from lexreader.cli.progress_line import ProgressLine
from lexreader.cli.search import refuse_private_mode
from lexreader.ingest.options import ReadOptions


def add_arguments(parser: ArgumentParser) -> None:
    argument = parser.add_argument
    argument("paths", nargs="+", metavar="PATH", help="a file, or a folder with its subfolders")
    argument("--collection", metavar="NAME", help="put them into this collection, which is made if need be")
    argument("--password", help="for encrypted files; the library keeps their text unencrypted")
    argument("--ocr-language", metavar="CODE", help="Tesseract's name for the language of scans, such as deu")


def run(options: Namespace) -> int:
    refuse_private_mode()
    line, intake = ProgressLine(sys.stderr), Intake()

    def failed(path: str, cause: str) -> None:
        line.clear()
        complain_of(path, cause)

    def progress(activity: str, done: int, total: int) -> None:
        if total:
            line.show(activity, done, total)

    reading = ReadOptions(options.password, options.ocr_language)
    with Library() as library:
        try:
            add(
                library,
                options.paths,
                intake,
                options.collection,
                reading=reading,
                progress=progress,
                failed=failed,
            )
        except KeyboardInterrupt:
            line.clear()
            complain("Stopped. Run the same command to add the rest.")
            raise
        finally:
            line.clear()
    for notice in library.take_notices():
        complain(notice)
    print(intake.summary)
    return int(bool(intake.failures))
