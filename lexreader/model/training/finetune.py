"""Training a model on a user's courts, without changing what it does for any other."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from lexreader.core.labels import Label
from lexreader.model.arrays import Floats, Weights, unit_rows
from lexreader.model.courts import Courts, sort_by_court
from lexreader.model.decoding import choose, smooth
from lexreader.model.formulas import Formulas
from lexreader.model.habits import HabitExample, learn_habits
from lexreader.model.inputs import place_columns
from lexreader.model.model import Model, Specialist
from lexreader.model.scheme import PART_SCHEME
from lexreader.model.training.augment import GENTLE, Augmentation, augment
from lexreader.model.training.examples import LabelledSequence, possible_parts
from lexreader.model.training.network import Example, initial_weights
from lexreader.model.training.trainer import Schedule, train

# Called after each step with the share of the training that is done, and now and then with the loss too.
Watch = Callable[[float, float | None], None]

_STAGES = 12
_NEW_PROJECTION, _NEW_HIDDEN = 192, 96
_CAUTION, _LEAST_CAUTION = 3, 1.2  # what a tagger knew counts as this many decisions
_CAUTION_TIMES_ERROR, _LEAST_ERROR = 0.25, 0.01  # or as more, if under a twelfth of its labels were wrong
_LEAST_FULLNESS = 0.1
_MOST_ANCHOR_WEIGHT = 0.3
_RULED_OUT = -60.0  # in log odds
# From a few decisions these layers would learn how long each part happened to be, and so would the weights
# of a sentence's place. The rest of the projection learns the court's wording, which carries over.
_UPPER_LAYERS = ("gru_input", "gru_state", "gru_bias", "output", "output_bias")
_WORDING_RATE, _WORDING_DROPOUT = 2.4e-3, 0.4  # with much hidden, no few columns can fit the decisions
_IN_ONE_COURT = replace(GENTLE, lengthen=0.25)


class FinetuneExample(NamedTuple):
    """One decision to learn from."""

    digest: str
    style: Floats
    sequence: LabelledSequence
    formulas: Formulas
    # The model's own sure labels for what was left uncorrected. Without them, a few corrections of one
    # label would teach that everything has that label.
    pseudo_labels: LabelledSequence | None = None


@dataclass(frozen=True)
class FinetuneOptions:
    """How long to train, and whether for the examples' courts or for all."""

    effort: float = 1.0  # scales the number of steps
    everywhere: bool = False  # retrain the base itself, though other courts suffer
    seed: int = 0


def unwatched(done: float, loss: float | None) -> None:
    """For callers that neither watch nor cancel."""


def without_replaced_specialists(
    model: Model, examples: Sequence[FinetuneExample], on_hand: frozenset[str]
) -> Model:
    """The model less the specialists that these examples replace: those are better trained afresh.

    One stays if it knows a court that they do not cover, or decisions that are not `on_hand` to choose from.
    """

    def is_replaced(specialist: Specialist) -> bool:
        again = [
            finetune_example.style
            for finetune_example in examples
            if finetune_example.digest in specialist.learned_from
        ]
        covered = {specialist.courts.likeness(style).argmax() for style in again}
        whole = len(again) == len(specialist.learned_from)
        return whole or (specialist.learned_from <= on_hand and len(covered) == len(specialist.courts))

    kept = tuple(specialist for specialist in model.specialists if not is_replaced(specialist))
    return model if kept == model.specialists else model.with_specialists(model.name, kept)


def finetune(
    model: Model,
    examples: Sequence[FinetuneExample],
    name: str,
    options: FinetuneOptions,
    watch: Watch = unwatched,
) -> Model:
    """Each court goes on from the tagger that labels it now. Courts that share one are trained together."""
    from lexreader.model.onnx_graph import read_weights, write_graph  # onnx is slow to import

    styles = np.array([finetune_example.style for finetune_example in examples])
    base = model.base or model
    members, all_courts = sort_by_court(styles, model.known_courts)
    by_start: dict[int | None, list[int]] = {}
    for number, court in enumerate(members):
        starts = [None if options.everywhere else model.specialist_for(style) for style in styles[court]]
        by_start.setdefault(max(starts, key=starts.count), []).append(number)

    old, new, done = list(model.specialists), [], 0.0
    for start, numbers in by_start.items():
        courts = [members[number] for number in numbers]
        trained = [examples[index] for court in courts for index in court]
        share = len(trained) / len(examples)
        # A court with one decision must be heard beside a court with fifty.
        turns = np.concatenate([np.full(len(court), len(court) ** -0.5) for court in courts])
        parent = base if start is None else Model(name, base.encoder, old[start].graph, base.decoding)
        steps = min(12 * min(len(courts), 4) + 6 * len(trained), 600) * options.effort
        schedule = _schedule(
            steps, Schedule(batch=3 + min(len(trained) // 40, 5), rate=1.2e-3, decay=0, dropout=0.1)
        )
        part = partial(_part_of, watch, done, share)
        known = read_weights(parent.graph)
        wording_only = "projection" in known and not options.everywhere
        if wording_only:
            wording = replace(schedule.schedule, rate=_WORDING_RATE, dropout=_WORDING_DROPOUT)
            schedule = _Finetuning(replace(wording, frozen=_UPPER_LAYERS), schedule.drawn, _IN_ONE_COURT)
        fitted = _fit(known, trained, turns, schedule, options.seed, part)
        if wording_only:
            place = place_columns(trained[0].sequence.features)
            fitted["projection"][place] = known["projection"][place]
        trust = _trust(parent, trained)
        weights: Weights = {key: known[key] + trust * (fitted[key] - known[key]) for key in known}
        learned = frozenset(finetune_example.digest for finetune_example in trained)
        habits = tuple(learn_habits([_filled_in(examples[i], parent) for i in court]) for court in courts)
        specialist = Specialist(write_graph(weights), all_courts.take(np.array(numbers)), learned, habits)
        if start is not None:
            old[start], specialist = _hand_over(old[start], specialist, model.known_courts)
        new.append(specialist)
        done += share
    if options.everywhere:
        learned = base.learned_from | new[0].learned_from
        return Model(name, base.encoder, new[0].graph, base.decoding, learned_from=learned)
    return model.with_specialists(name, (*(one for one in old if len(one.courts)), *new))


def train_anew(
    examples: Sequence[FinetuneExample], options: FinetuneOptions, watch: Watch = unwatched
) -> bytes:
    """A tagger from nothing, for an encoder that has none."""
    from lexreader.model.onnx_graph import write_graph

    width = examples[0].sequence.example().inputs.shape[1]
    start = initial_weights(width, _NEW_PROJECTION, _NEW_HIDDEN, np.random.default_rng(options.seed))
    schedule = _schedule(min(90 + 3 * len(examples), 1200) * options.effort, Schedule(batch=6))
    return write_graph(_fit(start, examples, np.ones(len(examples)), schedule, options.seed, watch))


def _trust(tagger: Model, examples: Sequence[FinetuneExample]) -> float:
    """How far to go from the tagger towards what these decisions trained it, from 0 to 1.

    A few decisions may all be odd ones. A tagger that fails on each of them has little to lose, and one that
    gets nearly all of them right has little to gain.
    """
    wrong, labelled, whole = np.array([_characters(tagger, example.sequence) for example in examples]).T
    at_best = 1 - (wrong / whole).min()
    error = np.mean(wrong / np.maximum(labelled, 1))
    caution = max(_CAUTION * at_best**4, _CAUTION_TIMES_ERROR / max(error, _LEAST_ERROR), _LEAST_CAUTION)
    evidence = len(examples) - 0.5  # a single decision often misleads
    evidence *= float(np.mean([_fullness(example.sequence) for example in examples]))
    return float(evidence / (evidence + caution))


def _fullness(sequence: LabelledSequence) -> float:
    """What a decision counts for. One without Background or Analysis would teach that the court has none."""
    possible = possible_parts(sequence.allowed)
    shown = [possible[:, PART_SCHEME.flags(one.parts)].any() for one in (Label.BACKGROUND, Label.ANALYSIS)]
    return max(float(np.mean(shown)), _LEAST_FULLNESS)


def _characters(tagger: Model, sequence: LabelledSequence) -> tuple[int, int, int]:
    """How many the tagger gets wrong, how many are labelled, and how many there are."""
    labels = tagger.scheme.in_group[tagger.score(sequence.features).argmax(axis=1)]
    right = ((sequence.allowed @ tagger.scheme.in_group) & labels).any(axis=1)
    labelled, lengths = sequence.allowed.any(axis=1), sequence.features.lengths
    return lengths[labelled & ~right].sum(), lengths[labelled].sum(), lengths.sum()


def _filled_in(example: FinetuneExample, tagger: Model) -> HabitExample:
    """Where the user has left a choice of parts, or said nothing, the tagger that they corrected chooses."""
    features, allowed = example.sequence.features, example.sequence.allowed
    if example.pseudo_labels is not None:
        allowed = allowed | example.pseudo_labels.allowed
    scores = np.where(possible_parts(allowed), tagger.score(features), _RULED_OUT)
    probabilities = smooth(scores, features.opens_block, tagger.decoding, tagger.scheme)
    return HabitExample(example.formulas, features, choose(probabilities, tagger.decoding, tagger.scheme)[0])


def _hand_over(old: Specialist, new: Specialist, rivals: Courts) -> tuple[Specialist, Specialist]:
    """A court that is trained further passes to the new specialist. The old one keeps its other courts."""
    courts, directions = new.courts, unit_rows(new.courts.styles)
    likeness = old.courts.likeness(directions)
    passed, habits = np.zeros(len(old.courts), bool), list(new.habits)
    for court, source in enumerate(likeness.argmax(axis=1)):
        if likeness[court, source] > rivals.bar(directions[court]):
            passed[source] = True
            courts = courts.absorbing(court, old.courts, source)
            if old.habits:
                habits[court] += old.habits[source]
    kept = old.of_courts(np.flatnonzero(~passed))
    return kept, Specialist(new.graph, courts, new.learned_from | old.learned_from, tuple(habits))


class _Finetuning(NamedTuple):
    schedule: Schedule
    drawn: int  # decisions a stage
    augmentation: Augmentation = Augmentation()


def _schedule(steps: float, schedule: Schedule) -> _Finetuning:
    each = -(-int(steps) // _STAGES) or 1
    stages = max(round(steps / each), 1)
    return _Finetuning(replace(schedule, epochs=stages), each * schedule.batch)


def _fit(
    weights: Weights,
    examples: Sequence[FinetuneExample],
    turns: Floats,
    course: _Finetuning,
    seed: int,
    watch: Watch,
) -> Weights:
    def example(sequence: LabelledSequence, weight: float) -> Example:
        varied = augment(sequence, course.augmentation, random).example()
        return varied._replace(importance=varied.importance * np.float32(weight))

    random = np.random.default_rng(seed)
    sources, shares = [], []
    for finetune_example, turn in zip(examples, turns, strict=True):
        for sequence, weight in _weighed(finetune_example):
            sources.append(partial(example, sequence, weight))
            shares.append(turn)
    edges = np.cumsum(shares) / np.sum(shares)

    def draw(random: np.random.Generator) -> list[Callable[[], Example]]:
        # Evenly spaced from a random start, so that no decision is passed over by bad luck.
        points = (np.arange(course.drawn) + random.random()) / course.drawn
        return [sources[index] for index in np.searchsorted(edges[:-1], points)]

    stages = train(weights, draw, course.schedule, random, lambda _, step, steps: watch(step / steps, None))
    for stage in stages:
        weights = stage.weights
        watch(stage.number / course.schedule.epochs, stage.loss)
    return weights


def _weighed(finetune_example: FinetuneExample) -> list[tuple[LabelledSequence, float]]:
    """All of a decision's anchors together weigh no more than its corrections."""
    if finetune_example.pseudo_labels is None or not finetune_example.pseudo_labels.allowed.any():
        return [(finetune_example.sequence, 1)]
    pseudo_labels = min(finetune_example.pseudo_labels.allowed.any(axis=1).sum(), Augmentation().longest)
    weight = min(finetune_example.sequence.allowed.any(axis=1).sum() / pseudo_labels, _MOST_ANCHOR_WEIGHT)
    return [(finetune_example.sequence, 1), (finetune_example.pseudo_labels, weight)]


def _part_of(watch: Watch, before: float, share: float, done: float, loss: float | None) -> None:
    watch(before + share * done, loss)
