"""The rows of the library: which decisions, in what order, and the snippets of those in view."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QModelIndex, Qt, QTimer, Signal

from lexreader.app.library import collections, indexing, metadata, search
from lexreader.app.library.library import Library
from lexreader.app.library.metadata import LibraryRow
from lexreader.app.library.search import Results, Search, Snippet
from lexreader.core.errors import Cancelled
from lexreader.core.normalise import fold
from lexreader.gui.controllers.storage import StorageController
from lexreader.gui.widgets.basic import tooltip
from lexreader.gui.widgets.entry_list import Index
from lexreader.i18n import N_, _

_ROOT = QModelIndex()
_SNIPPETS_AT_ONCE = 12
_FEW = 3  # where the words find fewer, decisions that are near in meaning follow
# The key, and whether it runs backward. Blanks come last.
ORDERS: dict[str, tuple[Callable[[LibraryRow], Any], bool] | None] = {
    N_("Last added"): None,
    N_("Newest"): (lambda card: card.details.date or "", True),
    N_("Oldest"): (lambda card: card.details.date or "9999", False),
    N_("Title"): (lambda card: fold(card.details.title), False),
    N_("Court"): (lambda card: (not card.details.court, fold(card.details.court or "")), False),
}


class LibraryFilter(NamedTuple):
    """Which decisions are listed: a collection, the duplicates or, with neither, all."""

    collection: str | None = None
    duplicates: bool = False

    def holds(self, card: LibraryRow) -> bool:
        return (
            card.duplicate_group is not None
            if self.duplicates
            else self.collection in (None, *card.collections)
        )


class DecisionListModel(QAbstractListModel):
    """The decisions that match the filter and the search, as Qt's list model."""

    library_changed = Signal()
    heights_changed = Signal()

    def __init__(self, storage: StorageController) -> None:
        super().__init__()
        self._storage = storage
        self.cards: dict[str, LibraryRow] = {}
        self.collections: list[str] = []
        self.rows: list[LibraryRow] = []
        self.library_filter, self.order, self.sought = LibraryFilter(), "Last added", Search("")
        self.found_by: Search | None = None  # the search that the rows answer
        self.results = Results([])
        self.lacking_voices = 0  # decisions that a search for one voice cannot see yet
        self.opened_out: dict[str, list[Snippet]] = {}  # all the hits, of the rows that show them
        self._asked = 0
        self._snippets: dict[str, Snippet | None] = {}
        self._wanted: dict[str, None] = {}
        self._fetching = False

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        card = self.rows[index.row()]
        if role == Qt.ItemDataRole.AccessibleTextRole:
            snippet = self._snippets.get(card.id)
            hits = [hit.text for hit in self.opened_out.get(card.id, [snippet]) if hit]
            words = *card.details, card.result_in_words, *card.collections, self.how_found(card), *hits
            return ", ".join(filter(None, words))
        if role == Qt.ItemDataRole.ToolTipRole:
            return tooltip("\n".join(filter(None, (*card.details, ", ".join(card.collections)))))
        return None

    def reload(self) -> None:
        def read(library: Library) -> tuple[dict[str, LibraryRow], list[str]]:
            indexing.index_a_few(library)
            return {card.id: card for card in metadata.library_rows(library)}, collections.list_collections(
                library
            )

        def loaded(contents: tuple[dict[str, LibraryRow], list[str]]) -> None:
            self.cards, self.collections = contents
            if self.library_filter.collection not in self.collections:
                self.library_filter = self.library_filter._replace(collection=None)
            self.library_changed.emit()
            self.arrange()

        self._storage.run(read).success(loaded)

    def arrange(self) -> None:
        """Call it after a change of `library_filter`, `order` or `sought`."""
        self._asked += 1
        asked, cards, library_filter, order = self._asked, self.cards, self.library_filter, ORDERS[self.order]
        sought = None if self.sought.is_empty else self.sought._replace(collection=library_filter.collection)

        def choose(library: Library) -> tuple[list[LibraryRow], Results, int]:
            if asked != self._asked:
                raise Cancelled
            results = search.look_up(library, sought, _FEW) if sought else Results([])
            unheard = search.lacking_voices(library) if sought and sought.voice else 0
            return listed(results.ids if sought else cards), results, unheard

        def listed(ids: Iterable[str]) -> list[LibraryRow]:
            rows = [card for id in ids if (card := cards.get(id)) and library_filter.holds(card)]
            if order:
                rows.sort(key=order[0], reverse=order[1])
            return (
                sorted(rows, key=lambda card: -(card.duplicate_group or 0))
                if library_filter.duplicates
                else rows
            )

        def show(found: tuple[list[LibraryRow], Results, int]) -> None:
            shown = self.rows, self.results, self.lacking_voices
            if asked == self._asked and (found, sought) != (shown, self.found_by):
                self.beginResetModel()
                self.rows, self.results, self.lacking_voices = found
                self.opened_out = self.opened_out if sought == self.found_by else {}
                self.found_by, self._snippets, self._wanted = sought, {}, {}
                self.endResetModel()

        self._storage.run(choose).success(show)

    @property
    def has_hits(self) -> bool:
        """Whether the rows show passages, which a search by court, date or result alone does not."""
        sought = self.found_by
        return bool(sought and (sought.has_words or sought.cites or sought.like or sought.own))

    def how_found(self, card: LibraryRow) -> str:
        """Empty unless the decision lacks some of the words that were sought."""
        if card.id not in self.results.partial:
            return ""
        return _("Similar in meaning") if card.id in self.results.by_meaning else _("Some of the words")

    def open_out(self, row: int, wanted: bool) -> None:
        """Show all the hits of a row, or only its best."""
        id, sought, results, into = self.rows[row].id, self.found_by, self.results, self.opened_out

        def show(hits: list[Snippet]) -> None:
            into[id] = hits
            self.heights_changed.emit()

        if not wanted:
            into.pop(id, None)
            self.heights_changed.emit()
        elif sought:
            self._storage.run(lambda library: search.every_hit(library, sought, id, results)).success(show)

    def snippet_of(self, card: LibraryRow) -> Snippet | None:
        """One that is not there yet is fetched, and its row drawn again."""
        if self.has_hits and card.id not in self._snippets:
            self._wanted[card.id] = None
            if not self._fetching:
                self._fetching = True
                QTimer.singleShot(0, self, self._fetch)
        return self._snippets.get(card.id)

    def _fetch(self) -> None:
        # Rows that are still in view ask again when they are drawn, and the others are forgotten.
        ids, sought, into = list(self._wanted)[-_SNIPPETS_AT_ONCE:], self.found_by, self._snippets
        self._wanted, results = {}, self.results

        def fetched(snippets: list[Snippet | None]) -> None:
            into.update(zip(ids, snippets, strict=True))
            self._fetching = False
            if self.rows:
                self.dataChanged.emit(self.index(0), self.index(len(self.rows) - 1))

        self._storage.run(
            lambda library: search.snippets(library, sought or Search(""), ids, results)
        ).success(fetched).failure(lambda _error: fetched([None] * len(ids)))
