"""Commands that open and close decisions."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QComboBox, QFileDialog

from lexreader.app.library.library import DecisionSummary, Library
from lexreader.app.library.saved import Storing
from lexreader.app.sharing import SUFFIX
from lexreader.core.errors import LexReaderError
from lexreader.gui.actions import Action
from lexreader.gui.context import Context
from lexreader.gui.dialogs.base import Dialog, file_dialog
from lexreader.gui.samples import SAMPLES
from lexreader.gui.widgets.basic import caption, plain_label, with_accessible_name
from lexreader.i18n import _
from lexreader.ingest.formats import FORMATS


def decisions_dialog(context: Context, title: str) -> QFileDialog:
    patterns = {format.description: " ".join(f"*{e}" for e in format.extensions) for format in FORMATS}
    patterns[_("Shared from LexReader")] = f"*{SUFFIX}"
    filters = {_("Decisions"): " ".join(patterns.values()), **patterns, _("All files"): "*"}
    dialog = file_dialog(context, title, [f"{name} ({glob})" for name, glob in filters.items()])
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    dialog.setOption(QFileDialog.Option.HideNameFilterDetails)
    return dialog


def choose_files(context: Context) -> None:
    dialog = decisions_dialog(context, _("Open a Decision"))
    dialog.filesSelected.connect(context.controllers.documents.open_files)
    dialog.open()


def choose_files_privately(context: Context) -> None:
    dialog = decisions_dialog(context, _("Open a Decision Privately"))
    dialog.filesSelected.connect(lambda paths: context.controllers.documents.open_files(paths, Storing.NEVER))
    dialog.open()


def choose_scan_language(context: Context) -> None:
    from lexreader.ingest.pdf.ocr.languages import name_of
    from lexreader.ingest.pdf.ocr.tesseract import NotInstalled, Tesseract

    def offer(codes: list[str]) -> None:
        present, choice = (
            context.session.preferences.value.scan_language,
            with_accessible_name(QComboBox(), _("Language of scans")),
        )
        choice.addItem(_("Work it out for each scan"), "")
        for name, code in sorted((_(name_of(code)), code) for code in codes):
            choice.addItem(name, code)
        choice.setCurrentIndex(max(choice.findData(present), 0))
        words = _(
            "If a scan comes out garbled, choose its language. These are the ones that Tesseract has here."
        )
        dialog = Dialog(
            context.window, _("Language of Scans"), plain_label(words, wrap=True), choice, accept=_("Use")
        )
        dialog.accepted.connect(
            lambda: use(choice.currentData()) if choice.currentData() != present else None
        )
        dialog.open()

    def use(code: str) -> None:
        context.session.prefer(scan_language=code)
        context.controllers.documents.read_scans_again()

    def failed(error: LexReaderError) -> None:
        context.session.show_error(
            _("Scans need the OCR program Tesseract: {how}.").format(how=error.how)
            if isinstance(error, NotInstalled)
            else error
        )

    context.controllers.pages.queue.run(lambda: Tesseract().languages).success(offer).failure(failed)


def paste(context: Context) -> None:
    offered = QGuiApplication.clipboard().mimeData()
    if offered and can_open(offered):
        open_offered(context, offered)
    else:
        context.session.show_status(_("There is no text or file on the clipboard."))


def can_open(offered: QMimeData) -> bool:
    return offered.hasUrls() or offered.hasHtml() or bool(offered.text().strip())


def open_offered(context: Context, offered: QMimeData) -> None:
    """What was dropped or pasted."""
    if paths := [url.toLocalFile() for url in offered.urls() if url.isLocalFile()]:
        context.controllers.documents.open_files(paths)
    elif re.fullmatch(r"\s*https?://\S+\s*", offered.text()):
        context.session.show_error(
            _("LexReader fetches nothing from the web: save the decision as a file and open that.")
        )
    else:
        context.controllers.documents.open_pasted(offered.text(), offered.html())


def close(context: Context) -> None:
    context.controllers.documents.close(context.decision)


def list_recent(context: Context) -> Iterator[Action]:
    for entry in context.session.recent.value:
        yield Action("", caption(entry.title), partial(_reopen, entry))
    if context.session.recent.value:
        yield Action("", _("Clear This List"), _clear_recent)


def list_samples(context: Context) -> Iterator[Action]:
    for sample in SAMPLES:
        yield Action("", caption(f"{sample.language}: {sample.title}"), partial(_open, sample.path))


def _open(path: Path, context: Context) -> None:
    context.controllers.documents.open_file(path)


def _reopen(entry: DecisionSummary, context: Context) -> None:
    context.controllers.documents.reopen(entry)


def _clear_recent(context: Context) -> None:
    context.controllers.storage.run(Library.clear_recent)
    context.controllers.storage.list_recent()
