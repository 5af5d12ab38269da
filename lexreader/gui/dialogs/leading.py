"""The cases that a collection leans on most, and which of them the user lacks."""

from collections.abc import Callable, Sequence

from PySide6.QtGui import QGuiApplication, QPalette
from PySide6.QtWidgets import QCheckBox, QDialogButtonBox, QTreeWidgetItem

from lexreader.core.link import LeadingAuthority
from lexreader.gui.context import Context
from lexreader.gui.dialogs.base import Dialog
from lexreader.gui.widgets.basic import plain_label, table_of, tooltip
from lexreader.i18n import _, local_number


class LeadingAuthoritiesDialog(Dialog):
    """A table of leading authorities. One that is in the library opens with a double click or Return."""

    def __init__(self, context: Context, collection: str | None, open_it: Callable[[str], object]) -> None:
        heading = plain_label(
            _("Leading authorities in “{collection}”").format(collection=collection)
            if collection
            else _("Leading authorities in your library"),
            "strong",
            wrap=True,
        )
        self.note = plain_label(_("Finding citations…"), "muted", wrap=True)
        columns = (_("Case"), _("Citation"), _("Relied on by"), _("Cited by"), _("In your library"))
        self.table = table_of(_("Leading authorities"), columns)
        self.only_missing = QCheckBox(_("Only those that I do not have"))
        super().__init__(
            context.window, _("Leading Authorities"), heading, self.note, self.table, self.only_missing
        )
        self._open_it = open_it
        self._found: Sequence[LeadingAuthority] = ()
        self.resize(820, 520)
        copy = self.buttons.addButton(_("Copy List"), QDialogButtonBox.ButtonRole.ActionRole)
        copy.setAutoDefault(False)
        self.buttons.button(QDialogButtonBox.StandardButton.Close).setAutoDefault(False)
        copy.clicked.connect(self._copy)
        self.only_missing.toggled.connect(self._fill)
        self.table.itemActivated.connect(self._choose)
        job = context.controllers.links.leading_authorities(collection).success(self._show)
        self.finished.connect(lambda: job.cancel())

    @property
    def _listed(self) -> list[LeadingAuthority]:
        return [one for one in self._found if not (one.decision and self.only_missing.isChecked())]

    def _show(self, found: Sequence[LeadingAuthority]) -> None:
        self._found = found
        self.note.setText(
            _("A case counts most where the court itself relies on it, and least where a party cites it.")
            if found
            else _("No case is cited by two or more of these decisions.")
        )
        self._fill()

    def _fill(self) -> None:
        self.table.clear()
        for one in self._listed:
            held = _("Yes") if one.decision else _("Missing")
            item = QTreeWidgetItem(
                [one.name, one.written, *map(local_number, (one.relying, one.citing)), held]
            )
            item.setToolTip(0, tooltip(one.name))
            if not one.decision:
                item.setForeground(4, self.palette().brush(QPalette.ColorRole.PlaceholderText))
            self.table.addTopLevelItem(item)

    def _choose(self, item: QTreeWidgetItem) -> None:
        if decision := self._listed[self.table.indexOfTopLevelItem(item)].decision:
            self._open_it(decision)
            self.accept()

    def _copy(self) -> None:
        lines = (", ".join(filter(None, (one.name, one.written))) for one in self._listed)
        QGuiApplication.clipboard().setText("\n".join(lines))
