"""Every character of a page's text layer, with its place and style, as arrays."""

import ctypes
import re
from collections.abc import Iterator
from contextlib import closing
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c
from numpy.typing import NDArray

from lexreader.ingest.pdf.extract import bulk
from lexreader.ingest.pdf.extract.frame import Area, Flags, Indices
from lexreader.ingest.symbol_fonts import symbol

ITALIC, BOLD, STRUCK = 1, 2, 4
_LINE_END_HYPHEN = 2  # PDFium's code for it
_ITALIC_NAME = re.compile(r"(?i:ital|obli|kursiv|slant)|[-,]\w*It(?:MT)?$|CM(?:TI|SL)\d")
_BOLD_NAME = re.compile(r"(?i:bold|black|heavy|demi|fett)|[-,]Bd|-Medi(?:Ital)?$|CMBX")
_ITALIC_FLAG, _FORCE_BOLD_FLAG = 1 << 6, 1 << 18
_USUAL_SIGNS = dict.fromkeys(map(ord, "❏❐❑❒◻⬜"), ord("☐")) | dict.fromkeys(
    (0xF0B7, 0xF0A7, 0xF0D8), ord("•")
)
_STRIDE = 6  # glyphs
# Fonts whose files seldom say what their codes stand for, by their names without spaces or hyphens.
_SYMBOL_FONTS = {
    "wingdings2": "wingdings 2",
    "wingdings": "wingdings",
    "wptypographic": "wp typographicsymbols",
}
_BLACK_SQUARE = ("wingdings", ord("n"))  # courts put rows of them in the place of names


class Inset(NamedTuple):
    """Text that the page shows by other means than glyphs, such as a tick or a black box."""

    text: str
    area: Area
    needs_text: bool = False  # it means nothing unless it stands in a line of text


class Glyphs(NamedTuple):
    """A page's characters, one to a row. Coordinates are the file's own; white space has no row."""

    codes: NDArray[np.int64]  # of the whole text, white space included
    places: NDArray[np.intp]  # each glyph's place in `codes`
    boxes: NDArray[np.float64]  # left, top, right, bottom
    origins: NDArray[np.float64]  # a point on its baseline
    angles: NDArray[np.float64]  # of the baseline, in degrees anticlockwise
    sizes: NDArray[np.float64]
    styles: NDArray[np.int64]
    inkless: NDArray[np.bool_]  # invisible or white
    objects: NDArray[np.uint64]  # the address of the text object that draws it

    @property
    def text(self) -> str:
        """In the file's order."""
        return " ".join(decoded(self.codes).replace("\0", "").split())

    def where(self, chosen: Flags) -> "Glyphs":
        """Only these glyphs. The codes of the others become zero."""
        if chosen.all():
            return self
        codes = self.codes.copy()
        codes[self.places[~chosen]] = 0
        return Glyphs(codes, *(column[chosen] for column in self[1:]))  # type: ignore[arg-type]

    def find(self, pattern: re.Pattern[str]) -> Iterator[Indices]:
        """The rows of each match in the text."""
        for match in pattern.finditer(decoded(self.codes)):
            if len(rows := np.arange(*np.searchsorted(self.places, match.span()))):
                yield rows


def decoded(codes: NDArray[np.int64]) -> str:
    """One character for each code, even for half of a surrogate pair."""
    return codes.astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")


@np.errstate(all="ignore")  # a matrix may overflow, and its glyphs are left out later
def read_glyphs(page: pdfium.PdfPage) -> Glyphs | None:
    with closing(page.get_textpage()) as text_page:
        text = bulk.pointer(text_page)
        codes = _codes(text_page)
        index = np.flatnonzero((codes != 32) & (codes != 13) & (codes != 10) & (codes != 9) & (codes != 0xA0))
        objects = _text_objects(text, index)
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
        fonts, font_of = np.unique(bulk.addresses("FPDFTextObj_GetFont", handles), return_inverse=True)
        names, font_styles = zip(*map(_describe_font, fonts.tolist()), strict=True)
        styles, inkless = np.array(font_styles)[font_of], _inkless(handles, modes)
        styles[slanted] |= ITALIC
        styles[modes == pdfium_c.FPDF_TEXTRENDERMODE_FILL_STROKE] |= BOLD
        _name_symbols(codes, index, names, font_of[owner])
        angles = np.degrees(np.arctan2(b, a)) + 180 * (font_sizes < 0)
        # A Type 3 font may state any size at all.
        extents = np.abs(boxes[opens, :2] - boxes[opens, 2:]).max(axis=1)
        sizes = np.maximum(np.where((sizes < 2) | (sizes > 20 * extents), extents, sizes), 0.5)
        _drop_invented_spaces(text, codes)
    origins, angles, sizes, styles, inkless = (it[owner] for it in (origins, angles, sizes, styles, inkless))
    return Glyphs(codes, index, boxes, origins, angles, sizes, styles, inkless, objects)


def _text_objects(text: Any, index: Indices) -> NDArray[np.uint64]:
    """Each glyph's. An object's glyphs follow one another, so those between two of them need no asking."""
    samples = np.append(index[::_STRIDE], index[-1:])
    sampled = bulk.addresses("FPDFText_GetTextObject", repeat(text), samples.tolist())
    objects = np.repeat(sampled[:-1], _STRIDE)[: len(index)]
    unknown = np.repeat((sampled[1:] != sampled[:-1]) | (sampled[1:] == 0), _STRIDE)[: len(index)]
    unknown[::_STRIDE] = False
    objects[unknown] = bulk.addresses("FPDFText_GetTextObject", repeat(text), index[unknown].tolist())
    return objects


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
    return codes


def _name_symbols(
    codes: NDArray[np.int64], places: Indices, fonts: tuple[str, ...], font_of: Indices
) -> None:
    """Give boxes, ticks and bullets their usual characters."""
    for at, name in enumerate(fonts):
        bare = name.lower().replace(" ", "").replace("-", "")
        if font := next((known for part, known in _SYMBOL_FONTS.items() if part in bare), None):
            own = places[(font_of == at) & np.isin(codes[places] >> 8, (0, 0xF0))]
            signs = (
                "■" if (font, code & 0xFF) == _BLACK_SQUARE else symbol(code, font)
                for code in codes[own].tolist()
            )
            codes[own] = list(map(ord, signs))
    rare = np.flatnonzero(((codes >= 0x25A0) & (codes < 0x2C00)) | (codes >> 8 == 0xF0))
    codes[rare] = [_USUAL_SIGNS.get(code, code) for code in codes[rare].tolist()]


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


def _describe_font(address: int) -> tuple[str, int]:
    """Its name and its style."""
    font = ctypes.cast(address, pdfium_c.FPDF_FONT)
    buffer = ctypes.create_string_buffer(256)
    pdfium_c.FPDFFont_GetBaseFontName(font, buffer, len(buffer))
    name, flags = buffer.value.decode("latin-1"), max(pdfium_c.FPDFFont_GetFlags(font), 0)
    italic = flags & _ITALIC_FLAG or _ITALIC_NAME.search(name)
    bold = flags & _FORCE_BOLD_FLAG or _BOLD_NAME.search(name)
    return name, (ITALIC if italic else 0) | (BOLD if bold else 0)
