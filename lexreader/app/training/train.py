"""The use case behind the Train button and `lexreader train`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import numpy as np

from lexreader.app.models.info import History, ModelInfo, model_name, same_name
from lexreader.app.models.store import ModelStore
from lexreader.app.training.activation import Verdict, explanation, strictest, verdict_on
from lexreader.app.training.compare import Comparison, parts_by, unseen_by
from lexreader.app.training.examples import TrainingExample
from lexreader.app.training.voices import train_voices, voiced_examples
from lexreader.core.errors import ModelError
from lexreader.i18n import _, ngettext
from lexreader.model.arrays import Indices
from lexreader.model.courts import sort_by_court
from lexreader.model.decoding import Decoding
from lexreader.model.encoders.base import Encoder
from lexreader.model.model import Model
from lexreader.model.training.finetune import (
    FinetuneExample,
    FinetuneOptions,
    Watch,
    finetune,
    train_anew,
    without_replaced_specialists,
)

USUAL_NAME = "My courts"
_FEWEST_FOLDS, _MOST_FOLDS = 2, 5
# Folds times decisions. Two halves together cost about one training, and a few decisions need finer folds.
_TEST_BUDGET = 20


@dataclass(frozen=True)
class TrainOptions:
    """What to call the model, how to train it, and whether to put it to use."""

    name: str
    finetuning: FinetuneOptions = field(default_factory=FinetuneOptions)
    encoder: Encoder | None = None  # to start from nothing, on this encoder
    on_hand: frozenset[str] = frozenset()  # digests of all that the user could have chosen
    activate: bool | None = None  # None leaves it to the verdict


class Step(NamedTuple):
    """How far training has got. Round 0 trains the model, and each later one a stand-in for the test."""

    round: int
    rounds: int
    done: float
    loss: float | None

    @property
    def activity(self) -> str:
        if not self.round:
            return _("Training…")
        return _("Testing, round {round} of {rounds}…").format(round=self.round, rounds=self.rounds - 1)

    @property
    def overall(self) -> float:
        return (self.round + self.done) / self.rounds


@dataclass(frozen=True)
class Report:
    """What came of a training: the saved model, its tests, and whether it is in use."""

    info: ModelInfo
    comparison: Comparison
    # Where the model in use has learned some of the decisions, it can be tested on the others alone.
    against_parent: Comparison | None
    activated: bool
    replaces_base: bool
    verdict: Verdict

    @property
    def worse(self) -> bool:
        return self.verdict is Verdict.WORSE

    @property
    def remarks(self) -> list[str]:
        remarks = self.comparison.remarks
        if self.comparison.decisions or self.comparison.voices.decisions:
            remarks[0] += " " + _("Each was left out of training while it was tested.")
        if other := self.against_parent:
            words = ngettext(
                "Against “{model}”, on the {count:,} decision that it had not learned from, "
                "wrong sentences went from {before:,} to {after:,}.",
                "Against “{model}”, on the {count:,} decisions that it had not learned from, "
                "wrong sentences went from {before:,} to {after:,}.",
                other.decisions,
            )
            before, after = other.before.wrong, other.after.wrong
            remarks.append(
                words.format(model=other.against, count=other.decisions, before=before, after=after)
            )
        return remarks

    @property
    def status_message(self) -> str:
        """Whether the model is in use and, unless the user overruled the verdict, why."""
        if not self.activated:
            words = _("The model “{name}” is saved but not in use.")
        elif self.replaces_base:
            words = _("The model “{name}” is now in use, for every court.")
        else:
            words = _(
                "The model “{name}” is now in use for decisions like these, "
                "and other courts are labelled as before."
            )
        words = words.format(name=self.info.name)
        return f"{words} {explanation(self.verdict)}" if self.activated == self.verdict.allows_use else words


class _TrainedLabels(NamedTuple):
    model: Model
    comparison: Comparison  # against the model that it went on from
    against_parent: Comparison
    verdicts: list[Verdict]  # one for each court


def train(
    store: ModelStore,
    parent: Model,
    examples: Sequence[TrainingExample],
    options: TrainOptions,
    watch: Callable[[Step], None] = lambda step: None,
) -> Report:
    """Nothing is written until the end, so a cancel, which `watch` raises, leaves everything as it was."""
    name = model_name(options.name)
    voiced = voiced_examples(examples, lambda *_progress: watch(Step(0, 1, 0, None)))
    labelled = [example for example in examples if example.has_labels]
    if not labelled and not voiced:
        raise ModelError(_("There is nothing to learn from: no sentence has been corrected or labelled."))
    model = parent.with_voice_specialists(parent.name, ())
    labels = _TrainedLabels(model, Comparison(parent.name), Comparison(parent.name), [])
    if labelled:
        labels = _train_labels(model, labelled, name, options, watch)
    model, comparison, against_parent, verdicts = labels
    replaces_base = bool(labelled) and not model.base
    # Voices take a moment beside labels, so the bar shows them only when they are all there is.
    voices, comparison.voices, voice_verdicts = train_voices(
        parent, voiced, options.on_hand, lambda done: watch(Step(0, 1, 1 if labelled else done, None))
    )
    model = model.with_voice_specialists(name, voices)

    inherited = model.learned_from - {example.digest for example in examples}
    objections = {
        Verdict.WORSE: comparison.worse or against_parent.worse,
        Verdict.EVERY_COURT: replaces_base,
        Verdict.UNCHOSEN_PARENT: not inherited <= store.active().learned_from,
    }
    verdict = strictest([*verdicts, *voice_verdicts, *filter(objections.get, objections)])

    before, after_all = comparison.wrong if comparison.decisions else (None, None)
    ids = _library_ids(parent, examples, model)
    info = store.save(
        model, History(name, len(examples), parent.name, False, before, after_all, library_ids=ids)
    )
    # The parent may just have lost its name to this model.
    for tested in (comparison, against_parent):
        if tested.against == parent.name and same_name(parent.name, name) and "history" in parent.manifest:
            tested.against += f"@{parent.manifest['history']['version']}"
    activated = verdict.allows_use if options.activate is None else options.activate
    if activated:
        store.activate(info)
    tested_on_parent = against_parent if against_parent.decisions else None
    return Report(info, comparison, tested_on_parent, activated, replaces_base, verdict)


def _train_labels(
    parent: Model,
    examples: Sequence[TrainingExample],
    name: str,
    options: TrainOptions,
    watch: Callable[[Step], None],
) -> _TrainedLabels:
    encoded = [example.encoded_by(options.encoder) for example in examples] if options.encoder else examples
    start = without_replaced_specialists(
        parent, [example.finetune_example(None) for example in examples], options.on_hand
    )
    to_finetune = [example.finetune_example(None if options.encoder else start) for example in encoded]
    courts = sort_by_court(np.array([one.style for one in to_finetune]), start.known_courts)[0]
    folds = _folds(to_finetune, courts, start)

    def run_round(round: int, left_out: Sequence[int] = ()) -> Model:
        kept = [one for index, one in enumerate(to_finetune) if index not in left_out]
        return _trained(start, kept, name, options, partial(_report_step, watch, round, len(folds) + 1))

    model = run_round(0)
    comparison, against_parent = Comparison(start.name), Comparison(parent.name)
    by_court = [Comparison(start.name) for _court in courts]
    court_of = {index: test for court, test in zip(courts, by_court, strict=True) for index in court.tolist()}
    for round, fold in enumerate(folds, 1):
        stand_in = run_round(round, fold)
        for index in fold:
            example, after = examples[index], parts_by(stand_in, encoded[index])
            before, standing = parts_by(start, example), to_finetune[index].pseudo_labels
            for test in (comparison, court_of[index]):
                test.add(example, before, after, standing.allowed if standing else None)
            if start is not parent and unseen_by([example], parent):
                against_parent.add(example, parts_by(parent, example), after)
    verdicts = [
        verdict_on(test, all(examples[index].reviewed for index in court))
        for court, test in zip(courts, by_court, strict=True)
    ]
    return _TrainedLabels(model, comparison, against_parent, verdicts)


def _trained(
    start: Model, to_finetune: Sequence[FinetuneExample], name: str, options: TrainOptions, watch: Watch
) -> Model:
    if options.encoder is None:
        return finetune(start, to_finetune, name, options.finetuning, watch)
    learned = frozenset(one.digest for one in to_finetune)
    graph = train_anew(to_finetune, options.finetuning, watch)
    return Model(name, options.encoder, graph, Decoding(), learned_from=learned)


def _folds(
    to_finetune: Sequence[FinetuneExample], courts: Sequence[Indices], start: Model
) -> list[list[int]]:
    """What `start` has not seen, dealt out court by court so that no round loses a whole court."""
    if len(to_finetune) < 2:
        return []
    unseen = [int(i) for court in courts for i in court if to_finetune[i].digest not in start.learned_from]
    count = min(max(_TEST_BUDGET // len(to_finetune), _FEWEST_FOLDS), _MOST_FOLDS, len(unseen))
    return [unseen[first::count] for first in range(count)]


def _library_ids(parent: Model, examples: Sequence[TrainingExample], model: Model) -> dict[str, str]:
    ids = parent.manifest.get("history", {}).get("library_ids", {})
    ids = ids | {example.digest: example.id for example in examples if example.in_library}
    return {digest: id for digest, id in ids.items() if digest in model.learned_from}


def _report_step(
    watch: Callable[[Step], None], round: int, rounds: int, done: float, loss: float | None
) -> None:
    watch(Step(round, rounds, done, loss))
