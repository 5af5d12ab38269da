"""The platform's print dialog, and printing off the window's thread."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from PySide6.QtCore import QMarginsF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QImageWriter, QPainter
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo
from PySide6.QtWidgets import QDialog

from lexreader.app.export import content_of, export
from lexreader.app.files import refuse_originals
from lexreader.core.errors import ExportError
from lexreader.export.pdf.writer import print_on
from lexreader.gui.context import Context
from lexreader.gui.state.decision import OpenDecision
from lexreader.gui.widgets.basic import picture_of
from lexreader.i18n import _
from lexreader.ingest.sandbox.client import IsolatedReader

_DOTS_A_POINT = 300 / 72
# Elsewhere the system's dialog closes at once, without a word, if there is no printer.
_DIALOG_PRINTS_TO_FILE = sys.platform not in ("win32", "darwin")


def can_print(context: Context) -> bool:
    """Whether the print dialog has anything to offer. If no printer is installed, the user is told."""
    if QPrinterInfo.availablePrinterNames():
        return True
    if _DIALOG_PRINTS_TO_FILE:
        context.session.show_status(_("No printer is installed, so you can only print to a PDF file."))
    else:
        context.session.show_error(
            _("No printer is installed. Add one in the system’s settings, or export the decision as a PDF.")
        )
    return _DIALOG_PRINTS_TO_FILE


def choose_printer(context: Context, decision: OpenDecision, choices: dict[str, Any], original: bool) -> None:
    # Qt loads its image plug-ins when it first prints a picture. Off the window's thread that can deadlock:
    # it waits for a lock of Qt's while it holds Python's, and the window does the reverse.
    QImageWriter.supportedImageFormats()
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    # "Print to file" proposes this name, so it must not be the original's.
    printer.setDocName(f"{decision.file_stem} ({_('labelled')})")
    printer.setPageMargins(QMarginsF())
    dialog = QPrintDialog(printer, context.window)
    dialog.setWindowTitle(_("Print"))

    def job() -> None:
        if printer.outputFileName() and decision.path:
            refuse_originals(Path(printer.outputFileName()), [decision.path])
        if not original:
            print_on(printer, content_of(**choices))
        elif printer.outputFileName() and printer.pageRanges().isEmpty():  # so that its text stays text
            export(
                path=printer.outputFileName(),
                format="pdf",
                overwrite=True,
                password=decision.password,
                **choices,
            )
        else:
            with TemporaryDirectory() as folder:
                export(path=(marked := Path(folder, "marked.pdf")), password=decision.password, **choices)
                _print_pages(printer, marked, decision.password)

    def finished(result: int) -> None:
        dialog.deleteLater()
        if result == QPrintDialog.DialogCode.Accepted:
            context.session.show_status(_("Printing…"))
            news = _("Printed to {name}").format(name=printer.outputFileName() or printer.printerName())
            context.controllers.exporting.run(job).success(
                lambda _none: context.session.show_status(news)
            ).failure(context.session.show_error)

    dialog.finished.connect(finished)
    QDialog.open(dialog)  # its own `open` hides the one without arguments


def _print_pages(printer: QPrinter, pdf: Path, password: str | None) -> None:
    """Each page as a picture, at its own size unless the paper is smaller."""
    ranges, painter = printer.pageRanges(), QPainter()
    with IsolatedReader() as parser:
        sizes = enumerate(parser.page_sizes(pdf, password), 1)
        wanted = [(page, size) for page, size in sizes if ranges.isEmpty() or ranges.contains(page)]
        if not wanted:
            raise ExportError(_("The decision has no page in that range."))
        if not painter.begin(printer):
            raise ExportError(_("The printer could not be started."))
        try:
            for done, (page, points) in enumerate(wanted):
                if done:
                    printer.newPage()
                paper, size = QRectF(painter.viewport()), QSizeF(*points) * (printer.resolution() / 72)
                area = QRectF(
                    QPointF(), size.scaled(size.boundedTo(paper.size()), Qt.AspectRatioMode.KeepAspectRatio)
                )
                area.moveCenter(paper.center())
                painter.drawImage(area, picture_of(parser.render_page(pdf, password, page, _DOTS_A_POINT)))
        finally:
            painter.end()
