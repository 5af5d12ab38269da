"""A PDF's own pages as pictures, for the view that lays the colours over them."""

from typing import NamedTuple

import pypdfium2 as pdfium

from lexreader.core.errors import UnreadableFile
from lexreader.i18n import _
from lexreader.ingest.pdf.extract.file import open_page, open_pdf
from lexreader.ingest.pdf.extract.picture import affordable_scale


class PageImage(NamedTuple):
    """A picture of a page."""

    width: int
    height: int
    stride: int  # bytes from one row to the next
    rgb: bytes


def page_sizes(data: bytes, password: str | None) -> tuple[tuple[float, float], ...]:
    """Each page's width and height in points, cropped and rotated as a viewer shows it."""
    with open_pdf(data, password) as pdf:
        try:
            return tuple(pdf.get_page_size(index) for index in range(len(pdf)))
        except pdfium.PdfiumError as error:
            raise UnreadableFile(_("A page of the PDF is missing or damaged.")) from error


def render_page(data: bytes, password: str | None, page: int, scale: float) -> PageImage:
    """Draw a page, counted from 1, at `scale` pixels a point, or smaller if it would be enormous."""
    with open_pdf(data, password) as pdf:
        pdf.init_forms()
        with open_page(pdf, page) as opened:
            bitmap = opened.render(scale=affordable_scale(opened, scale), rev_byteorder=True)
            return PageImage(bitmap.width, bitmap.height, bitmap.stride, bytes(bitmap.buffer))
