"""The line over the list that shows a long job, and then what came of adding files."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFrame, QPlainTextEdit, QProgressBar, QWidget

from lexreader.gui.controllers.library import LibraryController
from lexreader.gui.dialogs.base import Dialog
from lexreader.gui.widgets.basic import plain_label, quiet_button, row, with_accessible_name
from lexreader.i18n import _


class JobBar(QFrame):
    """The progress of the library's job, with a button to cancel it."""

    def __init__(self, controller: LibraryController) -> None:
        super().__init__()
        self._controller = controller
        self.setObjectName("notice")
        self.words = plain_label()
        self.progress = with_accessible_name(QProgressBar(textVisible=False), _("Progress"))
        self.progress.setFixedWidth(180)
        self.cancel = quiet_button(_("Cancel"), controller.cancel)
        self.failures = quiet_button(_("Show Why…"), self._list_failures)
        self.dismiss = quiet_button(_("Dismiss"), lambda: controller.imported.set(None))
        items = (self.words, None, self.progress, self.cancel, self.failures, self.dismiss)
        self.setLayout(row(*items, margins=(18, 4, 10, 4)))
        controller.activity.changed.subscribe(self._refresh)
        controller.imported.changed.subscribe(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        (words, done, total), imported = self._controller.activity.value, self._controller.imported.value
        # One decision that has just been corrected is indexed too quickly to be worth a word.
        busy = bool(words) and (total != 1 or words == "Adding")
        counted = (_("{activity}: {done:,} of {total:,}") if total else _("{activity}…")).format(
            activity=_(words), done=done + 1, total=total
        )
        self.words.setText(counted if busy else imported.summary if imported else "")
        self.progress.setRange(0, total)
        self.progress.setValue(done)
        self.progress.setVisible(busy)
        self.cancel.setVisible(busy)
        self.failures.setVisible(not busy and bool(imported and imported.failures))
        self.dismiss.setVisible(not busy)
        self.setHidden(not (busy or imported))

    def _list_failures(self) -> None:
        if imported := self._controller.imported.value:
            list_failures(self, imported.failures)


def list_failures(parent: QWidget, failures: Sequence[tuple[str, str]]) -> None:
    listed = with_accessible_name(QPlainTextEdit(readOnly=True), _("Files that could not be read"))
    listed.setPlainText(
        "\n\n".join(f"{path}\n{cause}" for path, cause in failures).encode(errors="replace").decode()
    )
    dialog = Dialog(parent, _("Files That Could Not Be Read"), listed)
    dialog.resize(680, 400)
    dialog.open()
