"""A court's habits: the order of its parts, and the headings and formulas that open each.

A tagger that is tuned on a few decisions learns their subjects sooner than their signposts, and wavers inside
a long part. So these are counted instead, and weigh the moves of a Markov chain over the tagger's scores.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np

from lexreader.core.labels import LABELS, PARTS, Label, Part
from lexreader.model.arrays import Flags, Floats, Indices, softmax, unit_rows
from lexreader.model.decoding import marginals
from lexreader.model.features import Features
from lexreader.model.formulas import Formulas, Place
from lexreader.model.scheme import PART_SCHEME


class Stage(IntEnum):
    """A label, and on which side of the reasons it stands. Most decisions pass these in this order."""

    CAPTION = 0
    EARLY_RULING = 1
    BACKGROUND = 2
    ANALYSIS = 3
    RULING = 4
    CLOSE = 5


_STAGE_LABELS = (Label.OTHER, Label.OUTCOME, Label.BACKGROUND, Label.ANALYSIS, Label.OUTCOME, Label.OTHER)
_IN_LABEL = np.eye(len(LABELS))[[LABELS.index(label) for label in _STAGE_LABELS]]  # by stage and label
_IS_ASIDE = PART_SCHEME.flags(PART_SCHEME.asides)
_RUNS_IN = PART_SCHEME.in_group & ~_IS_ASIDE[:, None]  # by part and label
_IS_RULING = _IN_LABEL[:, LABELS.index(Label.OUTCOME)]
_REASONS = [LABELS.index(Label.BACKGROUND), LABELS.index(Label.ANALYSIS)]
_BACKWARDS = np.tri(len(Stage), k=-1)
_OPEN = 1 - np.eye(len(Stage))
_OPEN[Stage.BACKGROUND :, : Stage.BACKGROUND] = 0

_FEWEST_DECISIONS = 2  # words that are peculiar to one decision, such as its parties' names, are not kept
_STRAY_REASONS, _STRAY_SHARE = 300, 0.05  # so few characters of reasons may still be part of the caption
_CAUTION = 1.4  # the habits of n decisions have n / (n + this) of the say
_UNTAUGHT_HALF_LIFE = 5  # decisions, with which the untaught tagger's share halves

# The chain's weights, in log odds, fitted on other decisions than docs/reference/adaptation.md reports on.
# The tagger has seen each sentence's neighbours, so its doubts repeat: only a firm "no" counts for much.
_SQUARED_DOUBT, _RULING_DOUBT = 0.014, 0.13
_STAGE_BIAS = np.array([0.16, 0.46, 0, 0, 0.46, 0.16])
_MOVE, _MOVE_BACK, _UNSEEN_MOVE, _UNSEEN_MOVE_BACK = -3.8, -2.3, -5.9, -3.5
_NEW_PARAGRAPH, _AFTER_HEADING = 2.0, 2.0
_BY_PLACE = np.array([3.0, 6.6, 5.25, 3.0])  # for a formula that never fails
_ALIKE_IN_MEANING = 5.3
_LEAST_CHANCE = 1e-5  # so that a correction can still steer its neighbours


class HabitExample(NamedTuple):
    """One decision to learn from."""

    formulas: Formulas
    features: Features
    parts: Indices  # of each sentence


@dataclass(frozen=True, eq=False)
class Habits:
    """Sums over a court's decisions, so that more can be added without the first ones."""

    decisions: int
    moves: Floats  # from stage to stage: the decisions that make the move
    meanings: Floats  # by stage: the vector of its first sentence, beside that of the sentence before
    keys: Indices  # of formulas, in order
    opened: Floats  # by formula and stage: the decisions in which it opens the stage
    uses: Floats  # by formula: the square root of how often each decision has it

    @property
    def arrays(self) -> dict[str, Any]:
        return vars(self) | {"decisions": np.array([self.decisions], np.int32)}

    @staticmethod
    def from_arrays(arrays: dict[str, Any]) -> "Habits":
        """The reverse of `arrays`."""
        fields: dict[str, Any] = arrays | {"decisions": arrays["decisions"].item()}
        return Habits(**fields)

    def is_sound(self, width: int) -> bool:
        """Whether these could have been counted, with an encoder of this width. For a stranger's file."""
        formulas, stages = len(self.keys), len(Stage)
        sums = self.moves, self.meanings, self.opened, self.uses
        shapes = (stages, stages), (stages, 2 * width), (formulas, stages), (formulas,)
        return bool(
            self.keys.dtype == np.uint32
            and (self.keys.shape, *(one.shape for one in sums)) == ((formulas,), *shapes)
            and all(one.dtype == np.float32 and np.isfinite(one).all() for one in sums)
            and self.decisions > 0
            and (self.keys[:-1] < self.keys[1:]).all()
            and ((self.opened >= 0) & (self.opened <= self.uses[:, None])).all()
            and (np.linalg.norm(self.meanings.astype(float), axis=1) <= 1.5 * self.decisions).all()
        )

    def __add__(self, other: "Habits") -> "Habits":
        keys, index = np.unique(np.append(self.keys, other.keys), return_inverse=True)
        opened = _summed(index, np.vstack([self.opened, other.opened]), len(keys))
        uses = _summed(index, np.append(self.uses, other.uses), len(keys))
        moves, meanings = self.moves + other.moves, self.meanings + other.meanings
        return Habits(self.decisions + other.decisions, moves, meanings, keys, opened, uses)

    def applied(self, scores: Floats, untaught: Floats, formulas: Formulas, features: Features) -> Floats:
        """A tuned tagger's scores, moved towards the court's habits. `untaught` are those of its base.

        Headings and notes keep their probability.
        """
        if self.decisions < _FEWEST_DECISIONS:
            return scores
        own = softmax(scores.astype(np.float64))
        by_label, aside = own @ _RUNS_IN + 1e-30, own[:, _IS_ASIDE].sum(axis=1, keepdims=True)
        moves = self._moves(formulas, features, own[:, PARTS.index(Part.HEADING)])
        blended = _blended(by_label, untaught, 0.5 ** (self.decisions / _UNTAUGHT_HALF_LIFE))
        habitual = marginals(_evidence(blended, aside), moves) @ _IN_LABEL
        say = self.decisions / (self.decisions + _CAUTION)
        factor = ((habitual + _LEAST_CHANCE) / by_label) ** say
        factor *= (by_label.sum(axis=1) / (by_label * factor).sum(axis=1))[:, None]
        shifted: Floats = (scores + np.log(factor) @ _RUNS_IN.T).astype(scores.dtype)
        return shifted

    def _moves(self, formulas: Formulas, features: Features, is_heading: Floats) -> Floats:
        """For each sentence but the first, the odds of coming to each stage from each, against staying."""
        unseen = (self.moves == 0) * self.decisions / (self.decisions + 1)
        order = _MOVE + _UNSEEN_MOVE * unseen + _BACKWARDS * (_MOVE_BACK + _UNSEEN_MOVE_BACK * unseen)
        layout = _NEW_PARAGRAPH * features.opens_block[1:] + _AFTER_HEADING * is_heading[:-1]
        alike = _with_the_one_before(features) @ self.meanings.T / self.decisions
        opening = _ALIKE_IN_MEANING * alike + self._signposts(formulas, len(features))
        odds: Floats = _OPEN * np.exp(order) * np.exp(opening[1:] + layout[:, None])[:, None, :]
        return odds + np.eye(len(Stage))

    def _signposts(self, formulas: Formulas, sentences: int) -> Floats:
        """By sentence and stage, what the surest formula in each place says for the stage opening there."""
        known = np.isin(formulas.keys, self.keys)
        rows, keys = formulas.rows[known], formulas.keys[known]
        index = np.searchsorted(self.keys, keys)
        surest = np.zeros((sentences, len(Place), len(Stage)))
        np.maximum.at(surest, (rows, keys % len(Place)), self.opened[index] / (self.uses[index, None] + 1))
        signposts: Floats = _BY_PLACE @ surest
        return signposts


def learn_habits(examples: Sequence[HabitExample]) -> Habits:
    """The habits of one court's decisions."""
    moves, openings = zip(*(_boundaries(example) for example in examples), strict=True)
    meanings = sum(
        (opens / np.maximum(opens.sum(axis=0), 1)).T @ _with_the_one_before(example.features)
        for opens, example in zip(openings, examples, strict=True)
    )
    shared = np.sum([opens.any(axis=0) for opens in openings], axis=0) >= _FEWEST_DECISIONS
    meanings = np.asarray(meanings * shared[:, None], np.float32)
    formulas = _count_formulas([example.formulas for example in examples], openings)
    return Habits(len(examples), np.sum(moves, axis=0, dtype=np.float32), meanings, *formulas)


def _boundaries(example: HabitExample) -> tuple[Flags, Flags]:
    """The moves that a decision makes from stage to stage, and by sentence the stage that opens there."""
    rows = np.flatnonzero(~_IS_ASIDE[example.parts])
    fitting = PART_SCHEME.in_group[example.parts[rows]] @ _IN_LABEL.T > 0
    reasons = fitting[:, Stage.BACKGROUND] | fitting[:, Stage.ANALYSIS]
    lengths = example.features.lengths[rows] * reasons
    begun = lengths.cumsum() > min(_STRAY_REASONS, lengths.sum() * _STRAY_SHARE)
    stages = np.where(begun, max(Stage) - fitting[:, ::-1].argmax(axis=1), fitting.argmax(axis=1))
    changes = np.flatnonzero(np.diff(stages)) + 1
    moves, opens = np.zeros((len(Stage), len(Stage)), bool), np.zeros((len(example.parts), len(Stage)), bool)
    moves[stages[changes - 1], stages[changes]] = True
    opens[rows[changes], stages[changes]] = True
    return moves, opens


def _count_formulas(
    decisions: Sequence[Formulas], openings: Sequence[Flags]
) -> tuple[Indices, Floats, Floats]:
    """The formulas that recur and have opened a stage, with `Habits.opened` and `Habits.uses`."""
    marking = [keys[opens[rows].any(axis=1)] for (rows, keys), opens in zip(decisions, openings, strict=True)]
    candidates = np.unique(np.concatenate(marking))
    opened = np.zeros((len(candidates), len(Stage)), np.float32)
    uses, having = np.zeros(len(candidates), np.float32), np.zeros(len(candidates), int)
    for (rows, keys), opens in zip(decisions, openings, strict=True):
        known = np.isin(keys, candidates)
        index = np.searchsorted(candidates, keys[known])
        counts = np.bincount(index, minlength=len(candidates))
        opened += _summed(index, opens[rows[known]], len(candidates)) > 0
        uses += np.sqrt(counts)
        having += counts > 0
    recurring = having >= _FEWEST_DECISIONS
    return candidates[recurring], opened[recurring], uses[recurring]


def _summed(index: Indices, values: Floats | Flags, length: int) -> Floats:
    sums = np.zeros((length, *values.shape[1:]), np.float32)
    np.add.at(sums, index, values)
    return sums


def _with_the_one_before(features: Features) -> Floats:
    vectors = features.vectors.astype(np.float32)
    own = unit_rows(vectors - vectors.mean(axis=0))
    return np.hstack([own, np.vstack([np.zeros_like(own[:1]), own[:-1]])])


def _blended(by_label: Floats, untaught: Floats, share: float) -> Floats:
    """The probabilities, with the untaught tagger given a share in dividing Background from Analysis.

    A few decisions tie each to the subjects that it happened to have, so a tuned tagger can be firmly wrong
    for pages. Where the two taggers differ, neither is firm, and the court's order and signposts decide.
    """
    tuned, other = by_label[:, _REASONS], softmax(untaught.astype(np.float64)) @ _RUNS_IN[:, _REASONS] + 1e-30
    other *= (tuned.sum(axis=1) / other.sum(axis=1))[:, None]
    blended = by_label.copy()
    blended[:, _REASONS] = (1 - share) * tuned + share * other
    return blended


def _evidence(by_label: Floats, aside: Floats) -> Floats:
    """By sentence and stage, how well the tagger's view fits. A heading or a note fits any stage."""
    doubt = -np.log(by_label @ _IN_LABEL.T + aside / 3 + 1e-5)
    evidence: Floats = np.exp(
        _STAGE_BIAS * (1 - aside) - _SQUARED_DOUBT * doubt**2 - _RULING_DOUBT * _IS_RULING * doubt
    )
    return evidence
