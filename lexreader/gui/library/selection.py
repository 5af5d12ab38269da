"""The actions on the decisions that are selected in the list. They are its buttons and its menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QFrame, QMenu, QToolButton

from lexreader.app.library import collections
from lexreader.app.library.library import Library
from lexreader.gui.commands.brief import export_many
from lexreader.gui.commands.library import open_decisions, open_passage
from lexreader.gui.commands.references import export_references
from lexreader.gui.commands.share import share_decisions
from lexreader.gui.commands.storage import forget_decisions
from lexreader.gui.context import Context
from lexreader.gui.dialogs.metadata import MetadataDialog
from lexreader.gui.library.collections_panel import CollectionsPanel
from lexreader.gui.library.list_model import DecisionListModel
from lexreader.gui.library.rows import DecisionList
from lexreader.gui.widgets.basic import action_button, caption, plain_label, row
from lexreader.gui.widgets.fitting import show_what_fits
from lexreader.i18n import _, ngettext

_MOST_OPENED = 20


class SelectionActions(QFrame):
    """The bar under the list, with a button for each action."""

    def __init__(
        self,
        context: Context,
        list_model: DecisionListModel,
        rows: DecisionList,
        collections_panel: CollectionsPanel,
    ) -> None:
        super().__init__()
        self._context, self._list_model, self._rows, self._collections_panel = (
            context,
            list_model,
            rows,
            collections_panel,
        )
        self.setObjectName("legend")
        self.count = plain_label(role="muted")
        self.collections = QMenu(_("Collections"), self)
        self.collections.aboutToShow.connect(self._list_collections)
        self.open, self.details = QAction(_("Open"), self), QAction(_("Edit Details…"), self)
        self.briefs, self.forget = QAction(_("Export Briefs…"), self), QAction(_("Forget…"), self)
        self.similar = QAction(_("More Like This"), self)
        self.references = QAction(_("Export for Zotero…"), self)
        self.share, self.exports = QAction(_("Share…"), self), QMenu(_("Export"), self)
        self.exports.addActions([self.briefs, self.references])
        self._all = [
            self.open,
            self.similar,
            self.details,
            self.collections.menuAction(),
            self.exports.menuAction(),
            self.share,
            self.forget,
        ]
        self.open.triggered.connect(self._open)
        self.similar.triggered.connect(self._find_similar)
        self.details.triggered.connect(self._edit_details)
        self.briefs.triggered.connect(self._export_briefs)
        self.references.triggered.connect(self._export_references)
        self.share.triggered.connect(self._share)
        self.forget.triggered.connect(self._forget)
        for action, key in ((self.details, "F2"), (self.forget, "Del")):
            action.setShortcut(QKeySequence(key))
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            rows.addAction(action)
        buttons = [self._button(action) for action in self._all]
        self.setLayout(row(self.count, None, *buttons, margins=(18, 4, 10, 4), gap=4))
        self._by_need = [buttons[0], *reversed(buttons[1:])]
        self.setMinimumWidth(1)  # the list's menu has the buttons that lack room
        rows.chosen.connect(self.open.trigger)
        rows.hit_chosen.connect(lambda id, snippet: open_passage(context, id, snippet.hit))
        rows.customContextMenuRequested.connect(self._offer_menu)
        rows.selectionModel().selectionChanged.connect(self._refresh)
        list_model.modelReset.connect(self._refresh)
        collections_panel.chosen.connect(self._refresh)  # a collection may list the very same rows
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        show_what_fits(self._by_need, self.width() - self.count.sizeHint().width() - 28, gap=4)

    def _button(self, action: QAction) -> QToolButton:
        button = action_button(action)
        button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        return button

    def _ids(self) -> list[str]:
        return [card.id for card in self._rows.selected()]

    def _refresh(self) -> None:
        listed, selected = len(self._list_model.rows), len(self._rows.selected())
        counts = [ngettext("{listed:,} decision", "{listed:,} decisions", listed)]
        if self._list_model.found_by:
            counts = [ngettext("{listed:,} found", "{listed:,} found", listed)]
        if selected > 1:
            counts.append(ngettext("{selected:,} selected", "{selected:,} selected", selected))
        self.count.setText(", ".join(counts).format(listed=listed, selected=selected))
        self._fit()
        self.open.setEnabled(0 < selected <= _MOST_OPENED)
        self.similar.setEnabled(selected == 1)
        self.details.setEnabled(selected == 1)
        self.collections.menuAction().setEnabled(selected > 0)
        for action in (self.exports.menuAction(), self.briefs, self.references, self.share):
            action.setEnabled(bool(selected or (listed and self._list_model.library_filter.collection)))
        self.forget.setEnabled(selected > 0)

    def _offer_menu(self, point: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addActions(self._all)
        menu.popup(self._rows.viewport().mapToGlobal(point))

    def _list_collections(self) -> None:
        cards, ids, menu = self._rows.selected(), self._ids(), self.collections
        menu.clear()
        for name in self._list_model.collections:
            within = all(name in card.collections for card in cards)
            change = partial(
                collections.remove_from_collection if within else collections.add_to_collection,
                collection=name,
                ids=ids,
            )
            action = menu.addAction(caption(name), partial(self._edit, change))
            action.setCheckable(True)
            action.setChecked(within)
        menu.addSeparator()
        menu.addAction(_("New Collection…"), lambda: self._collections_panel.ask_for_collection(ids))

    def _edit(self, change: Callable[[Library], object]) -> None:
        self._context.controllers.library.edit(change)

    def _open(self) -> None:
        open_decisions(self._context, self._ids(), self._list_model.found_by, self._list_model.results)

    def _find_similar(self) -> None:
        card = self._rows.selected()[0]
        self._context.views.show_library().show_similar(card.id, card.details.title)

    def _edit_details(self) -> None:
        card = self._rows.selected()[0]
        MetadataDialog(self._context, card.id, card.details).open()

    def _export_briefs(self) -> None:
        """With nothing selected, of the collection as it is listed."""
        cards = self._rows.selected() or self._list_model.rows
        title = (
            cards[0].details.title
            if len(cards) == 1
            else self._list_model.library_filter.collection or _("Case briefs")
        )
        export_many(self._context, [card.id for card in cards], title)

    def _export_references(self) -> None:
        """With nothing selected, of the collection as it is listed."""
        details = [card.details for card in self._rows.selected() or self._list_model.rows]
        export_references(self._context, details, self._list_model.library_filter.collection)

    def _share(self) -> None:
        """With nothing selected, the collection as it is listed. Its name goes only with the whole list."""
        listed = self._list_model.rows
        cards = self._rows.selected() or listed
        collection = (self._list_model.library_filter.collection or "") if len(cards) == len(listed) else ""
        title = collection or (cards[0].details.title if len(cards) == 1 else _("Decisions"))
        share_decisions(self._context, [card.id for card in cards], title, collection)

    def _forget(self) -> None:
        forget_decisions(self._context, {card.id: card.details.title for card in self._rows.selected()})
