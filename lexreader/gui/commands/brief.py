"""Commands for the case brief. What builds and writes one is imported on first use."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from lexreader.app.library.library import Library
from lexreader.core.brief import SECTIONS
from lexreader.core.document import Span
from lexreader.core.progress import Progress
from lexreader.gui.commands.edit import target
from lexreader.gui.commands.export import ask_where
from lexreader.gui.context import Context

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


def export_many(context: Context, ids: Sequence[str], title: str) -> None:
    def write(path: str, format: str) -> None:
        def work(library: Library, progress: Progress, model: "Model | None") -> None:
            from lexreader.app.brief_files import briefs_of, export_briefs

            export_briefs(list(briefs_of(library, ids, model, progress)), path, format, title)

        context.controllers.library.export(work).success(
            lambda _: context.session.show_status(f"Exported to {path}")
        )

    ask_where(context, "Export Briefs", f"{title} ({'brief' if len(ids) == 1 else 'briefs'})", FORMATS, write)
