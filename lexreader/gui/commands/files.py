"""Commands that open, close and export decisions."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog

from lexreader.app import exporting
from lexreader.app.library import Entry, Library
from lexreader.export.formats import EXPORT_FORMATS
from lexreader.gui.actions import Action
from lexreader.gui.context import Context
from lexreader.gui.plain_text import caption
from lexreader.gui.samples import SAMPLES
from lexreader.ingest.formats import FORMATS


def choose_files(context: Context) -> None:
    patterns = {format.description: " ".join(f"*{e}" for e in format.extensions) for format in FORMATS}
    filters = {"Decisions": " ".join(patterns.values()), **patterns, "All files": "*"}
    dialog = _file_dialog(context, "Open a Decision", [f"{name} ({glob})" for name, glob in filters.items()])
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    dialog.setOption(QFileDialog.Option.HideNameFilterDetails)
    dialog.filesSelected.connect(lambda paths: [context.flows.opening.open_file(path) for path in paths])
    dialog.open()


def paste(context: Context) -> None:
    offered = QGuiApplication.clipboard().mimeData()
    if offered and can_open(offered):
        open_offered(context, offered)
    else:
        context.desk.tell("There is no text or file on the clipboard.")


def can_open(offered: QMimeData) -> bool:
    return offered.hasUrls() or offered.hasHtml() or bool(offered.text().strip())


def open_offered(context: Context, offered: QMimeData) -> None:
    """What was dropped or pasted."""
    if paths := [url.toLocalFile() for url in offered.urls() if url.isLocalFile()]:
        for path in paths:
            context.flows.opening.open_file(path)
    elif re.fullmatch(r"\s*https?://\S+\s*", offered.text()):
        context.desk.alarm(
            "LexReader fetches nothing from the web: save the decision as a file and open that."
        )
    else:
        context.flows.opening.open_pasted(offered.text(), offered.html())


def close(context: Context) -> None:
    context.flows.opening.close(context.decision)


def list_recent(context: Context) -> Iterator[Action]:
    for entry in context.desk.recent.value:
        yield Action("", caption(entry.title), partial(_reopen, entry))
    if context.desk.recent.value:
        yield Action("", "Clear This List", _clear_recent)


def list_samples(context: Context) -> Iterator[Action]:
    for sample in SAMPLES:
        yield Action("", caption(f"{sample.language}: {sample.title}"), partial(_open, sample.path))


def export(name: str, context: Context) -> None:
    decision, format = context.decision, EXPORT_FORMATS[name]

    def write(path: str) -> None:
        if reading := decision.reading:
            context.flows.exporting.run(
                partial(exporting.export, reading.segmentation, path, name),
                lambda _: context.desk.tell(f"Exported to {path}"),
                context.desk.alarm,
            )

    dialog = _file_dialog(context, f"Export as {format.title}", [f"{format.title} (*{format.extension})"])
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(format.extension.removeprefix("."))
    stem = decision.path.stem if decision.path else re.sub(r"[^\w -]+", "", decision.title)[:60].strip()
    dialog.selectFile(f"{stem} (labelled){format.extension}")
    dialog.fileSelected.connect(write)
    dialog.open()


def _file_dialog(context: Context, title: str, filters: list[str]) -> QFileDialog:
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


def _open(path: Path, context: Context) -> None:
    context.flows.opening.open_file(path)


def _reopen(entry: Entry, context: Context) -> None:
    context.flows.opening.reopen(entry)


def _clear_recent(context: Context) -> None:
    context.flows.keeping.run(Library.clear_recent)
    context.flows.keeping.list_recent()
