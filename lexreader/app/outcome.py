"""Settling which sentences are Outcome, from the tagger's view and from where the operative words stand.

In an unseen court the tagger leaves scraps of Outcome in the caption and the reasons, and misses part of the
operative part. Once the operative words are found, they say which is which.
"""

from bisect import bisect_left
from collections.abc import Sequence

import numpy as np

from lexreader.core.labels import PARTS, Part
from lexreader.core.result import Result
from lexreader.core.segmentation import Sentence
from lexreader.model.arrays import Floats
from lexreader.model.decoding import Decoding, choose
from lexreader.model.scheme import PART_SCHEME
from lexreader.text.result.finder import Operative

# In log odds of a ruling, fitted on the model card's development decisions. All that apply are added.
_ANYWHERE = -3.0
_AMONG_REASONS = 2.0  # a court's closing words may be Outcome, but hardly its caption or its narrative
_ONCE_THE_RESULT_IS_KNOWN = -0.5
_UNDER_A_FORMULA = 4.0
_BESIDE_A_RULING = 1.25  # on each side; a heading before it counts too

_NEGLIGIBLE = 0.002
_RULING, _HEADING, _REASONS = map(PARTS.index, (Part.RULING, Part.HEADING, Part.ARGUMENTATION))


def ruling_tilt(probabilities: Floats, operative: Operative) -> Floats:
    """For each sentence, how much its place says for a ruling or against one."""
    result, under_formulas = operative
    otherwise = np.delete(probabilities, _RULING, axis=1).sum(axis=1) + 1e-30
    tilt: Floats = _ANYWHERE + _AMONG_REASONS * probabilities[:, _REASONS] / otherwise
    tilt[[index for indices in under_formulas for index in indices]] += _UNDER_A_FORMULA
    if result and result.kind:
        tilt += _ONCE_THE_RESULT_IS_KNOWN
    return tilt


def reweighed(
    sentences: tuple[Sentence, ...],
    probabilities: Floats,
    tilt: Floats,
    result: Result | None,
    decoding: Decoding,
) -> tuple[Sentence, ...]:
    """The sentences, with the odds of a ruling tilted. The user's labels stay, as does the card's Outcome."""
    ruling, tilt = probabilities[:, _RULING], tilt.copy()
    tilt[1:] += _BESIDE_A_RULING * (ruling + probabilities[:, _HEADING])[:-1]
    tilt[:-1] += _BESIDE_A_RULING * ruling[1:]
    if result:
        words = _quoted(sentences, result)
        tilt[words] = np.maximum(tilt[words], 0)
    rows = np.flatnonzero(ruling > _NEGLIGIBLE)
    tilted = probabilities[rows]
    tilted[:, _RULING] *= np.exp(tilt[rows])
    parts, confidence = choose(tilted, decoding, PART_SCHEME)
    settled = list(sentences)
    for row, part, sure in zip(rows.tolist(), parts.tolist(), confidence.round(3).tolist(), strict=True):
        if settled[row].by == "model":
            settled[row] = settled[row]._replace(label=PARTS[part].label, part=PARTS[part], confidence=sure)
    return _with_ruling(tuple(settled), result)


def _with_ruling(sentences: tuple[Sentence, ...], result: Result | None) -> tuple[Sentence, ...]:
    """Operative words whose meaning is known are Outcome, so that the colours agree with the card."""
    if not result or not (result.kind or result.by == "user"):
        return sentences
    first, end = (bisect_left(sentences, (offset,)) for offset in (result.start, result.end))
    operative = (
        one._replace(label=Part.RULING.label, part=Part.RULING)
        if one.by == "model" and one.end <= result.end and one.part is not Part.HEADING
        else one
        for one in sentences[first:end]
    )
    return (*sentences[:first], *operative, *sentences[end:])


def _quoted(sentences: Sequence[Sentence], result: Result) -> slice:
    """The sentences that hold any of the operative words."""
    return slice(
        max(bisect_left(sentences, (result.start + 1,)) - 1, 0), bisect_left(sentences, (result.end,))
    )
