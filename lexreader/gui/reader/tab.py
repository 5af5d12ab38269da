"""One decision's tab: the sidebar, the Outcome card and the text or pages."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QSplitter, QStackedWidget, QWidget

from lexreader.gui.context import Context
from lexreader.gui.reader.context_menu import offer_context_menu
from lexreader.gui.reader.find_bar import FindBar
from lexreader.gui.reader.outcome_card import OutcomeCard
from lexreader.gui.reader.overview import Overview
from lexreader.gui.reader.pages.pictures import Pictures
from lexreader.gui.reader.pages.view import PagesView
from lexreader.gui.reader.selection_bar import SelectionBar
from lexreader.gui.reader.sidebar import Sidebar
from lexreader.gui.reader.text.view import TextView
from lexreader.gui.reader.waiting_page import WaitingPage
from lexreader.gui.state.decision import Change, OpenDecision, ViewMode
from lexreader.gui.state.events import Observed
from lexreader.gui.state.notices import notice_for
from lexreader.gui.theme.appearance import Appearance
from lexreader.gui.widgets.basic import Banner, column, row

_WHEEL_NOTCH = 120
_SIDEBAR, _COLUMN = 250, 520  # pixels; a narrower column of text, pages or brief reads badly


class DecisionTab(QStackedWidget):
    def __init__(self, context: Context, decision: OpenDecision, appearance: Appearance) -> None:
        super().__init__()
        self._context, self.decision = context, decision
        self._wheeled = 0
        self._keep_sidebar = False
        self.appearance = Observed(appearance)
        self.waiting = WaitingPage(context, decision)
        self.text = TextView(decision, self.appearance)
        self.pages = PagesView(decision, self.appearance, Pictures(context.controllers.pages, decision))
        self.sidebar = Sidebar(context, decision, self.appearance)
        self.card = OutcomeCard(context, decision, self.appearance)
        self.notice = Banner()
        self.find_bar = FindBar(context, decision, self)
        self.overview = Overview(decision, self.appearance)
        self.selection_bar = SelectionBar(context, decision, self.text)
        self.selection_bar_on_pages = SelectionBar(context, decision, self.pages)
        self.beside: QWidget | None = None
        self._lay_out()

        for view in (self.text, self.pages):
            view.viewport().installEventFilter(self)
            offer_context_menu(context, decision, view)
        self.text.bands.boundary_moved.connect(
            lambda old, new: context.controllers.edits.move_boundary(decision, old, new)
        )
        self.text.references.note_clicked.connect(self._edit_note)
        decision.watch(
            Change.STATUS | Change.TEXT | Change.LABELS | Change.ANNOTATIONS | Change.VIEW_MODE, self._refresh
        )
        decision.watch(Change.SCROLL, self._keep_in_step)
        self.appearance.changed.subscribe(self._refresh)
        self._refresh()

    def put_beside(self, pane: QWidget) -> None:
        """To the right of the text."""
        sidebar, main = self._view_model.sizes()
        self.beside = pane
        self._view_model.addWidget(pane)
        self._view_model.setSizes([sidebar, main - main * 2 // 5, main * 2 // 5])

    def make_room(self, keep_sidebar: bool | None = None) -> None:
        """The sidebar steps aside while it would squeeze the columns, unless the user has called it back."""
        columns = (
            1 + (self.decision.view_mode is ViewMode.BOTH) + bool(self.beside and not self.beside.isHidden())
        )
        crowded = self.width() < _SIDEBAR + columns * _COLUMN
        self._keep_sidebar = crowded and (self._keep_sidebar if keep_sidebar is None else keep_sidebar)
        self.sidebar.setVisible(
            self.appearance.value.preferences.sidebar and (self._keep_sidebar or not crowded)
        )
        if self is self._context.tab_in_front:
            self._context.actions["view.sidebar"].setChecked(not self.sidebar.isHidden())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.make_room()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QWheelEvent) and event.modifiers() & Qt.KeyboardModifier.ControlModifier):
            return False
        self._wheeled += event.angleDelta().y()
        if abs(self._wheeled) >= _WHEEL_NOTCH:
            self._context.actions["view.zoom-in" if self._wheeled > 0 else "view.zoom-out"].trigger()
            self._wheeled = 0
        return True

    def _lay_out(self) -> None:
        views = QSplitter(handleWidth=1, childrenCollapsible=False)
        views.addWidget(self.text)
        views.addWidget(self.pages)
        views.setSizes([1000, 1000])
        body = column(self.card, self.notice, self.find_bar, row(views, self.overview, gap=0), gap=0)
        body.setStretch(3, 1)
        main = QWidget()
        main.setLayout(body)
        self._view_model = QSplitter(handleWidth=1, childrenCollapsible=False)
        self._view_model.addWidget(self.sidebar)
        self._view_model.addWidget(main)
        self._view_model.setStretchFactor(1, 1)
        self._view_model.setSizes([_SIDEBAR, 900])
        self.addWidget(self.waiting)
        self.addWidget(self._view_model)

    def _refresh(self) -> None:
        decision, preferences = self.decision, self.appearance.value.preferences
        front = self.pages if decision.view_mode is ViewMode.PAGES else self.text
        focused = front if decision.document else self.waiting
        self.make_room()
        self.card.setVisible(preferences.outcome_card)
        self.text.setVisible(decision.view_mode is not ViewMode.PAGES)
        self.pages.setVisible(decision.view_mode is not ViewMode.TEXT)
        self.notice.say(notice_for(decision, preferences.scan_language))
        self.setCurrentWidget(self._view_model if decision.document else self.waiting)
        if self.focusProxy() is not focused:
            self.setFocusProxy(focused)
            if self.isVisible():
                self.setFocus()

    def _keep_in_step(self) -> None:
        for view in (self.text, self.pages):
            if view is not self.decision.scrolled_by and view.isVisible():
                view.resume_at(self.decision.in_view.start)

    def _edit_note(self, offset: int) -> None:
        self.decision.point_at(offset)
        self._context.actions["note.edit"].trigger()
