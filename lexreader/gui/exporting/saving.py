"""Asking where an export is to go."""

import re
from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QFileDialog

from lexreader.export.formats import EXPORT_FORMATS, format_for
from lexreader.gui.context import Context
from lexreader.gui.dialogs.file_dialog import file_dialog
from lexreader.gui.state.decision import OpenDecision


def name_for(decision: OpenDecision) -> str:
    return decision.path.stem if decision.path else decision.title[:60]


def ask_where(
    context: Context, title: str, name: str, formats: Sequence[str], then: Callable[[str, str], object]
) -> None:
    """`then` gets the path and the format: the one that its extension names, else the one chosen."""
    filters = {f"{EXPORT_FORMATS[f].title} (*{EXPORT_FORMATS[f].extension})": f for f in formats}
    dialog = file_dialog(context, title, list(filters))

    def chosen() -> str:
        return filters.get(dialog.selectedNameFilter(), formats[0])

    def follow_filter() -> None:
        dialog.setDefaultSuffix(EXPORT_FORMATS[chosen()].extension.removeprefix("."))

    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    follow_filter()
    stem = " ".join(re.sub(r'[\\/:*?"<>|\x00-\x1f]', " ", name).split()).lstrip(".")
    dialog.selectFile(stem + EXPORT_FORMATS[formats[0]].extension)
    dialog.filterSelected.connect(follow_filter)
    dialog.fileSelected.connect(
        lambda path: then(path, named if (named := format_for(path) or "") in formats else chosen())
    )
    dialog.open()
