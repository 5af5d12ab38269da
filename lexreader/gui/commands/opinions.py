"""Commands that go to an opinion, read it alone, and say where one starts and whose it is."""

from dataclasses import replace

from lexreader.core.document import Span
from lexreader.core.opinion import Opinion
from lexreader.gui.commands.edit import target
from lexreader.gui.context import Context
from lexreader.gui.dialogs.opinion import OpinionDialog
from lexreader.gui.state.decision import OpenDecision
from lexreader.gui.state.folding import Folding
from lexreader.gui.state.kinds import describe_opinion
from lexreader.gui.state.offsets import neighbour
from lexreader.i18n import _

_NONE_HERE = _("No opinion is in view. Choose one in the outline, or press Shift+J.")


def go_to_opinion(decision: OpenDecision, opinion: Opinion) -> None:
    """Go to its start. If another was being read alone, this one takes its place."""
    if decision.folding.opinion_alone(decision.view_model):
        decision.fold(replace(decision.folding, exceptions=(), alone=opinion.start))
    decision.jump(Span(opinion.start, opinion.start), to_top=True)


def to_next(step: int, context: Context) -> None:
    decision = context.decision
    assert decision.view_model
    here = decision.opinion_in_view
    if opinion := neighbour(decision.view_model.opinions, here.start if here else decision.place, step):
        go_to_opinion(decision, opinion)
    else:
        context.session.show_status(
            _("There is no later opinion.") if step > 0 else _("There is no earlier opinion.")
        )


def is_read_alone(context: Context) -> bool:
    decision = context.tab_in_front.decision if context.tab_in_front else None
    return bool(decision and decision.folding.opinion_alone(decision.view_model))


def toggle_alone(context: Context) -> None:
    """Fold everything but the opinion in view, or bring the others back."""
    decision = context.decision
    assert decision.view_model
    if is_read_alone(context):
        decision.fold(Folding())
        return
    # From the caption, it is the first.
    opinion = decision.opinion_in_view or neighbour(decision.view_model.opinions, decision.place, 1)
    if opinion:
        decision.fold(Folding(alone=opinion.start))
        context.session.show_status(
            _("Showing only: {opinion}. E shows everything again.").format(opinion=describe_opinion(opinion))
        )
    else:
        context.session.show_status(_NONE_HERE)


def start_here(context: Context) -> None:
    """Ask whose opinion starts at the caret. Where one starts already, that one is changed."""
    if not (span := target(context)):
        return
    view_model = context.decision.view_model
    assert view_model
    sentence = view_model.sentence_at(span.start)
    starting = (one for one in view_model.segmentation.opinions if sentence.start <= one.start < sentence.end)
    OpinionDialog(context, next(starting, None) or Span(sentence.start, sentence.end)).open()


def change(context: Context) -> None:
    """Ask for the author and side of the opinion in view."""
    if opinion := context.decision.opinion_in_view:
        OpinionDialog(context, opinion).open()
    else:
        context.session.show_status(_NONE_HERE)
