"""Finding who speaks: one costly step to score a decision, and a cheap one that follows each correction."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lexreader.core.annotations import VoiceCorrection
from lexreader.core.document import Span
from lexreader.core.labels import Part
from lexreader.core.progress import Progress, silent
from lexreader.core.segmentation import Segmentation
from lexreader.core.voice import VOICES, Voice
from lexreader.model.arrays import Flags, Floats, Indices
from lexreader.model.model import Model
from lexreader.model.voices.decoding import choose_voices, restricted
from lexreader.model.voices.model import shipped_voices

_ALWAYS_THE_COURT = {Part.HEADING, Part.HEADER, Part.RULING}
# The step into the second half of a sentence that a correction has cut in two.
_SAME_VOICE = 6 * np.eye(len(VOICES))


class VoiceScores(NamedTuple):
    """What the model made of each sentence. It depends on no label, so it outlasts every correction."""

    starts: Indices
    scores: Floats


def score_voices(segmentation: Segmentation, model: Model, progress: Progress = silent) -> VoiceScores:
    """Score the voices of a decision's sentences. `progress` may raise `Cancelled`."""
    spans = [Span(sentence.start, sentence.end) for sentence in segmentation.sentences]
    voices = shipped_voices()
    inputs = voices.read(segmentation.document, spans, segmentation.language, progress)
    return VoiceScores(np.array([span.start for span in spans]), voices.score(inputs))


def with_voices(
    segmentation: Segmentation, scores: VoiceScores, corrections: Sequence[VoiceCorrection] = ()
) -> Segmentation:
    """The segmentation with a voice on every sentence, and its labels as they were.

    A corrected sentence has the user's voice, which may spread through the run that the model got wrong.
    """
    spans = [Span(sentence.start, sentence.end) for sentence in segmentation.sentences]
    rows = np.maximum(np.searchsorted(scores.starts, [span.start for span in spans], "right") - 1, 0)
    steps = np.where((np.diff(rows, prepend=-1) > 0)[:, None, None], scores.scores[rows], _SAME_VOICE)
    voices, confidence = choose_voices(steps)
    corrected = corrected_voices(spans, corrections)
    by_user = corrected.any(axis=1)
    if by_user.any():
        voices, confidence = _steered(steps, voices, confidence, corrected)
    fixed = np.array([sentence.part in _ALWAYS_THE_COURT for sentence in segmentation.sentences]) & ~by_user
    voices[fixed] = VOICES.index(Voice.COURT)
    confidence[fixed] = np.array([sentence.confidence for sentence in segmentation.sentences])[fixed]
    sentences = tuple(
        sentence._replace(voice=VOICES[voice], voice_confidence=sure)
        for sentence, voice, sure in zip(
            segmentation.sentences, voices.tolist(), confidence.round(3).tolist(), strict=True
        )
    )
    return replace(segmentation, sentences=sentences)


def corrected_voices(sentences: Sequence[Span], corrections: Sequence[VoiceCorrection]) -> Flags:
    """By sentence and voice: what the user has said.

    A correction holds for each sentence whose middle it covers or, failing any, for the one it starts in.
    """
    starts, ends = np.array(sentences).T
    middles = (starts + ends) // 2
    corrected = np.zeros((len(sentences), len(VOICES)), bool)
    for correction in corrections:
        first, end = np.searchsorted(middles, (correction.start, correction.end))
        if first == end:
            first = np.searchsorted(ends, correction.start, "right")
            end = first + 1
        corrected[first:end] = [voice is correction.voice for voice in VOICES]
    return corrected


def _steered(
    steps: Floats, believed: Indices, confidence: Floats, corrected: Flags
) -> tuple[Indices, Floats]:
    """Decode again with the corrections, and keep only the changes that carry one on through its run."""
    steered, sureness = choose_voices(restricted(steps, corrected))
    by_user = corrected.any(axis=1)
    steered[by_user], sureness[by_user] = corrected[by_user].argmax(axis=1), 1
    runs = np.cumsum((np.diff(steered, prepend=-1) != 0) | (np.diff(believed, prepend=-1) != 0))
    reached = np.isin(runs, runs[by_user])
    return np.where(reached, steered, believed), np.where(reached, sureness, confidence)
