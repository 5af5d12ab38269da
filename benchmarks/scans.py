"""A scan beside Tesseract alone and beside a text PDF: python -m benchmarks.scans

Reading all of the long one takes minutes, so the library that holds it is kept, in
LEXREADER_BENCHMARK_CACHE or the system's cache folder. Delete that after a change to OCR.
"""

import os
import tempfile
from pathlib import Path

import pypdfium2 as pdfium
from platformdirs import user_cache_path

import lexreader
from benchmarks.features import run_command, seconds
from benchmarks.window import LONG_PDF, OTHER_PDF, file_named, measure, scratch
from lexreader.cli.terminal import table
from lexreader.ingest.pdf.extract.picture import grey_picture
from lexreader.ingest.pdf.ocr.tesseract import Tesseract

SCAN = "uk-ukhl-1.pdf"
_DPI, _A_LATER_PAGE = 300, 30


def tesseract_alone(page):
    picture = grey_picture(pdfium.PdfDocument(file_named(SCAN))[page], _DPI / 72)
    return seconds(Tesseract().read, picture, "eng", _DPI)


def first_page():
    """Seconds from the launch until a page can be read, and those of Tesseract on that page's picture."""
    return measure("first_page", file_named(SCAN), runs=3)["text"], tesseract_alone(0)


def opening_again():
    """Seconds to colour it in an open window, and to colour as many pages of a text PDF."""
    as_long = _cut(LONG_PDF, range(len(pdfium.PdfDocument(file_named(SCAN)))))
    return [
        measure("second", file_named(OTHER_PDF), path, runs=3, library=_library_with_the_scan())["coloured"]
        for path in (file_named(SCAN), as_long)
    ]


def _cut(name, pages):
    cut, path = pdfium.PdfDocument.new(), Path(scratch().name, name)
    cut.import_pages(pdfium.PdfDocument(file_named(name)), list(pages))
    cut.save(path)
    return path


def _library_with_the_scan():
    cache = os.environ.get("LEXREADER_BENCHMARK_CACHE") or user_cache_path("lexreader-benchmarks")
    home = Path(cache, "scan")
    if not home.exists():
        run_command(home.with_suffix(".partial"), "add", file_named(SCAN))
        home.with_suffix(".partial").rename(home)
    return home


def main():
    page = _cut(SCAN, [_A_LATER_PAGE])
    with tempfile.TemporaryDirectory() as home:
        os.environ["LEXREADER_HOME"] = home
        times = {
            "baseline: Tesseract alone": tesseract_alone(_A_LATER_PAGE),
            "window, from its launch": measure("launch", page)["coloured"],
            "command": run_command(home, "segment", page),
            "Python": seconds(lexreader.segment, page),
        }
    print(table(("one scanned page, labelled", "s"), [(name, f"{s:.1f}") for name, s in times.items()]))


if __name__ == "__main__":
    main()
