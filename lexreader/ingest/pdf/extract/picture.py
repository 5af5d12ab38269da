"""A page as a grey picture, for what only its look can tell."""

from math import sqrt
from typing import Any

import numpy as np
import pypdfium2 as pdfium
from numpy.typing import NDArray

from lexreader.ingest.pdf.extract.layout import Box

Picture = NDArray[np.uint8]

BLACK = 70  # darker than this, out of 255
_MAX_PIXELS = 40_000_000
_LOWEST_BAR, _NARROWEST_BAR = 6, 14  # points; no letter of a text has so much solid ink
_MOST_BARS = 500


def affordable_scale(page: pdfium.PdfPage, scale: float) -> float:
    width, height = page.get_size()
    return min(scale, sqrt(_MAX_PIXELS / max(width * height, 1)))


def grey_picture(page: pdfium.PdfPage, scale: float, annotations: bool = True) -> Picture:
    """The page as shown, at `scale` pixels a point."""
    bitmap: Any = page.render(
        scale=affordable_scale(page, scale), grayscale=True, draw_annots=annotations, may_draw_forms=False
    )
    rows = np.frombuffer(bitmap.buffer, np.uint8).reshape(bitmap.height, bitmap.stride)
    return rows[:, : bitmap.width].copy()


def blank_out(picture: Picture, boxes: list[Box]) -> None:
    """Paint these parts in the colour of the paper."""
    height, width = picture.shape
    paper = np.median(picture[::16, ::16])
    for left, top, right, bottom in boxes:
        rows, columns = slice(int(top * height), int(bottom * height) + 2), int(left * width)
        picture[rows, columns : int(right * width) + 2] = paper


def black_bars(picture: Picture, scale: float) -> list[Box]:
    """The solid black rectangles, in fractions of the picture."""
    step = max(int(scale), 1)
    dark = picture[::step, ::step] < BLACK
    tall, wide = (max(round(side * scale / step), 1) for side in (_LOWEST_BAR, _NARROWEST_BAR))
    corners = _eroded(_eroded(dark, tall).T, wide).T  # where a smallest bar fits, by its top left
    bars: list[Box] = []
    height, width = dark.shape
    for top in np.flatnonzero(corners.any(axis=1)).tolist():
        while corners[top].any() and len(bars) < _MOST_BARS:
            left = int(corners[top].argmax())
            bottom = top + _run_length(corners[top:, left])
            # The bar is widest a little way down, if the sheet lay askew.
            middle = corners[(top + bottom - 1) // 2]
            left, right = left + 1 - _run_length(middle[left::-1]), left + _run_length(middle[left:])
            corners[top : bottom + 1, left : right + 1] = False
            bars.append((left / width, top / height, (right + wide) / width, (bottom + tall) / height))
    return bars


def _eroded(dark: NDArray[np.bool_], length: int) -> NDArray[np.bool_]:
    """Where so many rows from here on are all dark."""
    covered = 1
    while covered < length:
        shift = min(covered, length - covered)
        dark, covered = dark[shift:] & dark[:-shift], covered + shift
    return dark


def _run_length(flags: NDArray[np.bool_]) -> int:
    return len(flags) if flags.all() else int(flags.argmin())
