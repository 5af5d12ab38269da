"""The row of buttons over the reader."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QFrame, QToolButton

from lexreader.gui.actions import spoken
from lexreader.gui.context import Context
from lexreader.gui.theme.appearance import Appearance
from lexreader.gui.theme.icons import icon
from lexreader.gui.widgets.basic import action_button, row, with_accessible_name
from lexreader.i18n import pgettext

_WORDED = Qt.ToolButtonStyle.ToolButtonTextBesideIcon


class Toolbar(QFrame):
    """The reader's toolbar."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._menus: dict[str, QToolButton] = {}
        self.setObjectName("tools")
        self.views = self._switch("view.text", "view.pages", "view.both")
        button = self._button
        opener, smaller, larger = map(button, ("file.open", "view.zoom-out", "view.zoom-in"))
        undo, redo, reviewed = map(button, ("edit.undo", "edit.redo", "decision.reviewed"))
        self._spare = (opener, smaller, larger, undo, redo, reviewed)
        self._worded = (
            self._menu("correct", pgettext("verb", "Correct"), "pencil"),
            reviewed,
            self._menu("highlight", pgettext("verb", "Highlight"), "highlight"),
            button("brief.show"),
            button("file.export"),
        )
        left = (button("view.sidebar"), opener, 10, smaller, larger)
        middle = (self._switch("view.labels", "view.parts"), 8, self.views)
        right = (undo, redo, 10, *self._worded, button("find.open"))
        self.setLayout(row(*left, None, *middle, None, *right, margins=(8, 4, 8, 4), gap=2))

    def minimumSizeHint(self) -> QSize:
        """Half a laptop's screen. Words and spare buttons give way before the window has to grow."""
        return QSize(37 * self.fontMetrics().height(), super().minimumSizeHint().height())

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Show):
            self._fit()
        return super().event(event)

    def _fit(self) -> None:
        """Measured with the switch for a PDF's views, so that the buttons are the same in every tab."""
        missing = self.views.sizeHint().width() if self.views.isHidden() else 0
        for worded, spare in ((True, True), (False, True), (False, False)):
            for button in self._worded:
                button.setToolButtonStyle(_WORDED if worded else Qt.ToolButtonStyle.ToolButtonIconOnly)
            for button in self._spare:
                button.setVisible(spare)
            if self.sizeHint().width() + missing <= self.width():
                break

    def redraw(self, appearance: Appearance) -> None:
        for name, button in self._menus.items():
            button.setIcon(icon(name, appearance.theme.ink))

    def _button(self, name: str) -> QToolButton:
        button = action_button(self._context.actions[name])
        button.setIconSize(QSize(20, 20))
        return button

    def _menu(self, name: str, words: str, picture: str) -> QToolButton:
        title = spoken(self._context.menus[name].title())
        button = self._menus[picture] = with_accessible_name(QToolButton(autoRaise=True), title)
        button.setText(words)
        button.setToolTip(title)
        button.setIconSize(QSize(20, 20))
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        button.setMenu(self._context.menus[name])
        button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        return button

    def _switch(self, *names: str) -> QFrame:
        frame = QFrame()
        frame.setObjectName("switch")
        frame.setLayout(
            row(*(action_button(self._context.actions[n]) for n in names), margins=(2, 2, 2, 2), gap=0)
        )
        return frame
