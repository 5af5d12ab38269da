"""Painting what the text and the original pages share: highlights, hits, doubt, bands and voices."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from unicodedata import bidirectional

from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPen, QPixmap, QRegion

from lexreader.core.document import Span
from lexreader.core.labels import Label
from lexreader.core.voice import Voice
from lexreader.gui.reader.margin_names import ExtentOf
from lexreader.gui.state.decision import OpenDecision
from lexreader.gui.state.offsets import Stretch, clipped, overlapping
from lexreader.gui.theme.appearance import Appearance, Theme, faded
from lexreader.gui.theme.icons import icon

BAND = 5
_CORNER = 4
_DASHES: dict[Voice, list[float]] = {Voice.LOWER_COURT: [2.5, 2], Voice.AUTHORITY: [1, 1]}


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
    alone = decision.is_skimmed and not decision.folding.exceptions  # nothing else is there to tell them from
    for passage in overlapping(
        decision.key_passages if decision.marks_key_passages and not alone else (), within
    ):
        for rect in rects(passage):
            painter.fillRect(QRectF(rect.left(), rect.bottom() - 1, rect.width(), 1), faded(theme.ink, 0.4))
    for highlight in decision.annotations.highlights:
        colour = decision.colour_of(highlight)
        for rect in rects(highlight):
            painter.fillRect(rect, faded(colour, 0.26 if theme.dark else 0.36))
            painter.fillRect(QRectF(rect.left(), rect.bottom() - 1.5, rect.width(), 2), QColor(colour))
    for link in overlapping(decision.links.outgoing, within):
        for rect in rects(link):
            painter.fillRect(
                QRectF(rect.left(), round(rect.bottom()) - 1, rect.width(), 1), QColor(theme.accent)
            )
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


def paint_bands(
    painter: QPainter,
    decision: OpenDecision,
    appearance: Appearance,
    within: Span,
    extent_of: ExtentOf,
    right: int,
) -> None:
    """A band for each segment, ending at `right`, with the signs of doubt and of the user's corrections."""
    view_model, theme = decision.view_model, appearance.theme
    if view_model is None:
        return
    left = right - BAND
    for segment in overlapping(view_model.level(appearance.preferences.detailed).named_segments, within):
        top, bottom = extent_of(clipped(segment, within))
        if segment.kind == Label.HEADING:
            painter.fillRect(left + 2, top, 1, bottom - top, QColor(theme.line))
        else:
            painter.fillRect(
                left, top, BAND, bottom - top, appearance.colour(appearance.shown_as(segment.kind))
            )
    for doubt in overlapping(decision.low_confidence, within):
        top, bottom = extent_of(clipped(doubt, within))
        painter.fillRect(left, top, BAND, bottom - top, hatching(theme.paper))
        icon("doubt", theme.muted).paint(painter, left - 19, _symbol_top(top, bottom), 15, 15)
    for span in overlapping(view_model.corrected, within):
        top, bottom = extent_of(clipped(span, within))
        painter.fillRect(left - 3, top, 2, bottom - top, QColor(theme.ink))
    annotations = decision.annotations
    corrected: tuple[Sequence[Stretch], ...] = (
        view_model.corrected,
        annotations.voices,
        annotations.opinions,
        annotations.results,
    )
    for stretch in (one for layer in corrected for one in overlapping(layer, within)):
        top, bottom = extent_of(clipped(stretch, within))
        icon("pencil", theme.ink).paint(painter, left - 19, _symbol_top(top, bottom), 14, 14)


def paint_voices(
    painter: QPainter,
    decision: OpenDecision,
    theme: Theme,
    within: Span,
    rects_of: Callable[[Span], Iterable[QRectF]],
    x: int,
) -> None:
    """A line at `x` beside words that are not the court's, and a corner at each edge within a paragraph."""
    for run in overlapping(decision.view_model.voices if decision.view_model else (), within):
        if not (rects := list(rects_of(clipped(run, within)))):
            continue
        painter.setPen(voice_pen(run.voice, theme))
        top, bottom = min(rect.top() for rect in rects), max(rect.bottom() for rect in rects)
        painter.drawLine(x, round(top) + 1, x, round(bottom) - 1)
        painter.setPen(QPen(faded(theme.ink, 0.62), 1))
        inward = -_CORNER if _runs_leftward(decision.text[run.start : run.start + 80]) else _CORNER
        if run.start > within.start and decision.text[run.start - 1] != "\n":
            first = rects[0]
            _paint_corner(
                painter, first.left() - 3 if inward > 0 else first.right() + 2, first.top(), inward, _CORNER
            )
        if run.end < within.end and decision.text[run.end] != "\n":
            last = rects[-1]
            _paint_corner(
                painter, last.right() + 1 if inward > 0 else last.left() - 2, last.bottom(), -inward, -_CORNER
            )


def voice_pen(voice: Voice, theme: Theme) -> QPen:
    """The pen for a voice's line. They differ in pattern, not in colour."""
    pen = QPen(faded(theme.ink, 1 if theme.high_contrast else 0.42), 2, c=Qt.PenCapStyle.FlatCap)
    if voice in _DASHES:
        pen.setDashPattern(_DASHES[voice])
    return pen


def _paint_corner(painter: QPainter, x: float, y: float, across: int, down: int) -> None:
    corner = QPoint(round(x), round(y))
    painter.drawPolyline([corner + QPoint(across, 0), corner, corner + QPoint(0, down + down // 2)])


def _runs_leftward(words: str) -> bool:
    return next((way for way in map(bidirectional, words) if way in ("L", "R", "AL")), "L") != "L"


def _symbol_top(top: int, bottom: int) -> int:
    return max(min(max(top, 0) + 10, bottom - 17), top)
