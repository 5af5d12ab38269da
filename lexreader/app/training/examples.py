"""Training examples: corrected decisions from the library, or labelled ones from a file."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from itertools import compress, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexreader.app.library.library import Library
from lexreader.app.library.saved import SavedDecision
from lexreader.app.prepare import PreparedDocument, prepare_document
from lexreader.app.segment import decode, score_prepared
from lexreader.app.training.jsonl import read_labelled
from lexreader.core.alignment import Alignment
from lexreader.core.annotations import Correction, VoiceCorrection
from lexreader.core.corrections import overlay
from lexreader.core.document import Document, Span
from lexreader.core.errors import UnreadableFile
from lexreader.core.labelled import LabelledDecision, LabelledSpan
from lexreader.core.labels import LABELS, PARTS, Label, Part
from lexreader.core.progress import Progress, silent
from lexreader.core.selections import trimmed
from lexreader.i18n import _, ngettext
from lexreader.ingest.prose.plain import read_text
from lexreader.model.arrays import Flags, Floats, Indices
from lexreader.model.courts import style_of
from lexreader.model.encoders.base import Encoder
from lexreader.model.formulas import Formulas, find_formulas
from lexreader.model.model import Model
from lexreader.model.scheme import PART_SCHEME
from lexreader.model.training.examples import (
    LabelledSequence,
    allowed_parts,
    as_flags,
    gold_by_character,
)
from lexreader.model.training.finetune import FinetuneExample

_WHOLE_FROM = 0.9
_NO_LETTER = re.compile(r"[\W_]+")


@dataclass(frozen=True, eq=False)
class TrainingExample:
    """A prepared decision with its gold labels. What is unlabelled is only context."""

    id: str
    context: str  # its court or country
    prepared: PreparedDocument
    gold: Indices  # each character's parts
    title: str
    saved: tuple[Correction, ...] | None = None  # the user's corrections, if it is from the library
    voices: tuple[VoiceCorrection, ...] = ()
    confirmed: bool = False  # the user marked it as reviewed

    @cached_property
    def has_labels(self) -> bool:
        return _labelled(self) > 0

    @property
    def in_library(self) -> bool:
        return self.saved is not None

    @cached_property
    def corrections(self) -> tuple[Correction, ...]:
        return corrections_of(runs_of(self.gold)) if self.saved is None else self.saved

    @cached_property
    def sequence(self) -> LabelledSequence:
        allowed = allowed_parts(self.gold, self.prepared.sentences)
        return LabelledSequence(self.prepared.body, allowed[self.prepared.in_body], self.prepared.language)

    @cached_property
    def digest(self) -> str:
        return digest_of(self.prepared.document.text)

    @property
    def whole(self) -> bool:
        sequence = self.sequence
        return bool(
            np.average(sequence.allowed.any(axis=1), weights=sequence.features.lengths) >= _WHOLE_FROM
        )

    @property
    def reviewed(self) -> bool:
        """Whether the user stands by all of it. One in a file counts if it is labelled throughout."""
        return self.confirmed if self.in_library else self.whole

    def encoded_by(self, encoder: Encoder) -> "TrainingExample":
        return replace(self, prepared=prepare_document(self.prepared.document, encoder))

    def finetune_example(self, anchoring: Model | None) -> FinetuneExample:
        sequence = self.sequence
        pseudo_labels = None
        if anchoring and not self.whole:
            standing = self._left_standing(anchoring) & ~sequence.allowed.any(axis=1, keepdims=True)
            pseudo_labels = replace(sequence, allowed=standing)
        return FinetuneExample(self.digest, self._style, sequence, self._formulas, pseudo_labels)

    @cached_property
    def _style(self) -> Floats:
        return style_of(self.prepared.document)

    @cached_property
    def _formulas(self) -> Formulas:
        return find_formulas(self.prepared.body_texts)

    def _left_standing(self, model: Model) -> Flags:
        """The model's labels, once the corrections have steered it.

        Where it is in doubt, all that stands is that the sentence has none of the corrected labels.
        """
        prepared = self.prepared
        shown = decode(score_prepared(prepared, model), self.corrections)
        sentences = [shown.sentences[shown.sentence_index_at(start)] for start, _end in prepared.sentences]
        allowed = PART_SCHEME.in_group.T[[LABELS.index(sentence.label) for sentence in sentences]]
        others = ~PART_SCHEME.in_group[:, [LABELS.index(one.label) for one in self.corrections]].any(axis=1)
        doubtful = np.array([sentence.doubtful for sentence in sentences])
        allowed[doubtful] = others & (allowed[doubtful] & others).any(axis=1, keepdims=True)
        standing: Flags = allowed[prepared.in_body]
        return standing


class CorrectionStats(NamedTuple):
    """How much of one of the library's decisions is corrected."""

    id: str
    title: str
    digest: str
    reviewed: bool
    passages: int
    characters: dict[Label, int]
    length: int
    voices: int = 0  # corrections of who speaks

    @property
    def words(self) -> str:
        if self.reviewed:
            return _("Reviewed: every sentence counts")
        if self.voices and not self.passages:
            words = ngettext("{count:,} corrected voice", "{count:,} corrected voices", self.voices)
            return words.format(count=self.voices)
        share = sum(self.characters.values()) / self.length
        if share < 0.01:
            words = ngettext(
                "{count:,} correction, under 1% of the text",
                "{count:,} corrections, under 1% of the text",
                self.passages,
            )
        else:
            words = ngettext(
                "{count:,} correction, {share:.0%} of the text",
                "{count:,} corrections, {share:.0%} of the text",
                self.passages,
            )
        return words.format(count=self.passages, share=share)


def digest_of(text: str) -> str:
    """The same for a decision however its white space and hyphens were imported."""
    return sha256(_NO_LETTER.sub("", text).encode()).hexdigest()[:16]


def correction_stats(library: Library, progress: Progress = silent) -> list[CorrectionStats]:
    found: list[CorrectionStats] = []
    for decision in library.corrected():
        progress(_("Reading"), len(found), 0)
        found.append(_stats_of(decision))
    return found


def _stats_of(decision: SavedDecision) -> CorrectionStats:
    characters: Counter[Label] = Counter()
    for correction in decision.annotations.own.labels:
        characters[correction.label] += correction.end - correction.start
    text, passages = decision.document.text, len(decision.annotations.own.labels)
    voices = len(decision.annotations.own.voices)
    return CorrectionStats(
        decision.id,
        decision.title,
        digest_of(text),
        decision.reviewed,
        passages,
        characters,
        len(text),
        voices,
    )


def spans_of(corrections: Iterable[Correction]) -> tuple[LabelledSpan, ...]:
    return tuple(LabelledSpan(one.start, one.end, frozenset(one.parts)) for one in corrections)


def corrections_of(spans: Iterable[LabelledSpan]) -> tuple[Correction, ...]:
    """A span that allows several labels is no correction, and is left out."""
    return tuple(
        Correction(start, end, min(parts).label, _finer_part(parts))
        for start, end, parts in spans
        if len({part.label for part in parts}) == 1
    )


def _finer_part(parts: frozenset[Part]) -> Part | None:
    return min(parts) if len(parts) == 1 < len(min(parts).label.parts) else None


def from_library(
    library: Library, ids: Sequence[str], encoder: Encoder, progress: Progress = silent
) -> list[TrainingExample]:
    examples = []
    for done, id in enumerate(ids):
        progress(_("Reading"), done, len(ids))
        decision = library.load(id)
        own = decision.annotations.own
        gold = gold_by_character(len(decision.document.text), spans_of(own.labels))
        prepared = prepare_document(decision.document, encoder)
        labels, voices = own.labels, own.voices
        examples.append(
            TrainingExample(id, "", prepared, gold, decision.title, labels, voices, decision.reviewed)
        )
    return _usable(examples)


def from_file(path: Path, encoder: Encoder, progress: Progress = silent) -> list[TrainingExample]:
    labelled = [decision for decision in read_labelled(path) if decision.spans or decision.voices]
    examples = []
    for done, decision in enumerate(labelled):
        progress(_("Reading"), done, len(labelled))
        examples.append(prepare(decision, encoder))
    return _usable(examples)


def _usable(examples: list[TrainingExample]) -> list[TrainingExample]:
    """Of two copies of a decision the fuller is kept: a twin in training would rig its test."""
    kept: dict[str, TrainingExample] = {}
    for example in examples:
        twin = kept.get(example.digest)
        if _fullness(example) > (_fullness(twin) if twin else (0, 0)):
            kept[example.digest] = example
    return list(kept.values())


def _fullness(example: TrainingExample) -> tuple[int, int]:
    return _labelled(example), len(example.voices)


def _labelled(example: TrainingExample) -> int:
    return int(example.sequence.allowed.any(axis=1).sum())


def runs_of(gold: Indices) -> list[LabelledSpan]:
    """The reverse of `gold_by_character`."""
    edges = [0, *(np.flatnonzero(np.diff(gold)) + 1).tolist(), len(gold)]
    return [
        LabelledSpan(start, end, frozenset(compress(PARTS, allowed)))
        for (start, end), allowed in zip(pairwise(edges), as_flags(gold[edges[:-1]]), strict=True)
        if allowed.any()
    ]


def prepare(decision: LabelledDecision, encoder: Encoder) -> TrainingExample:
    document = document_of(decision)
    prepared, gold = prepare_document(document, encoder), gold_on(document.text, decision)
    voices = voices_on(document.text, decision)
    return TrainingExample(decision.id, decision.context, prepared, gold, decision.id, voices=voices)


def document_of(decision: LabelledDecision) -> Document:
    try:
        return read_text(decision.text)
    except UnreadableFile as error:
        refusal = _("The decision {id} cannot be used.").format(id=decision.id)
        raise UnreadableFile(f"{refusal} {error}") from error


def gold_on(text: str, decision: LabelledDecision) -> Indices:
    """Each character's true parts, in the decision's text as it was imported."""
    moved = _moved(decision.spans, decision.text, text)
    spans = [LabelledSpan(*place, span.parts) for place, span in zip(moved, decision.spans, strict=True)]
    return gold_by_character(len(text), spans)


def voices_on(text: str, decision: LabelledDecision) -> tuple[VoiceCorrection, ...]:
    """The decision's voices, in its text as it was imported. A later one lies over an earlier one."""
    voices: tuple[VoiceCorrection, ...] = ()
    for place, one in zip(_moved(decision.voices, decision.text, text), decision.voices, strict=True):
        if span := trimmed(text, place):
            voices = overlay(text, voices, VoiceCorrection(*span, one.voice))
    return voices


def _moved(spans: Sequence[LabelledSpan | VoiceCorrection], source: str, text: str) -> list[Span]:
    if not spans:
        return []
    edges = [edge for span in spans for edge in (span.start, span.end)]
    return [Span(*place) for place in Alignment(source, text).from_source(edges).reshape(-1, 2).tolist()]
