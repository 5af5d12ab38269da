"""The key to a copy's colours: a stamp annotation in the bottom margin, which can be moved or deleted."""

import ctypes
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from lexreader.i18n import _
from lexreader.ingest.pdf.extract.frame import Frame

_TITLE = _("Labelled by LexReader")
_SIZE, _HEIGHT, _PADDING, _GAP, _MARGIN = 7.0, 11.0, 3.0, 4.0, 9.0  # points
_INK = (60, 60, 60, 255)
# The accents that Helvetica cannot set on every letter, as strokes: in ems, from the middle of the letter's
# foot. Those above are placed for a small letter.
_ACCENTS = {
    "\u0301": ((-0.05, 0.61), (0.11, 0.75)),  # acute
    "\u0304": ((-0.15, 0.66), (0.15, 0.66)),  # macron
    "\u0306": ((-0.14, 0.74), (-0.07, 0.63), (0.07, 0.63), (0.14, 0.74)),  # breve
    "\u0307": ((-0.02, 0.62), (-0.02, 0.69), (0.02, 0.69), (0.02, 0.62)),  # dot
    "\u030a": ((0, 0.6), (0.09, 0.69), (0, 0.78), (-0.09, 0.69), (0, 0.6)),  # ring
    "\u030c": ((-0.13, 0.75), (0, 0.62), (0.13, 0.75)),  # caron
    "\u0326": ((0.03, -0.06), (-0.04, -0.22)),  # comma below
    "\u0327": ((0.03, 0), (0.06, -0.14), (-0.08, -0.2)),  # cedilla
    "\u0328": ((0.18, 0.02), (0.07, -0.13), (0.24, -0.19)),  # ogonek
    "\u0337": ((-0.16, 0.3), (0.14, 0.48)),  # the stroke of ł
}
_TALL_LETTER = 0.19  # ems more than a small one
_SPELLINGS = str.maketrans({"ł": "l\u0337", "Ł": "L\u0337", "ď": "d’", "ť": "t’", "ľ": "l’"})


def stamp_legend(pdf: pdfium.PdfDocument, page: pdfium.PdfPage, colours: Mapping[str, str]) -> None:
    """`colours` is by name. Helvetica, which every viewer has, cannot write names in other scripts."""
    keys = {_writable(name): hue for name, hue in {_TITLE: "#FFFFFF", **colours}.items()}
    keys.pop("", None)
    drawn: list[Any] = []
    x = 0.0
    for name, colour in keys.items():
        shapes, width = _lettering(pdf, name, x + _PADDING)
        drawn += _swatch(x, width + 2 * _PADDING, colour), *shapes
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
    """With the accents that Helvetica lacks parted from their letters. Empty for a name in another script."""
    name = "".join(
        letter if letter.encode("cp1252", "ignore") else unicodedata.normalize("NFD", letter)
        for letter in name.translate(_SPELLINGS)
    )
    bare = _without_accents(name)
    return name if len(bare.encode("cp1252", "ignore")) == len(bare) else ""


def _without_accents(name: str) -> str:
    return "".join(letter for letter in name if not unicodedata.combining(letter))


def wide(text: str) -> Any:
    return ctypes.cast(
        ctypes.create_string_buffer((text + "\0").encode("utf-16-le")), pdfium_c.FPDF_WIDESTRING
    )


def _lettering(pdf: pdfium.PdfDocument, name: str, x: float) -> tuple[list[Any], float]:
    """The shapes that spell the name, and their width."""
    words = pdfium_c.FPDFPageObj_NewTextObj(pdf, b"Helvetica", _SIZE)
    pdfium_c.FPDFText_SetText(words, wide(_without_accents(name)))
    pdfium_c.FPDFPageObj_SetFillColor(words, *_INK)
    font, advance = pdfium_c.FPDFTextObj_GetFont(words), ctypes.c_float()
    shapes, width, is_tall = [words], 0.0, False
    for letter in name:
        if letter in _ACCENTS:
            shapes.append(_accent(_ACCENTS[letter], width - advance.value / 2, is_tall))
        elif not unicodedata.combining(letter):
            pdfium_c.FPDFFont_GetGlyphWidth(font, ord(letter), _SIZE, advance)
            width, is_tall = width + advance.value, letter.isupper() or letter == "l"
    for shape in shapes:
        pdfium_c.FPDFPageObj_Transform(shape, 1, 0, 0, 1, x, _PADDING)
    return shapes, width


def _accent(stroke: Sequence[tuple[float, float]], middle: float, is_tall: bool) -> Any:
    first, *others = (
        (middle + x * _SIZE, (y + _TALL_LETTER * (is_tall and y > 0.5)) * _SIZE) for x, y in stroke
    )
    accent = pdfium_c.FPDFPageObj_CreateNewPath(*first)
    for point in others:
        pdfium_c.FPDFPath_LineTo(accent, *point)
    pdfium_c.FPDFPageObj_SetStrokeColor(accent, *_INK)
    pdfium_c.FPDFPageObj_SetStrokeWidth(accent, _SIZE * 0.07)
    pdfium_c.FPDFPath_SetDrawMode(accent, pdfium_c.FPDF_FILLMODE_NONE, True)
    return accent


def _swatch(x: float, width: float, colour: str) -> Any:
    swatch = pdfium_c.FPDFPageObj_CreateNewRect(x, 0, width, _HEIGHT)
    pdfium_c.FPDFPageObj_SetFillColor(swatch, *bytes.fromhex(colour[1:]), 255)
    pdfium_c.FPDFPath_SetDrawMode(swatch, pdfium_c.FPDF_FILLMODE_WINDING, False)
    return swatch
