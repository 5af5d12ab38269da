"""What is written into a copy of a PDF, and how the file is known again."""

from typing import NamedTuple

Rectangle = tuple[float, float, float, float]  # left, top, right, bottom, as in TextBox


class PageMark(NamedTuple):
    """One highlight annotation."""

    page: int  # from 1
    lines: list[Rectangle]
    colour: str  # "#RRGGBB"
    author: str
    subject: str
    note: str


class Landmark(NamedTuple):
    """A word that stood in this place when the file was read."""

    page: int
    line: Rectangle
    word: str
