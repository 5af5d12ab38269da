"""How highlights, search hits and doubt look, in the text and on the original pages alike."""

from collections.abc import Callable, Iterable
from functools import cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPen, QPixmap, QRegion

from lexreader.core.document import Span
from lexreader.gui.look import Theme, faded
from lexreader.gui.state.decision import OpenDecision
from lexreader.gui.state.spans import Stretch, clipped, overlapping


def paint_marks(
    painter: QPainter,
    decision: OpenDecision,
    theme: Theme,
    within: Span,
    rects_of: Callable[[Span], Iterable[QRectF]],
) -> None:
    """Each mark has a shape as well as a colour: highlights are underlined and hits are boxed."""

    def rects(stretch: Stretch) -> Iterable[QRectF]:
        return rects_of(clipped(stretch, within)) if _meet(stretch, within) else ()

    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if sentence := decision.marked_sentence:
        for rect in rects(sentence):
            painter.fillRect(rect, faded(theme.ink, 0.22 if theme.high_contrast else 0.085))
    for highlight in decision.annotations.highlights:
        colour = decision.colour_of(highlight)
        for rect in rects(highlight):
            painter.fillRect(rect, faded(colour, 0.26 if theme.dark else 0.36))
            painter.fillRect(QRectF(rect.left(), rect.bottom() - 1.5, rect.width(), 2), QColor(colour))
    for hit in overlapping(decision.hits, within):
        current = hit == decision.current_hit
        painter.setPen(QPen(QColor(theme.accent if current else theme.ink), 2.4 if current else 1))
        painter.setBrush(faded(theme.accent, 0.3) if current else faded(theme.paper, 0.7))
        for rect in rects(hit):
            painter.drawRoundedRect(rect.adjusted(-1.5, 0.5, 1.5, -0.5), 3, 3)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)


def fill(painter: QPainter, region: QRegion, brush: QBrush) -> None:
    for rect in region:  # type: ignore[attr-defined]
        painter.fillRect(rect, brush)


@cache
def hatching(colour: str, opacity: float = 1.0) -> QBrush:
    """Stripes that wash a tint or band out where the model is unsure."""
    tile = QPixmap(10, 10)
    tile.fill(Qt.GlobalColor.transparent)
    with QPainter(tile) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(faded(colour, opacity), 3))
        for shift in (-10, 0, 10):
            painter.drawLine(shift - 2, 12, shift + 12, -2)
    return QBrush(tile)


def _meet(first: Stretch, second: Stretch) -> bool:
    return first.start < second.end and second.start < first.end
