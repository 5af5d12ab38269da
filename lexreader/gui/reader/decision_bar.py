"""A tab for each open decision."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QTabBar, QToolButton

from lexreader.gui.context import Context
from lexreader.gui.theme.appearance import Appearance
from lexreader.gui.theme.icons import icon
from lexreader.gui.widgets.basic import caption, quiet_button, spoken_tooltip
from lexreader.i18n import _

_CLOSE_SIDE = QTabBar.ButtonPosition.RightSide
_NARROWEST = 150


class DecisionBar(QTabBar):
    """The tab bar of the open decisions."""

    def __init__(self, context: Context) -> None:
        super().__init__(movable=True, expanding=False, drawBase=False)
        self._context, self._session = context, context.session
        self.setObjectName("decisions")
        self.setAccessibleName(_("Open decisions"))
        self.setElideMode(Qt.TextElideMode.ElideRight)
        self.currentChanged.connect(lambda index: self._session.turn_to(self._session.decisions[index]))
        self.tabMoved.connect(self._session.reorder)

    def follow_session(self, appearance: Appearance) -> None:
        decisions, current = self._session.decisions, self._session.current
        self.blockSignals(True)
        while self.count() > len(decisions):
            self.removeTab(self.count() - 1)
        while self.count() < len(decisions):
            self.setTabButton(self.addTab(""), _CLOSE_SIDE, self._close_button())
        self.setCurrentIndex(decisions.index(current) if current else -1)
        self.blockSignals(False)
        for index, decision in enumerate(decisions):
            self.setTabText(index, caption(decision.title, 48))
            self.setTabToolTip(index, spoken_tooltip(f"{decision.title}\n{decision.path or ''}".strip()))
            if isinstance(button := self.tabButton(index, _CLOSE_SIDE), QToolButton):
                button.setIcon(icon("close", appearance.theme.muted))

    def mark_current(self, in_front: bool) -> None:
        """No tab looks chosen while another view hides the reader."""
        if self.property("front") != in_front:
            self.setProperty("front", in_front)
            self.style().polish(self)
            self.update()

    def minimumTabSizeHint(self, index: int) -> QSize:
        """Qt would squeeze a title down to two letters before it scrolls."""
        size = self.tabSizeHint(index)
        return QSize(min(size.width(), _NARROWEST), size.height())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if (index := self.tabAt(event.position().toPoint())) < 0:
            return
        if event.button() == Qt.MouseButton.MiddleButton:
            self._context.controllers.documents.close(self._session.decisions[index])
        else:
            self._session.opened.emit()  # the library or training may be in front

    def _close_button(self) -> QToolButton:
        button = quiet_button("", lambda: None, _("Close"))
        button.setFixedSize(QSize(26, 22))
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.clicked.connect(partial(self._close, button))
        return button

    def _close(self, button: QToolButton, _checked: bool = False) -> None:
        self._context.controllers.documents.close(
            self._session.decisions[self.tabAt(button.geometry().center())]
        )
