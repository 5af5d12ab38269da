"""The side of the library: everything, the duplicates, and the collections."""

from collections import Counter
from functools import partial

from PySide6.QtCore import QPoint, QSize, Qt, Signal
from PySide6.QtWidgets import QFrame, QMenu

from lexreader.app.library import collections
from lexreader.gui.commands.brief import export_many, review
from lexreader.gui.commands.links import show_leading
from lexreader.gui.commands.share import share_decisions
from lexreader.gui.context import Context
from lexreader.gui.dialogs.base import ask_words, confirm
from lexreader.gui.library.list_model import DecisionListModel, LibraryFilter
from lexreader.gui.widgets.basic import column, push_button, quiet_button, row
from lexreader.gui.widgets.entry_list import EntryList, ListEntry
from lexreader.i18n import _, local_number


class CollectionsPanel(QFrame):
    """The list of collections, which filters the decisions."""

    chosen = Signal()

    def __init__(self, context: Context, list_model: DecisionListModel) -> None:
        super().__init__()
        self._context, self._list_model, self._edit = context, list_model, context.controllers.library.edit
        self._filters: list[LibraryFilter] = []
        self.setObjectName("sidebar")
        self.list = EntryList(_("Collections"))
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(self._offer_menu)
        new = quiet_button(_("New Collection…"), partial(self.ask_for_collection, []))
        add = (
            push_button(words, context.actions[action].trigger)
            for words, action in (
                (_("Add Files…"), "library.add-files"),
                (_("Add Folder…"), "library.add-folder"),
            )
        )
        leading = quiet_button(
            _("Leading Authorities…"), lambda: show_leading(context, list_model.library_filter.collection)
        )
        self.setLayout(column(*add, 4, self.list, row(leading, None), row(new, None), margins=(8, 8, 8, 6)))
        list_model.library_changed.connect(self._refresh)

    def minimumSizeHint(self) -> QSize:
        """Wide enough for a collection's name, and for its buttons in any language."""
        return super().minimumSizeHint().expandedTo(QSize(190, 0))

    def ask_for_collection(self, ids: list[str]) -> None:
        def make(name: str) -> None:
            self._edit(partial(collections.add_to_collection, collection=name, ids=ids))

        ask_words(self, _("New Collection"), _("Its name, such as a course or a topic"), _("Create"), make)

    def _refresh(self) -> None:
        cards = self._list_model.cards.values()
        counts = Counter(name for card in cards for name in card.collections)
        filters = {LibraryFilter(): (_("All decisions"), len(cards))}
        if (
            twins := sum(card.duplicate_group is not None for card in cards)
        ) or self._list_model.library_filter.duplicates:
            filters[LibraryFilter(duplicates=True)] = _("Duplicates"), twins
        filters |= {LibraryFilter(name): (name, counts[name]) for name in self._list_model.collections}
        self._filters = list(filters)
        self.list.show_entries(
            [
                ListEntry(
                    name,
                    partial(self._choose, library_filter),
                    aside=local_number(count),
                    strong=not library_filter.collection,
                )
                for library_filter, (name, count) in filters.items()
            ]
        )
        self.list.setCurrentRow(self._filters.index(self._list_model.library_filter))

    def _choose(self, library_filter: LibraryFilter) -> None:
        self._list_model.library_filter = library_filter
        self.chosen.emit()

    def _offer_menu(self, point: QPoint) -> None:
        index = self.list.indexAt(point)
        if not (index.isValid() and (name := self._filters[index.row()].collection)):
            return
        ids = [card.id for card in reversed(self._list_model.cards.values()) if name in card.collections]
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(_("Export Briefs…"), lambda: export_many(self._context, ids, name)).setEnabled(
            bool(ids)
        )
        menu.addAction(_("Review Across Cases…"), lambda: review(self._context, name)).setEnabled(bool(ids))
        menu.addAction(_("Share…"), lambda: share_decisions(self._context, ids, name, name)).setEnabled(
            bool(ids)
        )
        menu.addAction(_("Rename…"), lambda: self._rename(name))
        menu.addAction(_("Delete…"), lambda: self._delete(name))
        menu.popup(self.list.viewport().mapToGlobal(point))

    def _rename(self, old: str) -> None:
        def follow(new: str) -> None:
            if self._list_model.library_filter.collection == old:
                self._list_model.library_filter = LibraryFilter(new)

        def rename(new: str) -> None:
            self._edit(partial(collections.rename_collection, old=old, new=new), follow)

        ask_words(
            self, _("Rename Collection"), _("A new name for “{name}”").format(name=old), _("Rename"), rename
        )

    def _delete(self, name: str) -> None:
        delete = partial(self._edit, partial(collections.delete_collection, name=name))
        confirm(
            self,
            _("Delete the collection “{name}”?").format(name=name),
            _("Its decisions stay in the library."),
            _("Delete"),
            delete,
        )
