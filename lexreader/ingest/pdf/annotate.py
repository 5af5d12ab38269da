"""A copy of a PDF with standard highlight annotations."""

import io
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, closing

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from lexreader.core.document import REDACTED
from lexreader.core.errors import UnreadableFile
from lexreader.core.page_mark import Landmark, PageMark, Rectangle
from lexreader.i18n import _
from lexreader.ingest.pdf.extract.file import open_page, open_pdf
from lexreader.ingest.pdf.extract.frame import Frame
from lexreader.ingest.pdf.legend import stamp_legend, wide
from lexreader.ingest.pdf.redaction import pages_to_redact, redacted_copy


def annotated(
    data: bytes, password: str | None, marks: Iterable[PageMark], landmarks: Sequence[Landmark] = ()
) -> bytes:
    """The copy keeps the original's own annotations and its password, but no words that are blacked out."""
    by_page = defaultdict(list)
    colours = {}
    for mark in marks:
        by_page[mark.page].append(mark)
        colours[mark.subject] = mark.colour
    copy = io.BytesIO()
    landmarks = [landmark for landmark in landmarks if landmark.word not in REDACTED]
    with open_pdf(data, password) as pdf, ExitStack() as opened:
        # The highlights would fall on other words.
        if 2 * sum(_still_stands(pdf, landmark) for landmark in landmarks) < len(landmarks):
            raise UnreadableFile(_("The original has changed since it was read; open it again."))
        if pictured := pages_to_redact(data, password):
            if password and pdfium_c.FPDF_GetSecurityHandlerRevision(pdf) >= 0:
                raise UnreadableFile(
                    _(
                        "The original has words under black boxes, and a copy without them would lose its "
                        "password; export it in another format."
                    )
                )
            pdf = opened.enter_context(closing(redacted_copy(pdf, pictured)))
        for number, on_page in by_page.items():
            with open_page(pdf, number) as page:
                for mark in on_page:
                    _highlight(page, mark)
                _store_appearances(page)
        if colours:
            with open_page(pdf, 1) as page:
                stamp_legend(pdf, page, colours)
        pdf.save(copy)
    return copy.getvalue()


def _still_stands(pdf: pdfium.PdfDocument, landmark: Landmark) -> bool:
    if landmark.page > len(pdf):
        return False
    with open_page(pdf, landmark.page) as page, closing(page.get_textpage()) as text:
        found = text.get_text_bounded(*_in_file(Frame.as_shown(page), landmark.line))
    return landmark.word in "".join(found.split())


def _highlight(page: pdfium.PdfPage, mark: PageMark) -> None:
    frame = Frame.as_shown(page)
    annotation = pdfium_c.FPDFPage_CreateAnnot(page, pdfium_c.FPDF_ANNOT_HIGHLIGHT)
    if not annotation:
        raise UnreadableFile(_("Page {page} of the PDF cannot take annotations.").format(page=mark.page))
    try:
        corners: list[tuple[float, float]] = []
        for line in mark.lines:
            x0, y0, x1, y1 = _in_file(frame, line)
            # Viewers expect this order, which is not the one that the standard gives.
            quad = pdfium_c.FS_QUADPOINTSF(x0, y1, x1, y1, x0, y0, x1, y0)
            pdfium_c.FPDFAnnot_AppendAttachmentPoints(annotation, quad)
            corners += (x0, y0), (x1, y1)
        xs, ys = zip(*corners, strict=True)
        pdfium_c.FPDFAnnot_SetRect(annotation, pdfium_c.FS_RECTF(min(xs), max(ys), max(xs), min(ys)))
        colour = bytes.fromhex(mark.colour[1:])
        pdfium_c.FPDFAnnot_SetColor(annotation, pdfium_c.FPDFANNOT_COLORTYPE_Color, *colour, 255)
        pdfium_c.FPDFAnnot_SetFlags(annotation, pdfium_c.FPDF_ANNOT_FLAG_PRINT)
        for key, text in ((b"T", mark.author), (b"Subj", mark.subject), (b"Contents", mark.note)):
            pdfium_c.FPDFAnnot_SetStringValue(annotation, key, wide(text))
    finally:
        pdfium_c.FPDFPage_CloseAnnot(annotation)


def _store_appearances(page: pdfium.PdfPage) -> None:
    """Some viewers show only an annotation that brings its own drawing. PDFium adds one as it renders."""
    bitmap = pdfium.PdfBitmap.new_native(1, 1, pdfium_c.FPDFBitmap_BGRx)
    # One pixel of a huge page, so that next to nothing is really drawn.
    pdfium_c.FPDF_RenderPageBitmap(bitmap, page, 0, 0, 100_000, 100_000, 0, pdfium_c.FPDF_ANNOT)
    bitmap.close()


def _in_file(frame: Frame, line: Rectangle) -> Rectangle:
    """From fractions of the page as shown to the file's own left, bottom, right and top."""
    left, top, right, bottom = line
    for __ in range(frame.turns % 4):
        left, top, right, bottom = top, 1 - right, bottom, 1 - left
    x, y, far_x, far_y = frame.crop
    width, height = far_x - x, far_y - y
    return x + left * width, far_y - bottom * height, x + right * width, far_y - top * height
