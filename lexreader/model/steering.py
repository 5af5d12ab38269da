"""What a user's corrections say about the sentences around them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from lexreader.model.arrays import Flags, Floats, Indices
from lexreader.model.scheme import LabelScheme

_IMPOSSIBLE = -60.0
# In log odds, at the correction itself. The pull halves every so many sentences.
_PULL, _HALVES_AFTER = 3.0, 6.0
_START_PULL, _START_HALVES_AFTER = 12.0, 60.0


class Constraint(NamedTuple):
    """A correction in sentence numbers."""

    start: int
    end: int
    allowed: Flags
    starts_here: bool


def pin(scores: Floats, constraints: Sequence[Constraint]) -> Floats:
    """The scores with every class that a correction rules out made impossible."""
    pinned = scores.copy()
    for constraint in constraints:
        rows = pinned[constraint.start : constraint.end]
        rows[:] = np.where(
            constraint.allowed, rows - rows[:, constraint.allowed].max(axis=1, keepdims=True), _IMPOSSIBLE
        )
    return pinned


def steer(
    scores: Floats, believed: Indices, constraints: Sequence[Constraint], scheme: LabelScheme[Any]
) -> Floats:
    """A correction casts doubt on the whole run that the model got wrong, up to the next correction.

    `believed` is each sentence's part before any correction, and `constraints` are in order.
    """
    steered = scores.copy()
    asides = scheme.flags(scheme.asides)
    body = np.flatnonzero(~asides[believed])
    for index, constraint in enumerate(constraints):
        if constraint.allowed[asides].sum() == constraint.allowed.sum():
            continue
        floor = constraints[index - 1].end if index else 0
        ceiling = constraints[index + 1].start if index + 1 < len(constraints) else len(scores)
        earlier = body[np.searchsorted(body, floor) : np.searchsorted(body, constraint.start)][::-1]
        later = body[np.searchsorted(body, constraint.end) : np.searchsorted(body, ceiling)]
        _spread(steered, believed, later, constraint.end - 1, constraint, scheme)
        if constraint.starts_here:
            _clear_before(steered, believed, earlier, constraint)
        else:
            _spread(steered, believed, earlier, constraint.start, constraint, scheme)
    return steered


def _spread(
    scores: Floats,
    believed: Indices,
    rows: Indices,
    edge: int,
    constraint: Constraint,
    scheme: LabelScheme[Any],
) -> None:
    """Where the correction overruled the model, favour it through the rest of the overruled run."""
    if constraint.allowed[believed[edge]] or not len(rows):
        return
    group_of = scheme.in_group.argmax(axis=1)
    overruled = believed[rows[0]] if scheme.classes[believed[edge]] in scheme.asides else believed[edge]
    run = rows[np.logical_and.accumulate(group_of[believed[rows]] == group_of[overruled])]
    # Whoever selects a long stretch has usually selected all of it.
    pull, halves_after = _PULL / (constraint.end - constraint.start), _HALVES_AFTER
    if constraint.starts_here:
        pull, halves_after = _START_PULL, _START_HALVES_AFTER
    scores[run] += pull * 0.5 ** (np.arange(len(run))[:, None] / halves_after) * constraint.allowed


def _clear_before(scores: Floats, believed: Indices, rows: Indices, constraint: Constraint) -> None:
    """The model began this part too early: hand that stretch back to the part before it."""
    early = np.logical_and.accumulate(constraint.allowed[believed[rows]])
    # The sentence just before is not this part either, however the correction may pull at it.
    scores[rows[: max(early.sum(), 1)]] += _IMPOSSIBLE / 2 * constraint.allowed
    if not early.all():
        scores[rows[early], believed[rows[early.sum()]]] += _PULL
