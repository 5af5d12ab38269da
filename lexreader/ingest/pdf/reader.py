"""Read a PDF as a Document."""

from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import replace

import pypdfium2 as pdfium

from lexreader.core.document import Document
from lexreader.core.errors import UnreadableFile
from lexreader.ingest import limits
from lexreader.ingest.draft import assemble
from lexreader.ingest.options import ReadOptions
from lexreader.ingest.pdf.extract.artwork import Artwork
from lexreader.ingest.pdf.extract.file import open_page, open_pdf
from lexreader.ingest.pdf.extract.forms import flatten_fields
from lexreader.ingest.pdf.extract.layout import Line, Page
from lexreader.ingest.pdf.extract.text_layer import read_text_layer
from lexreader.ingest.pdf.ocr.scans import Pictured, is_nonsense, pictured_on
from lexreader.ingest.pdf.structure.blocks import blocks_of
from lexreader.ingest.pdf.title import title_of

_PREVIEW_PAGES = 6
_LONG = 40  # pages; a shorter file is read whole before a preview could be shown


def read_pdf(data: bytes, options: ReadOptions) -> Document:
    with open_pdf(data, options.password) as pdf:
        opening = _Opening(options, title_of(pdf))
        pages, scans = _read_text_layers(pdf, options, opening)
        if scans:
            _read_scans(pdf, pages, scans, options, opening)
    options.progress("Rebuilding paragraphs", len(pages), len(pages))
    return _document(pages, opening.title)


class _Opening:
    """Offers the first pages to the caller, once."""

    def __init__(self, options: ReadOptions, title: str | None) -> None:
        self._preview = options.preview
        self.title = title

    def offer(self, pages: Sequence[Page]) -> None:
        if not self._preview:
            return
        # Laying pages out uses them up.
        copies = [
            replace(p, lines=[Line(line.pieces) for line in p.lines], asides=p.asides.copy()) for p in pages
        ]
        with suppress(UnreadableFile):  # nothing to show yet
            self._preview(_document(copies, self.title))
            self._preview = None


def _read_text_layers(
    pdf: pdfium.PdfDocument, options: ReadOptions, opening: _Opening
) -> tuple[list[Page], list[Page]]:
    """Every page, empty if it needs OCR; and the text layers of those that do."""
    pages: list[Page] = []
    scans: list[Page] = []
    drawings: list[Page] = []
    characters = 0
    for number in range(1, len(pdf) + 1):
        options.progress("Reading pages", number - 1, len(pdf))
        page, pictured = _read_page(pdf, number)
        if pictured is Pictured.PRINT:
            scans.append(page)
            page = Page(number, page.width, page.height, [])
        elif pictured is Pictured.DRAWING:
            drawings.append(page)
        pages.append(page)
        characters += sum(len(line.text) for line in page.lines)
        if characters > limits.MAX_CHARACTERS:
            raise UnreadableFile(
                f"The PDF has more than {limits.MAX_CHARACTERS:,} characters, which is the limit."
            )
        if number == _PREVIEW_PAGES and len(pdf) >= _LONG and not scans:
            opening.offer(pages)
    # Among pages of text a drawing is an exhibit. Among scans it is more likely a poor scan.
    if 2 * (len(scans) + len(drawings)) > len(pages):
        for page in drawings:
            pages[page.number - 1] = Page(page.number, page.width, page.height, [])
        scans = sorted(scans + drawings, key=lambda page: page.number)
    return pages, scans


def _read_page(pdf: pdfium.PdfDocument, number: int, flattened: bool = False) -> tuple[Page, Pictured]:
    with open_page(pdf, number) as opened:
        if flattened or not flatten_fields(opened):
            artwork = Artwork(opened)
            page = read_text_layer(opened, number, artwork)
            return page, Pictured.PRINT if is_nonsense(page) else pictured_on(opened, page, artwork)
    return _read_page(pdf, number, flattened=True)


def _read_scans(
    pdf: pdfium.PdfDocument, pages: list[Page], scans: list[Page], options: ReadOptions, opening: _Opening
) -> None:
    """Fills in the pages. A picture among pages of text does not keep the file shut, but leaves a notice."""
    from lexreader.ingest.pdf.ocr.hocr import steady_sizes
    from lexreader.ingest.pdf.ocr.recognise import read_scans
    from lexreader.ingest.pdf.ocr.tesseract import NotInstalled

    with_text = sum(bool(page.lines) for page in pages)
    opening.offer(pages[: min(scans[0].number - 1, _PREVIEW_PAGES)])
    cause = "its print could not be made out"
    try:
        with closing(read_scans(pdf, scans, options)) as read:
            for page in read:
                pages[page.number - 1] = page
                if page.number < scans[-1].number:
                    opening.offer(pages[: page.number])
    except NotInstalled as error:
        if not with_text or len(scans) > max(1, with_text // 4):
            raise
        cause = f"that needs {error.remedy}"
    if not any(page.lines for page in pages):
        raise UnreadableFile("The PDF holds only pictures, and no text could be made out in them.")
    steady_sizes([page for page in pages if page.ocr])
    for page in (pages[scan.number - 1] for scan in scans):
        if not page.lines:
            page.asides.append(f"[LexReader has not read page {page.number}, which is a picture; {cause}.]")


def _document(pages: Sequence[Page], title: str | None) -> Document:
    ocr_pages = tuple(page.number for page in pages if page.ocr and page.lines)
    return assemble(blocks_of(pages), "pdf", title, ocr_pages)
