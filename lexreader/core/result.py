"""The result of a decision: who won, and the operative words that say so."""

from enum import StrEnum
from typing import Literal, NamedTuple

from lexreader.i18n import _


class ResultKind(StrEnum):
    """What became of the appeal, claim or charge that this court decided."""

    ALLOWED = "allowed"
    DISMISSED = "dismissed"
    IN_PART = "in_part"
    INADMISSIBLE = "inadmissible"
    VIOLATION = "violation"
    NO_VIOLATION = "no_violation"
    CONVICTED = "convicted"
    ACQUITTED = "acquitted"
    OTHER = "other"  # nobody won: a preliminary ruling, a settlement, a case struck out


class Matter(StrEnum):
    """What the court was asked to decide."""

    APPEAL = "appeal"
    LEAVE = "leave"  # permission to appeal
    CLAIM = "claim"
    APPLICATION = "application"
    PETITION = "petition"
    MOTION = "motion"
    COMPLAINT = "complaint"
    CHARGE = "charge"
    REFERENCE = "reference"  # another court's question


class Result(NamedTuple):
    """The operative words, from `start` to `end`, and what they come to."""

    kind: ResultKind | None  # None: the words are found, but what they come to is unsure
    start: int
    end: int
    remitted: bool | None = None  # sent back to be decided again; None where the text does not say
    matter: Matter | None = None
    party: str | None = None  # the appellant or claimant, where the caption says who that is
    by: Literal["model", "user"] = "model"


_UNSURE = _("The result is unclear. Read the court's words.")
# Translators: the case is remitted to a lower court.
_SENT_BACK = _("Sent back.")

# Each is whole, so that it can be translated. The vote, if any, goes before the full stop.
_ANY_MATTER = {
    # Translators: a challenge is any appeal, claim or application. {vote} is empty or such as ", 3–2".
    ResultKind.ALLOWED: _("The challenge succeeded{vote}."),
    ResultKind.DISMISSED: _("The challenge failed{vote}."),
    ResultKind.IN_PART: _("The challenge succeeded in part{vote}."),
    ResultKind.INADMISSIBLE: _("The challenge is inadmissible{vote}."),
    ResultKind.VIOLATION: _("Violation found{vote}."),
    ResultKind.NO_VIOLATION: _("No violation found{vote}."),
    ResultKind.CONVICTED: _("Convicted{vote}."),
    ResultKind.ACQUITTED: _("Acquitted{vote}."),
    ResultKind.OTHER: _("Decided without a winner{vote}."),
}
_WON_OR_LOST = (ResultKind.ALLOWED, ResultKind.DISMISSED, ResultKind.IN_PART, ResultKind.INADMISSIBLE)
_IN_THAT_ORDER = {
    Matter.APPEAL: (
        _("Appeal allowed{vote}."),
        _("Appeal dismissed{vote}."),
        _("Appeal allowed in part{vote}."),
        _("Appeal inadmissible{vote}."),
    ),
    Matter.LEAVE: (
        _("Leave to appeal granted{vote}."),
        _("Leave to appeal refused{vote}."),
        _("Leave to appeal granted in part{vote}."),
        _("Application for leave to appeal inadmissible{vote}."),
    ),
    Matter.CLAIM: (
        _("Claim allowed{vote}."),
        _("Claim dismissed{vote}."),
        _("Claim allowed in part{vote}."),
        _("Claim inadmissible{vote}."),
    ),
    Matter.APPLICATION: (
        _("Application granted{vote}."),
        _("Application refused{vote}."),
        _("Application granted in part{vote}."),
        _("Application inadmissible{vote}."),
    ),
    Matter.PETITION: (
        _("Petition granted{vote}."),
        _("Petition denied{vote}."),
        _("Petition granted in part{vote}."),
        _("Petition inadmissible{vote}."),
    ),
    Matter.MOTION: (
        _("Motion granted{vote}."),
        _("Motion denied{vote}."),
        _("Motion granted in part{vote}."),
        _("Motion inadmissible{vote}."),
    ),
    Matter.COMPLAINT: (
        _("Complaint upheld{vote}."),
        _("Complaint dismissed{vote}."),
        _("Complaint upheld in part{vote}."),
        _("Complaint inadmissible{vote}."),
    ),
}
_OF_MATTER: dict[tuple[Matter | None, ResultKind], str] = {
    (Matter.REFERENCE, ResultKind.OTHER): _("Question answered{vote}."),
    **{
        (matter, kind): template
        for matter, templates in _IN_THAT_ORDER.items()
        for kind, template in zip(_WON_OR_LOST, templates, strict=True)
    },
}


def describe(result: Result, vote: tuple[int, int] | None = None) -> str:
    """The result in a few words, such as "Appeal allowed, 3–2. Sent back." An unsure one claims nothing."""
    if result.kind is None:
        return _UNSURE
    template = _OF_MATTER.get((result.matter, result.kind), _ANY_MATTER[result.kind])
    words = template.format(vote=f", {vote[0]}–{vote[1]}" if vote else "")
    return f"{words} {_SENT_BACK}" if result.remitted else words
