"""Every character of a page's text layer, with its place and style, as arrays."""

import ctypes
import re
from contextlib import closing
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c
from numpy.typing import NDArray

from lexreader.ingest.pdf.extract import bulk

ITALIC, BOLD, STRUCK = 1, 2, 4
_LINE_END_HYPHEN = 2  # PDFium's code for it
_ITALIC_NAME = re.compile(r"(?i:ital|obli|kursiv|slant)|[-,]\w*It(?:MT)?$|CM(?:TI|SL)\d")
_BOLD_NAME = re.compile(r"(?i:bold|black|heavy|demi|fett)|[-,]Bd|-Medi(?:Ital)?$|CMBX")
_ITALIC_FLAG, _FORCE_BOLD_FLAG = 1 << 6, 1 << 18
_SYMBOL_BULLETS = (0xF0B7, 0xF0A7, 0xF0D8, 0xF0FC)


class Glyphs(NamedTuple):
    """Coordinates are the file's own, with y upward. White space has no row."""

    codes: NDArray[np.int64]  # of the whole text, white space included
    places: NDArray[np.intp]  # each glyph's place in `codes`
    boxes: NDArray[np.float64]  # left, top, right, bottom
    origins: NDArray[np.float64]  # a point on its baseline
    angles: NDArray[np.float64]  # of the baseline, in degrees anticlockwise
    sizes: NDArray[np.float64]
    styles: NDArray[np.int64]
    inkless: NDArray[np.bool_]  # invisible or white


@np.errstate(all="ignore")  # a matrix may overflow, and its glyphs are left out later
def read_glyphs(page: pdfium.PdfPage) -> Glyphs | None:
    with closing(page.get_textpage()) as text_page:
        text = bulk.pointer(text_page)
        codes = _codes(text_page)
        index = np.flatnonzero((codes != 32) & (codes != 13) & (codes != 10) & (codes != 9) & (codes != 0xA0))
        objects = bulk.addresses("FPDFText_GetTextObject", repeat(text), index.tolist())
        index, objects = index[objects != 0], objects[objects != 0]
        if not len(index):
            return None
        boxes = bulk.outputs("FPDFText_GetLooseCharBox", text, index.tolist(), "f4", [0])[:, :4]
        # Style and baseline belong to a text object, so its first glyph answers for the rest.
        opens = np.append(True, objects[1:] != objects[:-1])
        firsts, owner = index[opens].tolist(), np.cumsum(opens) - 1
        origins = bulk.outputs("FPDFText_GetCharOrigin", text, firsts, "f8", [0, 8])[:, :2]
        a, b, c, d = bulk.outputs("FPDFText_GetMatrix", text, firsts, "f4", [0]).T[:4]
        font_sizes = bulk.doubles("FPDFText_GetFontSize", repeat(text), firsts)
        stretch = np.maximum(np.hypot(a, b), 1e-9)
        sizes = np.abs(font_sizes * (a * d - b * c)) / stretch
        slanted = np.abs(a * c + b * d) > 0.15 * stretch * np.hypot(c, d)
        handles = bulk.handles(objects[opens])
        modes = bulk.integers("FPDFTextObj_GetTextRenderMode", handles)
        styles, inkless = _styles(handles, modes) | slanted * ITALIC, _inkless(handles, modes)
        angles = np.degrees(np.arctan2(b, a)) + 180 * (font_sizes < 0)
        # A Type 3 font may state any size at all.
        extents = np.abs(boxes[opens, :2] - boxes[opens, 2:]).max(axis=1)
        sizes = np.maximum(np.where((sizes < 2) | (sizes > 20 * extents), extents, sizes), 0.5)
        _drop_invented_spaces(text, codes)
    return Glyphs(codes, index, boxes, *(each[owner] for each in (origins, angles, sizes, styles, inkless)))


def _codes(text_page: pdfium.PdfTextPage) -> NDArray[np.int64]:
    count = text_page.count_chars()
    buffer = (ctypes.c_ushort * (2 * count + 1))()
    written = pdfium_c.FPDFText_GetText(text_page, 0, count, buffer) - 1
    codes = np.frombuffer(buffer, np.uint16)[:count].astype(np.int64)
    text = bulk.pointer(text_page)
    # The text in one piece leaves some characters out, and has one code for hyphens and unknowns.
    unclear = np.flatnonzero(codes == 0xFFFE) if written == count else np.arange(count)
    codes[unclear] = bulk.integers("FPDFText_GetUnicode", repeat(text), unclear.tolist())
    codes[codes == _LINE_END_HYPHEN] = ord("-")
    codes[(codes < 0) | (codes > 0x10FFFF)] = 0xFFFD
    if count and codes.max() > 0xF000:
        codes[np.isin(codes, _SYMBOL_BULLETS)] = ord("•")
    return codes


def _drop_invented_spaces(text: Any, codes: NDArray[np.int64]) -> None:
    """PDFium takes loosely set Chinese, Japanese and tracked capitals for separate words."""

    def invented(places: NDArray[np.intp]) -> NDArray[np.intp]:
        return places[
            np.flatnonzero(bulk.integers("FPDFText_IsGenerated", repeat(text), places.tolist()) == 1)
        ]

    def beside(marked: NDArray[np.bool_]) -> NDArray[np.intp]:
        return np.flatnonzero(spaces[1:-1] & (marked[:-2] | marked[2:])) + 1

    spaces = codes == 32
    unspaced = ((codes >= 0x2E80) & (codes <= 0x9FFF)) | ((codes >= 0xFF00) & (codes <= 0xFF9F))
    suspect = (codes >= 0xAC00) & (codes <= 0xD7A3)  # Korean
    lone = spaces[:-2] & (codes[1:-1] > 64) & spaces[2:]
    tracked = np.flatnonzero(lone[:-4] & lone[2:-2] & lone[4:]) + 1
    suspect[tracked] = suspect[tracked + 2] = suspect[tracked + 4] = True
    # There a gap may be a real space, unless the file spells its spaces out.
    if suspect.any() and 2 * len(invented(np.flatnonzero(spaces))) < spaces.sum():
        unspaced |= suspect
    if unspaced.any():
        codes[invented(beside(unspaced))] = 0


def _inkless(handles: list[ctypes.c_void_p], modes: NDArray[np.int64]) -> NDArray[np.bool_]:
    colours = bulk.outputs("FPDFPageObj_GetFillColor", None, handles, "u4", [0, 4, 8, 12])
    white = (colours[:, :3] == 255).all(axis=1) & (modes == pdfium_c.FPDF_TEXTRENDERMODE_FILL)
    inkless: NDArray[np.bool_] = white | (modes == pdfium_c.FPDF_TEXTRENDERMODE_INVISIBLE)
    return inkless


def _styles(handles: list[ctypes.c_void_p], modes: NDArray[np.int64]) -> NDArray[np.int64]:
    fonts, font_of = np.unique(bulk.addresses("FPDFTextObj_GetFont", handles), return_inverse=True)
    outlined = modes == pdfium_c.FPDF_TEXTRENDERMODE_FILL_STROKE
    styles: NDArray[np.int64] = (
        np.array([_font_style(font) for font in fonts.tolist()])[font_of] | outlined * BOLD
    )
    return styles


def _font_style(address: int) -> int:
    font = ctypes.cast(address, pdfium_c.FPDF_FONT)
    buffer = ctypes.create_string_buffer(256)
    pdfium_c.FPDFFont_GetBaseFontName(font, buffer, len(buffer))
    name, flags = buffer.value.decode("latin-1"), max(pdfium_c.FPDFFont_GetFlags(font), 0)
    italic = flags & _ITALIC_FLAG or _ITALIC_NAME.search(name)
    bold = flags & _FORCE_BOLD_FLAG or _BOLD_NAME.search(name)
    return ITALIC * bool(italic) | BOLD * bool(bold)
