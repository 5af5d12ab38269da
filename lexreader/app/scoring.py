"""Scoring each sentence for each part: the tagger's view, within what the format and the opinions say."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexreader.app.prepare import PreparedDocument
from lexreader.core.document import BlockKind
from lexreader.core.labels import Part
from lexreader.core.opinion import Opinion, OpinionKind
from lexreader.model.arrays import Floats, Indices
from lexreader.model.decoding import expect_a_ruling
from lexreader.model.formulas import find_formulas
from lexreader.model.model import Model

# In log odds. A styled heading may still be the caption or a one-word ruling, so it is urged and not forced.
_STYLED_AS_HEADING = 4.0
_IN_A_SEPARATE_OPINION = 10.0  # less than the pull of the user's "starts here"
_CERTAIN = 30.0
_MOST_FRONT_MATTER = 0.25
_AGAINST = (OpinionKind.DISSENTING, OpinionKind.PARTLY_DISSENTING)


def score_parts(prepared: PreparedDocument, tagger: Model, opinions: Sequence[Opinion]) -> Floats:
    """A row of scores for each sentence."""
    scores = np.zeros((len(prepared.sentences), len(tagger.scheme)), np.float32)
    scores[prepared.in_body] = _by_opinion(prepared, tagger, opinions)
    for kind, part, urge in (
        (BlockKind.HEADING, Part.HEADING, _STYLED_AS_HEADING),
        (BlockKind.FOOTNOTE, Part.FOOTNOTES, _CERTAIN),
        (BlockKind.FURNITURE, Part.HEADER, _CERTAIN),
    ):
        scores[[found is kind for found in prepared.kinds], tagger.scheme.index(part)] += urge
    return scores


def is_set_apart(opinion: Opinion, opinions: Sequence[Opinion]) -> bool:
    """Whether an opinion has the part `dissent` throughout, instead of being labelled inside.

    Beside an opinion of the court, all others have. Among judges who speak in turn, only dissents have.
    """
    if opinion.kind is OpinionKind.MAJORITY:
        return False
    return opinion.kind in _AGAINST or any(other.of_court for other in opinions)


class Reading(NamedTuple):
    """Sentences of the body that the tagger is shown together: an opinion, with the caption and the close."""

    rows: Indices
    own: Indices  # those inside the opinion


def readings(prepared: PreparedDocument, opinions: Sequence[Opinion]) -> list[Reading]:
    """The tagger reads each opinion as if it were the decision's only one, unless it is set apart.

    The longest comes last, and so has the say on what lies outside them all.
    """
    starts = _starts(prepared)
    owner = np.full(len(starts), -1)
    inside = [index for index, opinion in enumerate(opinions) if not is_set_apart(opinion, opinions)]
    if len(inside) == len(opinions) <= 1:
        return [Reading(np.arange(len(starts)), np.arange(0))]
    for index, opinion in enumerate(opinions):
        owner[np.searchsorted(starts, opinion.start) : np.searchsorted(starts, opinion.end)] = index
    inside.sort(key=lambda index: opinions[index].end - opinions[index].start)
    found = (
        Reading(np.flatnonzero((owner == index) | (owner < 0)), np.flatnonzero(owner == index))
        for index in inside or [-1]
    )
    return [reading for reading in found if len(reading.rows)]


def _starts(prepared: PreparedDocument) -> Indices:
    starts: Indices = np.array([sentence.start for sentence in prepared.sentences])[prepared.in_body]
    return starts


def _has_front_matter(prepared: PreparedDocument, opinions: Sequence[Opinion]) -> bool:
    """If much of the text precedes the first opinion, it is likelier an opinion that was not found."""
    if len(opinions) < 2 or is_set_apart(opinions[0], opinions):
        return False
    return opinions[0].start <= _MOST_FRONT_MATTER * len(prepared.document.text)


def _by_opinion(prepared: PreparedDocument, tagger: Model, opinions: Sequence[Opinion]) -> Floats:
    body, dissent = prepared.body, tagger.scheme.index(Part.DISSENT)
    scores = np.zeros((len(body), len(tagger.scheme)), np.float32)
    scores[:, dissent] = _IN_A_SEPARATE_OPINION
    texts = prepared.body_texts if tagger.habits else []
    for rows, own in readings(prepared, opinions):
        shown = body if len(rows) == len(body) else body.take(rows)
        scores[rows] = expect_a_ruling(tagger.score(shown), tagger.decoding)
        if tagger.habits and tagger.untaught:
            formulas = find_formulas([texts[i] for i in rows])
            scores[rows] = tagger.habits.applied(scores[rows], tagger.untaught.score(shown), formulas, shown)
        scores[own, dissent] -= _CERTAIN
    if _has_front_matter(prepared, opinions):
        # A reporter's headnote and counsel's argument may sound like reasons, but no judge has spoken yet.
        before = scores[: np.searchsorted(_starts(prepared), opinions[0].start)]
        header, reasons = tagger.scheme.index(Part.HEADER), tagger.scheme.index(Part.ARGUMENTATION)
        before[:, header] = np.logaddexp(before[:, header], before[:, reasons])
        before[:, reasons] -= _CERTAIN
    return scores
