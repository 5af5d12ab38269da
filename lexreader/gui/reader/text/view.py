"""The decision as a column of text. Colours go under the visible lines, so relabelling is a repaint."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QEvent, QMimeData, QPoint, QRect, Qt, QTimer
from PySide6.QtGui import (
    QAccessible,
    QFont,
    QFontMetrics,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QTextCursor,
)
from PySide6.QtWidgets import QFrame, QTextEdit

from lexreader.core.document import Span
from lexreader.gui.reader.text.bands import BandMargin
from lexreader.gui.reader.text.builder import TextDocumentBuilder
from lexreader.gui.reader.text.geometry import Geometry
from lexreader.gui.reader.text.pointing import PointerFilter
from lexreader.gui.reader.text.references import ReferenceMargin
from lexreader.gui.reader.text.underlay import paint_underlay
from lexreader.gui.state.decision import Change, OpenDecision, ViewMode
from lexreader.gui.state.events import Observed
from lexreader.gui.state.rows import rows_of
from lexreader.gui.theme.appearance import Appearance
from lexreader.i18n import _

_SLICE_SECONDS = 0.012
_LABELS_FIRST = 120  # ms for which the rest of the text leaves the interpreter to the labelling
_A_SCREENFUL = 6_000  # characters
_SLOW_TO_WRAP = 80_000  # characters
_WRAPPED_AT_ONCE = 24_000  # characters
_SIZE_SETTLES = 20  # ms
_PADDING = 20
_RESUMED_AT = 6  # pixels from the top
_NARROW_COLUMN = 380  # below it, the bands give up their names
_ALONG, _ACROSS = (Qt.Key.Key_Left, Qt.Key.Key_Right), (Qt.Key.Key_Up, Qt.Key.Key_Down)


class TextView(QTextEdit):
    """The view of the text, with its two margins."""

    def __init__(self, decision: OpenDecision, appearance: Observed[Appearance]) -> None:
        super().__init__()
        self._decision, self._appearance = decision, appearance
        self._setting: tuple[object, ...] = ()  # what the rows were last set from
        self._awaited: int | None = None  # a place to scroll to once the text reaches it
        self._awaited_y = _RESUMED_AT
        self._laid_out = 0  # the offset up to which Qt is known to have wrapped the text
        self._arranging = False
        self.builder = TextDocumentBuilder(self.document())
        self.places = Geometry(self, self.builder)
        self.bands = BandMargin(self, self.places, decision, appearance)
        self.references = ReferenceMargin(self, self.places, decision, appearance)
        self.pointing = PointerFilter(self, self.places, decision)
        self._filler = QTimer(self)
        self._filler.timeout.connect(self._set_more)
        self.rewrapping = QTimer(self, singleShot=True, interval=_SIZE_SETTLES)
        self.rewrapping.timeout.connect(self._arrange)
        self._build_layout()

        self.verticalScrollBar().valueChanged.connect(self._scrolled)
        self.cursorPositionChanged.connect(self._selected)
        self.selectionChanged.connect(self._selected)
        appearance.changed.subscribe(self._arrange)
        decision.watch(Change.TEXT | Change.LABELS | Change.FOLDS, self._arrange)
        decision.watch(Change.ANNOTATIONS | Change.HIGHLIGHTS | Change.HITS, self._repaint)
        decision.watch(Change.SELECTION, self._follow_selection)
        decision.jumped.subscribe(self.reveal)

    def scroll_to(self, offset: int, y: int = _PADDING) -> None:
        """Put the line that holds the offset at the height y."""
        self._stop_waiting()
        self.builder.set_up_to(offset + _A_SCREENFUL)
        bar = self.verticalScrollBar()
        wanted = bar.value() + self.places.caret(offset).top() - y if offset else 0
        if wanted > bar.maximum():  # Qt extends the range only when it is next idle
            height: float = bar.value() + self.places.caret(offset + _A_SCREENFUL).bottom()
            if height < wanted + self.viewport().height():  # asking for the size lays out all the rest
                height = self.document().documentLayout().documentSize().height()
            bar.setMaximum(max(round(height) - self.viewport().height(), 0))
        bar.setValue(wanted)

    def offset_at(self, point: QPoint) -> int:
        return self.places.offset_at(point)

    def line_at(self, offset: int) -> QRect:
        return self.places.caret(offset)

    @property
    def at_rest(self) -> bool:
        """Whether all the text is set, and wrapped down to the reader's place."""
        return self.builder.finished and not (self._filler.isActive() or self.rewrapping.isActive())

    def resume_at(self, offset: int, y: int = _RESUMED_AT) -> None:
        """As scroll_to, but waits for the text to get there instead of holding up the window."""
        if offset - self._laid_out < _WRAPPED_AT_ONCE:
            with self._arranging_it():
                self.scroll_to(offset, y)
            self._scrolled(by_user=False)
        else:
            self._awaited, self._awaited_y = offset, y
            self._filler.start()

    def reveal(self, span: Span, to_top: bool) -> None:
        if not self.isVisible():
            return
        with self._arranging_it():  # a caret at the end of the text so far would move on with it
            self.builder.set_up_to(span.end + _A_SCREENFUL)
        self._follow_selection()
        height = self.viewport().height()
        if to_top:
            self.scroll_to(span.start, 2 * _PADDING)
        elif self.places.caret(span.start).top() < 0 or self.places.caret(span.end).bottom() > height:
            self.scroll_to(span.start, height // 4)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FontChange:  # Qt would set the whole text in the widget's font
            return True
        if event.type() == QEvent.Type.Resize:
            if not self._on_show:  # nothing here will hold the place
                self._awaited = self._decision.in_view.start
            self._follow_size()
        if event.type() != QEvent.Type.Show:
            return super().event(event)
        if self._decision.scrolled_by is not self:
            self._awaited = self._decision.in_view.start
        with self._arranging_it():
            handled = super().event(event)
        self._follow_size()
        return handled

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.setBrushOrigin(QPoint(0, -self.verticalScrollBar().value()))
            paint_underlay(
                painter, self.places, self._decision, self._appearance.value, self.bands.dragged_to
            )
        super().paintEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.SelectAll) or event.key() == Qt.Key.Key_End:
            self.builder.set_up_to(len(self._decision.text))
        pointed = self._decision.pointed
        moves_caret = event.key() in _ALONG or (pointed and event.key() in _ACROSS)
        if moves_caret and not (pointed and self.viewport().rect().intersects(self.cursorRect())):
            self._decision.point_at(self._decision.in_view.start)
        elif event.key() == Qt.Key.Key_Space:
            back = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            bar = self.verticalScrollBar()
            bar.setValue(bar.value() + (bar.pageStep() - 3 * _PADDING) * (-1 if back else 1))
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self.updatesEnabled():  # what is shown is not what is under the pointer
            return
        super().mousePressEvent(event)
        self._selected()  # Qt is silent when the caret was there already

    def createMimeDataFromSelection(self) -> QMimeData:
        data = QMimeData()
        data.setText(self._decision.selected_text())
        return data

    @property
    def _on_show(self) -> bool:
        """A splitter first shows it with no width."""
        return self.isVisible() and self.width() > 0

    def _build_layout(self) -> None:
        self.setAccessibleName(_("Text of the decision"))
        self.setReadOnly(True)
        self.setUndoRedoEnabled(False)
        self.setAcceptDrops(False)
        self.setLineWrapMode(QTextEdit.LineWrapMode.FixedPixelWidth)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        page = self.document().rootFrame().frameFormat()
        page.setMargin(_PADDING)
        page.setTopMargin(26)
        page.setBottomMargin(90)
        self.document().rootFrame().setFrameFormat(page)

    @contextmanager
    def _arranging_it(self) -> Iterator[None]:
        """Meanwhile, a move of the scroll bar or the caret is not the user's."""
        before, self._arranging = self._arranging, True
        try:
            yield
        finally:
            self._arranging = before

    def _follow_size(self) -> None:
        """A view takes several widths on the way to one that lasts, and a long text is slow to wrap."""
        if is_long := self.builder.reached > _SLOW_TO_WRAP:
            self.rewrapping.start()
        self._arrange(rewrap=not is_long)

    def _arrange(self, rewrap: bool = True) -> None:
        """Bring the font, the column and the rows up to date, and keep the reader's place."""
        decision, appearance = self._decision, self._appearance.value
        if decision.document is None or not self._on_show or self._arranging:
            return
        folds = decision.folding.folds(decision.view_model, appearance.preferences.detailed)
        font = appearance.text_font(decision.text)
        setting = (decision.document, folds, font.families(), appearance.preferences.spacing)
        place = decision.in_view.start
        y = self.places.caret(place).top() if self._setting and self._awaited is None else None
        if y is not None:
            self._laid_out = max(self._laid_out, place)
        with self._arranging_it():
            if font != self.document().defaultFont():
                self._start_from_the_top()
                self.document().setDefaultFont(font)
                self.verticalScrollBar().setSingleStep(round(font.pixelSize() * 1.6))
            column = self._fit_column(font, appearance.preferences.line_length)
            if rewrap and column != self.lineWrapColumnOrWidth():
                self._start_from_the_top()
                self.setLineWrapColumnOrWidth(column)
            if setting != self._setting:
                self._setting = setting
                rows = rows_of(decision.document, folds)
                self.builder.begin(decision.document, rows, font, appearance.preferences.spacing)
                self._laid_out = min(self._laid_out, self.builder.reached)
                self.builder.set_up_to(_A_SCREENFUL)
                self._filler.start(_LABELS_FIRST)
            if decision.view_model:
                self._filler.setInterval(0)
            if y is None:
                self.resume_at(place, self._awaited_y)
            elif self._laid_out < place or self.places.caret(place).top() != y:
                self.resume_at(place, min(max(y, -_PADDING), 2 * _PADDING))
                self.setUpdatesEnabled(self._awaited is None)  # the old picture stays until then
        self._follow_selection()
        self._scrolled(by_user=False)

    def _start_from_the_top(self) -> None:
        """Before a change that wraps all anew, or Qt would at once lay out as far down as the view was."""
        self.verticalScrollBar().setValue(0)
        self._laid_out = 0

    def _lay_out_towards(self, offset: int) -> None:
        """Set and wrap the text above a place, for one slice of time."""
        deadline = time.perf_counter() + _SLICE_SECONDS
        while self._laid_out < offset and time.perf_counter() < deadline:
            self._laid_out += _A_SCREENFUL
            self.builder.set_up_to(self._laid_out)
            self.places.caret(self._laid_out)

    def _stop_waiting(self) -> None:
        self._awaited, self._awaited_y = None, _RESUMED_AT
        self.setUpdatesEnabled(True)

    def _fit_column(self, font: QFont, characters: int) -> int:
        """Place the margins, and give the width that is left for the text."""
        room = self.width() - self.verticalScrollBar().sizeHint().width()
        widest = QFontMetrics(font).horizontalAdvance("the order ") * characters // 10 + 2 * _PADDING
        roomy = room - BandMargin.WIDTH - ReferenceMargin.WIDTH >= min(widest, _NARROW_COLUMN)
        names = BandMargin.WIDTH if roomy else BandMargin.NAMELESS
        column = max(min(widest, room - names - ReferenceMargin.WIDTH), 120)
        left = max((room - column) * 2 // 5, names) if roomy else names  # notes need more room than names
        right = max(room - column - left, 0)
        self.setViewportMargins(left, 0, right, 0)
        self.bands.setGeometry(0, 0, left, self.height())
        self.references.setGeometry(left + column, 0, right, self.height())
        return column

    def _set_more(self) -> None:
        self._filler.setInterval(0)
        awaited = self._awaited if self._on_show else None
        with self._arranging_it():
            if awaited is None:
                self.builder.set_for(_SLICE_SECONDS)
            else:
                self._lay_out_towards(awaited)
        if awaited is not None and awaited <= self._laid_out:
            self.resume_at(awaited, self._awaited_y)
        elif awaited is None and self.builder.finished:
            self._filler.stop()
            self._follow_selection()

    def _scrolled(self, _value: int = 0, by_user: bool = True) -> None:
        if self._arranging or not self._on_show:
            return
        if by_user:
            self._stop_waiting()
        in_view = self.places.in_view()
        self._decision.in_sight[ViewMode.TEXT] = [in_view]
        if self._awaited is None and (by_user or self._decision.view_mode is not ViewMode.BOTH):
            self._decision.scroll(in_view, self)
        self.bands.update()
        self.references.update()

    def _selected(self) -> None:
        if not self._arranging:
            cursor = self.textCursor()
            self._decision.select(Span(*map(self.builder.offset_of, _positions(cursor))))

    def _follow_selection(self) -> None:
        cursor, selection = self.textCursor(), self._decision.selection
        start, end = map(self.builder.position_of, selection)
        if (start, end) != _positions(cursor) and self.isVisible():
            cursor.setPosition(start)
            cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
            with self._arranging_it():
                scrolled = self.verticalScrollBar().value()
                self.setTextCursor(cursor)
                self.verticalScrollBar().setValue(scrolled)
        # Until there is a caret, the arrow keys scroll.
        flags = Qt.TextInteractionFlag.TextSelectableByMouse
        if self._decision.pointed or QAccessible.isActive():
            flags |= Qt.TextInteractionFlag.TextSelectableByKeyboard
        self.setTextInteractionFlags(flags)
        self._repaint()

    def _repaint(self) -> None:
        for widget in (self.viewport(), self.bands, self.references):
            widget.update()


def _positions(cursor: QTextCursor) -> tuple[int, int]:
    return cursor.selectionStart(), cursor.selectionEnd()
