"""Commands that share decisions, and import the user's own from another computer."""

import os
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from lexreader.app.sharing import SUFFIX, is_share
from lexreader.gui.context import Context
from lexreader.gui.dialogs.base import file_dialog, file_name
from lexreader.i18n import _
from lexreader.paths import long_path

_FILTER = f"{_('Shared from LexReader')} (*{SUFFIX})"


def share(context: Context) -> None:
    if stored := context.decision.stored:
        share_decisions(context, [stored.id], stored.title)


def share_decisions(context: Context, ids: Sequence[str], title: str, collection: str = "") -> None:
    from lexreader.gui.dialogs.share import ShareDialog

    dialog = ShareDialog(context.window, title, len(ids), context.session.preferences.value.sender)

    def choose_file() -> None:
        included, sender = dialog.included, dialog.name.text().strip()
        context.session.prefer(sender=sender)

        def send(chosen: str) -> None:
            # Qt adds no suffix to "Marsh v. Ferry", and so has not asked about replacing this file.
            path = chosen if is_share(chosen) else chosen + SUFFIX
            if path != chosen and os.path.lexists(long_path(path)):
                said = _("{path} exists already; choose another name, or ask to overwrite it.")
                context.session.show_error(said.format(path=path))
            else:
                context.controllers.sharing.send(ids, path, included, sender, collection)

        where = file_dialog(context, _("Share"), [_FILTER])
        where.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        where.setDefaultSuffix(SUFFIX.removeprefix("."))
        where.selectFile(file_name(title[:60], SUFFIX))
        where.fileSelected.connect(send)
        where.open()

    dialog.accepted.connect(choose_file)
    dialog.open()


def import_own_work(context: Context) -> None:
    """Opening a shared file takes its work for someone else's. This takes it for the user's."""
    dialog = file_dialog(context, _("Import My Own Work from Another Computer"), [_FILTER])
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.fileSelected.connect(lambda path: context.controllers.sharing.receive(Path(path), own=True))
    dialog.open()
