"""What the user sees of a bug."""

import traceback
from types import TracebackType

from PySide6.QtWidgets import QDialogButtonBox, QPlainTextEdit, QWidget

from lexreader.gui.dialogs.questions import Sheet
from lexreader.gui.fittings import named
from lexreader.gui.plain_text import plain_label


def report_mishap(
    window: QWidget, kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    """A bug that strikes on every repaint opens only one dialog, and it leaves the window usable."""
    if window.findChild(Sheet, "mishap"):
        return
    details = named(QPlainTextEdit(readOnly=True), "Details")
    details.setPlainText("".join(traceback.format_exception(kind, error, trace)))
    details.hide()
    words = "That last step did not finish. Your files are untouched, and everything shown as saved is safe."
    sheet = Sheet(
        window,
        "LexReader",
        plain_label("Something went wrong", "strong"),
        plain_label(words, wrap=True),
        details,
    )
    sheet.setObjectName("mishap")
    more = sheet.buttons.addButton("Details", QDialogButtonBox.ButtonRole.HelpRole)
    more.clicked.connect(details.show)
    sheet.show()
