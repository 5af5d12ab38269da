"""One decision's tab: the sidebar, the Outcome card and the text or pages."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QGuiApplication, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QSplitter, QStackedWidget, QTextEdit, QWidget

from lexreader.core.document import NoteReference, Span
from lexreader.core.labels import Part
from lexreader.gui.context import Context
from lexreader.gui.reader.context_menu import offer_context_menu, show_opinion_menu
from lexreader.gui.reader.find_bar import FindBar
from lexreader.gui.reader.link_pointer import LinkPointer
from lexreader.gui.reader.outcome_card import OutcomeCard
from lexreader.gui.reader.overview import Overview
from lexreader.gui.reader.pages.pictures import PageImageCache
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

if TYPE_CHECKING:
    from lexreader.gui.reader.brief.pane import BriefPane

_WHEEL_NOTCH = 120
_SIDEBAR, _COLUMN = 250, 520  # pixels; a narrower column of text, pages or brief reads badly
_TEXT_AND_BRIEF = 580  # in less, the brief takes the text's place


class DecisionTab(QStackedWidget):
    """All the widgets of one open decision. Commands know it as `context.Tab`."""

    def __init__(
        self, context: Context, decision: OpenDecision, appearance: Appearance, parent: QWidget
    ) -> None:
        super().__init__(parent)
        self._context, self.decision = context, decision
        self._wheeled = 0
        self._keep_sidebar = False
        self.appearance = Observed(appearance)
        self.waiting = WaitingPage(context, decision)
        self.text = TextView(decision, self.appearance)
        self.pages = PagesView(decision, self.appearance, PageImageCache(context.controllers.pages, decision))
        self.sidebar = Sidebar(context, decision, self.appearance)
        self.card = OutcomeCard(context, decision, self.appearance)
        self.notice = Banner()
        self.find_bar = FindBar(context, decision, self)
        self.overview = Overview(decision, self.appearance)
        self.selection_bar = SelectionBar(context, decision, self.text)
        self.selection_bar_on_pages = SelectionBar(context, decision, self.pages)
        self.brief: BriefPane | None = None
        self._lay_out()

        for view in (self.text, self.pages):
            view.viewport().installEventFilter(self)
            offer_context_menu(context, decision, view)
            LinkPointer(context, decision, view)
            decision.watch(Change.LINKS, view.viewport().update)
        self.text.bands.boundary_moved.connect(
            lambda old, new: context.controllers.edits.move_boundary(decision, old, new)
        )
        self.text.bands.opinion_clicked.connect(self._offer_opinion_menu)
        self.text.references.note_clicked.connect(self._edit_note)
        decision.watch(
            Change.STATUS | Change.TEXT | Change.LABELS | Change.ANNOTATIONS | Change.VIEW_MODE, self._refresh
        )
        decision.watch(Change.SCROLL, self._keep_in_step)
        self.appearance.changed.subscribe(self._refresh)
        self._refresh()

    @property
    def sidebar_shown(self) -> bool:
        return not self.sidebar.isHidden()

    @property
    def brief_shown(self) -> bool:
        return bool(self.brief and not self.brief.isHidden())

    def show_sidebar(self, wanted: bool, panel: str = "") -> None:
        """Show or hide the sidebar, and turn to the panel of that name."""
        self._context.session.prefer(sidebar=wanted)
        self.make_room(keep_sidebar=wanted)
        if panel:
            self.sidebar.turn_to(panel)

    def toggle_brief(self) -> None:
        shown = self.brief_shown
        self._brief_pane().setHidden(shown)
        self.make_room()
        (self if shown else self._brief_pane()).setFocus()

    def reveal_in_brief(self, section: str, span: Span) -> None:
        """Show the brief, and scroll to the passage once it has arrived there."""
        self._brief_pane().reveal(section, span)
        self.make_room()

    def open_find(self) -> None:
        if self._main.isHidden():
            self.toggle_brief()
        self.find_bar.open_search()

    def find_from(self, hit: Span, parts: Collection[Part]) -> None:
        """Open Find on the words of a hit from the library's search."""
        self.find_bar.go_on_from(hit, parts)

    def show_footnote(self, marker: NoteReference) -> None:
        self.text.pointing.show_footnote(marker)

    def copy_from_panel(self) -> bool:
        """Copy from the card or the brief, if it has the focus. Says whether it did."""
        focused = self.window().focusWidget()
        if (
            isinstance(focused, QTextEdit)
            and focused is not self.text
            and focused.textCursor().hasSelection()
        ):
            focused.copy()
        elif focused is self.card.quotation and self.decision.ruling:
            QGuiApplication.clipboard().setText(self.decision.quote(self.decision.ruling))
        else:
            return False
        return True

    def return_to_text(self) -> None:
        """Leave a search or a panel, and failing that the selection."""
        if self._main.isHidden():
            self.toggle_brief()
        elif self.find_bar.isVisible():
            self.find_bar.close_search()
        elif self.text.hasFocus() or self.pages.hasFocus():
            self.decision.stop_pointing()
        self.setFocus()

    def make_room(self, keep_sidebar: bool | None = None) -> None:
        """Hide the sidebar while it would squeeze the columns, unless the user has called it back."""
        columns = 1 + (self.decision.view_mode is ViewMode.BOTH) + self.brief_shown
        crowded = self.width() < _SIDEBAR + columns * _COLUMN
        self._keep_sidebar = crowded and (self._keep_sidebar if keep_sidebar is None else keep_sidebar)
        shown = self.appearance.value.preferences.sidebar and (self._keep_sidebar or not crowded)
        if not shown and (focused := self.window().focusWidget()) and self.sidebar.isAncestorOf(focused):
            self.setFocus()  # Qt would pass it to the card's first button, which Space then presses
        self.sidebar.setVisible(shown)
        self._main.setHidden(self.brief_shown and self.isVisible() and self.width() < _TEXT_AND_BRIEF)
        if self._main.isHidden():
            self.decision.in_sight.clear()  # so that a stray key corrects nothing
        if self is self._context.tab_in_front:
            self._context.actions["view.sidebar"].setChecked(not self.sidebar.isHidden())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.make_room()
        self.card.fit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QWheelEvent) and event.modifiers() & Qt.KeyboardModifier.ControlModifier):
            return False
        self._wheeled += event.angleDelta().y()
        if abs(self._wheeled) >= _WHEEL_NOTCH:
            self._context.actions["view.zoom-in" if self._wheeled > 0 else "view.zoom-out"].trigger()
            self._wheeled = 0
        return True

    def _brief_pane(self) -> "BriefPane":
        """It is built on first use, to the right of the text."""
        if self.brief is None:
            from lexreader.gui.reader.brief.pane import BriefPane

            sidebar, main = self._splitter.sizes()
            self.brief = BriefPane(self._context, self.decision, self.appearance)
            self._splitter.addWidget(self.brief)
            self._splitter.setSizes([sidebar, main - main * 2 // 5, main * 2 // 5])
        return self.brief

    def _lay_out(self) -> None:
        views = QSplitter(handleWidth=1, childrenCollapsible=False)
        views.addWidget(self.text)
        views.addWidget(self.pages)
        views.setSizes([1000, 1000])
        body = column(self.card, self.notice, self.find_bar, row(views, self.overview, gap=0), gap=0)
        body.setStretch(3, 1)
        self._main = main = QWidget()
        self._splitter = QSplitter(handleWidth=1, childrenCollapsible=False)
        # From the outside in, since Qt styles a widget anew whenever it or its parent gets a parent.
        self.addWidget(self.waiting)
        self.addWidget(self._splitter)
        self._splitter.addWidget(self.sidebar)
        self._splitter.addWidget(main)
        self._splitter.setStretchFactor(1, 1)
        self._splitter.setSizes([_SIDEBAR, 900])
        main.setLayout(body)

    def _refresh(self) -> None:
        decision, preferences = self.decision, self.appearance.value.preferences
        front = self.pages if decision.view_mode is ViewMode.PAGES else self.text
        focused = front if decision.document else self.waiting
        self.make_room()
        self.card.setVisible(preferences.outcome_card)
        self.text.setVisible(decision.view_mode is not ViewMode.PAGES)
        self.pages.setVisible(decision.view_mode is not ViewMode.TEXT)
        self.notice.say(notice_for(decision, preferences.scan_language))
        self.setCurrentWidget(self._splitter if decision.document else self.waiting)
        if self.focusProxy() is not focused:
            self.setFocusProxy(focused)
            if self.isVisible():
                self.setFocus()

    def _keep_in_step(self) -> None:
        for view in (self.text, self.pages):
            if view is not self.decision.scrolled_by and view.isVisible():
                view.resume_at(self.decision.in_view.start)

    def _offer_opinion_menu(self, offset: int, on_screen: QPoint) -> None:
        self.decision.point_at(offset)
        show_opinion_menu(self._context, self, on_screen)

    def _edit_note(self, offset: int) -> None:
        self.decision.point_at(offset)
        self._context.actions["note.edit"].trigger()
