"""The original pages in a scrolling column, in step with the text view."""

from bisect import bisect_right
from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPoint, QRect, Qt
from PySide6.QtGui import (
    QColor,
    QHelpEvent,
    QImage,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QToolTip

from lexreader.core.document import Span
from lexreader.core.selections import whole_words
from lexreader.gui.reader.margin_names import NAMES_WIDTH
from lexreader.gui.reader.pages.overlay import paint_overlay, placed
from lexreader.gui.reader.pages.pictures import PageImageCache
from lexreader.gui.state.decision import Change, OpenDecision, ViewMode
from lexreader.gui.state.events import Observed
from lexreader.gui.state.page_map import PageMap
from lexreader.gui.theme.appearance import Appearance
from lexreader.gui.widgets.basic import tooltip
from lexreader.i18n import _

_GAP = 18
_WIDEST = 860


class PagesView(QAbstractScrollArea):
    """The view of a PDF's own pages."""

    def __init__(
        self, decision: OpenDecision, appearance: Observed[Appearance], pictures: PageImageCache
    ) -> None:
        super().__init__()
        self._decision, self._appearance, self.pictures = decision, appearance, pictures
        self._map: PageMap | None = None
        self._areas: list[QRect] = []
        self._pressed_at: int | None = None
        self._following = False
        self.setAccessibleName(_("Original pages"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.viewport().setCursor(Qt.CursorShape.IBeamCursor)
        for bar in (self.verticalScrollBar(), self.horizontalScrollBar()):
            bar.setSingleStep(32)
        pictures.measured.subscribe(self._arrange)
        pictures.arrived.subscribe(self.viewport().update)
        appearance.changed.subscribe(self._arrange)
        decision.watch(Change.TEXT, self._remap)
        decision.watch(
            Change.LABELS | Change.HIGHLIGHTS | Change.HITS | Change.SELECTION, self.viewport().update
        )
        decision.jumped.subscribe(self.reveal)
        self._remap()

    def area_of(self, page: int) -> QRect:
        return self._areas[page - 1].translated(
            -self.horizontalScrollBar().value(), -self.verticalScrollBar().value()
        )

    def scroll_to(self, offset: int, y: int = 2) -> None:
        if (top := self._height_of(offset)) is not None:
            self.verticalScrollBar().setValue(self.verticalScrollBar().value() + top - y if offset else 0)

    def resume_at(self, offset: int) -> None:
        self._following = True
        self.scroll_to(offset)
        self.scrollContentsBy(0, 0)  # what is in sight may have changed though the bar has not moved
        self._following = False

    def reveal(self, span: Span, to_top: bool) -> None:
        top = self._height_of(span.start)
        if top is None and self._decision.view_mode is ViewMode.PAGES:
            self._decision.turn_to(span.start)  # the pages open there once they are measured
        elif self.isVisible() and top is not None and (to_top or not 0 <= top < self.height() - 60):
            self.scroll_to(span.start, 40 if to_top else self.height() // 4)

    def showEvent(self, event: QShowEvent) -> None:
        self.pictures.measure()
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self.viewport().update()
        if self._map and self._areas:
            top, bottom = (self._place(QPoint(0, y)) for y in (0, self.viewport().height()))
            start, end = (self._map.line_from(page, y) for page, __, y in (top, bottom))
            body = Span(start, max(start, end))
            notes = [span for page in self._pages_in_view() for span in self._map.spans_on(page)[1:]]
            self._decision.in_sight[ViewMode.PAGES] = [body, *notes]
            if not self._following:
                self._decision.scroll(body, self)

    def paintEvent(self, event: QPaintEvent) -> None:
        appearance = self._appearance.value
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), QColor(appearance.theme.chrome))
            painter.setPen(QColor(appearance.theme.muted))
            if not self._areas:
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect(), flags, self.pictures.problem)
                return
            pages = self._pages_in_view()
            for page in pages:
                self._paint_page(painter, appearance, page)
        nearby = [*pages, *(p for p in (pages[-1] + 1, pages[0] - 1) if 1 <= p <= len(self._areas))]
        self.pictures.want({p: round(self._areas[p - 1].width() * self.devicePixelRatio()) for p in nearby})

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed_at = self.offset_at(event.position().toPoint())
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        offset = self.offset_at(event.position().toPoint())
        if (
            event.buttons() & Qt.MouseButton.LeftButton
            and offset is not None
            and self._pressed_at is not None
        ):
            self._decision.select(Span(*sorted((self._pressed_at, offset))))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The pointer snaps to a gap, so the word is the one on the pointer's side of it."""
        point, document, self._pressed_at = event.position().toPoint(), self._decision.document, None
        if document and (gap := self.offset_at(point)) is not None:
            before = point.x() < self.line_at(gap).left() or not document.text[gap : gap + 1].strip()
            if word := whole_words(document, Span(gap - 2, gap) if before else Span(gap, gap + 1)):
                self._decision.select(word)

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)
        offset = self.offset_at(event.pos())
        QToolTip.showText(
            event.globalPos(), tooltip("" if offset is None else self._decision.remark_at(offset)), self
        )
        return True

    def line_at(self, offset: int) -> QRect:
        """Where the character stands in the viewport."""
        box = (
            next(self._map.boxes_of(Span(offset, offset + 1)), self._map.box_at(offset))
            if self._map
            else None
        )
        if box is None or box.page > len(self._areas):
            return QRect()
        return placed(box, self.area_of(box.page)).toAlignedRect()

    def offset_at(self, point: QPoint) -> int | None:
        return self._map.offset_at(*self._place(point)) if self._map and self._areas else None

    def _paint_page(self, painter: QPainter, appearance: Appearance, page: int) -> None:
        area = self.area_of(page)
        painter.fillRect(area.adjusted(-1, -1, 1, 1), QColor(appearance.theme.line))
        painter.fillRect(
            area,
            QColor("#E4E4E2" if appearance.theme.dark and not appearance.theme.high_contrast else "white"),
        )
        if self._map:
            paint_overlay(painter, self._decision, appearance, self._map, page, area)
        picture: QImage | None = self.pictures.get(page)
        if picture is not None:
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Multiply)
            painter.drawImage(area, picture)
            painter.restore()
        elif self.pictures.problem:
            painter.setPen(QColor("black"))
            painter.drawText(
                area, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self.pictures.problem
            )

    def _pages_in_view(self) -> Sequence[int]:
        first, last = (self._place(QPoint(0, y))[0] for y in (0, self.viewport().height()))
        return range(first, last + 1)

    def _place(self, point: QPoint) -> tuple[int, float, float]:
        page = max(bisect_right(self._areas, point.y() + self.verticalScrollBar().value(), key=QRect.top), 1)
        area = self.area_of(page)
        return page, (point.x() - area.left()) / area.width(), (point.y() - area.top()) / area.height()

    def _height_of(self, offset: int) -> int | None:
        return None if (line := self.line_at(offset)).isNull() else line.top()

    def _remap(self) -> None:
        self._map = PageMap(self._decision.document) if self._decision.document else None
        self._arrange()

    def _arrange(self) -> None:
        if not self.isVisible() or not self.pictures.sizes:
            return
        room = self.viewport().size()
        # Beside the text, which names the bands, the page can have their room.
        margin = _GAP if self._decision.view_mode is ViewMode.BOTH else NAMES_WIDTH
        fitted = max(min(room.width() - margin - _GAP, _WIDEST), 200)
        width = fitted * self._appearance.value.preferences.zoom // 100
        left, top = max((room.width() - width) // 2, margin), _GAP
        self._areas = []
        for page_width, page_height in self.pictures.sizes:
            self._areas.append(QRect(left, top, width, max(round(width * page_height / page_width), 1)))
            top += self._areas[-1].height() + _GAP
        self._following = True
        self.horizontalScrollBar().setRange(0, max(left + width + _GAP - room.width(), 0))
        self.verticalScrollBar().setRange(0, max(top - room.height(), 0))
        self.horizontalScrollBar().setPageStep(room.width())
        self.verticalScrollBar().setPageStep(room.height() - 40)
        self.resume_at(self._decision.in_view.start)
