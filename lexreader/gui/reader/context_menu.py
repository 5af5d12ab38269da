"""The menus on the text, on the pages and on an opinion's name."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QWidget

from lexreader.gui.context import Context
from lexreader.gui.reader.pages.view import PagesView
from lexreader.gui.reader.text.view import TextView
from lexreader.gui.state.decision import OpenDecision

_ON_TEXT = (
    *("edit.copy", "edit.pinpoint", "library.similar", None),
    *("label.background", "label.analysis", "label.outcome", "parts", "starts", None),
    *("voices", "opinion.start", "result.correct", "label.clear", None),
    *("highlight", "note.edit", "highlight.remove", "brief.add", None),
    *("fold.this", "opinion.alone"),
)
_ON_LINK = ("link.open", "link.beside", None)
_ON_OPINION = ("opinion.alone", "opinion.change")


def offer_context_menu(context: Context, decision: OpenDecision, view: TextView | PagesView) -> None:
    """Give the view its context menu, which acts on the selection or on the sentence under the pointer."""

    def show(point: QPoint) -> None:
        offset, selection = view.offset_at(point), decision.selection
        if offset is not None and not selection.start <= offset < selection.end:
            decision.point_at(offset)
        on_link = _ON_LINK if context.actions["link.open"].isEnabled() else ()
        _show(context, view, (*on_link, *_ON_TEXT), view.viewport().mapToGlobal(point))

    view.customContextMenuRequested.connect(show)


def show_opinion_menu(context: Context, parent: QWidget, on_screen: QPoint) -> None:
    """Show what can be done with the opinion at the caret."""
    _show(context, parent, _ON_OPINION, on_screen)


def _show(context: Context, parent: QWidget, names: Sequence[str | None], on_screen: QPoint) -> None:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for name in names:
        if name is None:
            menu.addSeparator()
        else:
            menu.addAction(context.actions.get(name) or context.menus[name].menuAction())
    menu.popup(on_screen)
