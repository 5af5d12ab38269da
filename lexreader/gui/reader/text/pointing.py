"""What the pointer finds in the text: footnotes at their markers, notes, and folds to open."""

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QHelpEvent, QMouseEvent
from PySide6.QtWidgets import QTextEdit, QToolTip

from lexreader.core.document import NoteReference, Span
from lexreader.gui.reader.text.footnote_popup import FootnotePopup
from lexreader.gui.reader.text.geometry import Geometry
from lexreader.gui.state.decision import OpenDecision
from lexreader.gui.state.offsets import overlapping
from lexreader.gui.state.rows import Row
from lexreader.gui.widgets.basic import tooltip


class PointerFilter(QObject):
    """The event filter that gives the text its tooltips and its clickable markers and folds."""

    def __init__(self, view: QTextEdit, places: Geometry, decision: OpenDecision) -> None:
        super().__init__(view)
        self._view, self._places, self._decision = view, places, decision
        view.viewport().setMouseTracking(True)
        view.viewport().installEventFilter(self)

    def show_footnote(self, marker: NoteReference) -> None:
        below = self._view.viewport().mapToGlobal(self._places.caret(marker.start).bottomLeft())
        FootnotePopup(self._view, self._decision.quote(marker.note), below)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            QToolTip.showText(event.globalPos(), tooltip(self._explanation(event.pos())), self._view)
            return True
        if not isinstance(event, QMouseEvent):
            return False
        point = event.position().toPoint()
        if event.type() == QEvent.Type.MouseMove and not event.buttons():
            clickable = self._marker_at(point) or self._fold_at(point)
            shape = Qt.CursorShape.PointingHandCursor if clickable else Qt.CursorShape.IBeamCursor
            self._view.viewport().setCursor(shape)
        elif event.type() == QEvent.Type.MouseButtonPress and event.button() == Qt.MouseButton.LeftButton:
            if marker := self._marker_at(point):
                self.show_footnote(marker)
                return True
            if fold := self._fold_at(point):
                self._decision.fold(self._decision.folding.with_stretch(fold, folded=False))
                return True
        return False

    def _explanation(self, point: QPoint) -> str:
        if marker := self._marker_at(point):
            return self._decision.quote(marker.note)
        return self._decision.remark_at(self._places.offset_at(point))

    def _marker_at(self, point: QPoint) -> NoteReference | None:
        if (document := self._decision.document) is None:
            return None
        offset = self._places.offset_at(point)
        for marker in overlapping(document.note_references, Span(offset - 1, offset + 1)):
            if any(rect.adjusted(-3, 0, 3, 0).contains(point) for rect in self._places.word_rects(marker)):
                return marker
        return None

    def _fold_at(self, point: QPoint) -> Row | None:
        folds = (row for row in self._places.painted_rows() if row.placeholder)
        return next(
            (f for f in folds if abs(self._places.caret(f.start).center().y() - point.y()) < 16), None
        )
