"""Commands that show two decisions side by side, or two places in one."""

from lexreader.core.opinion import OpinionKind
from lexreader.gui.context import Context
from lexreader.gui.state.decision import OpenDecision

_AGAINST = (OpinionKind.DISSENTING, OpinionKind.PARTLY_DISSENTING)


def is_split(context: Context) -> bool:
    return context.tab_in_front is not None and bool(context.session.sides)


def has_two(context: Context) -> bool:
    return context.tab_in_front is not None and len(context.session.decisions) > 1


def can_show_twice(context: Context) -> bool:
    decision = context.decision if context.tab_in_front else None
    return bool(decision and decision.view_model and decision.stored and not context.session.sides)


def toggle(context: Context) -> None:
    """Show the tab next to this one beside it, or this one alone again."""
    session, decision = context.session, context.decision
    if session.sides:
        context.controllers.tabs.end_side_by_side(decision)
    else:
        at = session.decisions.index(decision)
        session.show_beside(session.decisions[at - 1 if at else 1], in_tab_order=True)


def show_twice(context: Context) -> None:
    """The second view opens at the first dissent or other opinion, or from one of those at the first."""
    decision = context.decision
    offset = _counterpart(decision)
    twin = context.controllers.tabs.show_twice(decision)
    if offset is not None:
        twin.turn_to(offset)


def to_other_side(context: Context) -> None:
    if other := context.session.other_side:
        context.session.turn_to(other)


def _counterpart(decision: OpenDecision) -> int | None:
    opinions = decision.view_model.opinions if decision.view_model else ()
    if len(opinions) < 2:
        return None
    if decision.opinion_in_view not in (None, opinions[0]):
        return opinions[0].start
    return next((one for one in opinions[1:] if one.kind in _AGAINST), opinions[1]).start
