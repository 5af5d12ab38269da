"""Editing a decision's title, court, date, number and citation."""

from PySide6.QtWidgets import QFormLayout, QLineEdit

from lexreader.app.library import metadata
from lexreader.core.errors import LexReaderError
from lexreader.core.metadata import Metadata
from lexreader.gui.context import Context
from lexreader.gui.dialogs.base import Dialog
from lexreader.gui.widgets.basic import plain_label, with_accessible_name
from lexreader.i18n import _

_NAMES = (_("Title"), _("Court"), _("Date"), _("Case number"), _("Citation"))


class MetadataDialog(Dialog):
    """The dialog for a decision's details. It stays open until they are saved."""

    def __init__(self, context: Context, decision_id: str, details: Metadata) -> None:
        fields = [
            with_accessible_name(QLineEdit(value or "", maxLength=300), name)
            for name, value in zip(_NAMES, details, strict=True)
        ]
        form, problem = QFormLayout(), plain_label(role="strong", wrap=True)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for name, field in zip(_NAMES, fields, strict=True):
            form.addRow(name, field)
            field.setCursorPosition(0)
        super().__init__(context.window, _("Details"), form, problem, accept=_("Save"))
        self._context, self._id, self.fields, self.problem = context, decision_id, fields, problem
        self.setMinimumWidth(540)
        fields[Metadata._fields.index("date")].setPlaceholderText(_("Year-month-day"))
        fields[Metadata._fields.index("citation")].setPlaceholderText(
            _("Neutral citation, law report or ECLI")
        )
        fields[0].setFocus()
        problem.hide()

    def accept(self) -> None:
        if self.buttons.isEnabled():
            typed = Metadata(*(field.text() for field in self.fields))
            self.buttons.setEnabled(False)
            self._context.controllers.storage.run(
                lambda library: metadata.change_details(library, self._id, typed)
            ).success(self._saved).failure(self._failed)

    def reject(self) -> None:
        if self.buttons.isEnabled():
            super().reject()

    def _saved(self, _result: None) -> None:
        self._context.controllers.storage.reload()
        self._context.controllers.library.changed.emit()
        self.done(Dialog.DialogCode.Accepted)

    def _failed(self, error: LexReaderError) -> None:
        self.problem.setText(str(error))
        self.problem.show()
        self.buttons.setEnabled(True)
