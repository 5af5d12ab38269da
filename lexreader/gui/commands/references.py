"""The command that exports decisions' details for a reference manager."""

from collections.abc import Sequence
from pathlib import Path

from lexreader.app.library.library import Library
from lexreader.core.metadata import Metadata
from lexreader.gui.commands.export import ask_where
from lexreader.gui.context import Context
from lexreader.i18n import _


def export_references(context: Context, decisions: Sequence[Metadata], collection: str | None) -> None:
    def write(path: str, format: str) -> None:
        def work(library: Library, *_unused: object) -> None:
            from lexreader.app import references

            originals = [entry.source for entry in library.entries() if entry.source]
            references.export_references(decisions, Path(path), format, originals)

        context.controllers.library.export(work).success(
            lambda _result: context.session.show_status(_("Exported to {path}").format(path=path))
        )

    name = decisions[0].title if len(decisions) == 1 else collection or _("References")
    ask_where(context, _("Export for Zotero"), name, ("ris", "csl"), write)
