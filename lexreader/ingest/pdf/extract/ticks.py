"""The boxes and blanks of a printed form, and what has been put into them."""

import re
from collections.abc import Iterator, Sequence

import numpy as np
import pypdfium2.raw as pdfium_c

from lexreader.ingest.pdf.extract.annotations import Annotation
from lexreader.ingest.pdf.extract.artwork import Artwork
from lexreader.ingest.pdf.extract.frame import Area, Array, Flags, Indices, area_around, centres, holds
from lexreader.ingest.pdf.extract.glyphs import Glyphs, Inset

TICKED, UNTICKED = "☒", "☐"
_BOX = re.compile("[☐□]")
_BLANK = re.compile(r"__+|\[[ _\xa0]*\]|\([ _\xa0]*\)")
_TICK_SIGNS = [ord(sign) for sign in "Xx×✓✔✕✖✗✘√"]
_SMALLEST_BOX, _LARGEST_BOX, _LARGEST_TICK = 6, 20, 36  # points
_MOST_SHAPES = 400  # more belong to a drawing, or to letters that are drawn as outlines
_MOST_CORNERS = 24
_PEN_MARKS = (pdfium_c.FPDF_ANNOT_INK, pdfium_c.FPDF_ANNOT_STAMP, pdfium_c.FPDF_ANNOT_LINE)


def read_ticks(
    glyphs: Glyphs, artwork: Artwork, annotations: Sequence[Annotation], fields: Sequence[Inset]
) -> tuple[Glyphs, list[Inset]]:
    """Gives each box as one sign, and the glyphs without those that made up a box or lay under a field."""
    squares, ticks = _shapes(artwork)
    typed = list(glyphs.find(_BOX))
    blanks = list(glyphs.find(_BLANK))
    if not (squares or typed or blanks or fields):
        return glyphs, []
    ticks += [mark.areas[0] for mark in annotations if _is_tick(mark)]
    form = _Form(glyphs, ticks, fields)
    for own in typed:
        form.read_box(area_around(glyphs.boxes[own]), own)
    for square in squares:
        form.read_box(square, np.array([], np.intp))
    for own in blanks[:_MOST_SHAPES]:
        form.read_blank(own)
    return glyphs.where(form.kept), form.insets


class _Form:
    def __init__(self, glyphs: Glyphs, ticks: list[Area], fields: Sequence[Inset]) -> None:
        self._glyphs, self._centres = glyphs, centres(glyphs.boxes)
        self._letters = glyphs.codes[glyphs.places]
        self._ticks = centres(np.array(ticks).reshape(-1, 4))
        self.insets = list(fields)
        self.kept: Flags = np.ones(len(glyphs.places), bool)

    def read_box(self, area: Area, own: Indices) -> None:
        """A box that is drawn, or typed as the glyph `own`."""
        inside = self._others_in(area, own)
        if self._has_inset(area):
            self.kept[own] = False
        elif self._is_ticked(area, inside):
            self.kept[own] = self.kept[inside] = False
            self.insets.append(Inset(TICKED, area, needs_text=not len(own)))
        elif not len(own) and not len(inside):
            self.insets.append(Inset(UNTICKED, area, needs_text=True))

    def read_blank(self, own: Indices) -> None:
        """A row of underscores, or a pair of brackets."""
        area = area_around(self._glyphs.boxes[own])
        inside = self._others_in(area, own)
        if self._has_inset(area):
            self.kept[own] = False
        elif len(own) < 9 and self._is_ticked(area, inside):
            self.kept[own] = self.kept[inside] = False
            self.insets.append(Inset(TICKED, area))
        elif len(inside):
            self.kept[own[self._letters[own] == ord("_")]] = False

    def _others_in(self, area: Area, own: Indices) -> Indices:
        inside = holds(area, self._centres) & self.kept
        inside[own] = False
        return np.flatnonzero(inside)

    def _has_inset(self, area: Area) -> bool:
        return bool(holds(area, centres(np.array([it.area for it in self.insets]).reshape(-1, 4))).any())

    def _is_ticked(self, area: Area, inside: Indices) -> bool:
        if len(inside):
            return len(inside) == 1 and self._letters[inside[0]] in _TICK_SIGNS
        left, bottom, right, top = area
        return bool(holds((left - 1, bottom - 1, right + 2, top + 2), self._ticks).any())


def _is_tick(mark: Annotation) -> bool:
    left, bottom, right, top = mark.areas[0]
    if mark.kind == pdfium_c.FPDF_ANNOT_FREETEXT:
        return len(sign := mark.note.strip()) == 1 and ord(sign) in _TICK_SIGNS
    return mark.kind in _PEN_MARKS and max(right - left, top - bottom) < _LARGEST_TICK


def _shapes(artwork: Artwork) -> tuple[list[Area], list[Area]]:
    """Small empty squares; and small marks that could tick one."""
    small = artwork.is_broad & (artwork.sides.max(axis=1) < _LARGEST_TICK)
    if not 0 < small.sum() < _MOST_SHAPES:
        return [], []
    squares: list[Area] = []
    ticks = [area_around(area[None]) for area in artwork.areas[small & ~artwork.is_path]]
    for index, is_square, is_mark in _small_paths(artwork, small & artwork.is_path):
        area = area_around(artwork.areas[[index]])
        if is_square:
            squares.append(area)
        if is_mark:
            ticks.append(area)
    return squares, ticks


def _small_paths(artwork: Artwork, chosen: Flags) -> Iterator[tuple[int, bool, bool]]:
    """For each: whether it outlines a square, and whether it puts ink inside its area."""
    filled, stroked, colours = artwork.paint
    for index, corners in zip(np.flatnonzero(chosen).tolist(), artwork.corner_counts(chosen), strict=True):
        steps: Array = artwork.strokes(index) if corners <= _MOST_CORNERS else np.full((1, 2), np.nan)
        upright = int((steps.min(axis=1) < 0.1 * steps.max(axis=1)).sum())
        is_hollow = upright >= 7 or (stroked[index] and (not filled[index] or colours[index].min() > 200))
        shorter, longer = sorted(artwork.sides[index])
        is_square = upright >= 3 and _SMALLEST_BOX < shorter <= longer < min(_LARGEST_BOX, 1.25 * shorter)
        is_round = is_square and np.isnan(steps).any()  # at its corners
        has_ink = (upright < len(steps) and not is_round) or not is_hollow
        yield index, bool(is_square and is_hollow), bool(has_ink and (colours[index].min() < 200))
