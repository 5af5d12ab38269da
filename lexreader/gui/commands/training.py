"""Passing a model, or corrected decisions, to and from colleagues."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from lexreader.app.models.info import ModelInfo
from lexreader.app.training import corrections_io, share
from lexreader.gui.context import Context
from lexreader.gui.dialogs.base import file_dialog
from lexreader.i18n import _, ngettext

_MODELS, _LABELLED = (
    _("LexReader models (*{suffix})").format(suffix=share.SUFFIX),
    _("Labelled decisions (*.jsonl)"),
)


def export_model(context: Context, info: ModelInfo) -> None:
    def write(path: Path) -> None:
        context.controllers.models.run(
            lambda _library, store, _progress: share.export_model(store, info, path)
        ).success(
            lambda _result: context.session.show_status(
                _("Exported {name}. The file holds no decision’s text.").format(name=info.name)
            )
        )

    name = re.sub(r"[^\w -]", "_", info.history.name)
    _ask(context, _("Export the Model"), _MODELS, write, name + share.SUFFIX)


def import_model(context: Context) -> None:
    def read(path: Path) -> None:
        context.controllers.models.run(
            lambda _library, store, _progress: share.import_model(store, path)
        ).success(
            lambda info: context.session.show_status(
                _("Imported {name}. Select it and press Use.").format(name=info.name)
            )
        )
        context.controllers.training.refresh()

    _ask(context, _("Import a Model"), _MODELS, read)


def export_corrections(context: Context, ids: Sequence[str]) -> None:
    def write(path: Path) -> None:
        context.controllers.models.run(
            lambda library, _store, _progress: corrections_io.export_corrections(library, ids, path)
        ).success(
            lambda _result: context.session.show_status(
                ngettext(
                    "Exported {count:,} decision, with its text.",
                    "Exported {count:,} decisions, with their text.",
                    len(ids),
                ).format(count=len(ids))
            )
        )

    _ask(context, _("Export the Ticked Decisions, with Their Text"), _LABELLED, write, "corrections.jsonl")


def import_corrections(context: Context) -> None:
    controllers = context.controllers

    def imported(result: corrections_io.ImportResult) -> None:
        context.session.show_status(result.summary)
        controllers.storage.reload()
        controllers.library.update_index()
        controllers.training.refresh()

    def read(path: Path) -> None:
        controllers.training.run_long(
            lambda library, _store, progress: corrections_io.import_corrections(library, path, progress)
        ).success(imported)

    _ask(context, _("Import Corrected Decisions"), _LABELLED, read)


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
