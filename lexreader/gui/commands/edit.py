"""Commands that correct labels, voices and the result, and what an edit is aimed at."""

from collections.abc import Callable
from functools import partial

from lexreader.app import annotate
from lexreader.app.library.library import Library
from lexreader.app.library.saved import SavedDecision
from lexreader.core.document import Span
from lexreader.core.labels import LabelOrPart
from lexreader.core.segmentation import Segmentation
from lexreader.core.voice import Voice
from lexreader.gui.context import Context
from lexreader.gui.dialogs.result import ResultDialog
from lexreader.i18n import _


def target(context: Context) -> Span | None:
    """The selection, or the sentence at the caret. A stray key never changes what is out of sight."""
    decision = context.decision
    span = decision.marked_sentence or decision.selection
    if (
        decision.caret_in_view
        and span.start < span.end
        and not (decision.marked_sentence and decision.fold_at(span.start))
    ):
        return span
    context.session.show_status(
        _("Click a sentence or select some words first. S moves from sentence to sentence.")
    )
    return None


def relabel(kind: LabelOrPart, context: Context) -> None:
    if span := target(context):
        edit = partial(annotate.relabel, shown=_shown(context), selection=span, kind=kind)
        context.controllers.edits.apply(context.decision, edit)
        if not context.decision.marked_sentence:  # a selection would hide the new colour
            context.decision.point_at(span.start)


def start_here(kind: LabelOrPart, context: Context) -> None:
    if span := target(context):
        edit = partial(annotate.start_part, shown=_shown(context), offset=span.start, kind=kind)
        context.controllers.edits.apply(context.decision, edit)


def set_voice(voice: Voice, context: Context) -> None:
    """Say who speaks in the selection."""
    if span := target(context):
        edit = partial(annotate.set_voice, shown=_shown(context), selection=span, voice=voice)
        # The court's own words have no mark to show for it.
        news = _("Whose words: {voice}").format(voice=voice.display_name)
        context.controllers.edits.apply(context.decision, edit, lambda: context.session.show_status(news))
        context.decision.point_at(span.start)


def correct_result(context: Context) -> None:
    """Ask for the result, of the selected words or else of those on the card."""
    decision = context.decision
    selected = decision.caret_in_view and decision.quote(decision.selection).strip()
    quoted = decision.ruling if decision.ruling_index else _shown(context).ruling
    if words := decision.selection if selected else quoted or target(context):
        ResultDialog(context, words).open()


def clear(context: Context) -> None:
    if span := target(context):
        edit = partial(annotate.clear_corrections, shown=_shown(context), selection=span)
        context.controllers.edits.apply(context.decision, edit)


def toggle_reviewed(context: Context) -> None:
    if context.decision.reviewed:
        context.controllers.edits.apply(context.decision, annotate.unmark_reviewed)
    else:
        news = _("Reviewed: these labels will stay as they are, and the Training tab can learn from them.")
        mark = partial(annotate.mark_reviewed, shown=_shown(context))
        context.controllers.edits.apply(context.decision, mark, lambda: context.session.show_status(news))


def undo(context: Context) -> None:
    stored = context.decision.stored
    _retrace(context, Library.undo, _("Undone: {edit}"), stored.undo_name if stored else None)


def redo(context: Context) -> None:
    stored = context.decision.stored
    _retrace(context, Library.redo, _("Redone: {edit}"), stored.redo_name if stored else None)


def _retrace(
    context: Context, step: Callable[[Library, SavedDecision], SavedDecision], words: str, name: str | None
) -> None:
    """The edit may be out of sight, so it is named, unless others on their way make the name stale."""
    news = words.format(edit=_(name)) if name and not context.decision.unsaved_edits else ""
    context.controllers.edits.apply(context.decision, step, lambda: context.session.show_status(news))


def _shown(context: Context) -> Segmentation:
    assert context.decision.view_model
    return context.decision.view_model.segmentation
