"""Training a model on corrected voices, court by court, and testing whether it helped."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np

from lexreader.app.training.activation import ENOUGH_DECISIONS, ENOUGH_SENTENCES, Verdict, verdict_on
from lexreader.app.training.examples import TrainingExample
from lexreader.app.voices import corrected_voices, prepare_voices
from lexreader.core.progress import Progress, silent
from lexreader.i18n import ngettext
from lexreader.model.arrays import Floats
from lexreader.model.courts import Courts, sort_by_court, style_of
from lexreader.model.model import Model, VoiceSpecialist
from lexreader.model.voices.decoding import choose_voices
from lexreader.model.voices.specialist import VoiceExample, adjusted, fit_adjustment

_FOLDS = 5


class VoicedExample(NamedTuple):
    """A decision in which the user has corrected who speaks."""

    digest: str
    style: Floats
    sentences: VoiceExample
    reviewed: bool


@dataclass(eq=False)
class VoiceComparison:
    """Two models' voices against the user's corrections, counted in sentences."""

    decisions: int = 0
    corrected: int = 0
    wrong_before: int = 0
    wrong_after: int = 0
    uncorrected: int = 0
    changed: int = 0  # among the uncorrected, where nothing says which is right

    def add(self, example: VoicedExample, old: Model, new: Model) -> None:
        """Count one decision, as each model would show it had the user corrected nothing."""
        self.add_adjustments(example, *(_weights(m.voice_specialist_for(example.style)) for m in (old, new)))

    def add_adjustments(self, example: VoicedExample, old: Floats | None, new: Floats | None) -> None:
        """The same for two trained adjustments, where None is the shipped model alone."""
        vectors, scores, corrected = example.sentences
        before, after = (
            choose_voices(scores if weights is None else adjusted(scores, vectors, weights))[0]
            for weights in (old, new)
        )
        known, gold = corrected.any(axis=1), corrected.argmax(axis=1)
        self.decisions += 1
        self.corrected += int(known.sum())
        self.wrong_before += int((before != gold)[known].sum())
        self.wrong_after += int((after != gold)[known].sum())
        self.uncorrected += int((~known).sum())
        self.changed += int((before != after)[~known].sum())

    @property
    def conclusive(self) -> bool:
        return self.decisions >= ENOUGH_DECISIONS and self.corrected >= ENOUGH_SENTENCES

    @property
    def better(self) -> bool:
        """Corrected sentences start out wrong, so any change would flatter: the other changes count too."""
        return self.wrong_after + self.changed < self.wrong_before

    @property
    def worse(self) -> bool:
        return self.wrong_after > self.wrong_before

    @property
    def headline(self) -> str:
        return ngettext(
            "Of {count:,} sentence whose voice you corrected, it had {before:,} wrong before "
            "and has {after:,} wrong now.",
            "Of {count:,} sentences whose voice you corrected, it had {before:,} wrong before "
            "and has {after:,} wrong now.",
            self.corrected,
        ).format(count=self.corrected, before=self.wrong_before, after=self.wrong_after)

    @property
    def remarks(self) -> list[str]:
        return [
            ngettext(
                "Voices were tested on {count:,} decision.",
                "Voices were tested on {count:,} decisions.",
                self.decisions,
            ).format(count=self.decisions),
            ngettext(
                "The voice also changed in {changed:,} of the {count:,} sentence that you left alone.",
                "The voice also changed in {changed:,} of the {count:,} sentences that you left alone.",
                self.uncorrected,
            ).format(changed=self.changed, count=self.uncorrected),
        ]


class TrainedVoices(NamedTuple):
    """A model's voice specialists, their test on decisions left out, and the verdict on each new court."""

    specialists: tuple[VoiceSpecialist, ...]
    comparison: VoiceComparison
    verdicts: list[Verdict]


def voiced_examples(examples: Sequence[TrainingExample], progress: Progress = silent) -> list[VoicedExample]:
    """Those of the examples in which the voice of a whole sentence has been corrected."""
    voiced = []
    for example in examples:
        if example.voices:
            document = example.prepared.document
            prepared = prepare_voices(document, example.prepared.language, progress)
            if (corrected := corrected_voices(prepared.sentences, example.voices)).any():
                sentences = VoiceExample(prepared.vectors, prepared.scores, corrected)
                voiced.append(VoicedExample(example.digest, style_of(document), sentences, example.reviewed))
    return voiced


def train_voices(
    parent: Model, examples: Sequence[VoicedExample], on_hand: frozenset[str], watch: Callable[[float], None]
) -> TrainedVoices:
    """The parent's voice specialists with these courts' trained anew, and a test on decisions left out.

    A court goes on from its old specialist only if that knows decisions which are no longer `on_hand`.
    `watch` is told the share that is done.
    """
    kept, trained, comparison = list(parent.voice_specialists), [], VoiceComparison()
    if not examples:
        return TrainedVoices(tuple(kept), comparison, [])
    verdicts = []
    on_hand |= {example.digest for example in examples}
    members, courts = sort_by_court(np.array([example.style for example in examples]), parent.known_courts)
    for number, rows in enumerate(members):
        of_court = [examples[row] for row in rows]
        claims = [parent.voice_specialist_for(example.style) for example in of_court]
        old = max(claims, key=claims.count)
        start = old if old and not old.learned_from <= on_hand else None

        def tick(done: float = number / len(members)) -> None:
            watch(done)

        trained.append(_fitted(of_court, courts.take(np.array([number])), start, tick))
        own = VoiceComparison()
        _test(of_court, start, (comparison, own), tick)
        verdicts.append(verdict_on(own, all(example.reviewed for example in of_court)))
        kept = [specialist for specialist in kept if specialist is not old]
    watch(1)
    return TrainedVoices((*kept, *trained), comparison, verdicts)


def _fitted(
    examples: Sequence[VoicedExample], court: Courts, start: VoiceSpecialist | None, tick: Callable[[], None]
) -> VoiceSpecialist:
    weights = fit_adjustment([example.sentences for example in examples], _weights(start), tick)
    learned = frozenset(example.digest for example in examples)
    if start is None:
        return VoiceSpecialist(weights, court, learned)
    return VoiceSpecialist(weights, court.absorbing(0, start.courts, 0), learned | start.learned_from)


def _test(
    examples: Sequence[VoicedExample],
    start: VoiceSpecialist | None,
    comparisons: Sequence[VoiceComparison],
    tick: Callable[[], None],
) -> None:
    """Leave out each fold of one court's decisions in turn."""
    unseen = [example for example in examples if not (start and example.digest in start.learned_from)]
    for first in range(min(_FOLDS, len(unseen)) if len(examples) > 1 else 0):
        fold = unseen[first::_FOLDS]
        left_out = {example.digest for example in fold}
        others = [example.sentences for example in examples if example.digest not in left_out]
        stand_in = fit_adjustment(others, _weights(start), tick)
        for example, comparison in product(fold, comparisons):
            comparison.add_adjustments(example, _weights(start), stand_in)


def _weights(specialist: VoiceSpecialist | None) -> Floats | None:
    return specialist.weights if specialist else None
