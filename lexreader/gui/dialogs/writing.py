"""The base of the dialogs in which the user writes something that must not be lost."""

from collections.abc import Callable, Sequence

from PySide6.QtGui import QKeySequence, QShortcut, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from lexreader.app.library.library import Library
from lexreader.app.library.saved import SavedDecision
from lexreader.core.errors import LexReaderError
from lexreader.gui.context import Context
from lexreader.gui.dialogs.base import Dialog, confirm
from lexreader.gui.state.decision import OpenDecision
from lexreader.gui.widgets.basic import plain_label, with_accessible_name
from lexreader.i18n import _

Edit = Callable[[Library, SavedDecision], SavedDecision]


class WritingDialog(Dialog):
    """A field for words, which stays open until they are saved, so that a full disk cannot lose them.

    The window saves them too before it closes.
    """

    def __init__(
        self,
        context: Context,
        decision: OpenDecision,
        title: str,
        text: str,
        prompt: str,
        above: Sequence[QWidget],
        below: Sequence[QWidget] = (),
    ) -> None:
        words = with_accessible_name(QPlainTextEdit(placeholderText=prompt, tabChangesFocus=True), prompt)
        problem = plain_label(role="strong", wrap=True)
        super().__init__(context.window, title, *above, words, *below, problem, accept=_("Save"))
        self._edits, self._decision = context.controllers.edits, decision
        self.words, self.problem = words, problem
        words.setPlainText(text)
        words.moveCursor(QTextCursor.MoveOperation.End)
        words.setFocus()
        problem.hide()
        QShortcut(QKeySequence("Ctrl+Return"), self).activated.connect(self.accept)

    @property
    def has_unsaved_work(self) -> bool:
        return self.words.document().isModified()

    def edit(self, text: str) -> Edit:
        """The edit that saves these words."""
        raise NotImplementedError

    def save(self, edit: Edit) -> None:
        """Apply an edit, and close once it is saved."""
        if self.buttons.isEnabled():
            self.buttons.setEnabled(False)
            self._edits.apply(
                self._decision, edit, lambda: self.done(Dialog.DialogCode.Accepted), self._failed
            )

    def save_unasked(self) -> None:
        """Save what has been typed, as when the window closes."""
        if self.isVisible() and self.has_unsaved_work:
            self.accept()

    def accept(self) -> None:
        self.save(self.edit(self.words.toPlainText().strip()))

    def reject(self) -> None:
        if not self.buttons.isEnabled():
            return
        if self.has_unsaved_work:
            confirm(
                self,
                _("Discard what you wrote?"),
                _("It has not been saved."),
                _("Discard"),
                lambda: self.done(0),
            )
        else:
            super().reject()

    def _failed(self, error: LexReaderError) -> None:
        self.problem.setText(str(error))
        self.problem.show()
        self.buttons.setEnabled(True)
