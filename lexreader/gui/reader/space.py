"""The reader as a top-level view: a tab for each open decision, or the welcome page."""

from functools import partial

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtWidgets import QStackedWidget, QTabBar, QToolButton, QWidget

from lexreader.gui.context import Context
from lexreader.gui.fittings import column, named, quiet_button, row
from lexreader.gui.icons import icon
from lexreader.gui.look import Look
from lexreader.gui.plain_text import caption, tooltip
from lexreader.gui.reader.tab import DecisionTab
from lexreader.gui.reader.toolbar import Toolbar
from lexreader.gui.reader.welcome import Welcome
from lexreader.gui.state.decision import Change, OpenDecision

_CLOSE_SIDE = QTabBar.ButtonPosition.RightSide


class ReaderSpace(QWidget):
    changed = Signal()  # anything that the menus, title or status bar tell of

    def __init__(self, context: Context, look: Look) -> None:
        super().__init__()
        self._context, self._desk, self._look = context, context.desk, look
        self._tabs: dict[OpenDecision, DecisionTab] = {}
        self.bar = named(QTabBar(movable=True, expanding=False, drawBase=False), "Open decisions")
        self.bar.setObjectName("decisions")
        self.bar.setElideMode(Qt.TextElideMode.ElideRight)
        self.toolbar = Toolbar(context)
        self.welcome = Welcome(context)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.welcome)
        self.setLayout(column(row(self.bar, margins=(8, 0, 8, 0)), self.toolbar, self._stack, gap=0))
        self.bar.currentChanged.connect(lambda index: self._desk.turn_to(self._desk.decisions[index]))
        self.bar.tabMoved.connect(self._desk.reorder)
        self._desk.rearranged.subscribe(self._follow_desk)
        self._follow_desk()

    def redraw(self, look: Look) -> None:
        self._look = look
        self.toolbar.redraw(look)
        self.welcome.redraw(look)
        self._follow_desk()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.ShowToParent, QEvent.Type.HideToParent):
            self._bring_forward()
        return super().event(event)

    def _follow_desk(self) -> None:
        decisions, current = self._desk.decisions, self._desk.current
        if current and current not in self._tabs:  # a tab's widgets wait until it is first looked at
            self._tabs[current] = DecisionTab(self._context, current, self._look)
            self._stack.addWidget(self._tabs[current])
            current.watch(~Change.SCROLL, self._decision_changed)
        self.bar.blockSignals(True)
        while self.bar.count() > len(decisions):
            self.bar.removeTab(self.bar.count() - 1)
        while self.bar.count() < len(decisions):
            self.bar.setTabButton(self.bar.addTab(""), _CLOSE_SIDE, self._close_button())
        self.bar.setCurrentIndex(decisions.index(current) if current else -1)
        self.bar.blockSignals(False)
        for index, decision in enumerate(decisions):
            self.bar.setTabText(index, caption(decision.title, 48))
            self.bar.setTabToolTip(index, tooltip(f"{decision.title}\n{decision.path or ''}".strip()))
            if isinstance(button := self.bar.tabButton(index, _CLOSE_SIDE), QToolButton):
                button.setIcon(icon("close", self._look.theme.muted))
        self.bar.setVisible(bool(decisions))
        self.toolbar.setVisible(bool(decisions))
        self._bring_forward()
        for closed in self._tabs.keys() - set(decisions):
            self._tabs.pop(closed).deleteLater()

    def _bring_forward(self) -> None:
        tab = self._tabs.get(self._desk.current) if self._desk.current else None
        self._context.tab_in_front = None if self.isHidden() and self.window().isVisible() else tab
        if tab:
            tab.look.set(self._look)
        if self._stack.currentWidget() is not (front := tab or self.welcome):
            self._stack.setCurrentWidget(front)
            front.setFocus()
        self.setFocusProxy(front)
        self._decision_changed()

    def _decision_changed(self) -> None:
        self.toolbar.views.setVisible(bool(self._desk.current and self._desk.current.has_pages))
        self.changed.emit()

    def _close_button(self) -> QToolButton:
        button = quiet_button("", lambda: None, "Close")
        button.setFixedSize(QSize(26, 22))
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.clicked.connect(partial(self._close, button))
        return button

    def _close(self, button: QToolButton, _checked: bool = False) -> None:
        self._context.flows.opening.close(self._desk.decisions[self.bar.tabAt(button.geometry().center())])
