"""What the window shows while nothing is open."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from lexreader.core.labels import Label
from lexreader.gui.context import Context
from lexreader.gui.samples import SAMPLES
from lexreader.gui.theme.appearance import Appearance
from lexreader.gui.theme.icons import icon, swatch
from lexreader.gui.widgets.basic import column, plain_label, push_button, row
from lexreader.gui.widgets.entry_list import EntryList, ListEntry
from lexreader.gui.widgets.fitting import Scrolling, is_short
from lexreader.i18n import _

_MEANINGS = {
    Label.BACKGROUND: _("what happened"),
    Label.ANALYSIS: _("why the court decided"),
    Label.OUTCOME: _("what it ordered"),
}


class Welcome(QFrame):
    """The welcome page: the recent decisions and the samples."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.setObjectName("paper")
        self._logo = logo = QLabel()
        logo.setPixmap(icon("lexreader", size=64).pixmap(64, 64))
        opener = push_button(_("Open a Decision…"), context.actions["file.open"].trigger, primary=True)
        self._swatches = {label: QLabel() for label in _MEANINGS}
        meanings = (
            item
            for label, words in _MEANINGS.items()
            for item in (
                9,
                self._swatches[label],
                plain_label(label.display_name, "strong"),
                plain_label(words, "muted"),
                9,
            )
        )
        self.samples = EntryList(_("Sample decisions"))
        self.samples.show_entries(
            [
                ListEntry(
                    s.title,
                    partial(context.controllers.documents.open_file, s.path),
                    (s.language,),
                    strong=False,
                )
                for s in SAMPLES
            ]
        )
        self.recent = EntryList(_("Recent decisions"))
        self._recent_box = _titled(_("Recent"), self.recent)
        lists = row(None, self._recent_box, _titled(_("Try a fictional sample"), self.samples), None, gap=28)
        hint = plain_label(
            _("or drop a file here, or paste its text. Nothing leaves this computer."), "muted"
        )
        title = plain_label("LexReader", "title")
        centred = (row(None, logo, None), row(None, title, None), row(None, *meanings, None, gap=5), 14)
        page = QWidget()
        page.setLayout(
            column(None, *centred, row(None, opener, None), row(None, hint, None), 22, lists, None, gap=8)
        )
        page.setContentsMargins(0, 10, 0, 6)
        self.setLayout(column(Scrolling(page)))
        self.setFocusProxy(opener)
        context.session.recent.changed.subscribe(self._list_recent)
        self._list_recent()

    def redraw(self, appearance: Appearance) -> None:
        for label, picture in self._swatches.items():
            picture.setPixmap(swatch(appearance.colour(label)).pixmap(16, 16))
        self.samples.fit_height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._logo.setHidden(is_short(self))

    def _list_recent(self) -> None:
        recent, reopen = (
            self._context.session.recent.value[: len(SAMPLES)],
            self._context.controllers.documents.reopen,
        )
        self.recent.show_entries(
            [
                ListEntry(
                    r.title,
                    partial(reopen, r),
                    (r.source.name if r.source else _("Stored copy"),),
                    strong=False,
                )
                for r in recent
            ]
        )
        self.recent.fit_height()
        self._recent_box.setVisible(bool(recent))


def _titled(title: str, entries: EntryList) -> QWidget:
    box = QWidget()
    box.setFixedWidth(310)
    entries.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
    box.setLayout(column(row(7, plain_label(title, "strong")), entries, None))
    return box
