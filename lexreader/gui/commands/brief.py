"""Commands for the case brief. What builds and writes one is imported on first use."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QCheckBox

from lexreader.app.library.library import Library
from lexreader.core.brief import SECTIONS
from lexreader.core.document import Span
from lexreader.core.progress import Progress
from lexreader.gui.commands.edit import target
from lexreader.gui.commands.export import ask_where
from lexreader.gui.context import Context
from lexreader.gui.dialogs.base import Dialog
from lexreader.gui.widgets.basic import plain_label

if TYPE_CHECKING:
    from lexreader.model.model import Model

FORMATS = ("docx", "md")


def is_shown(context: Context) -> bool:
    return bool(context.tab_in_front and context.tab.brief_shown)


def add_selection(section: str | None, context: Context) -> None:
    """Add the selection to the brief. With no section, the passage's label chooses it."""
    from lexreader.app.brief import add_passage, section_for

    decision = context.decision
    if decision.view_model and (span := target(context)):
        section = section or section_for(decision.view_model.segmentation, span.start)
        added = partial(context.session.show_status, f"Added to the brief, under {SECTIONS[section]}.")
        context.controllers.edits.apply(
            decision, partial(add_passage, selection=span, section=section), added
        )
        context.tab.reveal_in_brief(section, span)


def follow_highlight(context: Context, category: str, span: Span) -> None:
    if is_shown(context):
        from lexreader.app.brief import section_of_category

        context.tab.reveal_in_brief(section_of_category(category), span)


def ask_how_to_export(
    context: Context, title: str, name: str, has_notes: bool, write: Callable[[bool, str, str], object]
) -> None:
    """`write` is told whether to include the user's notes, and is given the path and the format."""
    if not has_notes:
        ask_where(context, title, name, FORMATS, partial(write, False))
        return
    notes = QCheckBox("Include my notes")
    words = plain_label("Your notes are left out unless you include them.", wrap=True)
    dialog = Dialog(context.window, title, words, notes, accept="Export…")
    dialog.accepted.connect(
        lambda: ask_where(context, title, name, FORMATS, partial(write, notes.isChecked()))
    )
    dialog.open()


def export_many(context: Context, ids: Sequence[str], title: str) -> None:
    def write(notes: bool, path: str, format: str) -> None:
        def work(library: Library, progress: Progress, model: "Model | None") -> None:
            from lexreader.app.brief_files import briefs_of, export_briefs

            export_briefs(list(briefs_of(library, ids, model, progress)), path, format, title, notes)

        context.controllers.library.export(work).success(
            lambda _: context.session.show_status(f"Exported to {path}")
        )

    name = f"{title} ({'brief' if len(ids) == 1 else 'briefs'})"
    context.controllers.storage.run(lambda library: library.has_notes(ids)).success(
        lambda has_notes: ask_how_to_export(context, "Export Briefs", name, has_notes, write)
    )
