"""The menu on the text and on the pages."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu

from lexreader.gui.context import Context
from lexreader.gui.reader.pages.view import PagesView
from lexreader.gui.reader.text.view import TextView
from lexreader.gui.state.decision import OpenDecision

_ITEMS = (
    *("edit.copy", "edit.pinpoint", None),
    *(
        "label.background",
        "label.analysis",
        "label.outcome",
        "Label as Part",
        "Starts Here",
        "label.clear",
        None,
    ),
    *("Highlight As", "note.edit", "highlight.remove", "brief.add", None),
    "fold.this",
)


def offer_context_menu(context: Context, decision: OpenDecision, view: TextView | PagesView) -> None:
    def show(point: QPoint) -> None:
        offset, selection = view.offset_at(point), decision.selection
        if offset is not None and not selection.start <= offset < selection.end:
            decision.point_at(offset)
        menu = QMenu(view)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for name in _ITEMS:
            if name is None:
                menu.addSeparator()
            else:
                menu.addAction(context.actions.get(name) or context.menus[name].menuAction())
        menu.popup(view.viewport().mapToGlobal(point))

    view.customContextMenuRequested.connect(show)
