"""Writing a note on a highlight."""

from functools import partial

from PySide6.QtGui import QColor, QKeySequence, QShortcut
from PySide6.QtWidgets import QComboBox, QPlainTextEdit

from lexreader.app import annotate
from lexreader.core.annotations import Highlight
from lexreader.core.document import Span
from lexreader.core.errors import LexReaderError
from lexreader.gui.context import Context
from lexreader.gui.dialogs.base import Dialog, confirm
from lexreader.gui.theme.icons import swatch
from lexreader.gui.widgets.basic import plain_label, shortened, with_accessible_name


class NoteDialog(Dialog):
    """The dialog for a note. It stays open until that is saved, so that a full disk cannot lose it."""

    def __init__(self, context: Context, subject: Highlight | Span) -> None:
        decision = context.decision
        quotation = plain_label(f"“{shortened(decision.quote(subject), 240)}”", "muted", wrap=True)
        category = with_accessible_name(QComboBox(), "Category")
        words = with_accessible_name(
            QPlainTextEdit(placeholderText="Your note", tabChangesFocus=True), "Note"
        )
        problem = plain_label(role="strong", wrap=True)
        super().__init__(context.window, "Note", quotation, words, category, problem, accept="Save")
        self._edits, self._decision, self._subject = context.controllers.edits, decision, subject
        self.category, self.words, self.problem = category, words, problem
        for name, colour in context.session.categories.value:
            category.addItem(swatch(QColor(colour)), name)
        if isinstance(subject, Highlight):
            category.setCurrentText(subject.category)
            words.setPlainText(subject.note)
            words.moveCursor(words.textCursor().MoveOperation.End)
        problem.hide()
        words.setFocus()
        QShortcut(QKeySequence("Ctrl+Return"), self).activated.connect(self.accept)

    def accept(self) -> None:
        if not self.buttons.isEnabled():
            return
        category, note = self.category.currentText() or "Note", self.words.toPlainText().strip()
        if isinstance(self._subject, Highlight):
            edit = partial(
                annotate.change_highlight, highlight_id=self._subject.id, category=category, note=note
            )
        else:
            edit = partial(annotate.add_highlight, selection=self._subject, category=category, note=note)
        self.buttons.setEnabled(False)
        self._edits.apply(self._decision, edit, lambda: self.done(Dialog.DialogCode.Accepted), self._failed)

    def reject(self) -> None:
        if not self.buttons.isEnabled():
            return
        if self.words.document().isModified():
            confirm(
                self, "Discard what you wrote?", "It has not been saved.", "Discard", lambda: self.done(0)
            )
        else:
            super().reject()

    def _failed(self, error: LexReaderError) -> None:
        self.problem.setText(str(error))
        self.problem.show()
        self.buttons.setEnabled(True)
