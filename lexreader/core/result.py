"""The result of a decision: who won, and the operative words that say so."""

from enum import StrEnum
from typing import Literal, NamedTuple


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


_UNSURE = "The result is unclear. Read the court's words."
_SENT_BACK = "Sent back."

# Each is whole, so that it can be translated. The vote, if any, goes before the full stop.
_ANY_MATTER = {
    ResultKind.ALLOWED: "The challenge succeeded{vote}.",
    ResultKind.DISMISSED: "The challenge failed{vote}.",
    ResultKind.IN_PART: "The challenge succeeded in part{vote}.",
    ResultKind.INADMISSIBLE: "The challenge is inadmissible{vote}.",
    ResultKind.VIOLATION: "Violation found{vote}.",
    ResultKind.NO_VIOLATION: "No violation found{vote}.",
    ResultKind.CONVICTED: "Convicted{vote}.",
    ResultKind.ACQUITTED: "Acquitted{vote}.",
    ResultKind.OTHER: "Decided without a winner{vote}.",
}
_WON_OR_LOST = (ResultKind.ALLOWED, ResultKind.DISMISSED, ResultKind.IN_PART, ResultKind.INADMISSIBLE)
_IN_THAT_ORDER = {
    Matter.APPEAL: (
        "Appeal allowed{vote}.",
        "Appeal dismissed{vote}.",
        "Appeal allowed in part{vote}.",
        "Appeal inadmissible{vote}.",
    ),
    Matter.LEAVE: (
        "Leave to appeal granted{vote}.",
        "Leave to appeal refused{vote}.",
        "Leave to appeal granted in part{vote}.",
        "Application for leave to appeal inadmissible{vote}.",
    ),
    Matter.CLAIM: (
        "Claim allowed{vote}.",
        "Claim dismissed{vote}.",
        "Claim allowed in part{vote}.",
        "Claim inadmissible{vote}.",
    ),
    Matter.APPLICATION: (
        "Application granted{vote}.",
        "Application refused{vote}.",
        "Application granted in part{vote}.",
        "Application inadmissible{vote}.",
    ),
    Matter.PETITION: (
        "Petition granted{vote}.",
        "Petition denied{vote}.",
        "Petition granted in part{vote}.",
        "Petition inadmissible{vote}.",
    ),
    Matter.MOTION: (
        "Motion granted{vote}.",
        "Motion denied{vote}.",
        "Motion granted in part{vote}.",
        "Motion inadmissible{vote}.",
    ),
    Matter.COMPLAINT: (
        "Complaint upheld{vote}.",
        "Complaint dismissed{vote}.",
        "Complaint upheld in part{vote}.",
        "Complaint inadmissible{vote}.",
    ),
}
_OF_MATTER: dict[tuple[Matter | None, ResultKind], str] = {
    (Matter.REFERENCE, ResultKind.OTHER): "Question answered{vote}.",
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
