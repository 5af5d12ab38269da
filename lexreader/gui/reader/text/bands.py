"""The left margin: a named band for each segment, and a grip for dragging each boundary."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QFocusEvent, QMouseEvent, QPainter

from lexreader.core.opinion import Opinion
from lexreader.gui.reader.margin_names import NAMES_WIDTH, MarginNames
from lexreader.gui.reader.painting import BAND, paint_bands
from lexreader.gui.reader.text.margin import Margin
from lexreader.gui.state.kinds import describe_opinion
from lexreader.gui.state.offsets import overlapping
from lexreader.gui.theme.appearance import Appearance
from lexreader.gui.widgets.basic import tooltip
from lexreader.i18n import _

_REACH = 9


class BandMargin(Margin):
    """The margin that paints the bands, and lets their boundaries be dragged."""

    WIDTH, NAMELESS = NAMES_WIDTH, 30
    boundary_moved = Signal(int, int)
    opinion_clicked = Signal(int, QPoint)  # an offset in view, and where on the screen

    dragged_to: int | None = None
    _dragged_from: int | None = None
    _hovered: int | None = None
    _pointer = QPoint()
    opinion_areas: Sequence[tuple[QRect, Opinion]] = ()  # where the last repaint named each

    def grips(self) -> dict[int, int]:
        """The height of each boundary in view, by its offset."""
        view_model = self._decision.view_model
        if view_model is None:
            return {}
        sections = view_model.level(self._appearance.value.preferences.detailed).sections
        # An opinion's start is no boundary between labels, and has a gesture of its own.
        fixed = {view_model.sentence_at(opinion.start).start for opinion in view_model.opinions[1:]}
        return {
            section.start: self._places.edge_before(section.start).middle
            for span in self._places.painted_text()
            for section in overlapping(sections, span)
            if section.start > span.start and section.start not in fixed
        }

    def mousePressEvent(self, event: QMouseEvent) -> None:
        grip = self._grip_at(event.position().toPoint())
        if event.button() == Qt.MouseButton.LeftButton and grip is not None:
            self._dragged_from = self.dragged_to = grip
            self._pointer = event.position().toPoint()
            self.setFocus()
            self._scroll_at_the_edges()
        elif opinion := self._opinion_at(event.position().toPoint()):
            offset = max(opinion.start, self._decision.in_view.start)
            self.opinion_clicked.emit(offset, event.globalPosition().toPoint())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position().toPoint()
        if self._dragged_from is not None:
            self._aim()
            return
        grip, opinion = self._grip_at(self._pointer), self._opinion_at(self._pointer)
        if grip is not None:
            self.setCursor(Qt.CursorShape.SplitVCursor)
            self.setToolTip(_("Drag to move this boundary"))
        else:
            self.setCursor(Qt.CursorShape.PointingHandCursor if opinion else Qt.CursorShape.ArrowCursor)
            self.setToolTip(tooltip(describe_opinion(opinion)) if opinion else "")
        if grip != self._hovered:
            self._hovered = grip
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        old, new = self._dragged_from, self.dragged_to
        self._let_go()
        self._view.setFocus()
        if old is not None and new is not None and old != new:
            self.boundary_moved.emit(old, new)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._let_go()  # Escape returns the focus to the text, and so abandons a drag

    def leaveEvent(self, event: QEvent) -> None:
        self._hovered = None
        self.update()

    def _let_go(self) -> None:
        self._dragged_from = self.dragged_to = None
        self._view.viewport().update()
        self.update()

    def _grip_at(self, point: QPoint) -> int | None:
        if point.x() < self.width() - self.WIDTH:
            return None
        distances = {offset: abs(y - point.y()) for offset, y in self.grips().items()}
        return min((o for o in distances if distances[o] <= _REACH), key=distances.__getitem__, default=None)

    def _opinion_at(self, point: QPoint) -> Opinion | None:
        return next((opinion for area, opinion in self.opinion_areas if area.contains(point)), None)

    def _aim(self) -> None:
        """Over the text, at the sentence under the pointer; in the margin, at the nearest start of one."""
        if (view_model := self._decision.view_model) is None:
            return
        point = self._pointer - QPoint(self.width(), 0)
        index = view_model.segmentation.sentence_index_at(self._places.offset_at(point))
        starts = [
            s.start for s in view_model.segmentation.sentences[index : index + (3 if point.x() < 20 else 1)]
        ]
        self.dragged_to = min(
            starts, key=lambda start: abs(self._places.edge_before(start).middle - point.y())
        )
        self._view.viewport().update()
        self.update()

    def _scroll_at_the_edges(self) -> None:
        if self._dragged_from is None:
            return
        y = self._pointer.y()
        if beyond := min(y - 10, 0) + max(y - self.height() + 10, 0):
            bar = self._view.verticalScrollBar()
            bar.setValue(bar.value() + beyond)
            self._aim()
        QTimer.singleShot(30, self, self._scroll_at_the_edges)

    def _paint(self, painter: QPainter, appearance: Appearance) -> None:
        if (view_model := self._decision.view_model) is None:
            return
        names = MarginNames(painter, view_model, appearance, self.width())
        for span in self._places.painted_text():
            paint_bands(painter, self._decision, appearance, span, self._places.extent, self.width())
            names.write(span, self._places.extent)
        self.opinion_areas = names.opinion_areas
        grips = self.grips()
        if self.dragged_to is not None:
            grips = {self.dragged_to: self._places.edge_before(self.dragged_to).middle}
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for offset, y in grips.items():
            active = offset in (self._hovered, self.dragged_to)
            painter.setPen(QColor(appearance.theme.accent if active else appearance.theme.muted))
            painter.setBrush(QColor(appearance.theme.accent if active else appearance.theme.paper))
            width = BAND + (17 if active else 8)
            painter.drawRoundedRect(QRectF(self.width() - width - 0.5, y - 2.5, width, 5), 2.5, 2.5)
