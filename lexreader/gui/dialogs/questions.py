"""Short questions and news. None of them runs an event loop of its own."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QColorDialog, QDialog, QDialogButtonBox, QLayout, QLineEdit, QWidget

from lexreader.gui.fittings import column, named
from lexreader.gui.plain_text import plain_label


class Sheet(QDialog):
    """A dialog with a title, some content and the platform's buttons. `accept` names its main button."""

    def __init__(self, parent: QWidget, title: str, *content: QWidget | QLayout, accept: str = "") -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(440)
        standard = QDialogButtonBox.StandardButton
        self.buttons = QDialogButtonBox(standard.Cancel if accept else standard.Close)
        self.main_button = (
            self.buttons.addButton(accept, QDialogButtonBox.ButtonRole.AcceptRole) if accept else None
        )
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        self.setLayout(column(*content, 6, self.buttons, margins=(20, 18, 20, 16), gap=10))
        if self.main_button:  # only now is it in the dialog, which would otherwise pick a default of its own
            self.main_button.setDefault(True)


def confirm(
    parent: QWidget, question: str, consequence: str, accept: str, then: Callable[[], object]
) -> None:
    words = (plain_label(question, "strong", wrap=True), plain_label(consequence, wrap=True))
    sheet = Sheet(parent, accept, *words, accept=accept)
    cancel = sheet.buttons.button(QDialogButtonBox.StandardButton.Cancel)
    cancel.setDefault(True)
    cancel.setFocus()
    sheet.accepted.connect(then)
    sheet.open()


def ask_words(parent: QWidget, title: str, prompt: str, accept: str, then: Callable[[str], object]) -> None:
    field = named(QLineEdit(maxLength=60), prompt)
    sheet = Sheet(parent, title, plain_label(prompt, wrap=True), field, accept=accept)
    sheet.accepted.connect(lambda: field.text().strip() and then(field.text().strip()))
    sheet.open()


def ask_colour(parent: QWidget, present: QColor, then: Callable[[str], object]) -> None:
    picker = QColorDialog(present, parent)
    picker.colorSelected.connect(lambda colour: then(colour.name()))
    picker.finished.connect(picker.deleteLater)
    picker.open()
