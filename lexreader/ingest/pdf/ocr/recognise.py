"""Read scanned pages with Tesseract, several at a time."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import replace
from typing import NamedTuple, TypeVar

import numpy as np
import pypdfium2 as pdfium

from lexreader.ingest.pdf.extract.file import open_page
from lexreader.ingest.pdf.extract.layout import Box, Page, Reason
from lexreader.ingest.pdf.extract.picture import Picture, black_bars, blank_out, grey_picture
from lexreader.ingest.pdf.ocr.hocr import OcrPage
from lexreader.ingest.pdf.ocr.languages import language_of, languages_written_in, name_of
from lexreader.ingest.pdf.ocr.tesseract import NotInstalled, Tesseract
from lexreader.ingest.pdf.structure.furniture import is_docket_stamp

_DPI = 300
_LONGEST_SIDE = 4200  # pixels: some scanners make a page of every pixel a point
_WORKERS = min(os.cpu_count() or 1, 4)
_WELL_READ, _ILLEGIBLE = 0.6, 0.25  # shares of the characters that Tesseract is sure of
_T = TypeVar("_T")


class _Scan(NamedTuple):
    page: Page  # as its text layer has it
    picture: Picture
    dpi: float
    bars: list[Box]  # what is blacked out


def read_scans(
    pdf: pdfium.PdfDocument, scans: Iterable[Page], language: str | None, report: Callable[[], None]
) -> Generator[Page, None, None]:
    """The pages in the order given. One that cannot be made out has no lines."""
    tesseract = Tesseract()
    for code in language.split("+") if language else [] if tesseract.languages else ["eng"]:
        _require(tesseract, code)

    def outcome(job: Future[_T]) -> _T:
        while True:  # progress is also how a cancellation arrives
            report()
            if wait([job], timeout=0.2).done:
                return job.result()

    with ThreadPoolExecutor(_WORKERS) as pool:
        try:
            jobs: deque[Future[tuple[Page, str | None]]] = deque()
            for at, scan in enumerate(scans):
                jobs.append(pool.submit(_read, tesseract, _picture_of(pdf, scan), language))
                # The first page has the machine to itself, and so have the next until one tells the language.
                while jobs and (
                    len(jobs) >= _WORKERS or not at or (not language and at < 3) or jobs[0].done()
                ):
                    page, found = outcome(jobs.popleft())
                    language = language or found
                    yield page
            for job in jobs:
                yield outcome(job)[0]
        finally:
            tesseract.stop()


def _require(tesseract: Tesseract, code: str) -> None:
    if code not in tesseract.languages:
        raise NotInstalled(code, name_of(code))


def _picture_of(pdf: pdfium.PdfDocument, read: Page) -> _Scan:
    with open_page(pdf, read.number) as page:
        picture = grey_picture(page, min(_DPI / 72, _LONGEST_SIDE / max(page.get_size())))
        scale = picture.shape[1] / page.get_width()
    stamps = [line for line in read.lines if is_docket_stamp(line.text)]
    for stamp in stamps:
        read.omit(Reason.DOCKET_STAMP, stamp.text)
    bars = read.blackouts + [bar for bar in black_bars(picture, scale) if _may_hide_words(bar)]
    blank_out(picture, bars + [piece.box for line in stamps for piece in line.pieces])
    return _Scan(read, picture, 72 * scale, bars)


def _may_hide_words(bar: Box) -> bool:
    """Not the shadow of the sheet's edge, or a photograph."""
    left, top, right, bottom = bar
    return min(left, top, 1 - right, 1 - bottom) > 0.02 and min(right - left, bottom - top) < 0.04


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
        return replace(scan.page, lines=[], rules=[], grid=[], asides=[], ocr=True), None
    read = page_read.as_page(scan.page.number, picture.shape, scan.dpi, turns, scan.bars)
    return replace(read, omitted=scan.page.omitted, highlights=scan.page.highlights), found
