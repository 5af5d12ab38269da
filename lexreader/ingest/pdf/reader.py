"""Read a PDF as a Document."""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from itertools import chain

import pypdfium2 as pdfium

from lexreader.core.document import Document
from lexreader.core.errors import UnreadableFile
from lexreader.i18n import _
from lexreader.ingest import limits
from lexreader.ingest.draft import assemble
from lexreader.ingest.options import ReadOptions
from lexreader.ingest.pdf.extract.file import open_pdf
from lexreader.ingest.pdf.extract.layout import Omission, Page, Reason
from lexreader.ingest.pdf.extract.page import read_page
from lexreader.ingest.pdf.highlights import highlights_in
from lexreader.ingest.pdf.ocr.mending import mend_judges_names, steady_sizes
from lexreader.ingest.pdf.ocr.scans import Pictured, is_nonsense, pictured_on
from lexreader.ingest.pdf.structure.blocks import blocks_of

_PREVIEW_PAGES = 6
_LONG = 40  # pages; a shorter file is read whole before a preview could be shown
_GROWTH = 1.08  # from one preview to the next, so that all of them together take linear time
_LEFT_BY_A_PROGRAM = re.compile(
    r"(?i)^(?:microsoft |untitled|unbenannt|sans titre|sin título|do[ck]ument|scan|template|print)"
    r"|://|\\|\.(?:docx?|dotx?|rtf|odt|pdf|txt|tmp|wpd|html?|xml|tiff?|indd|qxd|fm)\b|_.*_"
)
# Word offers a document's first line as its title, so only a case's number or parties are believed.
_NAMES_A_CASE = re.compile(r"(?i)\d\d| (?:vs?|c)[./]? |\./\.|\b(?:in re|ex parte|matter of|contra|gegen)\b")


def read_pdf(data: bytes, options: ReadOptions) -> Document:
    return read_with_omissions(data, options)[0]


def read_with_omissions(data: bytes, options: ReadOptions) -> tuple[Document, list[Omission]]:
    """The decision, and everything on its pages that is not in its text, each with the reason."""
    with open_pdf(data, options.password) as pdf:
        pdf.init_forms()
        reading = _Reading(pdf, options)
        pages = reading.read()
    options.progress(_("Rebuilding paragraphs"), len(pages), len(pages))
    return _document(pages, reading.title), [omission for page in pages for omission in page.omitted]


class _Reading:
    """Goes through the pages once. OCR starts at the first scan, without waiting for the rest."""

    def __init__(self, pdf: pdfium.PdfDocument, options: ReadOptions) -> None:
        self._pdf, self._options = pdf, options
        self.title = _title_of(pdf)
        self._pages: list[Page] = []  # a scan is empty until it has been recognised
        self._scans: list[int] = []
        self._previewed = 0
        self._recognised = 0  # the last page that OCR has read

    def read(self) -> list[Page]:
        scans = self._text_layers()
        if first := next(scans, None):
            self._preview(min(first.number - 1, _PREVIEW_PAGES))
            self._recognise(chain([first], scans))
        return self._pages

    def _text_layers(self) -> Iterator[Page]:
        """Reads every page's text layer, and yields those of the pages that need OCR."""
        drawings: list[Page] = []
        characters = 0
        for number in range(1, len(self._pdf) + 1):
            self._report(number - 1)
            with read_page(self._pdf, number) as (page, opened, artwork):
                is_scrambled = is_nonsense(page)
                pictured = Pictured.PRINT if is_scrambled else pictured_on(opened, page, artwork)
            self._pages.append(page)
            if is_scrambled:
                page.omit(Reason.SCRAMBLED, " ".join(line.text for line in page.lines))
            if pictured is Pictured.PRINT:
                yield self._emptied(page)
                continue
            if pictured is Pictured.DRAWING:
                drawings.append(page)
            characters += sum(len(line.text) for line in page.lines)
            if characters > limits.MAX_CHARACTERS:
                raise UnreadableFile(
                    _("The PDF has more than {max_characters:,} characters, which is the limit.").format(
                        max_characters=limits.MAX_CHARACTERS
                    )
                )
            if number == _PREVIEW_PAGES and len(self._pdf) >= _LONG and not self._scans:
                self._preview(number)
        # Among pages of text a drawing is an exhibit. Among scans it is more likely a poor scan.
        if 2 * (len(self._scans) + len(drawings)) > len(self._pages):
            yield from map(self._emptied, drawings)

    def _emptied(self, page: Page) -> Page:
        self._scans.append(page.number)
        self._pages[page.number - 1] = replace(page, lines=[], rules=[], grid=[], asides=[])
        return page

    def _report(self, done: int) -> None:
        if self._scans:
            self._options.progress(_("Reading scanned pages"), self._recognised, len(self._pdf))
        else:
            self._options.progress(_("Reading pages"), done, len(self._pdf))

    def _recognise(self, scans: Iterator[Page]) -> None:
        """A picture among pages of text does not keep the file shut, but leaves a notice."""
        from lexreader.ingest.pdf.ocr.recognise import read_scans
        from lexreader.ingest.pdf.ocr.tesseract import NotInstalled

        pages, cause = self._pages, "its print could not be made out"
        try:
            with closing(
                read_scans(self._pdf, scans, self._options.ocr_language, lambda: self._report(0))
            ) as read:
                for page in read:
                    pages[page.number - 1] = page
                    self._recognised = max(self._recognised, page.number)
                    self._preview(page.number)
        except NotInstalled as error:
            for __ in scans:
                pass
            with_text = sum(bool(page.lines) and not page.ocr for page in pages)
            if not with_text or len(self._scans) > max(1, with_text // 4):
                raise
            cause = f"that needs {error.remedy}"
        if not any(page.lines for page in pages):
            raise UnreadableFile(_("The PDF holds only pictures, and no text could be made out in them."))
        for page in (pages[number - 1] for number in self._scans):
            if not page.lines:
                page.asides.append(
                    f"[LexReader has not read page {page.number}, which is a picture; {cause}.]"
                )

    def _preview(self, count: int) -> None:
        """Offer the caller so many pages, if that is enough more than it has had."""
        if self._options.preview and _GROWTH * self._previewed < count < len(self._pdf):
            with suppress(UnreadableFile):  # nothing to show yet
                # Laying pages out uses them up.
                self._options.preview(_document([page.copy() for page in self._pages[:count]], self.title))
                self._previewed = count


def _document(pages: Sequence[Page], title: str | None) -> Document:
    recognised = [page for page in pages if page.ocr and page.lines]
    steady_sizes(recognised)
    mend_judges_names(recognised)
    document = assemble(blocks_of(pages), "pdf", title, tuple(page.number for page in recognised))
    return replace(document, highlights=highlights_in(document, pages))


def _title_of(pdf: pdfium.PdfDocument) -> str | None:
    """The title in the file's properties, where it is more than what a program put there."""
    try:
        title = " ".join(pdf.get_metadata_value("Title").split())
    except UnicodeDecodeError:
        return None
    is_wording = (" " in title or not title.isascii()) and sum(map(str.isalpha, title)) >= 4
    if is_wording and title.isprintable() and len(title) <= 300 and _NAMES_A_CASE.search(title):
        return None if _LEFT_BY_A_PROGRAM.search(title) else title
    return None
