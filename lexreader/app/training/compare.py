"""Two models' labels against the user's, sentence by sentence, on decisions that neither learned from."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

import numpy as np

from lexreader.app.segment import score_prepared
from lexreader.app.training.activation import ENOUGH_DECISIONS, ENOUGH_SENTENCES
from lexreader.app.training.examples import TrainingExample
from lexreader.app.training.voices import VoiceComparison, voiced_examples
from lexreader.core.document import Span
from lexreader.core.errors import ModelError
from lexreader.core.labels import LABELS, PARTS, Label
from lexreader.core.progress import Progress, silent
from lexreader.i18n import _, ngettext
from lexreader.model.arrays import Flags, Indices
from lexreader.model.model import Model
from lexreader.model.scheme import PART_SCHEME
from lexreader.model.training.metrics import Scores

_QUOTED = 240


class ChangedPassage(NamedTuple):
    """A run of sentences that the two models label differently."""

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
            return _("Not checked")
        if self.after in self.gold:
            return _("Now right")
        return _("Now wrong") if self.before in self.gold else _("Still wrong")


class LabelCounts(NamedTuple):
    """One label's errors in sentences, before and after."""

    label: Label
    sentences: int  # those that have this label
    missed: tuple[int, int]  # of those, the ones that got another
    wrongly_given: tuple[int, int]  # other sentences that got this one


@dataclass(eq=False)
class LabelErrors:
    """One model's errors, counted in sentences."""

    scores: Scores = field(default_factory=Scores)
    wrong_parts: int = 0

    def add(self, allowed: Flags, parts: Indices) -> int:
        """Gives the number of wrong labels."""
        before, ones = self.wrong, np.ones(len(parts), int)
        self.scores.add(allowed @ (1 << np.arange(len(PARTS))), parts, ones.astype(float), ones)
        self.wrong_parts += int((~allowed[np.arange(len(parts)), parts]).sum())
        return self.wrong - before

    @property
    def sentences(self) -> int:
        return round(float(self.scores.labels.sum()))

    @property
    def wrong(self) -> int:
        return self.sentences - round(float(self.scores.labels.trace()))

    def in_100(self, count: int) -> int:
        """One mistake is never rounded to none."""
        return max(round(100 * count / max(self.sentences, 1)), min(count, 1))

    def of_label(self, label: Label) -> tuple[int, int, int]:
        """How many sentences have this label, how many of those it missed, and how many others got it."""
        index, confusion = LABELS.index(label), self.scores.labels
        true, given, right = confusion[index].sum(), confusion[:, index].sum(), confusion[index, index]
        return round(true), round(true - right), round(given - right)


@dataclass(eq=False)
class Comparison:
    """Two models' errors on the same decisions."""

    against: str  # the model that `before` stands for
    fair: bool = True  # neither model has learned from the decisions
    before: LabelErrors = field(default_factory=LabelErrors)
    after: LabelErrors = field(default_factory=LabelErrors)
    decisions: int = 0
    improved: int = 0
    worsened: int = 0
    partly_corrected: int = 0
    disturbed: int = 0  # sentences that lost a label which the user had left standing
    changes: list[ChangedPassage] = field(default_factory=list)
    voices: VoiceComparison = field(default_factory=VoiceComparison)

    def add(
        self, example: TrainingExample, before: Indices, after: Indices, standing: Flags | None = None
    ) -> None:
        """Count one decision. `standing` is the parts that its uncorrected sentences were left with."""
        if standing is not None:
            rows = np.arange(len(standing))
            self.disturbed += int((standing[rows, before] & ~standing[rows, after]).sum())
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
    def conclusive(self) -> bool:
        return self.decisions >= ENOUGH_DECISIONS and self.before.sentences >= ENOUGH_SENTENCES

    @property
    def better(self) -> bool:
        """Corrected sentences start out wrong, so any change would flatter: the disturbed ones count too."""
        return self.after.wrong + self.disturbed < self.before.wrong

    @property
    def worse(self) -> bool:
        """The detailed parts settle a tie."""
        old, new = ((errors.wrong, errors.wrong_parts) for errors in (self.before, self.after))
        return new > old or self.voices.worse

    @property
    def headline(self) -> str:
        if self.voices.decisions and not self.decisions:
            return self.voices.headline
        if not self.decisions:
            return _("There are too few decisions to tell whether it helped.")
        before, after = self.before.wrong, self.after.wrong
        if after == before:
            words = _("Wrong sentences stayed at {before:,}, out of {count:,}.")
        elif after < before:
            words = _("Wrong sentences fell from {before:,} to {after:,}, out of {count:,}.")
        else:
            words = _("Wrong sentences rose from {before:,} to {after:,}, out of {count:,}.")
        words = words.format(before=before, after=after, count=self.before.sentences)
        return words if self.conclusive else f"{words} {_('That is too little to be sure.')}"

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
            advice = ngettext(
                "Correct at least {count} decision of the court, and train again.",
                "Correct at least {count} decisions of the court, and train again.",
                ENOUGH_DECISIONS,
            ).format(count=ENOUGH_DECISIONS)
            return [f"{_('A fair test needs a decision that the model has not learned from.')} {advice}"]
        remarks = [
            ngettext(
                "Against “{model}”, on {count:,} decision: {better} got better and {worse} worse.",
                "Against “{model}”, on {count:,} decisions: {better} got better and {worse} worse.",
                self.decisions,
            ).format(model=self.against, count=self.decisions, better=self.improved, worse=self.worsened)
        ]
        if not self.fair:
            remarks.append(
                _("This is no fair test: it flatters the model that learned from these decisions.")
            )
        if (self.before.wrong_parts, self.after.wrong_parts) != (self.before.wrong, self.after.wrong):
            remarks.append(
                _(
                    "Counting the detailed parts too, wrong sentences went from {before:,} to {after:,}."
                ).format(before=self.before.wrong_parts, after=self.after.wrong_parts)
            )
        return remarks + self._remarks_on_the_uncorrected

    @property
    def _remarks_on_the_uncorrected(self) -> list[str]:
        partly = ngettext(
            "In {count:,} partly corrected decision only the corrected sentences count, and those are the "
            "hard ones. Mark it as reviewed to count them all.",
            "In {count:,} partly corrected decisions only the corrected sentences count, and those are the "
            "hard ones. Mark them as reviewed to count them all.",
            self.partly_corrected,
        )
        disturbed = ngettext(
            "The label also changed in {count:,} sentence that you left alone.",
            "The label also changed in {count:,} sentences that you left alone.",
            self.disturbed,
        )
        counts = ((partly, self.partly_corrected), (disturbed, self.disturbed))
        return [words.format(count=count) for words, count in counts if count]

    def by_label(self) -> list[LabelCounts]:
        """Each label that the user or either model gave."""
        rows = []
        for label in LABELS:
            sentences, missed, wrongly_given = zip(
                self.before.of_label(label), self.after.of_label(label), strict=True
            )
            if any((*sentences, *wrongly_given)):
                rows.append(LabelCounts(label, max(sentences), missed, wrongly_given))
        return rows


def parts_by(model: Model, example: TrainingExample) -> Indices:
    """As the reader would show them, had the user corrected nothing."""
    prepared = example.prepared
    return score_prepared(prepared, model).uncorrected.parts[prepared.in_body]


def compare(
    old: Model, new: Model, examples: Sequence[TrainingExample], progress: Progress = silent
) -> Comparison:
    """Compare on the examples that neither has learned, if any. They are in the old model's encoding."""
    if not examples:
        raise ModelError(_("Models are compared on corrected decisions, and there are none."))
    unseen = unseen_by(examples, old, new)
    comparison, examples = Comparison(old.name, fair=bool(unseen)), unseen or examples
    for done, example in enumerate(examples):
        progress(_("Comparing"), done, len(examples))
        for voiced in voiced_examples([example]):
            comparison.voices.add(voiced, old, new)
        if not example.has_labels:
            continue
        seen_anew = example if new.encoder is old.encoder else example.encoded_by(new.encoder)
        comparison.add(example, parts_by(old, example), parts_by(new, seen_anew))
    return comparison


def unseen_by(examples: Sequence[TrainingExample], *models: Model) -> list[TrainingExample]:
    """The examples that none of the models has learned from."""
    return [one for one in examples if not any(one.digest in model.learned_from for model in models)]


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
