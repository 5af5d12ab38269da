"""Whether a newly trained model may go into use without the user's say."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Protocol

from lexreader.i18n import _

ENOUGH_DECISIONS, ENOUGH_SENTENCES = 3, 20


class Test(Protocol):
    """The result of testing labels, or voices, on decisions that were left out of training."""

    @property
    def conclusive(self) -> bool: ...

    @property
    def better(self) -> bool: ...


class Verdict(Enum):
    """Why a model is put to use, or is not. Of several verdicts, the first in this order holds."""

    WORSE = auto()
    EVERY_COURT = auto()
    UNCHOSEN_PARENT = auto()
    NO_BETTER = auto()
    UNTESTED = auto()
    REVIEWED = auto()
    BETTER = auto()

    @property
    def allows_use(self) -> bool:
        return self in (Verdict.REVIEWED, Verdict.BETTER)


def verdict_on(court: Test, all_reviewed: bool) -> Verdict:
    """The verdict on one court's labels or voices. A gain in one court says nothing about another."""
    if court.conclusive and court.better:
        return Verdict.BETTER
    if all_reviewed:
        return Verdict.REVIEWED
    return Verdict.NO_BETTER if court.conclusive else Verdict.UNTESTED


def strictest(verdicts: Sequence[Verdict]) -> Verdict:
    return min(verdicts, key=lambda verdict: verdict.value)


def explanation(verdict: Verdict) -> str:
    """The reason for a verdict, to follow the sentence that says whether the model is in use."""
    return {
        Verdict.WORSE: _("It measured worse."),
        Verdict.EVERY_COURT: _("It changes the labels of every court, and only yours were tested."),
        Verdict.UNCHOSEN_PARENT: _("It goes on from a model that was not in use."),
        Verdict.NO_BETTER: _("It did not measure better, and some of its decisions are not reviewed."),
        Verdict.UNTESTED: _(
            "It learned from decisions that are not reviewed, with too few corrections of their court "
            "to test that. Review them or leave them out, and train again."
        ),
        Verdict.REVIEWED: _("It learned from reviewed decisions, and did not measure worse."),
        Verdict.BETTER: _("It measured better."),
    }[verdict]
