"""What the orders in an operative part come to, and which of its clauses say so."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from lexreader.core.result import Matter, ResultKind
from lexreader.text.result.clauses import MATTERS, Clause, Order
from lexreader.text.result.vocabulary import Role


class Reading(NamedTuple):
    """What some clauses decide."""

    kind: ResultKind | None  # None where the orders pull both ways
    matter: Matter | None
    clauses: tuple[int, ...]  # the indices of those that say so
    named: bool = True  # whether they name what is decided


_Numbered = Sequence[tuple[int, Order]]

_REVIEWS = (Role.COMPLAINT, Role.CLAIM, Role.PETITION, Role.APPLICATION)
_KINDS = {
    Role.ALLOWS: ResultKind.ALLOWED,
    Role.REVERSES: ResultKind.ALLOWED,
    Role.ANNULS: ResultKind.ALLOWED,
    Role.VARIES: ResultKind.ALLOWED,
    Role.AWARDS: ResultKind.ALLOWED,
    Role.DISMISSES: ResultKind.DISMISSED,
    Role.ABSOLVES: ResultKind.DISMISSED,
    Role.AFFIRMS: ResultKind.DISMISSED,
    Role.INADMISSIBLE: ResultKind.INADMISSIBLE,
    Role.ENDS: ResultKind.OTHER,
}


def read_orders(clauses: Sequence[Clause]) -> Reading | None:
    """The result of an operative part, or None if it holds no order that decides anything."""
    orders = list(_numbered(clauses))
    if not orders:
        return None
    readers: tuple[Callable[[_Numbered], Reading | None], ...] = (_rights, _appeal, _charge, _answer, _claim)
    return next(filter(None, (reader(orders) for reader in readers)), None)


def _numbered(clauses: Sequence[Clause]) -> Iterator[tuple[int, Order]]:
    """Each order with its clause's index. A lone "Denied." takes its object from its lead-in."""
    lead_in: frozenset[Role] = frozenset()
    for index, clause in enumerate(clauses):
        if not clause.orders and not clause.barred:
            lead_in = clause.roles & MATTERS
        is_lone = len(lead_in) == 1 and clause.roles <= {Role.ALLOWS, Role.DISMISSES, Role.PARTLY}
        for order in clause.orders:
            yield index, order._replace(object=min(lead_in)) if is_lone else order


def _rights(orders: _Numbered) -> Reading | None:
    """A human rights court's findings. One violation among several complaints is a violation."""
    findings = _with_verb(orders, Role.VIOLATION, Role.NO_VIOLATION)
    if not findings:
        return None
    earlier = orders[: orders.index(findings[0])]
    if any(_won(order) or order.object is Role.APPEAL for _, order in earlier):
        return None  # it explains an order that came first
    if any(order.verb in (Role.AFFIRMS, Role.REVERSES) for _, order in orders):
        return None
    violations = _with_verb(findings, Role.VIOLATION)
    kind = ResultKind.VIOLATION if violations else ResultKind.NO_VIOLATION
    return Reading(kind, Matter.COMPLAINT, _indices(violations or findings))


def _appeal(orders: _Numbered) -> Reading | None:
    """The first order on the appeal decides. Those after it may show that it succeeded only in part."""
    on_appeal = [(index, order) for index, order in orders if _is_on_appeal(order)]
    if not on_appeal:
        return None
    index, first = on_appeal[0]
    opening = orders[0][1]
    if opening.object is Role.LEAVE and _lost(opening):
        return None
    if opening.verb is Role.ALLOWS and opening.object in _REVIEWS and first.verb is Role.ANNULS:
        return None  # the judgment falls because a complaint against it succeeds
    later = [order for _, order in on_appeal[1:]]
    kind: ResultKind | None = _KINDS[first.verb]
    if first.verb in (Role.INADMISSIBLE, Role.ENDS) and later and later[0].verb is not Role.AFFIRMS:
        # One appeal or ground is not heard, and another is.
        kind = _KINDS[later[0].verb] if first.partly or later[0].verb is not Role.ALLOWS else None
    elif kind is ResultKind.ALLOWED:
        rest = [(at, order) for at, order in orders if order.rest and _lost(order)]
        kind = _after_a_win(first, later, [order for _, order in rest])
        on_appeal += rest
    elif any(map(_won, later)):
        is_partial = first.verb is Role.AFFIRMS or any(each.partly or each.rest for _, each in on_appeal)
        kind = ResultKind.IN_PART if is_partial else None
        if first.verb is Role.AFFIRMS and any(order.verb is Role.ALLOWS for order in later):
            kind = None
    elif first.verb is Role.AFFIRMS and (first.partly or first.rest):
        kind = ResultKind.IN_PART
    elif first.rest:
        kind = ResultKind.IN_PART if _with_verb(orders, Role.REMITS) else None
    sent_back = [(at, order) for at, order in _with_verb(orders, Role.REMITS) if at >= index or first.rest]
    return Reading(kind, Matter.APPEAL, _indices([*on_appeal, *sent_back]))


def _after_a_win(first: Order, later: Sequence[Order], rest: Sequence[Order]) -> ResultKind | None:
    if first.partly and later and all(order.partly and order.verb is Role.REVERSES for order in later):
        return ResultKind.ALLOWED  # "reversed in part and vacated in part"
    if first.partly or any(order.partly and order.verb is Role.ALLOWS for order in later):
        return ResultKind.IN_PART
    if any(order.object is not Role.CLAIM for order in rest):
        return ResultKind.IN_PART
    if first.verb is Role.ALLOWS:
        # Another appeal of the same name is another party's; one of another name was to the court below.
        rival = any(_lost(order) and order.noun[:6] == first.noun[:6] for order in later)
        return None if rival else ResultKind.ALLOWED
    if any(order.partly for order in later if order.verb in (Role.AFFIRMS, Role.REVERSES)):
        return ResultKind.IN_PART
    if first.verb is Role.REVERSES and any(order.verb is Role.AFFIRMS for order in later):
        return None  # another part of the judgment is affirmed, or the judgment of the court before
    if first.verb is Role.VARIES and any(map(_lost, later)):
        return None
    return ResultKind.ALLOWED


def _charge(orders: _Numbered) -> Reading | None:
    guilty = _with_verb(orders, Role.CONVICTS, Role.SENTENCES)
    acquitted = _with_verb(orders, Role.ACQUITS)
    if not guilty and not acquitted:
        return None
    if any(order.object in MATTERS for _, order in orders[: orders.index((guilty or acquitted)[0])]):
        return None
    kind = None if guilty and acquitted else ResultKind.CONVICTED if guilty else ResultKind.ACQUITTED
    return Reading(kind, Matter.CHARGE, _indices([*guilty, *acquitted]))


def _answer(orders: _Numbered) -> Reading | None:
    answers = _with_verb(orders, Role.ANSWERS)
    return Reading(ResultKind.OTHER, Matter.REFERENCE, _indices(answers)) if answers else None


def _claim(orders: _Numbered) -> Reading | None:
    """A claim, application or motion. Where several go different ways, nobody is said to have won."""
    deciding = [(index, order) for index, order in orders if _decides(order)]
    if not deciding:
        return None
    first = deciding[0][1]
    contrary = [order for _, order in deciding[1:] if (_lost if _won(first) else _won)(order)]
    if _won(first) and first.object in (Role.MOTION, Role.APPLICATION, Role.PETITION):
        # Granting a motion to dismiss dismisses the claim.
        contrary = [order for order in contrary if order.object in (first.object, None)]
    kind: ResultKind | None = _KINDS[first.verb]
    if (first.partly and (_won(first) or contrary)) or any(order.rest or order.partly for order in contrary):
        kind = ResultKind.IN_PART
    elif contrary or first.partly or first.rest or first.verb is Role.VARIES:
        kind = None
    named = next((order.object for _, order in deciding if order.object in MATTERS), None)
    matter = Matter(first.object) if first.object in MATTERS else None
    if first.verb in (Role.AWARDS, Role.ABSOLVES) or (first.object is Role.ACT and named is Role.CLAIM):
        matter = Matter.CLAIM
    sent_back = _with_verb(orders, Role.REMITS)
    return Reading(kind, matter, _indices([*deciding, *sent_back]), named=bool(first.object or matter))


def _decides(order: Order) -> bool:
    # Hearings and time limits are set aside too.
    return order.verb in _KINDS and (order.verb is not Role.ANNULS or order.object is not None)


def _is_on_appeal(order: Order) -> bool:
    if order.verb in (Role.AFFIRMS, Role.REVERSES):
        return True
    return order.verb in _KINDS and order.object in (Role.APPEAL, Role.JUDGMENT)


def _won(order: Order) -> bool:
    return _KINDS.get(order.verb) is ResultKind.ALLOWED


def _lost(order: Order) -> bool:
    return _KINDS.get(order.verb) in (ResultKind.DISMISSED, ResultKind.INADMISSIBLE)


def _with_verb(orders: _Numbered, *verbs: Role) -> list[tuple[int, Order]]:
    return [(index, order) for index, order in orders if order.verb in verbs]


def _indices(orders: _Numbered) -> tuple[int, ...]:
    return tuple(sorted({index for index, _ in orders}))
