"""Commands for the user's own layer: highlights, notes and quotations."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QColor, QGuiApplication

from lexreader.app import annotate
from lexreader.core.annotations import Highlight, shown_category
from lexreader.core.document import Span
from lexreader.core.reference import Run, as_html, as_text
from lexreader.core.selections import whole_words
from lexreader.gui.commands import brief
from lexreader.gui.commands.edit import target
from lexreader.gui.context import Context
from lexreader.gui.dialogs.note import NoteDialog
from lexreader.i18n import _

KEYED_CATEGORIES = 9


def highlight_caption(index: int, context: Context) -> tuple[str, QColor] | None:
    categories = context.session.categories.value
    if index >= len(categories):
        return None
    return shown_category(categories[index].name), QColor(categories[index].colour)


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


def copy_with_citation(context: Context) -> None:
    from lexreader.app.cite import cite, quote

    if (segmentation := context.decision.with_own_details) and (span := target(context)):
        if existing := _aimed_at(context):
            span = Span(existing.start, existing.end)
        style = context.session.preferences.value.citation_style or None
        if runs := quote(segmentation, span, style):
            _copy(runs)
            cited = cite(segmentation, whole_words(segmentation.document, span), style)
            context.session.show_status(_("Copied with citation: {citation}").format(citation=as_text(cited)))


def copy_citation(context: Context) -> None:
    """The decision's citation, without a quotation or a pinpoint."""
    from lexreader.app.cite import cite

    if segmentation := context.decision.with_own_details:
        runs = cite(segmentation, style=context.session.preferences.value.citation_style or None)
        _copy(runs)
        context.session.show_status(_("Copied: {citation}").format(citation=as_text(runs)))


def _copy(runs: Sequence[Run]) -> None:
    """A word processor takes the italics from the HTML; anything else takes the plain text."""
    data = QMimeData()
    data.setText(as_text(runs))
    data.setHtml(f'<meta charset="utf-8">{as_html(runs)}')
    QGuiApplication.clipboard().setMimeData(data)


def select_all(context: Context) -> None:
    context.decision.select(Span(0, len(context.decision.text)))


def _aimed_at(context: Context) -> Highlight | None:
    start, end = context.decision.selection
    existing = context.decision.highlight_at(start)
    return existing if existing and (start == end or (start, end) == (existing.start, existing.end)) else None
