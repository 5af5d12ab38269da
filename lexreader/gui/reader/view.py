"""The reader as a top-level view: a tab for each open decision, or the welcome page."""

from PySide6.QtCore import QEvent, Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from lexreader.gui.context import Context
from lexreader.gui.reader.decision_bar import DecisionBar
from lexreader.gui.reader.tab import DecisionTab
from lexreader.gui.reader.toolbar import Toolbar
from lexreader.gui.reader.welcome import Welcome
from lexreader.gui.state.decision import Change, OpenDecision
from lexreader.gui.theme.appearance import Appearance
from lexreader.gui.widgets.basic import column


class ReaderView(QWidget):
    """The Reader tab."""

    changed = Signal()  # anything that the menus, title or status bar tell of

    scrolled = Signal()

    def __init__(self, context: Context, appearance: Appearance) -> None:
        super().__init__()
        self._context, self._session, self._appearance = context, context.session, appearance
        self._tabs: dict[OpenDecision, DecisionTab] = {}
        self.bar = DecisionBar(context)  # the window gives it its place
        self.toolbar = Toolbar(context)
        self.welcome = Welcome(context)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.welcome)
        self.setLayout(column(self.toolbar, self._stack, gap=0))
        self._session.tabs_changed.subscribe(self._follow_session)
        self._follow_session()

    def redraw(self, appearance: Appearance) -> None:
        self._appearance = appearance
        self.toolbar.redraw(appearance)
        self.welcome.redraw(appearance)
        self._follow_session()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.ShowToParent, QEvent.Type.HideToParent):
            self._bring_forward()
        return super().event(event)

    def _follow_session(self) -> None:
        decisions, current = self._session.decisions, self._session.current
        if current and current not in self._tabs:  # a tab's widgets wait until it is first looked at
            self._tabs[current] = DecisionTab(self._context, current, self._appearance)
            self._stack.addWidget(self._tabs[current])
            current.watch(~Change.SCROLL, self._decision_changed)
            current.watch(Change.SCROLL, self.scrolled.emit)
        self.bar.follow_session(self._appearance)
        self.toolbar.setVisible(bool(decisions))
        self._bring_forward()
        for closed in self._tabs.keys() - set(decisions):
            self._tabs.pop(closed).deleteLater()

    def _bring_forward(self) -> None:
        tab = self._tabs.get(self._session.current) if self._session.current else None
        self._context.tab_in_front = None if self.isHidden() and self.window().isVisible() else tab
        self.bar.mark_current(self._context.tab_in_front is not None)
        if tab:
            tab.appearance.set(self._appearance)
        if self._stack.currentWidget() is not (front := tab or self.welcome):
            self._stack.setCurrentWidget(front)
            front.setFocus()
        self.setFocusProxy(front)
        self._decision_changed()

    def _decision_changed(self) -> None:
        self.toolbar.views.setVisible(bool(self._session.current and self._session.current.has_pages))
        self.changed.emit()
