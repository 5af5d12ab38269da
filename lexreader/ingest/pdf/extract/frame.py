"""From a file's coordinates to those of the page as shown, and of the page turned upright."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pypdfium2 as pdfium
from numpy.typing import NDArray

Array = NDArray[np.float64]
Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]
Area = tuple[float, float, float, float]  # left, bottom, right and top, in the file's coordinates


@dataclass(frozen=True)
class Frame:
    """The visible part of a page after some quarter turns clockwise, measured from its top left."""

    crop: tuple[float, float, float, float]  # left, bottom, right, top
    turns: int

    @classmethod
    def as_shown(cls, page: pdfium.PdfPage) -> Self:
        return cls(page.get_bbox(), page.get_rotation() // 90)

    @property
    def size(self) -> tuple[float, float]:
        left, bottom, right, top = self.crop
        width, height = max(right - left, 1), max(top - bottom, 1)
        return (height, width) if self.turns % 2 else (width, height)

    def points(self, x: Array, y: Array) -> tuple[Array, Array]:
        left, bottom, right, top = self.crop
        match self.turns % 4:
            case 0:
                return x - left, top - y
            case 1:
                return y - bottom, x - left
            case 2:
                return right - x, y - bottom
            case _:
                return top - y, right - x

    def boxes(self, boxes: Array) -> tuple[Array, Array, Array, Array]:
        """Left, top, right and bottom, from rows of two opposite corners."""
        x0, y0 = self.points(boxes[:, 0], boxes[:, 1])
        x1, y1 = self.points(boxes[:, 2], boxes[:, 3])
        return np.minimum(x0, x1), np.minimum(y0, y1), np.maximum(x0, x1), np.maximum(y0, y1)

    def fractions(self, boxes: Array) -> Array:
        fractions: Array = np.stack(self.boxes(boxes), axis=1) / (self.size * 2)
        return fractions.clip(0, 1).round(4)


def centres(boxes: Array) -> Array:
    """The middle of each row of two opposite corners."""
    return (boxes[:, :2] + boxes[:, 2:]) / 2


def area_around(boxes: Array) -> Area:
    corners = boxes.reshape(-1, 2)
    (left, bottom), (right, top) = corners.min(axis=0).tolist(), corners.max(axis=0).tolist()
    return left, bottom, right, top


def holds(area: Area | Array, points: Array) -> Flags:
    """Which points lie in the area."""
    x, y = points.T
    inside: Flags = (x >= area[0]) & (y >= area[1]) & (x <= area[2]) & (y <= area[3])
    return inside


def holds_any(areas: Array, points: Array) -> Flags:
    """Which points lie in one of the areas."""
    inside = np.zeros(len(points), bool)
    for area in areas:
        inside |= holds(area, points)
    return inside
