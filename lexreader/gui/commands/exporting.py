"""Exporting the decision in front."""

import re
from functools import partial

from PySide6.QtWidgets import QCheckBox, QFileDialog

from lexreader.core.labels import Part
from lexreader.export.formats import EXPORT_FORMATS
from lexreader.gui.context import Context
from lexreader.gui.dialogs.file_dialog import file_dialog
from lexreader.gui.dialogs.questions import Sheet


def export(name: str, context: Context) -> None:
    """It asks what to include only when there is a choice. Notes stay private unless asked for."""
    decision = context.decision
    notes, shown = (
        QCheckBox("Include my highlights and notes"),
        QCheckBox("Leave out the parts that I have hidden"),
    )
    choices = [
        box for box, there in ((notes, decision.work.highlights), (shown, decision.folding.hidden)) if there
    ]
    if not choices:
        _choose_file(name, context, with_notes=False, only_shown=False)
        return
    sheet = Sheet(context.window, f"Export as {EXPORT_FORMATS[name].title}", *choices, accept="Continue")
    sheet.accepted.connect(lambda: _choose_file(name, context, notes.isChecked(), shown.isChecked()))
    sheet.open()


def _choose_file(name: str, context: Context, with_notes: bool, only_shown: bool) -> None:
    decision, format = context.decision, EXPORT_FORMATS[name]

    def write(path: str) -> None:
        from lexreader.app import exporting

        assert decision.reading
        job = partial(
            exporting.export,
            decision.reading.segmentation,
            path,
            name,
            parts=set(Part) - decision.folding.hidden if only_shown else None,
            highlights=decision.work.highlights if with_notes else None,
            categories=context.desk.categories.value,
            title=decision.title,
            password=decision.password,
        )
        context.desk.tell("Exporting…")
        context.flows.exporting.run(
            job, lambda _: context.desk.tell(f"Exported to {path}"), context.desk.alarm
        )

    dialog = file_dialog(context, f"Export as {format.title}", [f"{format.title} (*{format.extension})"])
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(format.extension.removeprefix("."))
    stem = decision.path.stem if decision.path else re.sub(r"[^\w -]+", "", decision.title)[:60].strip()
    dialog.selectFile(f"{stem} (labelled){format.extension}")
    dialog.fileSelected.connect(write)
    dialog.open()
