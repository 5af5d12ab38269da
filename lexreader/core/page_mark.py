"""A highlight to be written into a PDF."""

from typing import NamedTuple


class PageMark(NamedTuple):
    page: int  # from 1
    lines: list[tuple[float, float, float, float]]  # left, top, right, bottom, as in TextBox
    colour: str  # "#RRGGBB"
    author: str
    subject: str
    note: str
