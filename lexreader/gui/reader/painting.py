"""Painting what the text and the original pages share: highlights, hits, doubt and the named bands."""

from collections.abc import Callable, Iterable
from functools import cache

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPen, QPixmap, QRegion

from lexreader.core.document import Span
from lexreader.core.labels import Label, label_of
from lexreader.gui.state.decision import OpenDecision
from lexreader.gui.state.offsets import Stretch, clipped, overlapping
from lexreader.gui.theme.appearance import Appearance, Theme, faded, small_font
from lexreader.gui.theme.icons import icon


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


BAND = 5
NAMES_WIDTH = 136
_NAME = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def paint_bands(
    painter: QPainter,
    decision: OpenDecision,
    appearance: Appearance,
    within: Span,
    extent_of: Callable[[Span], tuple[int, int]],
    right: int,
) -> None:
    """`extent_of` gives a stretch's top and bottom. A name stays in sight while its band does."""
    view_model = decision.view_model
    if view_model is None:
        return
    left = right - BAND
    painter.setFont(small_font(bold=True))
    height = painter.fontMetrics().height()
    free_from = -height
    for segment in overlapping(view_model.level(appearance.preferences.detailed).named_segments, within):
        top, bottom = extent_of(clipped(segment, within))
        if label_of(segment.kind) is Label.HEADING:
            painter.fillRect(left + 2, top, 1, bottom - top, QColor(appearance.theme.line))
            continue
        shown_as = appearance.shown_as(segment.kind)
        painter.fillRect(left, top, BAND, bottom - top, appearance.colour(shown_as))
        y = max(min(max(top, 0) + 9, bottom - height), top + 2)
        if y >= free_from and right > NAMES_WIDTH - 10:
            painter.setPen(appearance.name_colour(shown_as))
            name = painter.fontMetrics().elidedText(
                segment.kind.display_name, Qt.TextElideMode.ElideRight, left - 22
            )
            painter.drawText(QRect(0, y, left - 22, height), _NAME, name)
            free_from = y + height - 4
    for doubt in overlapping(decision.low_confidence, within):
        top, bottom = extent_of(clipped(doubt, within))
        painter.fillRect(left, top, BAND, bottom - top, hatching(appearance.theme.paper))
        icon("doubt", appearance.theme.muted).paint(painter, left - 19, _symbol_top(top, bottom), 15, 15)
    for span in overlapping(view_model.corrected, within):
        top, bottom = extent_of(clipped(span, within))
        painter.fillRect(left - 3, top, 2, bottom - top, QColor(appearance.theme.ink))
        icon("pencil", appearance.theme.ink).paint(painter, left - 19, _symbol_top(top, bottom), 14, 14)


def _symbol_top(top: int, bottom: int) -> int:
    return max(min(max(top, 0) + 10, bottom - 17), top)
