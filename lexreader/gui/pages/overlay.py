"""The colours over one original page, and the bands beside it."""

from collections.abc import Iterator

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QPainter, QRegion

from lexreader.core.document import Span
from lexreader.gui.band_painting import paint_bands
from lexreader.gui.look import LIGHT, Look, faded
from lexreader.gui.marks import hatching, paint_marks
from lexreader.gui.state.decision import OpenDecision
from lexreader.gui.state.page_map import PageMap
from lexreader.gui.state.spans import clipped, overlapping


def paint_overlay(
    painter: QPainter, decision: OpenDecision, look: Look, pages: PageMap, page: int, area: QRect
) -> None:
    """The page's picture is multiplied over this afterwards, so its print stays black."""

    def rects(span: Span) -> Iterator[QRectF]:
        for box in pages.boxes_of(span):
            left, top = area.left() + box.left * area.width(), area.top() + box.top * area.height()
            yield QRectF(
                left, top, (box.right - box.left) * area.width(), (box.bottom - box.top) * area.height()
            )

    def region(span: Span) -> QRegion:
        covered = QRegion()
        for rect in rects(span):
            covered += rect.adjusted(-4, -rect.height() / 5, 4, rect.height() / 5).toRect()
        return covered

    def extent(span: Span) -> tuple[int, int]:
        bounds = region(span).boundingRect()
        return bounds.top(), bounds.bottom()

    for span in pages.spans_on(page):
        reading = decision.reading
        for passage in (
            overlapping(reading.division(look.preferences.detailed).passages, span) if reading else ()
        ):
            if tint := look.tint(passage.kind, on_white=True):
                painter.setClipRegion(region(clipped(passage, span)))
                painter.fillRect(area, faded(tint, min(tint.alphaF() * 1.3, 1)))
        for doubt in overlapping(decision.doubts, span):
            painter.setClipRegion(region(clipped(doubt, span)))
            painter.fillRect(area, hatching(LIGHT.paper))
        painter.setClipping(False)
        paint_marks(painter, decision, LIGHT, span, rects)
        if decision.selection.start < decision.selection.end and overlapping([span], decision.selection):
            for rect in rects(clipped(decision.selection, span)):
                painter.fillRect(rect, faded(LIGHT.accent, 0.3))
        if next(rects(span), None) is not None:
            paint_bands(painter, decision, look, span, extent, area.left() - 4)
