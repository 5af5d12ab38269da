"""Finding who speaks: one costly step to score a decision, and a cheap one that follows each correction."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from lexreader.core.annotations import VoiceCorrection
from lexreader.core.document import Document, Span
from lexreader.core.labels import Part
from lexreader.core.progress import Progress, silent
from lexreader.core.segmentation import Segmentation
from lexreader.core.voice import VOICES, Voice
from lexreader.model.arrays import Flags, Floats, Indices
from lexreader.model.briefs.cues import frames_issue
from lexreader.model.courts import style_of
from lexreader.model.encoders.registry import shipped_table
from lexreader.model.model import Model
from lexreader.model.voices.decoding import choose_voices, restricted
from lexreader.model.voices.features import VoiceFeatures, voice_features
from lexreader.model.voices.model import shipped_voices
from lexreader.model.voices.specialist import adjusted, specialist_input
from lexreader.text.splitters import load_splitter

_ALWAYS_THE_COURT = {Part.HEADING, Part.HEADER, Part.RULING}
_NEARLY_ALL = 0.8
_UNSURE = 0.65


class PreparedVoices(NamedTuple):
    """A decision's sentences as the shipped model of voices reads them."""

    document: Document
    sentences: list[Span]
    features: VoiceFeatures
    scores: Floats

    @property
    def vectors(self) -> Floats:
        """What a taught adjustment reads."""
        return specialist_input(
            [self.document.text[start:end] for start, end in self.sentences], self.features
        )

    def scores_by(self, model: Model) -> Floats:
        """The scores, with whatever the model has been taught of this court's voices."""
        specialist = model.voice_specialist_for(style_of(self.document)) if model.voice_specialists else None
        return adjusted(self.scores, self.vectors, specialist.weights) if specialist else self.scores


@dataclass(frozen=True, eq=False)
class VoiceScores:
    """What the model made of each sentence. It depends on no label, so it outlasts every correction."""

    starts: Indices
    scores: Floats

    @cached_property
    def uncorrected(self) -> tuple[Indices, Floats]:
        """Each sentence's voice and confidence."""
        return choose_voices(self.scores)

    @cached_property
    def frames_issue(self) -> Callable[[str, str], bool]:
        """It remembers its answers, for the same sentences are asked about after each correction."""
        return cache(frames_issue)


def prepare_voices(document: Document, language: str, progress: Progress = silent) -> PreparedVoices:
    """Read a decision in the sentences that the model was trained on, however they are shown."""
    sentences = load_splitter(None)(document, language)
    features = voice_features(document, sentences, language, shipped_table(), progress)
    return PreparedVoices(document, sentences, features, shipped_voices().score(features, progress))


def score_voices(segmentation: Segmentation, model: Model, progress: Progress = silent) -> VoiceScores:
    """Score the voices of a decision's sentences. `progress` may raise `Cancelled`."""
    prepared = prepare_voices(segmentation.document, segmentation.language, progress)
    return VoiceScores(np.array([span.start for span in prepared.sentences]), prepared.scores_by(model))


def with_voices(
    segmentation: Segmentation, scores: VoiceScores, corrections: Sequence[VoiceCorrection] = ()
) -> Segmentation:
    """The segmentation with a voice on every sentence, and its labels as they were.

    A corrected sentence has the user's voice, which may spread through the run that the model got wrong.
    """
    voices, confidence = scores.uncorrected
    if corrections:
        # A few corrected words say nothing of the rest of their sentence, or of its neighbours.
        scored = np.column_stack([scores.starts, np.append(scores.starts[1:], len(segmentation.text))])
        voices, confidence = _steered(
            scores.scores, voices, confidence, corrected_voices(scored, corrections)
        )
    spans = np.array([(sentence.start, sentence.end) for sentence in segmentation.sentences])
    rows = np.maximum(np.searchsorted(scores.starts, spans.sum(axis=1) // 2, "right") - 1, 0)
    corrected = corrected_voices(spans, corrections)
    by_user = corrected.any(axis=1)
    voices = np.where(by_user, corrected.argmax(axis=1), voices[rows])
    confidence = np.where(by_user, 1, confidence[rows])
    # A doubtful label is no reason to put another's words in the court's mouth.
    fixed = (
        np.array([s.part in _ALWAYS_THE_COURT and not s.doubtful for s in segmentation.sentences]) & ~by_user
    )
    voices[fixed] = VOICES.index(Voice.COURT)
    confidence[fixed] = np.array([sentence.confidence for sentence in segmentation.sentences])[fixed]
    # Framing the issue is the court's own act, though it names the parties and what they want.
    for row in np.flatnonzero((voices != VOICES.index(Voice.COURT)) & (confidence < _UNSURE)).tolist():
        if scores.frames_issue(segmentation.text[slice(*spans[row])], segmentation.language):
            voices[row] = VOICES.index(Voice.COURT)
    sentences = tuple(
        sentence._replace(voice=VOICES[voice], voice_confidence=sure)
        for sentence, voice, sure in zip(
            segmentation.sentences, voices.tolist(), confidence.round(3).tolist(), strict=True
        )
    )
    return replace(segmentation, sentences=sentences)


def corrected_voices(sentences: Sequence[Span] | Indices, corrections: Sequence[VoiceCorrection]) -> Flags:
    """By sentence and voice: whether the user has given that voice to nearly all of the sentence."""
    starts, ends = np.array(sentences).T
    covered = np.zeros((len(starts), len(VOICES)))
    for start, end, voice in ((one.start, one.end, VOICES.index(one.voice)) for one in corrections):
        rows = slice(np.searchsorted(ends, start, "right"), np.searchsorted(starts, end))
        covered[rows, voice] += np.minimum(ends[rows], end) - np.maximum(starts[rows], start)
    corrected: Flags = covered >= _NEARLY_ALL * (ends - starts)[:, None]
    return corrected


def _steered(
    steps: Floats, believed: Indices, confidence: Floats, corrected: Flags
) -> tuple[Indices, Floats]:
    """Decode again, and keep only the changes that carry a lone corrected sentence on through its run.

    Whoever selects several sentences has selected them all, and a pull backwards breaks more than it mends.
    """
    steered, sureness = choose_voices(restricted(steps, corrected))
    by_user = corrected.any(axis=1)
    lone = by_user & (np.convolve(by_user, [1, 0, 1])[1:-1] == 0)
    runs = np.cumsum((np.diff(steered, prepend=-1) != 0) | (np.diff(believed, prepend=-1) != 0))
    reached = by_user | (np.maximum.accumulate(runs * lone) == runs)
    return np.where(reached, steered, believed), np.where(reached, sureness, confidence)
