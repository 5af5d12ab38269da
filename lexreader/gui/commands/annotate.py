"""Commands for the user's own layer: highlights, notes and quotations."""

from functools import partial

from PySide6.QtGui import QColor, QGuiApplication

from lexreader.app import annotate, pinpoint
from lexreader.core.annotations import Highlight
from lexreader.core.document import Span
from lexreader.gui.commands import brief
from lexreader.gui.commands.edit import target
from lexreader.gui.context import Context
from lexreader.gui.dialogs.note import NoteDialog
from lexreader.text.metadata.title import cited_as

KEYED_CATEGORIES = 9


def highlight_caption(index: int, context: Context) -> tuple[str, QColor] | None:
    categories = context.session.categories.value
    return (categories[index].name, QColor(categories[index].colour)) if index < len(categories) else None


def highlight(index: int, context: Context) -> None:
    """Highlight the selection. On a highlight, with nothing selected, it changes the category."""
    if span := target(context):
        category = context.session.categories.value[index].name
        if existing := _aimed_at(context):
            edit = partial(annotate.change_highlight, highlight_id=existing.id, category=category)
        else:
            edit = partial(annotate.add_highlight, selection=span, category=category)
            context.decision.point_at(span.end - len(context.decision.quote(span).lstrip()))
        context.controllers.edits.apply(context.decision, edit)
        brief.follow_highlight(context, category, span)


def edit_note(context: Context) -> None:
    if span := target(context):
        NoteDialog(context, _aimed_at(context) or span).open()


def remove_highlight(context: Context) -> None:
    if target(context) and (existing := context.decision.highlight_at(context.decision.selection.start)):
        context.controllers.edits.apply(
            context.decision, partial(annotate.remove_highlight, highlight_id=existing.id)
        )


def copy(context: Context) -> None:
    if context.tab.copy_from_panel():
        return
    if words := context.decision.selected_text():
        QGuiApplication.clipboard().setText(words)
    elif span := target(context):
        QGuiApplication.clipboard().setText(context.decision.quote(span))


def copy_with_pinpoint(context: Context) -> None:
    decision = context.decision
    if decision.document and (span := target(context)):
        if existing := _aimed_at(context):
            span = Span(existing.start, existing.end)
        name = cited_as(decision.stored.details, decision.path) if decision.stored else decision.title
        QGuiApplication.clipboard().setText(pinpoint.copy_with_pinpoint(decision.document, span, name))
        context.session.show_status(
            f"Copied with pinpoint: {pinpoint.pinpoint(decision.document, span) or name}"
        )


def select_all(context: Context) -> None:
    context.decision.select(Span(0, len(context.decision.text)))


def _aimed_at(context: Context) -> Highlight | None:
    start, end = context.decision.selection
    existing = context.decision.highlight_at(start)
    return existing if existing and (start == end or (start, end) == (existing.start, existing.end)) else None
