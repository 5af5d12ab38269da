"""What the Outcome card says above the words that it quotes."""

from collections.abc import Iterator

from lexreader.core.document import Span
from lexreader.core.opinion import vote
from lexreader.core.result import Matter, describe
from lexreader.gui.state.decision import OpenDecision
from lexreader.gui.state.kinds import author_of
from lexreader.gui.state.locations import place_of
from lexreader.gui.state.offsets import clipped, overlapping
from lexreader.i18n import _

_PARTIES: dict[Matter | None, str] = {
    Matter.APPEAL: _("Appellant: {party}"),
    Matter.LEAVE: _("Applicant: {party}"),
    Matter.CLAIM: _("Claimant: {party}"),
    Matter.APPLICATION: _("Applicant: {party}"),
    Matter.PETITION: _("Petitioner: {party}"),
    Matter.COMPLAINT: _("Complainant: {party}"),
}


def headline(decision: OpenDecision) -> str:
    """What happened, in a few words, with the vote if it is certain."""
    segmentation = decision.view_model.segmentation if decision.view_model else None
    if not (segmentation and segmentation.result):
        return _("Outcome")
    return describe(segmentation.result, vote(segmentation.opinions))


def remarks(decision: OpenDecision) -> Iterator[str]:
    """Whose case it was, and whose the quoted words are, where they stand and how sure that is."""
    view_model, ruling = decision.view_model, decision.ruling
    if not (view_model and ruling and decision.document and (result := view_model.segmentation.result)):
        return
    operative = decision.ruling_index == 0
    if not operative:
        yield _("Another passage")
    elif result.kind and result.party and result.matter in _PARTIES:
        yield _PARTIES[result.matter].format(party=result.party)
    opinion = view_model.opinion_at(ruling.start)
    if opinion and opinion.author and not opinion.of_court:
        yield _("Words of {judge}").format(judge=author_of(opinion))
    if place := place_of(decision.document, ruling.start):
        yield place
    if operative and result.by == "user":
        sender = next((one.sender for one in decision.annotations.results), "")
        yield _("correction from {sender}").format(sender=sender) if sender else _("your correction")
    elif not (operative and result.kind) and _mostly_doubtful(decision, ruling):
        yield _("the model is unsure of this")


def _mostly_doubtful(decision: OpenDecision, ruling: Span) -> bool:
    doubts = (clipped(doubt, ruling) for doubt in overlapping(decision.low_confidence, ruling))
    return sum(end - start for start, end in doubts) > (ruling.end - ruling.start) / 2
