"""Opening a PDF, or saying why it cannot be opened."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from lexreader.core.errors import PasswordRequired, UnreadableFile
from lexreader.i18n import _
from lexreader.ingest import limits


@contextmanager
def open_pdf(data: bytes, password: str | None) -> Iterator[pdfium.PdfDocument]:
    # PDFium opens what is left of some cut files, and would show part of a decision as the whole.
    if _is_cut_short(data):
        raise UnreadableFile(
            _("The PDF is incomplete: its end is missing, as after an interrupted download.")
        )
    with closing(_load(data, password)) as pdf:
        if len(pdf) > limits.MAX_PAGES:
            raise UnreadableFile(
                _("The PDF has {pdf:,} pages, and the limit is {max_pages:,}.").format(
                    pdf=len(pdf), max_pages=limits.MAX_PAGES
                )
            )
        yield pdf


@contextmanager
def open_page(pdf: pdfium.PdfDocument, number: int) -> Iterator[pdfium.PdfPage]:
    try:
        with closing(pdf[number - 1]) as page:
            if pdfium_c.FPDFPage_GetRotation(page) < 0:  # it loads an object that is no page
                raise pdfium.PdfiumError("Not a page")
            yield page
    except pdfium.PdfiumError as error:
        raise UnreadableFile(
            _("Page {number} of the PDF is missing or damaged.").format(number=number)
        ) from error


def _is_cut_short(data: bytes) -> bool:
    if b"%PDF-" not in data[:1024]:
        return False
    end = max(data.rfind(b"%%EOF"), data.rfind(b"startxref"))
    return end < 0 or data.find(b" 0 obj", end) >= 0


def _load(data: bytes, password: str | None) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(data, password=password)
    except pdfium.PdfiumError as error:
        if error.err_code == pdfium_c.FPDF_ERR_PASSWORD:
            wrong = _("The PDF is encrypted, and that password does not open it.")
            missing = _("The PDF is encrypted, and needs a password.")
            raise PasswordRequired(wrong if password else missing) from error
        if error.err_code == pdfium_c.FPDF_ERR_SECURITY:
            raise UnreadableFile(
                _(
                    "The PDF is encrypted with a certificate or rights management, "
                    "which LexReader cannot open."
                )
            ) from error
        raise UnreadableFile(_("The PDF is damaged and cannot be opened.")) from error
