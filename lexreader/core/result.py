"""The result of a decision: who won, and the operative words that say so."""

from enum import StrEnum
from typing import Literal, NamedTuple

from lexreader.i18n import N_, Wording, _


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


_UNSURE = N_("The result is unclear. Read the court's words.")
# Translators: the case is remitted to a lower court.
_SENT_BACK = N_("Sent back.")

# Each is whole, so that it can be translated. The vote, if any, goes before the full stop.
_ANY_MATTER = {
    # Translators: a challenge is any appeal, claim or application. {vote} is empty or such as ", 3–2".
    ResultKind.ALLOWED: N_("The challenge succeeded{vote}."),
    ResultKind.DISMISSED: N_("The challenge failed{vote}."),
    ResultKind.IN_PART: N_("The challenge succeeded in part{vote}."),
    ResultKind.INADMISSIBLE: N_("The challenge is inadmissible{vote}."),
    ResultKind.VIOLATION: N_("Violation found{vote}."),
    ResultKind.NO_VIOLATION: N_("No violation found{vote}."),
    ResultKind.CONVICTED: N_("Convicted{vote}."),
    ResultKind.ACQUITTED: N_("Acquitted{vote}."),
    ResultKind.OTHER: N_("Decided without a winner{vote}."),
}
_WON_OR_LOST = (ResultKind.ALLOWED, ResultKind.DISMISSED, ResultKind.IN_PART, ResultKind.INADMISSIBLE)
_IN_THAT_ORDER = {
    Matter.APPEAL: (
        N_("Appeal allowed{vote}."),
        N_("Appeal dismissed{vote}."),
        N_("Appeal allowed in part{vote}."),
        N_("Appeal inadmissible{vote}."),
    ),
    Matter.LEAVE: (
        N_("Leave to appeal granted{vote}."),
        N_("Leave to appeal refused{vote}."),
        N_("Leave to appeal granted in part{vote}."),
        N_("Application for leave to appeal inadmissible{vote}."),
    ),
    Matter.CLAIM: (
        N_("Claim allowed{vote}."),
        N_("Claim dismissed{vote}."),
        N_("Claim allowed in part{vote}."),
        N_("Claim inadmissible{vote}."),
    ),
    Matter.APPLICATION: (
        N_("Application granted{vote}."),
        N_("Application refused{vote}."),
        N_("Application granted in part{vote}."),
        N_("Application inadmissible{vote}."),
    ),
    Matter.PETITION: (
        N_("Petition granted{vote}."),
        N_("Petition denied{vote}."),
        N_("Petition granted in part{vote}."),
        N_("Petition inadmissible{vote}."),
    ),
    Matter.MOTION: (
        N_("Motion granted{vote}."),
        N_("Motion denied{vote}."),
        N_("Motion granted in part{vote}."),
        N_("Motion inadmissible{vote}."),
    ),
    Matter.COMPLAINT: (
        N_("Complaint upheld{vote}."),
        N_("Complaint dismissed{vote}."),
        N_("Complaint upheld in part{vote}."),
        N_("Complaint inadmissible{vote}."),
    ),
}
_OF_MATTER: dict[tuple[Matter | None, ResultKind], str] = {
    (Matter.REFERENCE, ResultKind.OTHER): N_("Question answered{vote}."),
    **{
        (matter, kind): template
        for matter, templates in _IN_THAT_ORDER.items()
        for kind, template in zip(_WON_OR_LOST, templates, strict=True)
    },
}


def describe(result: Result, vote: tuple[int, int] | None = None, wording: Wording = _) -> str:
    """The result in a few words, such as "Appeal allowed, 3–2. Sent back." An unsure one claims nothing."""
    if result.kind is None:
        return wording(_UNSURE)
    template = _OF_MATTER.get((result.matter, result.kind), _ANY_MATTER[result.kind])
    words = wording(template).format(vote=f", {vote[0]}–{vote[1]}" if vote else "")
    return f"{words} {wording(_SENT_BACK)}" if result.remitted else words
