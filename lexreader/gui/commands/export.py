"""Commands that export and print the decision in front, and ask where an export is to go."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QFileDialog

from lexreader.core.errors import ExportError
from lexreader.export.formats import EXPORT_FORMATS, ExportFormat, format_for
from lexreader.gui.context import Context
from lexreader.gui.dialogs.base import file_dialog, file_name
from lexreader.gui.state.decision import OpenDecision
from lexreader.gui.state.origin import version_of
from lexreader.i18n import _

if TYPE_CHECKING:
    from lexreader.gui.dialogs.export import ExportDialog


def ask_where(
    context: Context,
    title: str,
    name: str,
    formats: Sequence[str],
    then: Callable[[str, str], object],
    known: Mapping[str, ExportFormat] = EXPORT_FORMATS,
) -> None:
    """`then` gets the path and the format: the one that its extension names, else the one chosen."""
    filters = {f"{known[f].title} (*{known[f].extension})": f for f in formats}
    dialog = file_dialog(context, title, list(filters))

    def chosen() -> str:
        return filters.get(dialog.selectedNameFilter(), formats[0])

    def follow_filter() -> None:
        dialog.setDefaultSuffix(known[chosen()].extension.removeprefix("."))

    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    follow_filter()
    dialog.selectFile(file_name(name, known[formats[0]].extension))
    dialog.filterSelected.connect(follow_filter)
    dialog.fileSelected.connect(
        lambda path: then(path, named if (named := format_for(path) or "") in formats else chosen())
    )
    dialog.open()


def export(context: Context) -> None:
    decision, dialog = context.decision, _ask(context, printing=False)

    def choose_file() -> None:
        if decision.closed:
            return
        format = dialog.format.currentData()
        choices = _choices(context, decision, dialog) | {"citations": dialog.with_citations}
        context.session.prefer(export_format=format)
        title = _("Export as {format}").format(format=EXPORT_FORMATS[format].title)
        ask_where(context, title, f"{decision.file_stem} ({dialog.what})", [format], partial(write, choices))

    def write(choices: dict[str, Any], path: str, format: str) -> None:
        file, version = decision.origin.file, decision.origin.version

        def job() -> None:
            from lexreader.app import export

            if file and version_of(file) not in (None, version):
                raise ExportError(
                    _("The file has changed, so nothing was exported. Export its new text instead.")
                )
            # The file dialog has asked before a file is replaced.
            export.export(path=path, format=format, password=decision.password, overwrite=True, **choices)

        context.session.show_status(_("Exporting…"))
        context.controllers.exporting.run(job).success(
            lambda __: context.session.show_status(_("Exported to {path}").format(path=path))
        ).failure(context.session.show_error)

    dialog.accepted.connect(choose_file)


def print_out(context: Context) -> None:
    from lexreader.gui.dialogs.printing import can_print, choose_printer

    if not can_print(context):
        return
    decision, dialog = context.decision, _ask(context, printing=True)

    def go_on() -> None:
        if decision.closed:
            return
        original = dialog.format.currentData() == "pdf" and not dialog.hand_out
        choose_printer(context, decision, _choices(context, decision, dialog), original)

    dialog.accepted.connect(go_on)


def _ask(context: Context, printing: bool) -> "ExportDialog":
    from lexreader.gui.dialogs.export import ExportDialog

    dialog = ExportDialog(context, printing)
    dialog.open()
    return dialog


def _choices(context: Context, decision: OpenDecision, dialog: "ExportDialog") -> dict[str, Any]:
    """Arguments of `content_of`."""
    segmentation = decision.with_own_details
    assert segmentation
    if not dialog.voices.isChecked():
        plain = tuple(one._replace(voice=None, voice_confidence=None) for one in segmentation.sentences)
        segmentation = replace(segmentation, sentences=plain)
    return {
        "segmentation": segmentation,
        "parts": dialog.parts,
        "highlights": decision.annotations.highlights if dialog.notes.isChecked() else None,
        "categories": context.session.categories.value,
        "title": decision.title,
        "hand_out": dialog.hand_out,
    }
