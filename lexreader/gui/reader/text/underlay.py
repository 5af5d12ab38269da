"""What lies under the words: tints, voices, folds and marks."""

from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPen

from lexreader.gui.reader.painting import fill, hatching, paint_marks, paint_voices
from lexreader.gui.reader.text.geometry import Edge, Geometry
from lexreader.gui.state.decision import OpenDecision
from lexreader.gui.state.offsets import clipped, overlapping
from lexreader.gui.theme.appearance import Appearance

_VOICE_LINE = 10  # in the column's padding


def paint_underlay(
    painter: QPainter, places: Geometry, decision: OpenDecision, appearance: Appearance, boundary: int | None
) -> None:
    """`boundary` is where a dragged boundary would land."""
    for span in places.painted_text():
        if view_model := decision.view_model:
            for segment in overlapping(view_model.level(appearance.preferences.detailed).segments, span):
                if tint := appearance.tint(segment.kind):
                    fill(painter, places.region(clipped(segment, span)), QBrush(tint))
            for doubt in overlapping(decision.low_confidence, span):
                fill(painter, places.region(clipped(doubt, span)), hatching(appearance.theme.paper, 0.6))
            for correction in overlapping(decision.undecoded_corrections, span):
                region = places.region(clipped(correction, span))
                fill(painter, region, QBrush(QColor(appearance.theme.paper)))
                if tint := appearance.tint(appearance.shown_as(correction.part or correction.label)):
                    fill(painter, region, QBrush(tint))
            for opinion in overlapping(view_model.opinions, span):
                if opinion.start > span.start:
                    _draw_edge(painter, places.edge_before(opinion.start), QColor(appearance.theme.muted), 1)
            if appearance.preferences.voices:
                paint_voices(painter, decision, appearance.theme, span, places.word_rects, _VOICE_LINE)
        paint_marks(painter, decision, appearance.theme, span, places.word_rects)
    for row in places.painted_rows():
        if row.placeholder:
            line = places.caret(row.start)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(appearance.theme.line))
            painter.setBrush(QColor(appearance.theme.chrome))
            painter.drawRoundedRect(
                QRectF(0.5, line.top() - 5.5, painter.window().width() - 1, line.height() + 11), 6, 6
            )
    if boundary is not None:
        _draw_edge(painter, places.edge_before(boundary), QColor(appearance.theme.accent), 2)


def _draw_edge(painter: QPainter, edge: Edge, colour: QColor, width: int) -> None:
    near, far = (painter.window().width(), 0) if edge.right_to_left else (0, painter.window().width())
    painter.setPen(QPen(colour, width, j=Qt.PenJoinStyle.MiterJoin))
    corners = ((near, edge.bottom), (edge.x, edge.bottom), (edge.x, edge.top), (far, edge.top))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.drawPolyline([QPoint(x, y) for x, y in corners])
