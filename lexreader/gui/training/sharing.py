"""Passing a model, or corrected decisions, to and from colleagues."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from lexreader.app.model_records import Record, counted
from lexreader.app.training import pooling, sharing
from lexreader.gui.context import Context
from lexreader.gui.dialogs.file_dialog import file_dialog

_MODELS, _LABELLED = f"LexReader models (*{sharing.SUFFIX})", "Labelled decisions (*.jsonl)"


def export_model(context: Context, record: Record) -> None:
    def write(path: Path) -> None:
        context.flows.training.run(
            lambda _, shelf, __: sharing.export_model(shelf, record, path),
            lambda _: context.desk.tell(f"Exported {record.name}. The file holds no decision’s text."),
        )

    name = re.sub(r"[^\w -]", "_", record.history.name)
    _ask(context, "Export the Model", _MODELS, write, name + sharing.SUFFIX)


def import_model(context: Context) -> None:
    def read(path: Path) -> None:
        context.flows.training.run(
            lambda _, shelf, __: sharing.import_model(shelf, path),
            lambda record: context.desk.tell(f"Imported {record.name}. Select it and press Use."),
        )
        context.flows.training.refresh()

    _ask(context, "Import a Model", _MODELS, read)


def export_corrections(context: Context, ids: Sequence[str]) -> None:
    def write(path: Path) -> None:
        context.flows.training.run(
            lambda library, _, __: pooling.export_corrections(library, ids, path),
            lambda _: context.desk.tell(f"Exported {counted(len(ids), 'decision')}, text and labels."),
        )

    _ask(context, "Export the Ticked Decisions, with Their Text", _LABELLED, write, "corrections.jsonl")


def import_corrections(context: Context) -> None:
    flows = context.flows

    def imported(pooled: pooling.Pooled) -> None:
        context.desk.tell(pooled.summary)
        flows.keeping.catch_up()
        flows.shelves.catch_up()
        flows.training.refresh()

    def read(path: Path) -> None:
        flows.training.study(
            lambda library, _, progress: pooling.import_corrections(library, path, progress), imported
        )

    _ask(context, "Import Corrected Decisions", _LABELLED, read)


def _ask(context: Context, title: str, kind: str, then: Callable[[Path], None], save_as: str = "") -> None:
    dialog = file_dialog(context, title, [kind])
    if save_as:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(Path(save_as).suffix[1:])
        dialog.selectFile(save_as)
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.fileSelected.connect(lambda path: then(Path(path)))
    dialog.open()
