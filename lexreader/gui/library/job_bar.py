"""The line over the list that shows a long job, and then what came of adding files."""

from PySide6.QtWidgets import QFrame, QProgressBar

from lexreader.gui.fittings import named, quiet_button, row
from lexreader.gui.library.flow import Shelves
from lexreader.gui.library.sheets import list_failures
from lexreader.gui.plain_text import plain_label


class JobBar(QFrame):
    def __init__(self, shelves: Shelves) -> None:
        super().__init__()
        self._shelves = shelves
        self.setObjectName("notice")
        self.words = plain_label()
        self.progress = named(QProgressBar(textVisible=False), "Progress")
        self.progress.setFixedWidth(180)
        self.cancel = quiet_button("Cancel", shelves.cancel)
        self.failures = quiet_button("Show Why…", self._list_failures)
        self.dismiss = quiet_button("Dismiss", lambda: shelves.imported.set(None))
        items = (self.words, None, self.progress, self.cancel, self.failures, self.dismiss)
        self.setLayout(row(*items, margins=(18, 4, 10, 4)))
        shelves.activity.changed.subscribe(self._refresh)
        shelves.imported.changed.subscribe(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        (words, done, total), imported = self._shelves.activity.value, self._shelves.imported.value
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
        if imported := self._shelves.imported.value:
            list_failures(self, imported.failures)
