"""`lexreader segment`."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from pathlib import Path

from lexreader.app.exporting import export, render, replacing
from lexreader.app.models import load_model
from lexreader.app.segmenting import segment
from lexreader.cli.main import complain
from lexreader.core.errors import UnreadableFile
from lexreader.export.formats import EXPORT_FORMATS
from lexreader.ingest.isolation import IsolatedReader


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a file or a folder")
    parser.add_argument("--format", choices=EXPORT_FORMATS, default="json")
    parser.add_argument("-o", "--output", type=Path, metavar="OUT")
    parser.add_argument("--model", metavar="NAME")


def run(options: Namespace) -> int:
    files = [
        file
        for path in options.paths
        for file in (
            sorted(str(p) for p in Path(path).rglob("*") if p.is_file()) if Path(path).is_dir() else [path]
        )
    ]
    format = EXPORT_FORMATS[options.format]
    failed = False
    with IsolatedReader() as reader, ExitStack() as stack:
        model = load_model(options.model)
        joined = None if options.output else sys.stdout.buffer
        if options.output and format.joins:
            joined = stack.enter_context(replacing(options.output, files))
        for file in files:
            try:
                segmentation = segment(reader.read(file), model)
            except UnreadableFile as error:
                complain(f"{file}: {error}")
                failed = True
                continue
            if joined:
                joined.write(render(segmentation, options.format))
            elif files == options.paths[:1]:
                export(segmentation, options.output, options.format)
            else:
                options.output.mkdir(parents=True, exist_ok=True)
                export(segmentation, options.output / (Path(file).name + format.extension), options.format)
    return int(failed)
