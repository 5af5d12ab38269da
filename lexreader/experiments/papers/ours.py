"""LexReader's own model on the first paper's task: its features, recipe and decoding, with three labels."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from lexreader.core.labels import PARTS
from lexreader.core.progress import Progress
from lexreader.experiments.corpora import homeland
from lexreader.experiments.dataset import Dataset, collect, read_sources
from lexreader.experiments.papers.cache import digest
from lexreader.experiments.papers.protocol import Trial
from lexreader.experiments.papers.rosetta import THREE_LABELS, Decision
from lexreader.experiments.recipe import Recipe, fit, training_mix
from lexreader.model.arrays import Floats, Indices
from lexreader.model.decoding import Decoding, expect_a_ruling, smooth
from lexreader.model.encoders.base import Encoder
from lexreader.model.features import extract_features
from lexreader.model.inputs import tagger_input
from lexreader.model.model import Model
from lexreader.model.scheme import PART_SCHEME
from lexreader.model.training.augment import Augmentation
from lexreader.model.training.examples import LabelledSequence
from lexreader.model.training.network import predict
from lexreader.model.training.trainer import Schedule

OURS = "LexReader"
OURS_WITH_MORE = "LexReader with other data"
_PARTS_OF_LABEL = np.array([[part.label is label for part in PARTS] for label in THREE_LABELS])
_IN_TASK = _PARTS_OF_LABEL.any(axis=0)

# The paper's sentences come without paragraphs, and no test decision is an excerpt.
_PLAIN = Augmentation(lose_paragraphs=0, rewrap=0, excerpt=0)
_SEEN_COURT = Recipe(
    schedule=Schedule(epochs=24, batch=8, dropout=0.25), augmentation=replace(_PLAIN, move_ruling=0.03)
)
_UNSEEN_COURT = Recipe(
    schedule=Schedule(epochs=10, batch=8, dropout=0.35),
    augmentation=replace(_PLAIN, move_ruling=0.3, lose_cues=0, longest=120),
)
_BALANCE = 0.8  # at 1, every context would give an epoch as many sentences
_CHANGES_A_DECISION = 2
_LIKELIEST_CHANGE = 0.1


def other_data(corpus: Path, labels: Path, encoder: Encoder) -> Dataset:
    """What the shipped model learns from besides Lex Rosetta. Its test countries are not among it."""
    return collect(replace(read_sources(corpus, labels), lex_rosetta=[], test=[]), labels, encoder)


def with_epochs(recipe: Recipe, epochs: int | None) -> Recipe:
    return replace(recipe, schedule=replace(recipe.schedule, epochs=epochs or recipe.schedule.epochs))


def fingerprint(sequence: LabelledSequence) -> str:
    """Changes with the text, the labels, the token table and the features."""
    return digest(tagger_input(sequence.features), sequence.allowed)


class Ours:
    """Takes the encoder and decoding of `shipped`, but never its weights, which have seen the test folds."""

    def __init__(self, shipped: Model, epochs: int | None = None, other: Dataset | None = None) -> None:
        self.name = OURS_WITH_MORE if other else OURS
        self._encoder, self._decoding = shipped.encoder, shipped.decoding
        self._epochs = epochs
        self._other = other
        self._lessons: dict[Decision, LabelledSequence] = {}

    def recipe(self, trial: Trial) -> Recipe:
        return with_epochs(_UNSEEN_COURT if trial.left_out else _SEEN_COURT, self._epochs)

    def sequences(self, trial: Trial) -> list[tuple[LabelledSequence, float]]:
        recipe = self.recipe(trial)
        shares = _balanced(trial.training, recipe.augmentation.longest)
        own = [(self._lesson(decision), shares[decision.context]) for decision in trial.training]
        if not self._other:
            return own
        foreign = training_mix(self._other, recipe, lambda d: homeland(d.context) != trial.left_out)
        return own + [(sequence, share) for whole, share in foreign if len(sequence := _as_in_paper(whole))]

    def effort(self, trial: Trial) -> str:
        return f"{self.recipe(trial).schedule.epochs} epochs"

    def ingredients(self, trial: Trial) -> str:
        sequences = self.sequences(trial)
        # The caller knows the corpus, so one of its lessons is enough to show a change of features.
        telling = [sequences[0], *sequences[len(trial.training) :]]
        written = [fingerprint(sequence) for sequence in self._other.written.values()] if self._other else []
        return digest(self.recipe(trial), self._decoding, [(fingerprint(x), s) for x, s in telling], written)

    def label(self, trial: Trial, seed: int, progress: Progress) -> list[Indices]:
        written = self._other.written if self._other else {}
        weights = fit(self.sequences(trial), written, self.recipe(trial), seed, progress)
        inputs = [tagger_input(self._lesson(decision).features) for decision in trial.test]
        return [_decode(probabilities, self._decoding) for probabilities in predict(weights, inputs)]

    def _lesson(self, decision: Decision) -> LabelledSequence:
        if decision not in self._lessons:
            unbroken = np.zeros(len(decision.sentences), bool)
            features = extract_features(decision.sentences, unbroken, decision.language, self._encoder)
            self._lessons[decision] = LabelledSequence(
                features, _PARTS_OF_LABEL[decision.labels], decision.language
            )
        return self._lessons[decision]


def _balanced(decisions: Sequence[Decision], longest: int) -> dict[str, float]:
    """How often an epoch holds each context's decisions: short ones more often, or they would be drowned."""
    lengths = defaultdict(list)
    for decision in decisions:
        lengths[decision.context].append(min(len(decision.labels), longest))
    usual = {context: np.mean(own) for context, own in lengths.items()}
    overall = np.mean(list(usual.values()))
    return {context: float(overall / length) ** _BALANCE for context, length in usual.items()}


def _as_in_paper(sequence: LabelledSequence) -> LabelledSequence:
    """Without headings, out-of-scope text and paragraphs."""
    features = replace(sequence.features, opens_block=np.zeros(len(sequence), bool))
    allowed = sequence.allowed & _IN_TASK
    return LabelledSequence(features, allowed, sequence.language).take(np.flatnonzero(allowed.any(axis=1)))


def _decode(probabilities: Floats, decoding: Decoding) -> Indices:
    # Without paragraphs, a fixed chance of change would smooth a short decision's parts away.
    chance = min(_CHANGES_A_DECISION / len(probabilities), _LIKELIEST_CHANGE)
    decoding = replace(decoding, within_paragraph=chance)
    scores = expect_a_ruling(np.log(probabilities * _IN_TASK + 1e-30), decoding)
    by_label = smooth(scores, np.zeros(len(scores), bool), decoding, PART_SCHEME) @ _PARTS_OF_LABEL.T
    labels: Indices = by_label.argmax(axis=1)
    return labels
