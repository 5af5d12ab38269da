"""The key to a copy's colours: a stamp annotation in the bottom margin, which can be moved or deleted."""

import ctypes
import unicodedata
from collections.abc import Mapping
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from lexreader.i18n import _
from lexreader.ingest.pdf.extract.frame import Frame

_TITLE = _("Labelled by LexReader")
_SIZE, _HEIGHT, _PADDING, _GAP, _MARGIN = 7.0, 11.0, 3.0, 4.0, 9.0  # points
_INK = (60, 60, 60, 255)


def stamp_legend(pdf: pdfium.PdfDocument, page: pdfium.PdfPage, colours: Mapping[str, str]) -> None:
    """`colours` is by name. Helvetica, which every viewer has, cannot write names in other scripts."""
    keys = {_writable(name): hue for name, hue in {_TITLE: "#FFFFFF", **colours}.items()}
    keys.pop("", None)
    drawn: list[Any] = []
    x = 0.0
    for name, colour in keys.items():
        words, width = _words(pdf, name, x + _PADDING)
        drawn += _swatch(x, width + 2 * _PADDING, colour), words
        x += width + 2 * _PADDING + _GAP
    frame = Frame.as_shown(page)
    scale = min(max(frame.size[0] - 2 * _MARGIN, 1) / x, 1)
    upright = pdfium.PdfMatrix().scale(scale, scale).translate((frame.size[0] - x * scale) / 2, _MARGIN)
    left, bottom, right, top = frame.crop
    corner = ((left, bottom), (right, bottom), (right, top), (left, top))[frame.turns % 4]
    placed = upright.rotate(90 * frame.turns, ccw=True).translate(*corner)
    left, bottom, right, top = placed.on_rect(0, 0, x, _HEIGHT)
    stamp = pdfium_c.FPDFPage_CreateAnnot(page, pdfium_c.FPDF_ANNOT_STAMP)
    pdfium_c.FPDFAnnot_SetRect(stamp, pdfium_c.FS_RECTF(left, top, right, bottom))
    pdfium_c.FPDFAnnot_SetFlags(stamp, pdfium_c.FPDF_ANNOT_FLAG_PRINT)
    pdfium_c.FPDFAnnot_SetStringValue(stamp, b"Contents", wide(f"{_TITLE}: {', '.join(colours)}."))
    for shape in drawn:
        pdfium_c.FPDFPageObj_Transform(shape, *placed.get())
        pdfium_c.FPDFAnnot_AppendObject(stamp, shape)
    pdfium_c.FPDFPage_CloseAnnot(stamp)


def _writable(name: str) -> str:
    """Without the accents that Helvetica lacks. It is empty for a name in another script."""
    lacking = (letter for letter in name if not letter.encode("cp1252", "ignore"))
    bare = {ord(letter): unicodedata.normalize("NFD", letter)[0] for letter in lacking}
    name = name.translate(bare | str.maketrans("Łł", "Ll"))
    return name if len(name.encode("cp1252", "ignore")) == len(name) else ""


def wide(text: str) -> Any:
    return ctypes.cast(
        ctypes.create_string_buffer((text + "\0").encode("utf-16-le")), pdfium_c.FPDF_WIDESTRING
    )


def _words(pdf: pdfium.PdfDocument, text: str, x: float) -> tuple[Any, float]:
    words = pdfium_c.FPDFPageObj_NewTextObj(pdf, b"Helvetica", _SIZE)
    pdfium_c.FPDFText_SetText(words, wide(text))
    pdfium_c.FPDFPageObj_SetFillColor(words, *_INK)
    bounds = [ctypes.c_float() for __ in range(4)]
    pdfium_c.FPDFPageObj_GetBounds(words, *bounds)
    pdfium_c.FPDFPageObj_Transform(words, 1, 0, 0, 1, x, _PADDING)
    return words, bounds[2].value


def _swatch(x: float, width: float, colour: str) -> Any:
    swatch = pdfium_c.FPDFPageObj_CreateNewRect(x, 0, width, _HEIGHT)
    pdfium_c.FPDFPageObj_SetFillColor(swatch, *bytes.fromhex(colour[1:]), 255)
    pdfium_c.FPDFPath_SetDrawMode(swatch, pdfium_c.FPDF_FILLMODE_WINDING, False)
    return swatch
