"""Finds which numbers count up one after another, past the lists and quotations between them."""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

Value = tuple[int, ...]  # 2.9 is (2, 9)

_MOST_MISSED = 10
_RIVALS = 6  # how many earlier entries with the due number are weighed
# Each entry in a sequence scores 1. These costs choose between sequences that are about as long.
_COST_OF_GAP = 1.1  # so that one stray number never bridges a gap
_COST_OF_EACH_MISSED = 0.2
_COST_OF_LEAVING_A_RUN = 0.2
_COST_OF_ENTERING_A_RUN = 0.3
_COST_OF_ANOTHER_LIST = 0.6
_COST_OF_INTRODUCTION = 0.9
_COST_OF_A_JUMP = 0.05
_GAIN_OF_STARTING_AT_ONE = 0.4


class Entry(NamedTuple):
    """A number that opens a block."""

    at: int  # the block's index
    value: Value
    source: Hashable  # the automatic list that gave it, if one did
    introduced: bool  # a sentence before it ends in a colon, as before a list or a quotation
    open_ended: bool  # its block ends in a comma or a semicolon, as an item of a list does


def sequences(entries: Sequence[Entry]) -> Iterator[list[Entry]]:
    """Every entry in one sequence, the best sequence first."""
    scores, links = _best_links(entries)
    taken: set[int] = set()
    for last in sorted(range(len(entries)), key=lambda index: -scores[index]):
        found = []
        index: int | None = last
        while index is not None and index not in taken:
            taken.add(index)
            found.append(entries[index])
            index = links[index]
        if found:
            yield found[::-1]


def _best_links(entries: Sequence[Entry]) -> tuple[list[float], list[int | None]]:
    """For each entry, the score of the best sequence that ends with it, and the entry before it there."""
    runs = _runs(entries)
    under: dict[Value, deque[int]] = defaultdict(lambda: deque(maxlen=_RIVALS))
    scores: list[float] = []
    links: list[int | None] = []
    for index, entry in enumerate(entries):
        before = entries[index - 1].value
        if runs[index] != index and len(entry.value) == len(before) == 1 and len(under[before]) == 1:
            # By far the commonest case: the number before it is due, and has no rival.
            scores.append(scores[-1] + 1)
            links.append(index - 1)
            under[entry.value].append(index)
            continue
        best, link = -_COST_OF_INTRODUCTION if entries[runs[index]].introduced else 0.0, None
        best += _GAIN_OF_STARTING_AT_ONE if entry.value == (1,) else 0.0
        for due, is_parent, missed in _predecessors(entry.value):
            if missed and runs[index] != index:
                break
            for earlier in under.get(due, ()):
                if is_parent and entries[earlier].value != due:
                    continue
                score = scores[earlier] - _cost(entries, runs, earlier, index, missed)
                if score >= best:
                    best, link = score, earlier
        scores.append(best + 1)
        links.append(link)
        for depth in range(len(entry.value)):
            under[entry.value[: depth + 1]].append(index)
    return scores, links


def _predecessors(value: Value) -> Iterator[tuple[Value, bool, int]]:
    """What the number before may begin with, whether it must be just that, and how many are then missed."""
    while len(value) > 1 and value[-1] <= 1:
        value = value[:-1]
        yield value, True, 0
    for missed in range(min(value[-1] - 1, _MOST_MISSED + 1)):
        yield (*value[:-1], value[-1] - 1 - missed), False, missed
    if len(value) > 1:
        yield value[:-1], True, value[-1] - 1


def _follows(before: Value, value: Value) -> bool:
    if len(value) == 1:
        return before[0] + 1 == value[0]
    for due, is_parent, missed in _predecessors(value):
        if missed:
            break
        if due == (before if is_parent else before[: len(due)]):
            return True
    return False


def _runs(entries: Sequence[Entry]) -> list[int]:
    """For each entry, the first of those that count up to it with no other number in between."""
    firsts: list[int] = []
    for index, entry in enumerate(entries):
        before = entries[index - 1]
        goes_on = index and before.source == entry.source and _follows(before.value, entry.value)
        firsts.append(firsts[-1] if goes_on else index)
    return firsts


def _cost(entries: Sequence[Entry], runs: list[int], earlier: int, index: int, missed: int) -> float:
    if runs[earlier] == runs[index] and earlier == index - 1:
        return 0.0
    entry, first = entries[index], entries[runs[index]]
    cost = _COST_OF_A_JUMP
    if runs[index] != index:
        # Paragraph 4 may follow item 3 of a list inside paragraph 3, but item 4 of a ruling may not.
        if first.value[0] == 1 and (not first.introduced or entries[index - 1].open_ended):
            return float("inf")
        cost += _COST_OF_ENTERING_A_RUN * (1 if earlier + 1 == runs[index] else 2)
    if runs[earlier + 1] == runs[earlier]:
        cost += _COST_OF_LEAVING_A_RUN
    if entries[earlier].source != entry.source:
        cost += _COST_OF_ANOTHER_LIST
    if missed:
        cost += (_COST_OF_GAP + _COST_OF_EACH_MISSED * missed) * (3 if entry.introduced else 1)
    return cost
