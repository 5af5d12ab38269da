"""What an edit is aimed at."""

from lexreader.core.document import Span
from lexreader.gui.context import Context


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
    context.desk.tell("Click a sentence or select some words first. S moves from sentence to sentence.")
    return None
