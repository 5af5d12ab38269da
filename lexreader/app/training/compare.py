"""Two models' labels against the user's, sentence by sentence, on decisions that neither learned from."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

import numpy as np

from lexreader.app.models.info import counted
from lexreader.app.segment import score_prepared
from lexreader.app.training.examples import TrainingExample
from lexreader.app.training.voices import VoiceComparison, voiced_examples
from lexreader.core.document import Span
from lexreader.core.errors import ModelError
from lexreader.core.labels import LABELS, PARTS, Label
from lexreader.core.progress import Progress, silent
from lexreader.model.arrays import Flags, Indices
from lexreader.model.model import Model
from lexreader.model.scheme import PART_SCHEME
from lexreader.model.training.metrics import Scores

ENOUGH_DECISIONS, ENOUGH_SENTENCES = 3, 20
_QUOTED = 240


class ChangedPassage(NamedTuple):
    decision_id: str
    title: str
    span: Span
    quote: str
    sentences: int
    before: Label
    after: Label
    gold: tuple[Label, ...]  # empty where the user has said nothing

    @property
    def effect(self) -> str:
        if not self.gold:
            return "Not checked"
        if self.after in self.gold:
            return "Now right"
        return "Now wrong" if self.before in self.gold else "Still wrong"


@dataclass(eq=False)
class LabelErrors:
    """How one model did."""

    tally: Scores = field(default_factory=Scores)  # counts sentences
    wrong_parts: int = 0

    def add(self, allowed: Flags, parts: Indices) -> int:
        """Gives the number of wrong labels."""
        before, ones = self.wrong, np.ones(len(parts), int)
        self.tally.add(allowed @ (1 << np.arange(len(PARTS))), parts, ones.astype(float), ones)
        self.wrong_parts += int((~allowed[np.arange(len(parts)), parts]).sum())
        return self.wrong - before

    @property
    def sentences(self) -> int:
        return round(float(self.tally.labels.sum()))

    @property
    def wrong(self) -> int:
        return self.sentences - round(float(self.tally.labels.trace()))

    def in_100(self, count: int) -> int:
        """One mistake is never rounded to none."""
        return max(round(100 * count / max(self.sentences, 1)), min(count, 1))

    def of_label(self, label: Label) -> tuple[int, int]:
        """How many sentences have this label, and how many in 100 of them it gave another."""
        index = LABELS.index(label)
        row = self.tally.labels[index]
        return round(row.sum()), round(100 * (1 - row[index] / row.sum())) if row.any() else 0


@dataclass(eq=False)
class Comparison:
    against: str  # the model that `before` stands for
    fair: bool = True  # neither model has learned from the decisions
    before: LabelErrors = field(default_factory=LabelErrors)
    after: LabelErrors = field(default_factory=LabelErrors)
    decisions: int = 0
    improved: int = 0
    worsened: int = 0
    partly_corrected: int = 0
    changes: list[ChangedPassage] = field(default_factory=list)
    voices: VoiceComparison = field(default_factory=VoiceComparison)

    def add(self, example: TrainingExample, before: Indices, after: Indices) -> None:
        allowed = example.sequence.allowed
        known = allowed.any(axis=1)
        gain = self.before.add(allowed[known], before[known]) - self.after.add(allowed[known], after[known])
        self.decisions += 1
        self.improved += gain > 0
        self.worsened += gain < 0
        self.partly_corrected += not example.whole
        self.changes += _changes(example, before, after)

    @property
    def wrong(self) -> tuple[int, int]:
        """Sentences in 100, before and after."""
        return self.before.in_100(self.before.wrong), self.after.in_100(self.after.wrong)

    @property
    def wrong_parts(self) -> tuple[int, int]:
        return self.before.in_100(self.before.wrong_parts), self.after.in_100(self.after.wrong_parts)

    @property
    def conclusive(self) -> bool:
        return self.decisions >= ENOUGH_DECISIONS and self.before.sentences >= ENOUGH_SENTENCES

    @property
    def worse(self) -> bool:
        """By the figures as they are shown. The detailed parts settle a tie."""
        labels_worse = (self.wrong[1], self.wrong_parts[1]) > (self.wrong[0], self.wrong_parts[0])
        return labels_worse or self.voices.worse

    @property
    def headline(self) -> str:
        if self.voices.decisions and not self.decisions:
            return self.voices.headline
        if not self.decisions:
            return "There are too few decisions to tell whether it helped."
        movement = _movement(*self.wrong)
        if self.conclusive:
            return f"Wrong sentences {movement}."
        return f"There are too few decisions to be sure, but wrong sentences {movement}."

    @property
    def remarks(self) -> list[str]:
        if not self.voices.decisions:
            return self._label_remarks
        if not self.decisions:
            return self.voices.remarks
        return [*self._label_remarks, self.voices.headline, *self.voices.remarks]

    @property
    def _label_remarks(self) -> list[str]:
        if not self.decisions:
            return [
                "A fair test needs a decision that the model has not learned from. "
                f"Correct at least {ENOUGH_DECISIONS} decisions of the court, and train again."
            ]
        remarks = [
            f"Against “{self.against}”, on {counted(self.before.sentences, 'sentence')} of "
            f"{counted(self.decisions, 'decision')}: {self.improved} got better and {self.worsened} worse."
        ]
        if not self.fair:
            remarks.append(
                "This is no fair test: it flatters the model that learned from these very decisions."
            )
        if self.wrong_parts[0] > self.wrong[0] or self.wrong_parts[1] > self.wrong[1] + 1:
            remarks.append(f"Counting the detailed parts too, they {_movement(*self.wrong_parts)}.")
        if self.partly_corrected:
            remarks.append(
                f"In {counted(self.partly_corrected, 'partly corrected decision')} only the corrected "
                "sentences count, and those are the hard ones. Mark a decision as reviewed to count them all."
            )
        return remarks

    def by_label(self) -> list[tuple[Label, int, int, int]]:
        """Each label, its sentences, and how many in 100 of them were wrong before and after."""
        rows = ((label, *self.before.of_label(label), self.after.of_label(label)[1]) for label in LABELS)
        return [row for row in rows if row[1]]


def parts_by(model: Model, example: TrainingExample) -> Indices:
    """As the reader would show them, had the user corrected nothing."""
    prepared = example.prepared
    return score_prepared(prepared, model).uncorrected[0][prepared.in_body]


def compare(
    old: Model, new: Model, examples: Sequence[TrainingExample], progress: Progress = silent
) -> Comparison:
    """On the specimens that neither has learned, if there are any. They are in the old model's encoding."""
    if not examples:
        raise ModelError("Models are compared on corrected decisions, and there are none.")
    unseen = unseen_by(examples, old, new)
    comparison, examples = Comparison(old.name, fair=bool(unseen)), unseen or examples
    for done, example in enumerate(examples):
        progress("Comparing", done, len(examples))
        for voiced in voiced_examples([example]):
            comparison.voices.add(voiced, old, new)
        if not example.has_labels:
            continue
        seen_anew = example if new.encoder is old.encoder else example.encoded_by(new.encoder)
        comparison.add(example, parts_by(old, example), parts_by(new, seen_anew))
    return comparison


def unseen_by(examples: Sequence[TrainingExample], *models: Model) -> list[TrainingExample]:
    return [one for one in examples if not any(one.digest in model.learned_from for model in models)]


def _movement(before: int, after: int) -> str:
    if before == after:
        return f"stayed at {before} in 100"
    return f"{'fell' if after < before else 'rose'} from {before} to {after} in 100"


def _changes(example: TrainingExample, before: Indices, after: Indices) -> list[ChangedPassage]:
    prepared = example.prepared
    spans = [span for span, in_body in zip(prepared.sentences, prepared.in_body, strict=True) if in_body]
    truths = example.sequence.allowed @ PART_SCHEME.in_group
    verdicts = [
        (PARTS[old].label, PARTS[new].label, tuple(LABELS[index] for index in np.flatnonzero(gold)))
        for old, new, gold in zip(before, after, truths, strict=True)
    ]
    changes = []
    for verdict, run in groupby(range(len(spans)), verdicts.__getitem__):
        if verdict[0] is not verdict[1]:
            rows = list(run)
            span = Span(spans[rows[0]].start, spans[rows[-1]].end)
            quote = prepared.document.text[span.start : min(span.end, span.start + _QUOTED)]
            changes.append(ChangedPassage(example.id, example.title, span, quote, len(rows), *verdict))
    return changes
