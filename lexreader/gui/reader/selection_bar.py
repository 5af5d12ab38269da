"""The small bar that appears by words selected with the pointer."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame, QToolButton

from lexreader.gui.context import Context
from lexreader.gui.reader.pages.view import PagesView
from lexreader.gui.reader.text.view import TextView
from lexreader.gui.state.decision import Change, OpenDecision
from lexreader.gui.widgets.basic import action_button, row, with_accessible_name
from lexreader.i18n import _, pgettext


class SelectionBar(QFrame):
    """Buttons to highlight, annotate, quote or correct the selection."""

    def __init__(self, context: Context, decision: OpenDecision, view: TextView | PagesView) -> None:
        super().__init__(view)
        self._decision, self._view = decision, view
        self.setObjectName("footnote")
        names = [name for name in context.actions if name.startswith("highlight.as-")]
        self._categories = [action_button(context.actions[name], worded=True) for name in names[:4]]
        others = (
            action_button(context.actions[name]) for name in ("note.edit", "brief.add", "edit.pinpoint")
        )
        self.correct = with_accessible_name(QToolButton(autoRaise=True), pgettext("verb", "Correct"))
        self.correct.setText(pgettext("verb", "Correct"))
        self.correct.setToolTip(_("Label these words, or say whose they are"))
        self.correct.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.correct.setMenu(context.menus["correct"])
        self.correct.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.setLayout(row(*self._categories, *others, self.correct, margins=(3, 3, 3, 3), gap=1))
        self.hide()
        view.viewport().installEventFilter(self)
        decision.watch(Change.SELECTION | Change.SCROLL | Change.ANNOTATIONS, self.hide)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonRelease:
            start, end = self._decision.selection
            if event.button() == Qt.MouseButton.LeftButton and start < end and self._decision.editable:
                self._appear(event.position().toPoint().x())
        return False

    def _appear(self, x: int) -> None:
        for button in self._categories:
            button.setVisible(button.defaultAction().isVisible())
        self.adjustSize()
        column = self._view.viewport().geometry()
        left = max(min(x - self.width() // 2, column.width() - self.width()), 0)
        below = self._view.line_at(self._decision.selection.end - 1).bottom() + 8
        if below + self.height() > column.height():
            below = max(self._view.line_at(self._decision.selection.start).top() - self.height() - 8, 0)
        self.move(column.left() + left, below)
        self.show()
        self.raise_()
