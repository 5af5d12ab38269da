"""Commands that move about in a decision."""

from collections.abc import Sequence

from lexreader.core.document import Span
from lexreader.gui.context import Context
from lexreader.gui.dialogs.base import ask_words
from lexreader.gui.state.decision import OpenDecision, ViewMode
from lexreader.gui.state.locations import offset_of
from lexreader.gui.state.offsets import Stretch, neighbour, overlapping
from lexreader.i18n import _, pgettext


def to_segment(step: int, context: Context) -> None:
    decision = context.decision
    assert decision.view_model
    sections = decision.view_model.level(context.session.preferences.value.detailed).sections
    if section := neighbour(_unfolded(decision, sections), decision.place, step):
        decision.jump(Span(section.start, section.start), to_top=True)
    else:
        context.session.show_status(
            _("This is the last segment.") if step > 0 else _("This is the first segment.")
        )


def to_sentence(step: int, context: Context) -> None:
    decision = context.decision
    assert decision.view_model
    sentences = _unfolded(decision, decision.view_model.segmentation.sentences)
    here = (
        decision.view_model.sentence_at(decision.place).start
        if decision.caret_in_view
        else decision.place - step
    )
    if sentence := neighbour(sentences, here, step):
        decision.jump(Span(sentence.start, sentence.start))


def to_doubt(step: int, context: Context) -> None:
    decision = context.decision
    if not decision.low_confidence:
        context.session.show_status(_("Nothing is doubtful in this decision."))
        return
    here = decision.place if decision.caret_in_view else decision.place - step
    doubt = neighbour(decision.low_confidence, here, step) or decision.low_confidence[0 if step > 0 else -1]
    decision.jump(Span(doubt.start, doubt.start))


def to_ruling(step: int, context: Context) -> None:
    context.decision.step_ruling(step)
    if ruling := context.decision.ruling:
        context.decision.jump(Span(ruling.start, ruling.start), to_top=True)


def to_number(context: Context) -> None:
    decision = context.decision

    def go(asked: str) -> None:
        offset = offset_of(decision.document, asked) if decision.document else None
        if offset is None:
            context.session.show_status(_("There is no paragraph or page “{asked}”.").format(asked=asked))
        else:
            decision.jump(Span(offset, offset), to_top=True)

    ask_words(
        context.window, _("Go To"), _("Paragraph or page, such as 29 or p. 12"), pgettext("button", "Go"), go
    )


def to_footnote(context: Context) -> None:
    decision = context.decision
    assert decision.document
    markers = decision.document.note_references
    if not (marker := neighbour(markers, decision.place - 1, 1)):
        context.session.show_status(_("There is no footnote further on."))
        return
    if decision.view_mode is ViewMode.PAGES:
        decision.jump(Span(marker.note.start, marker.note.start))
    else:
        decision.jump(Span(marker.end, marker.end))
        context.tab.show_footnote(marker)


def to_tab(step: int, context: Context) -> None:
    decisions = context.session.decisions
    context.session.turn_to(decisions[(decisions.index(context.decision) + step) % len(decisions)])


def to_training(context: Context) -> None:
    context.views.show_training()


def to_hit(step: int, context: Context) -> None:
    if context.decision.hits:
        context.decision.step_hit(step)
    else:
        context.tab.open_find()


def _unfolded(decision: OpenDecision, stretches: Sequence[Stretch]) -> Sequence[Stretch]:
    folds = decision.folding.folds(decision.view_model)
    return (
        [s for s in stretches if not overlapping(folds, Span(s.start, s.start + 1))] if folds else stretches
    )
