"""The line over the list that shows a long job, and then what came of adding files."""

from PySide6.QtWidgets import QFrame, QProgressBar

from lexreader.gui.controllers.library import LibraryController
from lexreader.gui.library.dialogs import list_failures
from lexreader.gui.widgets.basic import plain_label, quiet_button, row, with_accessible_name


class JobBar(QFrame):
    def __init__(self, library_jobs: LibraryController) -> None:
        super().__init__()
        self._library_jobs = library_jobs
        self.setObjectName("notice")
        self.words = plain_label()
        self.progress = with_accessible_name(QProgressBar(textVisible=False), "Progress")
        self.progress.setFixedWidth(180)
        self.cancel = quiet_button("Cancel", library_jobs.cancel)
        self.failures = quiet_button("Show Why…", self._list_failures)
        self.dismiss = quiet_button("Dismiss", lambda: library_jobs.imported.set(None))
        items = (self.words, None, self.progress, self.cancel, self.failures, self.dismiss)
        self.setLayout(row(*items, margins=(18, 4, 10, 4)))
        library_jobs.activity.changed.subscribe(self._refresh)
        library_jobs.imported.changed.subscribe(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        (words, done, total), imported = self._library_jobs.activity.value, self._library_jobs.imported.value
        # One decision that has just been corrected is indexed too quickly to be worth a word.
        busy = bool(words) and (total != 1 or words == "Adding")
        counted = f"{words}: {done + 1:,} of {total:,}" if total else f"{words}…"
        self.words.setText(counted if busy else imported.summary if imported else "")
        self.progress.setRange(0, total)
        self.progress.setValue(done)
        self.progress.setVisible(busy)
        self.cancel.setVisible(busy)
        self.failures.setVisible(not busy and bool(imported and imported.failures))
        self.dismiss.setVisible(not busy)
        self.setHidden(not (busy or imported))

    def _list_failures(self) -> None:
        if imported := self._library_jobs.imported.value:
            list_failures(self, imported.failures)
