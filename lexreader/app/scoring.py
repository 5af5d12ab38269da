"""Scoring each sentence for each part: the tagger's view, within what the format and the opinions say."""

from collections.abc import Sequence

import numpy as np

from lexreader.app.prepare import PreparedDocument
from lexreader.core.document import BlockKind
from lexreader.core.labels import Part
from lexreader.core.opinion import Opinion, OpinionKind
from lexreader.model.arrays import Floats, Indices
from lexreader.model.decoding import expect_a_ruling
from lexreader.model.model import Model

# In log odds. A styled heading may still be the caption or a one-word ruling, so it is urged and not forced.
_STYLED_AS_HEADING = 4.0
_IN_A_SEPARATE_OPINION = 10.0  # less than the pull of the user's "starts here"
_CERTAIN = 30.0
_AGAINST = (OpinionKind.DISSENTING, OpinionKind.PARTLY_DISSENTING)


def score_parts(prepared: PreparedDocument, tagger: Model, opinions: Sequence[Opinion]) -> Floats:
    """A row of scores for each sentence."""
    scores = np.zeros((len(prepared.sentences), len(tagger.scheme)), np.float32)
    if any(is_set_apart(opinion, opinions) for opinion in opinions) or len(opinions) > 1:
        scores[prepared.in_body] = _by_opinion(prepared, tagger, opinions)
    else:
        scores[prepared.in_body] = expect_a_ruling(tagger.score(prepared.body), tagger.decoding)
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


def _by_opinion(prepared: PreparedDocument, tagger: Model, opinions: Sequence[Opinion]) -> Floats:
    """The tagger reads each opinion as if it were the decision's only one, with the caption and the close."""
    starts = np.array([sentence.start for sentence in prepared.sentences])[prepared.in_body]
    owner = np.full(len(starts), -1)
    for index, opinion in enumerate(opinions):
        owner[np.searchsorted(starts, opinion.start) : np.searchsorted(starts, opinion.end)] = index
    dissent = tagger.scheme.index(Part.DISSENT)
    scores = np.zeros((len(starts), len(tagger.scheme)), np.float32)
    scores[:, dissent] = _IN_A_SEPARATE_OPINION
    inside = [index for index, opinion in enumerate(opinions) if not is_set_apart(opinion, opinions)]
    # The longest comes last, and so has the say on what lies outside them all.
    inside.sort(key=lambda index: opinions[index].end - opinions[index].start)
    for index in inside or [-1]:
        rows: Indices = np.flatnonzero((owner == index) | (owner < 0))
        if len(rows):
            scores[rows] = expect_a_ruling(tagger.score(prepared.body.take(rows)), tagger.decoding)
            scores[owner == index, dissent] -= _CERTAIN
    return scores
