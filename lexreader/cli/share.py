"""`lexreader share`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from lexreader.app.sharing.headless import share
from lexreader.app.sharing.sending import Included
from lexreader.cli.main import complain_of
from lexreader.core.errors import UnreadableFile
from lexreader.i18n import _
from lexreader.ingest.options import ReadOptions
from lexreader.ingest.sandbox.client import IsolatedReader

_EXAMPLES = f"""\
{_("examples:")}
  lexreader share case.pdf -o case.lexshare --name Ana --highlights --notes
  lexreader share --collection Torts -o torts.lexshare
  lexreader import torts.lexshare"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    add = parser.add_argument
    add("paths", nargs="*", metavar="FILE", help=_("a decision"))
    add("--collection", metavar="NAME", help=_("share this collection of your library instead"))
    add("-o", "--output", metavar="OUT", required=True, help=_("the .lexshare file to write"))
    add("--name", default="", help=_("your name, which the receiver sees on your work"))
    add(
        "--corrections",
        action="store_true",
        help=_("include your corrections and the details that you wrote"),
    )
    add("--highlights", action="store_true", help=_("include your highlights, without their notes"))
    add("--notes", action="store_true", help=_("include your notes"))
    add("--briefs", action="store_true", help=_("include your briefs, with what you wrote in them"))
    add("--password", help=_("for encrypted files; the shared file holds their text unencrypted"))
    add("--ocr-language", metavar="CODE", help=_("Tesseract's name for the language of scans, such as deu"))
    add("--overwrite", action="store_true", help=_("replace OUT if it exists"))


def run(options: Namespace) -> int:
    documents = []
    with IsolatedReader() as reader:
        for path in options.paths:
            try:
                documents.append(reader.read(path, ReadOptions(options.password, options.ocr_language)))
            except UnreadableFile as error:
                complain_of(path, str(error))
                return 1
    included = Included(*(getattr(options, name) for name in Included._fields))
    share(documents, options.collection, Path(options.output), included, options.name, options.overwrite)
    return 0
