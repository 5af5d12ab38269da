"""What goes into a shared file, and under whose name."""

from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QWidget

from lexreader.app.sharing.sending import Included
from lexreader.gui.dialogs.base import Dialog
from lexreader.gui.widgets.basic import column, plain_label, shortened, with_accessible_name
from lexreader.i18n import _, ngettext

_CHOICES = {
    "corrections": _("My corrections"),
    "highlights": _("My highlights"),
    "notes": _("My notes"),
    "briefs": _("My briefs, with what I wrote in them"),
}


class ShareDialog(Dialog):
    """The dialog that asks which work goes with the decisions. Nothing goes unless it is ticked."""

    def __init__(self, parent: QWidget, title: str, count: int, name: str) -> None:
        form = QFormLayout()
        words = ngettext(
            "One file will hold the text of {count} decision, to be opened in another LexReader.",
            "One file will hold the text of {count} decisions, to be opened in another LexReader.",
            count,
        ).format(count=count)
        heading = plain_label(shortened(title, 120), "strong", wrap=True)
        super().__init__(parent, _("Share"), heading, plain_label(words, wrap=True), form, accept=_("Share…"))
        self.boxes = {field: QCheckBox(text) for field, text in _CHOICES.items()}
        self.name = with_accessible_name(
            QLineEdit(name, maxLength=60, placeholderText=_("Shown beside your work")), _("Your name")
        )
        form.setVerticalSpacing(14)
        form.setHorizontalSpacing(18)
        form.addRow(plain_label(_("Include"), "strong"), column(*self.boxes.values()))
        form.addRow(plain_label(_("Your name"), "strong"), self.name)
        for box in self.boxes.values():
            box.toggled.connect(self._refresh)
        self.name.textChanged.connect(self._refresh)
        self._refresh()

    @property
    def included(self) -> Included:
        return Included(**{field: box.isChecked() for field, box in self.boxes.items()})

    def _refresh(self) -> None:
        assert self.main_button
        self.name.setEnabled(any(self.included))
        self.main_button.setEnabled(bool(self.name.text().strip()) or not any(self.included))
