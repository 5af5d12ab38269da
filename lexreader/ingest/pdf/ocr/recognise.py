"""Read scanned pages with Tesseract, several at a time."""

import os
from collections import deque
from collections.abc import Generator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import NamedTuple, TypeVar

import numpy as np
import pypdfium2 as pdfium

from lexreader.ingest.options import ReadOptions
from lexreader.ingest.pdf.extract.file import open_page
from lexreader.ingest.pdf.extract.layout import Page
from lexreader.ingest.pdf.ocr.hocr import OcrPage
from lexreader.ingest.pdf.ocr.languages import language_of, languages_written_in, name_of
from lexreader.ingest.pdf.ocr.scans import Picture, blank_out, grey_picture, stamp_boxes
from lexreader.ingest.pdf.ocr.tesseract import NotInstalled, Tesseract

_DPI = 300
_LONGEST_SIDE = 4200  # pixels: some scanners make a page of every pixel a point
_WORKERS = min(os.cpu_count() or 1, 4)
_WELL_READ, _ILLEGIBLE = 0.6, 0.25  # shares of the characters that Tesseract is sure of
_T = TypeVar("_T")


class _Scan(NamedTuple):
    number: int
    picture: Picture
    dpi: float


def read_scans(
    pdf: pdfium.PdfDocument, scans: Sequence[Page], options: ReadOptions
) -> Generator[Page, None, None]:
    """The pages in the order given. One that cannot be made out has no lines."""
    tesseract = Tesseract()
    language = options.ocr_language
    for code in language.split("+") if language else [] if tesseract.languages else ["eng"]:
        _require(tesseract, code)
    done = 0

    def outcome(job: Future[_T]) -> _T:
        while True:  # progress is also how a cancellation arrives
            options.progress("Reading scanned pages", done, len(scans))
            if wait([job], timeout=0.2).done:
                return job.result()

    with ThreadPoolExecutor(_WORKERS) as pool:
        try:
            jobs: deque[Future[tuple[Page, str | None]]] = deque()
            for at, scan in enumerate(scans):
                jobs.append(pool.submit(_read, tesseract, _picture_of(pdf, scan), language))
                # The first pages go one at a time, until one has told the language.
                while jobs and (len(jobs) >= _WORKERS or (not language and at < 3) or at == len(scans) - 1):
                    page, found = outcome(jobs.popleft())
                    language, done = language or found, done + 1
                    yield page
        finally:
            tesseract.stop()


def _require(tesseract: Tesseract, code: str) -> None:
    if code not in tesseract.languages:
        raise NotInstalled(f"Tesseract's {name_of(code)} language data", code)


def _picture_of(pdf: pdfium.PdfDocument, read: Page) -> _Scan:
    with open_page(pdf, read.number) as page:
        picture = grey_picture(page, min(_DPI / 72, _LONGEST_SIDE / max(page.get_size())))
        blank_out(picture, stamp_boxes(read))
        return _Scan(read.number, picture, 72 * picture.shape[1] / page.get_width())


def _read(tesseract: Tesseract, scan: _Scan, known: str | None) -> tuple[Page, str | None]:
    """The page, and its language if that is now clear."""
    picture, turns = scan.picture, 0
    language = known or ("eng" if "eng" in tesseract.languages else tesseract.languages[0])
    page_read = OcrPage(tesseract.read(picture, language, _DPI))
    found = known or language_of(page_read.text)
    if page_read.sure_share < _WELL_READ:
        turns, script = tesseract.orientation(picture, _DPI)
        picture = np.rot90(picture, -turns)
        foreign = languages_written_in(script) if script and not known else []
        if foreign and language not in foreign:
            language = found = next((code for code in foreign if code in tesseract.languages), foreign[0])
            _require(tesseract, language)
        if turns or (foreign and found == language):
            second = OcrPage(tesseract.read(picture, language, _DPI))
            if second.sure_share >= page_read.sure_share:
                page_read, found = second, known or language_of(second.text) or found
            else:
                picture, turns, found = scan.picture, 0, known
    if found and found != language:
        _require(tesseract, found)
        page_read = OcrPage(tesseract.read(picture, found, _DPI))
    if page_read.sure_share < _ILLEGIBLE:
        return Page(scan.number, 1, 1, [], ocr=True), None
    return page_read.as_page(scan.number, picture.shape, scan.dpi, turns), found
