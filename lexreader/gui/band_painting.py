"""The named bands beside the text and beside the original pages."""

from collections.abc import Callable

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QPainter

from lexreader.core.document import Span
from lexreader.core.labels import Label, label_of
from lexreader.gui.icons import icon
from lexreader.gui.look import Look, small_font
from lexreader.gui.marks import hatching
from lexreader.gui.state.decision import OpenDecision
from lexreader.gui.state.spans import clipped, overlapping

BAND = 5
NAMES_WIDTH = 136
_NAME = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def paint_bands(
    painter: QPainter,
    decision: OpenDecision,
    look: Look,
    within: Span,
    extent_of: Callable[[Span], tuple[int, int]],
    right: int,
) -> None:
    """`extent_of` gives a stretch's top and bottom. A name stays in sight while its band does."""
    reading = decision.reading
    if reading is None:
        return
    left = right - BAND
    painter.setFont(small_font(bold=True))
    height = painter.fontMetrics().height()
    free_from = -height
    for passage in overlapping(reading.division(look.preferences.detailed).bands, within):
        top, bottom = extent_of(clipped(passage, within))
        if label_of(passage.kind) is Label.HEADING:
            painter.fillRect(left + 2, top, 1, bottom - top, QColor(look.theme.line))
            continue
        shown_as = look.shown_as(passage.kind)
        painter.fillRect(left, top, BAND, bottom - top, look.colour(shown_as))
        y = max(min(max(top, 0) + 9, bottom - height), top + 2)
        if y >= free_from and right > NAMES_WIDTH - 10:
            painter.setPen(look.name_colour(shown_as))
            name = painter.fontMetrics().elidedText(
                passage.kind.display_name, Qt.TextElideMode.ElideRight, left - 22
            )
            painter.drawText(QRect(0, y, left - 22, height), _NAME, name)
            free_from = y + height - 4
    for doubt in overlapping(decision.doubts, within):
        top, bottom = extent_of(clipped(doubt, within))
        painter.fillRect(left, top, BAND, bottom - top, hatching(look.theme.paper))
        icon("doubt", look.theme.muted).paint(painter, left - 19, _symbol_top(top, bottom), 15, 15)
    for span in overlapping(reading.corrected, within):
        top, bottom = extent_of(clipped(span, within))
        painter.fillRect(left - 3, top, 2, bottom - top, QColor(look.theme.ink))
        icon("pencil", look.theme.ink).paint(painter, left - 19, _symbol_top(top, bottom), 14, 14)


def _symbol_top(top: int, bottom: int) -> int:
    return max(min(max(top, 0) + 10, bottom - 17), top)
