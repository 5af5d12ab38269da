"""Adding, recolouring and removing highlight categories."""

from collections.abc import Callable

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QListWidget, QListWidgetItem
from shiboken6 import isValid

from lexreader.app.library.library import Library
from lexreader.core.annotations import Category, shown_category
from lexreader.gui.context import Context
from lexreader.gui.dialogs.base import Dialog, ask_colour, ask_words
from lexreader.gui.theme.icons import swatch
from lexreader.gui.widgets.basic import column, plain_label, push_button, row, with_accessible_name
from lexreader.i18n import _


class CategoryDialog(Dialog):
    """The dialog that lists the highlight categories."""

    def __init__(self, context: Context) -> None:
        names, problem = (
            with_accessible_name(QListWidget(), _("Categories")),
            plain_label(role="muted", wrap=True),
        )
        buttons = (
            push_button(_("Add…"), self._add),
            push_button(_("Colour…"), self._recolour),
            push_button(_("Remove"), self._remove),
        )
        super().__init__(
            context.window, _("Highlight Categories"), row(names, column(*buttons, None)), problem
        )
        self._context, self.names, self.problem = context, names, problem
        self._list(context.session.categories.value)

    def _add(self) -> None:
        ask_words(
            self,
            _("New Category"),
            _("Name"),
            _("Add"),
            lambda name: self._save(lambda lib: lib.save_category(name)),
        )

    def _recolour(self) -> None:
        if self.names.currentRow() >= 0:
            name, colour = self._listed[self.names.currentRow()]
            ask_colour(self, QColor(colour), lambda new: self._save(lambda lib: lib.save_category(name, new)))

    def _remove(self) -> None:
        if self.names.currentRow() >= 0:
            name = self._listed[self.names.currentRow()].name
            self._save(lambda library: library.remove_category(name))

    def _save(self, change: Callable[[Library], tuple[Category, ...]]) -> None:
        session = self._context.session

        def saved(categories: tuple[Category, ...]) -> None:
            session.categories.set(categories)
            if isValid(self):
                self._list(categories)

        self._context.controllers.storage.run(change).success(saved).failure(
            lambda e: (self.problem.setText if isValid(self) else session.show_error)(str(e))
        )

    def _list(self, categories: tuple[Category, ...]) -> None:
        self._listed = categories
        self.problem.setText(_("The keys 1 to 9 highlight in the first nine. A note can take any of them."))
        self.names.clear()
        for name, colour in categories:
            self.names.addItem(QListWidgetItem(swatch(QColor(colour)), shown_category(name)))
        self.names.setCurrentRow(len(categories) - 1)
