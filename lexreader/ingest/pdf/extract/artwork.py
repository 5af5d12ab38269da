"""What a page draws besides text: pictures, boxes, and rules such as the one above footnotes."""

import ctypes
from collections.abc import Iterator
from functools import cached_property
from itertools import repeat
from typing import Any

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c
from numpy.typing import NDArray

from lexreader.ingest.pdf.extract import bulk
from lexreader.ingest.pdf.extract.frame import Array, Flags, Frame, centres, holds_any
from lexreader.ingest.pdf.extract.layout import Rule

THIN = 3  # points; a narrower shape is a line
_LARGE_PICTURE = 0.1  # of the page
_OUTLINED_TEXT_PATHS = 100
_SCAN_PIXELS = 1.5  # to a square point
_DEEPEST_NESTING = 12


class Artwork:
    """A page's objects other than text, in the order in which they are drawn.

    `areas` has a row for each: left, bottom, right and top, in the file's coordinates.
    """

    def __init__(self, page: pdfium.PdfPage) -> None:
        count = pdfium_c.FPDFPage_CountObjects(page)
        listed = bulk.addresses("FPDFPage_GetObject", repeat(bulk.pointer(page)), range(count))
        groups = list(_unpacked(listed, pdfium.PdfMatrix(), 0))
        self._all_objects: NDArray[np.uint64]
        self.is_nested = len(groups) > 1
        self._all_objects, kinds, areas = (
            map(np.concatenate, zip(*groups, strict=True)) if self.is_nested else groups[0]
        )
        self.order = np.flatnonzero(kinds != pdfium_c.FPDF_PAGEOBJ_TEXT)
        self.areas, self._objects = areas[self.order], self._all_objects[self.order]
        self.areas[~np.isfinite(self.areas)] = 0
        self.is_path: Flags = kinds[self.order] == pdfium_c.FPDF_PAGEOBJ_PATH
        self.sides = self.areas[:, 2:] - self.areas[:, :2]
        width, height = page.get_size()
        shares = self.sides.prod(axis=1) * ~self.is_path / max(width * height, 1)
        self.is_large_picture: Flags = shares > _LARGE_PICTURE
        self.may_hold_print = bool(shares.sum() > _LARGE_PICTURE or self.is_path.sum() > _OUTLINED_TEXT_PATHS)
        self.is_broad: Flags = self.sides.min(axis=1) >= THIN

    def lies_behind(self, boxes: Array) -> Flags:
        """For each glyph's box. A scan counts as lying behind the whole of its text layer."""
        if self.is_large_picture.any():
            return np.ones(len(boxes), bool)
        return holds_any(self.areas, centres(boxes))

    def order_of(self, text_objects: NDArray[np.uint64]) -> NDArray[np.intp]:
        """When each text object is drawn, to be compared with `order`."""
        by_address = np.argsort(self._all_objects)
        found = np.searchsorted(self._all_objects, text_objects, sorter=by_address)
        return by_address.take(found, mode="clip")

    @cached_property
    def paint(self) -> tuple[Flags, Flags, Array]:
        """For each broad path: whether it is filled, whether it is stroked, and its red, green and blue."""
        chosen = self.is_path & self.is_broad
        handles = bulk.handles(self._objects[chosen])
        modes, colours = np.zeros((len(chosen), 2), bool), np.full((len(chosen), 3), 255.0)
        modes[chosen] = bulk.outputs("FPDFPath_GetDrawMode", None, handles, "i4", [0, 4])[:, :2] > 0
        fills, strokes = (
            bulk.outputs(f"FPDFPageObj_Get{part}Color", None, handles, "u4", [0, 4, 8, 12])[:, :3]
            for part in ("Fill", "Stroke")
        )
        colours[chosen] = np.where(modes[chosen, :1], fills, strokes)
        return modes[:, 0], modes[:, 1], colours

    def corner_counts(self, chosen: Flags) -> NDArray[np.int64]:
        """How many points each of these paths has. A rectangle has five, and a line two."""
        return bulk.integers("FPDFPath_CountSegments", bulk.handles(self._objects[chosen]))

    def is_fine(self, index: int) -> bool:
        """Whether a picture has pixels enough for print to be read in it."""
        handle, width, height = self._handle(index), ctypes.c_uint(), ctypes.c_uint()
        pdfium_c.FPDFImageObj_GetImagePixelSize(handle, width, height)
        return bool(width.value * height.value > _SCAN_PIXELS * self.sides[index].prod())

    def _handle(self, index: int) -> Any:
        return ctypes.cast(int(self._objects[index]), pdfium_c.FPDF_PAGEOBJECT)

    def is_opaque(self, index: int) -> bool:
        return not pdfium_c.FPDFPageObj_HasTransparency(self._handle(index))

    def strokes(self, index: int) -> Array:
        """How far each straight part of a path goes across and up. A curve's parts are not numbers."""
        path = self._handle(index)
        x, y, last, steps = ctypes.c_float(), ctypes.c_float(), (0.0, 0.0), []
        for at in range(pdfium_c.FPDFPath_CountSegments(path)):
            segment = pdfium_c.FPDFPath_GetPathSegment(path, at)
            pdfium_c.FPDFPathSegment_GetPoint(segment, x, y)
            kind = pdfium_c.FPDFPathSegment_GetType(segment)
            if kind == pdfium_c.FPDF_SEGMENT_BEZIERTO:
                steps.append((np.nan, np.nan))
            elif kind == pdfium_c.FPDF_SEGMENT_LINETO and last != (x.value, y.value):
                steps.append((abs(x.value - last[0]), abs(y.value - last[1])))
            last = x.value, y.value
        return np.array(steps).reshape(-1, 2)

    def rules(self, frame: Frame) -> list[Rule]:
        if not self.is_path.any():
            return []
        left, top, right, bottom = frame.boxes(self.areas[self.is_path])
        thin = (bottom - top < THIN) & (right - left > bottom - top)
        return [Rule(*rule) for rule in np.stack([left, right, (top + bottom) / 2], axis=1)[thin].tolist()]


def _unpacked(objects: NDArray[np.uint64], matrix: pdfium.PdfMatrix, depth: int) -> Iterator[tuple[Any, ...]]:
    """Objects, their kinds and their areas, with each embedded drawing replaced by what it holds."""
    kinds = bulk.integers("FPDFPageObj_GetType", bulk.handles(objects))
    drawn = kinds != pdfium_c.FPDF_PAGEOBJ_TEXT
    areas = np.zeros((len(objects), 4))
    handles = bulk.handles(objects[drawn])
    areas[drawn] = bulk.outputs("FPDFPageObj_GetBounds", None, handles, "f4", [0, 4, 8, 12])[:, :4]
    if depth:
        areas = _transformed(areas, matrix)
    start = 0
    for at in (
        np.flatnonzero(kinds == pdfium_c.FPDF_PAGEOBJ_FORM).tolist() if depth < _DEEPEST_NESTING else ()
    ):
        yield objects[start:at], kinds[start:at], areas[start:at]
        form, own = ctypes.cast(int(objects[at]), pdfium_c.FPDF_PAGEOBJECT), pdfium_c.FS_MATRIX()
        pdfium_c.FPDFPageObj_GetMatrix(form, own)
        held = map(ctypes.c_ulong, range(pdfium_c.FPDFFormObj_CountObjects(form)))
        inner = bulk.addresses("FPDFFormObj_GetObject", repeat(form), held)
        yield from _unpacked(inner, pdfium.PdfMatrix.from_raw(own).multiply(matrix), depth + 1)
        start = at + 1
    yield objects[start:], kinds[start:], areas[start:]


def _transformed(areas: Array, matrix: pdfium.PdfMatrix) -> Array:
    a, b, c, d, e, f = matrix.get()
    x, y = areas[:, [0, 0, 2, 2]], areas[:, [1, 3, 1, 3]]
    x, y = a * x + c * y + e, b * x + d * y + f
    return np.stack([x.min(axis=1), y.min(axis=1), x.max(axis=1), y.max(axis=1)], axis=1)
