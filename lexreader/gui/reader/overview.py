"""The whole decision as a strip beside the scroll bar."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QWidget

from lexreader.core.labels import Label
from lexreader.core.opinion import OpinionKind
from lexreader.gui.state.decision import Change, OpenDecision
from lexreader.gui.state.events import Observed
from lexreader.gui.state.kinds import SIDES, Kind, coarse
from lexreader.gui.state.offsets import Stretch
from lexreader.gui.theme.appearance import Appearance, faded
from lexreader.i18n import _

_INSET = 5
# Shape as well as colour tells the kinds apart.
_WIDTHS: dict[Kind, int] = {Label.BACKGROUND: 6, Label.ANALYSIS: 9, Label.OUTCOME: 13}
_WIDTHS |= dict.fromkeys(SIDES, 9)
_SPLIT = (OpinionKind.DISSENTING, OpinionKind.PARTLY_DISSENTING)  # drawn as two lines


class Overview(QWidget):
    """A strip of the decision's colours, highlights and hits. A click scrolls there."""

    def __init__(self, decision: OpenDecision, appearance: Observed[Appearance]) -> None:
        super().__init__()
        self._decision, self._appearance = decision, appearance
        self._picture: QPixmap | None = None
        self.setFixedWidth(24)
        self.setAccessibleName(_("Overview of the decision"))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        decision.watch(Change.TEXT | Change.LABELS | Change.HIGHLIGHTS | Change.HITS, self._redraw)
        decision.watch(Change.SCROLL, self.update)
        appearance.changed.subscribe(self._redraw)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        share = (event.position().y() - _INSET) / (self.height() - 2 * _INSET)
        self._decision.turn_to(round(min(max(share, 0), 1) * len(self._decision.text)))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._picture is None or self._picture.size() != self.size() * self.devicePixelRatio():
            self._picture = self._draw()
        theme = self._appearance.value.theme
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(faded(theme.ink, 0.45), 1))
            painter.setBrush(faded(theme.ink, 0.06))
            painter.drawRoundedRect(self._rect(self._decision.in_view, 0.5, 19, 6), 3, 3)

    def _redraw(self) -> None:
        self._picture = None
        self.update()

    def _scale(self) -> float:
        return (self.height() - 2 * _INSET) / max(len(self._decision.text), 1)

    def _rect(self, stretch: Stretch, left: float, width: float, least: float) -> QRectF:
        scale = self._scale()
        height = max((stretch.end - stretch.start) * scale, least)
        return QRectF(left, _INSET + (stretch.start + stretch.end) * scale / 2 - height / 2, width, height)

    def _draw(self) -> QPixmap:
        decision, appearance = self._decision, self._appearance.value
        picture = QPixmap(self.size() * self.devicePixelRatio())
        picture.setDevicePixelRatio(self.devicePixelRatio())
        picture.fill(QColor(appearance.theme.paper))
        sections = (
            decision.view_model.level(appearance.preferences.detailed).sections if decision.view_model else ()
        )
        with QPainter(picture) as painter:
            scale = self._scale()
            # A ruling of one line must not vanish under its neighbours, so it is drawn last and taller.
            for kind in sorted({section.kind for section in sections}, key=_width_of):
                colour, width = appearance.colour(kind), _width_of(kind)
                least = 4 if coarse(kind) is Label.OUTCOME else 1
                rows = {(round(s.start * scale), round(s.end * scale)) for s in sections if s.kind is kind}
                for top, bottom in rows:
                    painter.fillRect(3, _INSET + top, width, max(bottom - top, least), colour)
                    if kind in _SPLIT:
                        painter.fillRect(6, _INSET + top, 3, bottom - top, QColor(appearance.theme.paper))
            for opinion in decision.view_model.opinions if decision.view_model else ():
                painter.fillRect(
                    1, _INSET + round(opinion.start * scale), 17, 1, QColor(appearance.theme.ink)
                )
            for highlight in decision.annotations.highlights:
                painter.fillRect(self._rect(highlight, 14, 4, 4), QColor(decision.colour_of(highlight)))
            for hit in decision.hits[:: len(decision.hits) // 1000 + 1]:
                painter.fillRect(
                    self._rect(hit._replace(end=hit.start), 8, 10, 2), QColor(appearance.theme.ink)
                )
        return picture


def _width_of(kind: Kind) -> int:
    return _WIDTHS.get(coarse(kind), 3)
