"""The colours over one original page, and the bands beside it."""

from collections.abc import Iterator
from functools import reduce

from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtGui import QBrush, QPainter, QRegion

from lexreader.core.document import Span, TextBox
from lexreader.gui.reader.margin_names import MarginNames
from lexreader.gui.reader.painting import fill, hatching, paint_bands, paint_marks, paint_voices
from lexreader.gui.state.decision import OpenDecision
from lexreader.gui.state.offsets import clipped, overlapping
from lexreader.gui.state.page_map import PageMap
from lexreader.gui.theme.appearance import LIGHT, Appearance, faded


def paint_overlay(
    painter: QPainter, decision: OpenDecision, appearance: Appearance, pages: PageMap, page: int, area: QRect
) -> None:
    """The page's picture is multiplied over this afterwards, so its print stays black."""

    def rects(span: Span) -> Iterator[QRectF]:
        return (placed(box, area) for box in pages.lines_of(span))

    def region(span: Span) -> QRegion:
        return _as_blocks([rect.adjusted(-5, -1.5, 5, 1.5).toRect() for rect in rects(span)])

    def extent(span: Span) -> tuple[int, int]:
        bounds = region(span).boundingRect()
        return bounds.top(), bounds.bottom()

    view_model, margin = decision.view_model, area.left() - 4
    names = MarginNames(painter, view_model, appearance, margin) if view_model else None
    for span in pages.spans_on(page):
        for segment in (
            overlapping(view_model.level(appearance.preferences.detailed).segments, span)
            if view_model
            else ()
        ):
            if tint := appearance.tint(segment.kind, on_white=True):
                fill(painter, region(clipped(segment, span)), QBrush(faded(tint, tint.alphaF() * 1.3)))
        for doubt in overlapping(decision.low_confidence, span):
            fill(painter, region(clipped(doubt, span)), hatching(LIGHT.paper, 0.6))
        paint_marks(painter, decision, LIGHT, span, rects)
        if decision.selection.start < decision.selection.end and overlapping([span], decision.selection):
            for rect in rects(clipped(decision.selection, span)):
                painter.fillRect(rect, faded(LIGHT.accent, 0.3))
        if names and (lines := list(rects(span))):
            paint_bands(painter, decision, appearance, span, extent, margin)
            names.write(span, extent)
            if appearance.preferences.voices:
                beside = max(round(min(line.left() for line in lines)) - 11, area.left() + 4)
                paint_voices(painter, decision, LIGHT, span, rects, beside)


def placed(box: TextBox, page: QRect) -> QRectF:
    left, top = page.left() + box.left * page.width(), page.top() + box.top * page.height()
    return QRectF(left, top, (box.right - box.left) * page.width(), (box.bottom - box.top) * page.height())


def _as_blocks(lines: list[QRect]) -> QRegion:
    """Lines that follow one another down a column are covered as one block, shaped like a selection."""
    blocks: list[list[QRect]] = []
    for line in lines:
        if blocks and -line.height() < line.top() - blocks[-1][-1].bottom() < 3 * line.height():
            blocks[-1].append(line)
        else:
            blocks.append([line])
    covered = QRegion()
    for first, *rest in blocks:
        bounds = reduce(QRect.united, rest, first)
        covered += QRect(first.topLeft(), QPoint(bounds.right(), first.bottom()))
        if rest:
            covered += QRect(QPoint(bounds.left(), first.bottom()), QPoint(bounds.right(), rest[-1].top()))
            covered += QRect(QPoint(bounds.left(), rest[-1].top()), rest[-1].bottomRight())
    return covered
