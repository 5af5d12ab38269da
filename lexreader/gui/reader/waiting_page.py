"""What a tab shows while it has no text: progress, a request for the password, or why it failed."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QFrame, QLineEdit, QProgressBar, QWidget

from lexreader.app.library.saved import Storing
from lexreader.gui.context import Context
from lexreader.gui.state.decision import Change, OpenDecision
from lexreader.gui.widgets.basic import announce, column, plain_label, push_button, row, with_accessible_name
from lexreader.i18n import _


class WaitingPage(QFrame):
    """The page that stands in for a decision until it has text."""

    def __init__(self, context: Context, decision: OpenDecision) -> None:
        super().__init__()
        self._context, self._decision = context, decision
        self.setObjectName("paper")
        self.title = plain_label(role="strong", wrap=True)
        self.words = plain_label(role="muted", wrap=True)
        self.words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.bar = with_accessible_name(QProgressBar(textVisible=False), _("Progress"))
        self.password = QLineEdit(echoMode=QLineEdit.EchoMode.Password, placeholderText=_("Password"))
        self.password.setAccessibleName(_("Password"))
        self.password.returnPressed.connect(self._unlock)
        self.keep = QCheckBox(_("Keep its text and my work in my library, unencrypted"))
        self._open = push_button(_("Open"), self._unlock, primary=True)
        self.leave = push_button(_("Cancel"), context.actions["file.close"].trigger)
        middle = QWidget()
        middle.setFixedWidth(440)
        buttons = row(None, self.leave, self._open, None)
        middle.setLayout(
            column(self.title, self.words, self.bar, self.password, self.keep, 6, buttons, gap=10)
        )
        for label in (self.title, self.words):
            label.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self.setLayout(column(None, row(None, middle, None), 80, None))
        decision.watch(Change.STATUS, self._refresh)
        self._refresh()

    def _unlock(self) -> None:
        password = self.password.text()
        self.password.clear()
        self._context.controllers.documents.read(self._decision, password, self.keep.isChecked())

    def _refresh(self) -> None:
        decision = self._decision
        failed = bool(decision.problem) and not decision.wants_password
        self.title.setText(
            _("“{title}” could not be opened").format(title=decision.title) if failed else decision.title
        )
        self.words.setText(decision.problem or decision.activity.words)
        self.bar.setVisible(not decision.problem and decision.activity.total > 0)
        self.bar.setRange(0, max(decision.activity.total, 1))
        self.bar.setValue(decision.activity.done)
        self.leave.setText(_("Close") if failed else _("Cancel"))
        for widget in (self.password, self._open):
            widget.setVisible(decision.wants_password)
        may_store = decision.origin.storing is not Storing.NEVER and not self._context.session.private.value
        self.keep.setVisible(decision.wants_password and may_store)
        self.setFocusProxy(self.password if decision.wants_password else self.leave)
        if decision.problem and self.isVisible():
            self.setFocus()
            announce(self, decision.problem)
