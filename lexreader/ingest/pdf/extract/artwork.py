"""What a page draws besides text: pictures, and rules such as the one above footnotes."""

from itertools import repeat

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c
from numpy.typing import NDArray

from lexreader.ingest.pdf.extract import bulk
from lexreader.ingest.pdf.extract.frame import Array, Frame
from lexreader.ingest.pdf.extract.layout import Rule

_LARGE_PICTURE = 0.1  # of the page
_OUTLINED_TEXT_PATHS = 100


class Artwork:
    def __init__(self, page: pdfium.PdfPage) -> None:
        count = pdfium_c.FPDFPage_CountObjects(page)
        objects = bulk.addresses("FPDFPage_GetObject", repeat(bulk.pointer(page)), range(count))
        kinds = bulk.integers("FPDFPageObj_GetType", bulk.handles(objects))
        drawn = kinds != pdfium_c.FPDF_PAGEOBJ_TEXT
        bounds = bulk.outputs(
            "FPDFPageObj_GetBounds", None, bulk.handles(objects[drawn]), "f4", [0, 4, 8, 12]
        )
        self._bounds = bounds[:, :4]
        is_path = kinds[drawn] == pdfium_c.FPDF_PAGEOBJ_PATH
        self._paths, pictures = bounds[is_path], bounds[~is_path]
        width, height = page.get_size()
        covered = np.abs((pictures[:, 2] - pictures[:, 0]) * (pictures[:, 3] - pictures[:, 1])).sum()
        self.may_hold_print = bool(
            covered > _LARGE_PICTURE * width * height or len(self._paths) > _OUTLINED_TEXT_PATHS
        )

    def lies_behind(self, boxes: Array) -> NDArray[np.bool_]:
        """For each glyph's box. A scan counts as lying behind the whole of its text layer."""
        behind = np.full(len(boxes), self.may_hold_print)
        left, top, right, bottom = boxes.T
        for x0, y0, x1, y1 in () if behind.all() else self._bounds.tolist():
            behind |= (left < x1) & (x0 < right) & (bottom < y1) & (y0 < top)
        return behind

    def rules(self, frame: Frame) -> list[Rule]:
        if not len(self._paths):
            return []
        left, top, right, bottom = frame.boxes(self._paths)
        thin = (bottom - top < 3) & (right - left > bottom - top)
        return [Rule(*rule) for rule in np.stack([left, right, (top + bottom) / 2], axis=1)[thin].tolist()]
