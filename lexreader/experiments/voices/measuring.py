"""Measuring a model of voices on the held-out decisions, through the same steps as the reader."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from lexreader.app.segment import segment
from lexreader.app.voices import PreparedVoices, VoiceScores, with_voices
from lexreader.core.voice import VOICES, Voice
from lexreader.experiments.corpora import country
from lexreader.experiments.voices.dataset import Source, VoicedDecision
from lexreader.model.arrays import Flags, Floats, Indices
from lexreader.model.storage import shipped_model
from lexreader.model.voices.model import VoiceModel
from lexreader.model.voices.specialist import VoiceExample, adjusted, fit_adjustment

_BINS = 10


class Heard(NamedTuple):
    """Labelled sentences: their possible voices, and the voice and confidence that the reader shows."""

    allowed: Flags
    voices: Indices
    confidence: Floats

    @staticmethod
    def join(parts: Sequence["Heard"]) -> "Heard":
        """All their sentences together."""
        return Heard._make(map(np.concatenate, zip(*parts, strict=True)))

    @property
    def right(self) -> Flags:
        """For each sentence, whether the label allows the voice shown."""
        right: Flags = self.allowed[np.arange(len(self.voices)), self.voices]
        return right

    def f1(self, voice: Voice) -> float | None:
        """Over the sentences whose label settles the matter. None if no label names this voice alone."""
        possible, shown = self.allowed[:, VOICES.index(voice)], self.voices == VOICES.index(voice)
        certain = possible & (self.allowed.sum(axis=1) == 1)
        claimed = shown & (certain | ~possible)
        return 2 * (claimed & certain).sum() / (claimed.sum() + certain.sum()) if certain.any() else None

    @property
    def taken_for_court(self) -> float:
        """The share of a party's and a lower court's sentences that are shown as the court's own."""
        others = ~self.allowed[:, [VOICES.index(Voice.COURT), VOICES.index(Voice.AUTHORITY)]].any(axis=1)
        return float(np.mean(self.voices[others] == VOICES.index(Voice.COURT)))

    @property
    def taken_from_court(self) -> float:
        """The share of what may be the court's own that is shown with a voice that it cannot have."""
        return float(1 - self.right[self.allowed[:, VOICES.index(Voice.COURT)]].mean())

    @property
    def calibration_error(self) -> float:
        """The mean gap between confidence and accuracy, over bins of confidence."""
        bins = np.minimum(self.confidence * _BINS, _BINS - 1).astype(int)
        return float(np.abs(np.bincount(bins, self.confidence - self.right)).sum() / len(bins))


def measure(decisions: Sequence[VoicedDecision], model: VoiceModel) -> dict[Source, Heard]:
    """What the reader would show of each source's decisions."""
    by_source = defaultdict(list)
    for decision in decisions:
        by_source[decision.source].append(_heard(decision, model.score(decision.features)))
    return {source: Heard.join(by_source[source]) for source in Source if source in by_source}


def measure_teaching(decisions: Sequence[VoicedDecision], model: VoiceModel) -> Iterator[tuple[Heard, Heard]]:
    """Each model-labelled decision, before and after the mistakes in its country's others are corrected."""
    by_country = defaultdict(list)
    for decision in decisions:
        if decision.source is Source.MODEL:
            by_country[country(decision.context)].append(decision)
    for group in (group for group in by_country.values() if len(group) > 1):
        examples = [_corrected(decision, model) for decision in group]
        lessons = [_labelled_part(*pair) for pair in zip(examples, group, strict=True)]
        for index, (decision, (vectors, scores, _)) in enumerate(zip(group, examples, strict=True)):
            weights = fit_adjustment(lessons[:index] + lessons[index + 1 :], None)
            yield _heard(decision, scores), _heard(decision, adjusted(scores, vectors, weights))


def _corrected(decision: VoicedDecision, model: VoiceModel) -> VoiceExample:
    scores = model.score(decision.features)
    wrong = decision.allowed.copy()
    wrong[decision.allowed.any(axis=1)] &= ~_heard(decision, scores).right[:, None]
    prepared = PreparedVoices(decision.document, decision.sentences, decision.features, scores)
    return VoiceExample(prepared.vectors, scores, wrong)


def _labelled_part(example: VoiceExample, decision: VoicedDecision) -> VoiceExample:
    return VoiceExample._make(column[decision.allowed.any(axis=1)] for column in example)


def _heard(decision: VoicedDecision, scores: Floats) -> Heard:
    starts = np.array([sentence.start for sentence in decision.sentences])
    shown = with_voices(segment(decision.document, shipped_model()), VoiceScores(starts, scores))
    known = decision.allowed.any(axis=1)
    sentences = [shown.sentences[shown.sentence_index_at(start)] for start in starts[known].tolist()]
    voices = np.array([VOICES.index(sentence.voice or Voice.COURT) for sentence in sentences], int)
    return Heard(
        decision.allowed[known], voices, np.array([sentence.voice_confidence for sentence in sentences])
    )
