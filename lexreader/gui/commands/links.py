"""Commands that follow links between decisions."""

from collections.abc import Callable
from functools import partial

from lexreader.app.library.library import DecisionSummary
from lexreader.core.document import Span
from lexreader.core.link import CitingPassage, Link
from lexreader.gui.context import Context
from lexreader.gui.state.decision import Change, OpenDecision
from lexreader.gui.state.offsets import overlapping
from lexreader.i18n import _


def link_at_caret(context: Context) -> Link | None:
    """The link that the selection touches, or else the first in the marked sentence."""
    if not (context.tab_in_front and (decision := context.decision).pointed):
        return None
    start, end = decision.selection
    spans = (Span(start - 1, end + 1), decision.marked_sentence or decision.selection)
    return next((link for span in spans for link in overlapping(decision.links.outgoing, span)), None)


def follow_at_caret(beside: bool, context: Context) -> None:
    if link := link_at_caret(context):
        follow(context, link, beside)


def follow(context: Context, link: Link, beside: bool = False) -> None:
    """Open the cited decision at the cited paragraph or page."""
    open_linked(context, link.decision, beside, partial(_go_to_place, context, link))


def open_citing(context: Context, decision_id: str, passage: CitingPassage, beside: bool = False) -> None:
    """Open a decision at the place where it cites the one in front."""

    def go(decision: OpenDecision) -> None:
        if decision.text.startswith(passage.written, passage.start):  # the file may have changed
            decision.jump(Span(passage.start, passage.end))

    open_linked(context, decision_id, beside, go)


def open_linked(
    context: Context, decision_id: str, beside: bool, then: Callable[[OpenDecision], object]
) -> None:
    """While two decisions are shown, it takes the other side, so that the one being read stays."""
    session, documents, origin = context.session, context.controllers.documents, context.session.current

    def open_it(entry: DecisionSummary) -> None:
        if origin and origin is session.current and session.sides:
            session.turn_to(session.other_side or origin)
        documents.reopen(entry)
        if not (decision := session.current):
            return
        if origin and origin is not decision and not origin.closed:
            decision.came_from = origin
            if beside and not session.sides:
                session.turn_to(origin)
                session.show_beside(decision)
        documents.when_ready(decision, partial(then, decision))

    context.controllers.storage.run(lambda library: library.entry(decision_id)).success(open_it)


def can_go_back(context: Context) -> bool:
    decision = context.decision if context.tab_in_front else None
    return bool(decision and (decision.back_stack or (decision.came_from and not decision.came_from.closed)))


def go_back(context: Context) -> None:
    """To the place before the last jump, or to the decision whose link led here."""
    decision = context.decision
    if decision.back_stack:
        decision.go_back()
    elif origin := decision.came_from:
        decision.came_from = None
        context.session.turn_to(origin)


def show_leading(context: Context, collection: str | None = None) -> None:
    from lexreader.gui.dialogs.leading import LeadingAuthoritiesDialog

    def open_it(decision_id: str) -> None:
        job = context.controllers.storage.run(lambda library: library.entry(decision_id))
        job.success(context.controllers.documents.reopen)

    LeadingAuthoritiesDialog(context, collection, open_it).open()


def _go_to_place(context: Context, link: Link, decision: OpenDecision) -> None:
    from lexreader.text.links.places import offset_of_place

    place = link.place
    offset = offset_of_place(decision.document, place) if decision.document else None
    if offset is not None:
        decision.jump(Span(offset, offset), to_top=True)
    elif place.paragraph or place.pages:
        # Where reading once stopped would pass for the cited place.
        decision.turn_to(0)
        decision.stop_pointing()
        context.session.show_status(
            _("Paragraph {number} is cited, but could not be found in this copy.").format(
                number=place.paragraph
            )
            if place.paragraph
            else _("Page {number} is cited, but this copy does not mark that report’s pages.").format(
                number=place.pages[0][1]
            )
        )
    decision.back_stack.clear()
    decision.notify(Change.STATUS)
