"""The platform's print dialog, and printing off the window's thread."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QMarginsF
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QDialog

from lexreader.app.exporting import edition_of
from lexreader.app.writing import refuse_originals
from lexreader.export.typeset import print_on
from lexreader.gui.context import Context
from lexreader.gui.exporting.saving import name_for
from lexreader.gui.state.decision import OpenDecision


def choose_printer(context: Context, decision: OpenDecision, choices: dict[str, Any]) -> None:
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    # "Print to file" proposes this name, so it must not be the original's.
    printer.setDocName(f"{name_for(decision)} (labelled)")
    printer.setPageMargins(QMarginsF())
    dialog = QPrintDialog(printer, context.window)
    dialog.setWindowTitle("Print")

    def job() -> None:
        if printer.outputFileName() and decision.path:
            refuse_originals(Path(printer.outputFileName()), [decision.path])
        print_on(printer, edition_of(**choices))

    def finished(result: int) -> None:
        dialog.deleteLater()
        if result == QPrintDialog.DialogCode.Accepted:
            context.desk.tell("Printing…")
            news = f"Printed to {printer.outputFileName() or printer.printerName()}"
            context.flows.exporting.run(job, lambda _: context.desk.tell(news), context.desk.alarm)

    dialog.finished.connect(finished)
    QDialog.open(dialog)  # its own `open` hides the one without arguments
