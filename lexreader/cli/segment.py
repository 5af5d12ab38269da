"""`lexreader segment`."""

import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from lexreader import __version__
from lexreader.app.batch.runner import Batch, BatchResult
from lexreader.app.batch.task import BatchTask
from lexreader.cli.main import complain, complain_of
from lexreader.cli.terminal import PARTS_HELP, ProgressLine
from lexreader.core.errors import ExportError
from lexreader.export.content import parts_named
from lexreader.export.formats import EXPORT_FORMATS, format_for
from lexreader.export.hand_out import HandOut
from lexreader.i18n import _
from lexreader.ingest.options import ReadOptions
from lexreader.paths import long_path
from lexreader.text.splitters import chosen_splitter

_OUTPUT_HELP = _(
    "the file to write (default: standard output); several decisions go into one jsonl"
    " or csv file, and in other formats into the folder OUT"
)
_EXAMPLES = f"""\
{_("examples:")}
  lexreader segment case.pdf -o case.docx
  lexreader segment case.pdf --parts outcome --format md
  lexreader segment case.pdf --paragraphs 12-18,25 --plain -o exercise.pdf
  lexreader segment case.pdf --brief -o brief.docx
  lexreader segment cases/ -o cases.csv
  lexreader segment cases/ --format html -o pages/

{PARTS_HELP}"""
# JSON under such a name would be a file that its program cannot open.
_NOT_WRITTEN = {".xlsx": "csv", ".xls": "csv", ".ods": "csv", ".tsv": "csv"} | dict.fromkeys(
    (".doc", ".rtf", ".odt"), "docx"
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    add = parser.add_argument
    add("paths", nargs="+", metavar="PATH", help=_("a file, or a folder with its subfolders"))
    add("--format", choices=EXPORT_FORMATS, help=_("default: what OUT's extension says, else json"))
    add("-o", "--output", metavar="OUT", help=_OUTPUT_HELP)
    add("--model", metavar="NAME", help=_("a model's name or folder (default: the one in use)"))
    add(
        "--splitter",
        metavar="NAME",
        help=_("what finds the sentences: built-in, spacy[:PIPELINE] or udpipe[:FILE|LANGUAGE]"),
    )
    add("--jobs", type=_count, metavar="N", help=_("how many files to work on at once (default: all cores)"))
    add("--parts", metavar="LIST", help=_("export only these labels or parts, such as analysis,outcome"))
    add("--paragraphs", metavar="LIST", help=_("an extract, by the court's numbers, such as 12-18,25"))
    add(
        "--opinion", metavar="WHOSE", help=_("an extract: a judge's name, a side such as dissenting, or 1, 2")
    )
    add("--plain", action="store_true", help=_("a copy without colours or labels, as an exercise"))
    add("--citations", action="store_true", help=_("list the cases and statutes cited (json and jsonl)"))
    add("--voices", action="store_true", help=_("say who speaks in each sentence (slower)"))
    add("--brief", action="store_true", help=_("the case brief: as md or docx, or as key sentences in json"))
    library = parser.add_mutually_exclusive_group().add_argument
    library("--highlights", action="store_true", help=_("include your highlights and notes"))
    library(
        "--no-library", action="store_true", help=_("leave out your corrections: the model's labels alone")
    )
    add("--password", help=_("for encrypted files"))
    add("--ocr-language", metavar="CODE", help=_("Tesseract's name for the language of scans, such as deu"))
    add("--overwrite", action="store_true", help=_("replace OUT even if it is a file of your own"))
    add("--fresh", action="store_true", help=_("start again, where an interrupted batch would resume"))


def run(options: Namespace) -> int:
    line = ProgressLine(sys.stderr, shown=bool(options.output) or not sys.stdout.isatty())

    def failed(source: str, cause: str) -> None:
        line.clear()
        complain_of(source, cause)

    batch = Batch(
        options.paths,
        Path(options.output) if options.output not in (None, "-") else sys.stdout.buffer,
        _task(options),
        ReadOptions(options.password, options.ocr_language),
        options.jobs,
        options.fresh,
        into_folder=(options.output or "").endswith(("/", os.sep)),
        overwrite=options.overwrite,
    )
    try:
        outcome = batch.run(failed, line.show)
    except KeyboardInterrupt:
        line.clear()
        if line.started and isinstance(batch.output, Path):
            complain(_("Stopped. Run the same command to go on from here."))
        raise
    finally:
        line.clear()
    if outcome.resumed or (line.started and sys.stderr.isatty()):
        print(_summary(outcome, batch), file=sys.stderr)
    return int(outcome.failed > 0)


def _task(options: Namespace) -> BatchTask:
    extension = Path(options.output or "").suffix.lower()
    if not options.format and (nearest := _NOT_WRITTEN.get(extension)):
        raise ExportError(
            _("LexReader does not write {extension} files; the nearest format is .{nearest}.").format(
                extension=extension, nearest=nearest
            )
        )
    hand_out = HandOut(options.paragraphs, options.opinion, plain=options.plain)
    format = options.format or format_for(options.output or "") or ("md" if hand_out else "json")
    if EXPORT_FORMATS[format].binary and not options.output:
        raise ExportError(
            _("The format {format} is not text, so it needs -o and a name to write to.").format(format=format)
        )
    if options.citations and not EXPORT_FORMATS[format].holds_citations:
        raise ExportError(_("Only the formats json and jsonl hold citations."))
    hand_out.check(format)
    if options.brief:
        from lexreader.app.brief_files import check_brief_options

        check_brief_options(format, is_extract=bool(hand_out or options.parts))
    one_file = extension and len(options.paths) == 1 and long_path(options.paths[0]).is_file()
    parts = parts_named(options.parts)
    chosen = tuple(sorted(parts)) if parts else None
    library = not options.no_library
    extras = options.highlights, options.citations, options.voices
    return BatchTask(
        format,
        options.model,
        chosen,
        library,
        *extras,
        chosen_splitter(options.splitter),
        __version__,
        hand_out=hand_out,
        brief=options.brief,
        folder=Path(options.output).absolute().parent if options.brief and one_file else None,
    )


def _summary(outcome: BatchResult, batch: Batch) -> str:
    if outcome.resumed:
        counts = _("{written:,} labelled, {resumed:,} kept from the interrupted run, {failed:,} failed.")
    else:
        counts = _("{written:,} labelled, {failed:,} failed.")
    sentences = [counts.format(written=outcome.written, resumed=outcome.resumed, failed=outcome.failed)]
    if batch.fills_a_folder and outcome.written:
        sentences.append(_("The results are in the folder {folder}.").format(folder=batch.output))
    return " ".join(sentences)


def _count(typed: str) -> int:
    if not typed.isdecimal() or int(typed) < 1:
        raise ArgumentTypeError("give a whole number, 1 or more")
    return int(typed)
