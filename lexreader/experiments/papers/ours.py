"""LexReader's own model on the first paper's task: its features, recipe and decoding, with three labels."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from lexreader.core.labels import PARTS
from lexreader.core.progress import Progress
from lexreader.experiments.collection import Collection, collect, read_sources
from lexreader.experiments.corpora import country
from lexreader.experiments.papers.protocol import Trial
from lexreader.experiments.papers.records import digest
from lexreader.experiments.papers.rosetta import THREE_LABELS, Decision
from lexreader.experiments.recipe import Recipe, fit, syllabus
from lexreader.model.arrays import Floats, Indices
from lexreader.model.decoding import Decoding, expect_a_ruling, smooth
from lexreader.model.encoder import Encoder
from lexreader.model.features import describe, tagger_input
from lexreader.model.folder import Model
from lexreader.model.lessons import Lesson
from lexreader.model.network import predict

OURS = "LexReader"
OURS_WITH_MORE = "LexReader with other data"
_PARTS_OF_LABEL = np.array([[part.label is label for part in PARTS] for label in THREE_LABELS])
_IN_TASK = _PARTS_OF_LABEL.any(axis=0)
_TERRITORIES = dict.fromkeys(("as", "gu", "mp", "pr", "vi"), "us")


def other_data(corpus: Path, labels: Path, encoder: Encoder) -> Collection:
    """What the shipped model learns from besides Lex Rosetta. Its test countries are not among it."""
    return collect(replace(read_sources(corpus, labels), lex_rosetta=[], test=[]), labels, encoder)


def with_epochs(recipe: Recipe, epochs: int | None) -> Recipe:
    return replace(recipe, schedule=replace(recipe.schedule, epochs=epochs or recipe.schedule.epochs))


def fingerprint(lesson: Lesson) -> str:
    """Changes with the text, the labels, the token table and the features."""
    return digest(tagger_input(lesson.description), lesson.allowed)


class Ours:
    """Takes the encoder and decoding of `shipped`, but never its weights, which have seen the test folds."""

    def __init__(self, shipped: Model, epochs: int | None = None, other: Collection | None = None) -> None:
        self.name = OURS_WITH_MORE if other else OURS
        self._encoder, self._decoding = shipped.encoder, shipped.decoding
        self._epochs = epochs
        self._other = other
        self._lessons: dict[Decision, Lesson] = {}

    def recipe(self, trial: Trial) -> Recipe:
        return with_epochs(Recipe(), self._epochs)

    def lessons(self, trial: Trial) -> list[tuple[Lesson, float]]:
        own = [(self._lesson(decision), 1.0) for decision in trial.training]
        if not self._other:
            return own
        foreign = syllabus(self._other, self.recipe(trial), lambda d: _homeland(d.context) != trial.left_out)
        return own + [(lesson, share) for whole, share in foreign if len(lesson := _as_in_paper(whole))]

    def effort(self, trial: Trial) -> str:
        return f"{self.recipe(trial).schedule.epochs} epochs"

    def ingredients(self, trial: Trial) -> str:
        lessons = self.lessons(trial)
        # The caller knows the corpus, so one of its lessons is enough to show a change of features.
        telling = [lessons[0], *lessons[len(trial.training) :]]
        written = [fingerprint(lesson) for lesson in self._other.written.values()] if self._other else []
        return digest(self.recipe(trial), self._decoding, [(fingerprint(x), s) for x, s in telling], written)

    def label(self, trial: Trial, seed: int, progress: Progress) -> list[Indices]:
        written = self._other.written if self._other else {}
        weights = fit(self.lessons(trial), written, self.recipe(trial), seed, progress)
        inputs = [tagger_input(self._lesson(decision).description) for decision in trial.test]
        return [_decode(probabilities, self._decoding) for probabilities in predict(weights, inputs)]

    def _lesson(self, decision: Decision) -> Lesson:
        if decision not in self._lessons:
            # The paper's sentences come without their paragraphs.
            unbroken = np.zeros(len(decision.sentences), bool)
            description = describe(decision.sentences, unbroken, decision.language, self._encoder)
            self._lessons[decision] = Lesson(description, _PARTS_OF_LABEL[decision.labels], decision.language)
        return self._lessons[decision]


def _homeland(context: str) -> str:
    return _TERRITORIES.get(country(context), country(context))


def _as_in_paper(lesson: Lesson) -> Lesson:
    """Without headings, out-of-scope text and paragraphs."""
    description = replace(lesson.description, opens_block=np.zeros(len(lesson), bool))
    allowed = lesson.allowed & _IN_TASK
    return Lesson(description, allowed, lesson.language).take(allowed.any(axis=1))


def _decode(probabilities: Floats, decoding: Decoding) -> Indices:
    scores = expect_a_ruling(np.log(probabilities * _IN_TASK + 1e-30), decoding)
    by_label = smooth(scores, np.zeros(len(scores), bool), decoding) @ _PARTS_OF_LABEL.T
    labels: Indices = by_label.argmax(axis=1)
    return labels
