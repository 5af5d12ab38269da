"""The platform's file dialog, in the folder that the user last read from."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from lexreader.gui.context import Context
from lexreader.gui.samples import SAMPLES


def file_dialog(context: Context, title: str, filters: list[str]) -> QFileDialog:
    current = context.desk.current
    known = [current.path if current else None, *(entry.source for entry in context.desk.recent.value)]
    folders = (path.absolute().parent for path in known if path)
    dialog = QFileDialog(
        context.window, title, str(next((f for f in folders if f != SAMPLES[0].path.parent), Path.home()))
    )
    dialog.setNameFilters(filters)
    dialog.finished.connect(lambda: _put_away(dialog, context.desk.private.value))
    return dialog


def _put_away(dialog: QFileDialog, private: bool) -> None:
    if private:  # Qt writes the folders that it has visited to a settings file of its own
        dialog.setDirectory(str(Path.home()))
        dialog.setHistory([])
    dialog.deleteLater()
