"""What has been laid over a page: highlights, redaction marks, drawings and a form's fields."""

import ctypes
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from lexreader.ingest.pdf.extract.frame import Area

_NOT_SHOWN = pdfium_c.FPDF_ANNOT_FLAG_HIDDEN | pdfium_c.FPDF_ANNOT_FLAG_NOVIEW
_NO_INK = (pdfium_c.FPDF_ANNOT_LINK, pdfium_c.FPDF_ANNOT_POPUP, pdfium_c.FPDF_ANNOT_WIDGET)
_HIGHLIGHTS = (pdfium_c.FPDF_ANNOT_HIGHLIGHT, pdfium_c.FPDF_ANNOT_UNDERLINE, pdfium_c.FPDF_ANNOT_SQUIGGLY)


class Annotation(NamedTuple):
    """A mark that somebody made on the page."""

    kind: int  # one of PDFium's FPDF_ANNOT_ numbers
    areas: list[Area]  # one for each line of text that it marks
    colour: tuple[int, ...] | None  # of a highlight
    author: str
    subject: str
    note: str

    @property
    def is_highlight(self) -> bool:
        return self.kind in _HIGHLIGHTS


def annotations_on(page: pdfium.PdfPage) -> list[Annotation]:
    """Those that a viewer shows, but for links and fields."""
    found = []
    for index in range(pdfium_c.FPDFPage_GetAnnotCount(page)):
        with opened_annotation(page, index) as raw:
            kind = pdfium_c.FPDFAnnot_GetSubtype(raw)
            if kind not in _NO_INK and is_shown(raw):
                colour = _colour(raw) if kind in _HIGHLIGHTS else None
                texts = (entry(raw, key) for key in (b"T", b"Subj", b"Contents"))
                found.append(Annotation(kind, _marked_lines(raw) or [area_of(raw)], colour, *texts))
    return found


@contextmanager
def opened_annotation(page: pdfium.PdfPage, index: int) -> Iterator[Any]:
    annotation = pdfium_c.FPDFPage_GetAnnot(page, index)
    try:
        yield annotation
    finally:
        pdfium_c.FPDFPage_CloseAnnot(annotation)


def is_shown(annotation: Any) -> bool:
    return not pdfium_c.FPDFAnnot_GetFlags(annotation) & _NOT_SHOWN


def entry(annotation: Any, key: bytes) -> str:
    """A string or name in the annotation's dictionary; empty if there is none."""
    return fetched_text(pdfium_c.FPDFAnnot_GetStringValue, annotation, key)


def fetched_text(getter: Callable[..., int], *arguments: Any) -> str:
    """Call one of PDFium's functions that fill a buffer with UTF-16."""
    length = getter(*arguments, None, 0)
    buffer = ctypes.create_string_buffer(length)
    getter(*arguments, ctypes.cast(buffer, ctypes.POINTER(pdfium_c.FPDF_WCHAR)), length)
    return buffer.raw[:-2].decode("utf-16-le", "replace")


def area_of(annotation: Any) -> Area:
    rect = pdfium_c.FS_RECTF()
    pdfium_c.FPDFAnnot_GetRect(annotation, rect)
    return _around((rect.left, rect.right), (rect.bottom, rect.top))


def _marked_lines(annotation: Any) -> list[Area]:
    """PDFium gives none for a redaction mark, whose whole rectangle therefore counts."""
    quad, areas = pdfium_c.FS_QUADPOINTSF(), list[Area]()
    while pdfium_c.FPDFAnnot_GetAttachmentPoints(annotation, len(areas), quad):
        areas.append(_around((quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)))
    return areas


def _around(xs: tuple[float, ...], ys: tuple[float, ...]) -> Area:
    return min(xs), min(ys), max(xs), max(ys)


def _colour(annotation: Any) -> tuple[int, ...] | None:
    # PDFium tells the colour only when no drawing is stored. It makes a new one if the page is shown.
    pdfium_c.FPDFAnnot_SetAP(annotation, pdfium_c.FPDF_ANNOT_APPEARANCEMODE_NORMAL, None)
    has_own = pdfium_c.FPDFAnnot_HasKey(annotation, b"C")
    parts = [ctypes.c_uint() for _ in range(4)]
    known = pdfium_c.FPDFAnnot_GetColor(annotation, pdfium_c.FPDFANNOT_COLORTYPE_Color, *parts)
    return tuple(min(part.value, 255) for part in parts[:3]) if known and has_own else None
