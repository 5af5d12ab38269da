"""Pointing at and clicking the links in the text and on the original pages."""

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QHelpEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QToolTip

from lexreader.core.document import Span
from lexreader.core.link import Link
from lexreader.gui.commands.links import follow
from lexreader.gui.context import Context
from lexreader.gui.reader.pages.view import PagesView
from lexreader.gui.reader.text.view import TextView
from lexreader.gui.state.decision import OpenDecision
from lexreader.gui.state.offsets import overlapping
from lexreader.gui.widgets.basic import tooltip
from lexreader.i18n import _


class LinkPointer(QObject):
    """The event filter that opens a cited case on a click. A drag over a link still selects its words."""

    def __init__(self, context: Context, decision: OpenDecision, view: TextView | PagesView) -> None:
        super().__init__(view)
        self._context, self._decision, self._view = context, decision, view
        self._pressed_at: QPoint | None = None
        self._over_link = False
        view.viewport().setMouseTracking(True)
        view.viewport().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (link := self._link_at(event.pos())):
            words = _("{title}\nClick to open it. Ctrl+click opens it beside this decision.")
            QToolTip.showText(event.globalPos(), tooltip(words.format(title=link.title)), self._view)
            return True
        if not isinstance(event, QMouseEvent):
            return False
        point, left = event.position().toPoint(), event.button() == Qt.MouseButton.LeftButton
        if event.type() == QEvent.Type.MouseMove and not event.buttons():
            return self._hover(self._link_at(point) is not None)
        if event.type() == QEvent.Type.MouseButtonPress:
            self._pressed_at = point if left else None
        elif event.type() == QEvent.Type.MouseButtonRelease and left:
            self._release(point, event.modifiers())
        return False

    def _hover(self, over_link: bool) -> bool:
        if over_link or self._over_link:
            shape = Qt.CursorShape.PointingHandCursor if over_link else Qt.CursorShape.IBeamCursor
            self._view.viewport().setCursor(shape)
        self._over_link = over_link
        return over_link

    def _release(self, point: QPoint, keys: Qt.KeyboardModifier) -> None:
        pressed, self._pressed_at = self._pressed_at, None
        dragged = pressed is None or (point - pressed).manhattanLength() >= QApplication.startDragDistance()
        extends_selection = keys & Qt.KeyboardModifier.ShiftModifier
        if not (dragged or extends_selection) and (link := self._link_at(point)):
            follow(self._context, link, beside=bool(keys & Qt.KeyboardModifier.ControlModifier))

    def _link_at(self, point: QPoint) -> Link | None:
        links = self._decision.links.outgoing
        if not links or (offset := self._view.offset_at(point)) is None:
            return None
        for link in overlapping(links, Span(offset - 1, offset + 1)):
            # The nearest offset is also given for a click in the margin or between lines.
            if isinstance(self._view, TextView):
                if any(rect.contains(point) for rect in self._view.places.word_rects(link)):
                    return link
            elif link.start < offset < link.end and self._view.line_at(offset).adjusted(
                -12, -2, 12, 2
            ).contains(point):
                return link
        return None
