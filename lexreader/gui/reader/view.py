"""The reader as a top-level view: one decision's tab, two side by side, or the welcome page."""

from functools import cached_property, partial

from PySide6.QtCore import QEvent, Signal
from PySide6.QtWidgets import QApplication, QSplitter, QWidget

from lexreader.gui.context import Context
from lexreader.gui.reader.decision_bar import DecisionBar
from lexreader.gui.reader.side import Side
from lexreader.gui.reader.tab import DecisionTab
from lexreader.gui.reader.toolbar import Toolbar
from lexreader.gui.reader.welcome import Welcome
from lexreader.gui.state.decision import Change, OpenDecision
from lexreader.gui.theme.appearance import Appearance
from lexreader.gui.widgets.basic import column

_NARROWEST_SIDE = 380  # pixels


class ReaderView(QWidget):
    """The Reader tab."""

    changed = Signal()  # anything that the menus, title or status bar tell of

    scrolled = Signal()

    def __init__(self, context: Context, appearance: Appearance) -> None:
        super().__init__()
        self._context, self._session, self._appearance = context, context.session, appearance
        self._tabs: dict[OpenDecision, DecisionTab] = {}
        self._front: QWidget | None = None
        self._arranging = False
        self.bar = DecisionBar(context)  # the window gives it its place
        self.toolbar = Toolbar(context)
        self.sides = [Side(partial(self._enter, at), partial(self._close_side, at)) for at in range(2)]
        self._splitter = QSplitter(handleWidth=3, childrenCollapsible=False)
        for side in self.sides:
            self._splitter.addWidget(side)
        layout = column(self.toolbar, self._splitter, gap=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self._session.tabs_changed.subscribe(self._follow_session)
        if isinstance(application := QApplication.instance(), QApplication):
            application.focusChanged.connect(self._focus_moved)
        self._follow_session()

    @cached_property
    def welcome(self) -> Welcome:
        """A launch with a file does not wait for it to be built."""
        return Welcome(self._context)

    def redraw(self, appearance: Appearance) -> None:
        self._appearance = appearance
        self.toolbar.redraw(appearance)
        self._follow_session()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.ShowToParent, QEvent.Type.HideToParent):
            self._bring_forward()
        return super().event(event)

    def _follow_session(self) -> None:
        decisions = self._session.decisions
        for side, decision in zip(self.sides, self._session.shown, strict=False):
            if decision not in self._tabs:  # a tab's widgets wait until it is first looked at
                self._tabs[decision] = DecisionTab(self._context, decision, self._appearance, side.stack)
                decision.watch(~Change.SCROLL, self._decision_changed)
                decision.watch(Change.SCROLL, self.scrolled.emit)
        self.bar.follow_session(self._appearance)
        self.toolbar.setVisible(bool(decisions))
        self._bring_forward()
        for closed in self._tabs.keys() - set(decisions):
            self._tabs.pop(closed).deleteLater()

    def _bring_forward(self) -> None:
        tab = self._tabs.get(self._session.current) if self._session.current else None
        self._context.tab_in_front = None if self.isHidden() and self.window().isVisible() else tab
        self.bar.mark_current(self._context.tab_in_front is not None)
        before, self._arranging = self._arranging, True  # meanwhile, a move of the focus is not the user's
        front, focused = tab or self.welcome, self.window().focusWidget()
        self._arrange([self._tabs[one] for one in self._session.shown if one in self._tabs], tab)
        if focused and front.isAncestorOf(focused) and focused.isVisible():
            focused.setFocus()  # a tab that changes sides loses it
        elif self._front is not front:
            front.setFocus()
        self._front = front
        self._arranging = before
        self.setFocusProxy(front)
        self._decision_changed()

    def _arrange(self, shown: list[DecisionTab], front: DecisionTab | None) -> None:
        left, right = self.sides
        split = len(shown) == len(self.sides)
        if split == right.isHidden():
            for side in self.sides:  # or the sidebars of tabs out of sight would widen the window
                side.setMinimumWidth(_NARROWEST_SIDE if split else 0)
            right.setVisible(split)
            self._splitter.setSizes([self.width(), self.width()])
        if not shown:
            left.hold(self.welcome)
            self.welcome.redraw(self._appearance)
            left.name(None, True)
        for side, tab in zip(self.sides, shown, strict=False):
            tab.appearance.set(self._appearance)
            place, changes_sides = tab.decision.in_view.start, tab.parent() not in (None, side.stack)
            side.hold(tab)
            if changes_sides:  # Qt lays the text out anew, and keeps only the scroll bar's value
                tab.decision.turn_to(place)
            side.name(tab.decision.title if split else None, tab is front)

    def _focus_moved(self, _old: QWidget | None, new: QWidget | None) -> None:
        for at, side in enumerate(self.sides):
            if new and not self._arranging and side.isAncestorOf(new):
                self._enter(at)

    def _enter(self, at: int) -> None:
        sides = self._session.sides
        if sides and sides[at] is not self._session.current:
            self._session.turn_to(sides[at])

    def _close_side(self, at: int) -> None:
        if self._session.sides:
            self._context.controllers.tabs.end_side_by_side(self._session.sides[1 - at])

    def _decision_changed(self) -> None:
        self.toolbar.views.setVisible(bool(self._session.current and self._session.current.has_pages))
        self.changed.emit()
