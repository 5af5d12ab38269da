"""Which clauses of an operative part to quote."""

import re
from collections.abc import Iterable, Sequence

from lexreader.core.document import Span
from lexreader.text.result.clauses import Clause
from lexreader.text.result.reading import Reading
from lexreader.text.result.vocabulary import Role

_UNFINISHED = re.compile(r"(?::| [a-z]{1,3})$")  # "is varied as follows:", "is allowed and"
_LONGEST_SPAN = 900
_LONGEST_UNREAD = 450
_LONGEST_STEP = 300
_SHORTEST_ORDER = 15
_LONGEST_LEAD_IN = 40


def deciding_words(text: str, reading: Reading, clauses: Sequence[Clause]) -> Span:
    """From the first deciding clause, through those that follow it closely.

    Where other orders part a conviction from its term, the term is quoted.
    """
    first = last = reading.clauses[0]
    for index in reading.clauses[1:]:
        is_parted = (
            clauses[index].start - clauses[last].end > _LONGEST_STEP
            or clauses[index].end - clauses[first].start > _LONGEST_SPAN
            or any(clause.barred or clause.ancillary for clause in clauses[last + 1 : index])
        )
        if not is_parted:
            last = index
        elif _gives_a_term([clauses[index]]) and not _gives_a_term(clauses[first : last + 1]):
            first = last = index
    if clauses[first].orders and clauses[first].orders[0].rest:
        first = _what_came_first(text, clauses, first)
    following = clauses[last + 1 : last + 2]
    is_unfinished = _UNFINISHED.search(text, clauses[last].end - 5, clauses[last].end)
    if is_unfinished and following and not (following[0].barred or following[0].ancillary):
        last += 1
    return Span(clauses[first].start, clauses[last].end)


def first_order(text: str, clauses: Sequence[Clause]) -> Span | None:
    """Where no words are understood: the first clauses that are not signatures or a lead-in.

    Costs and the like are quoted only where nothing else is ordered.
    """
    orders = [index for index, clause in enumerate(clauses) if _may_be_an_order(text, clause)]
    orders = [index for index in orders if not clauses[index].ancillary] or orders[:1]
    if len(orders) > 1 and text[clauses[orders[0]].end - 1] == ":":
        del orders[0]
    if not orders:
        return None
    first = last = orders[0]
    while last + 1 in orders and clauses[last + 1].end - clauses[first].start <= _LONGEST_UNREAD:
        last += 1
    return Span(clauses[first].start, clauses[last].end)


def _what_came_first(text: str, clauses: Sequence[Clause], rest: int) -> int:
    """The orders before "For the rest, the claim is dismissed", which would mislead without them."""
    first = rest
    while first and _may_be_an_order(text, clauses[first - 1]) and not clauses[first - 1].reported:
        if first < rest and clauses[rest].end - clauses[first - 1].start > _LONGEST_SPAN:
            break
        first -= 1
    return first


def _gives_a_term(clauses: Iterable[Clause]) -> bool:
    return any(order.verb is Role.SENTENCES for clause in clauses for order in clause.orders)


def _may_be_an_order(text: str, clause: Clause) -> bool:
    length, last = clause.end - clause.start, text[clause.end - 1]
    is_formula = Role.FORMULA in clause.roles and (last in ":：" or length < _LONGEST_LEAD_IN)
    is_lead_in = is_formula or (last in ":：," and length < _LONGEST_LEAD_IN)
    return length >= _SHORTEST_ORDER and not (clause.barred or Role.CLOSING in clause.roles or is_lead_in)
