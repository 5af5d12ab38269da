"""Gold labels as arrays, with one bit a part, and a labelled decision as the trainer sees it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from lexreader.core.document import Span
from lexreader.core.labelled import LabelledSpan
from lexreader.core.labels import PARTS, Part
from lexreader.model.arrays import Flags, Indices
from lexreader.model.features import Features
from lexreader.model.inputs import tagger_input
from lexreader.model.training.network import Example


def bits(parts: Iterable[Part]) -> int:
    return sum(1 << PARTS.index(part) for part in set(parts))


def as_flags(part_sets: Indices) -> Flags:
    flags: Flags = (part_sets[:, None] >> np.arange(len(PARTS))) & 1 > 0
    return flags


def gold_by_character(length: int, spans: Iterable[LabelledSpan]) -> Indices:
    """Each character's allowed parts; 0 where it is unlabelled."""
    painted = np.zeros(length, np.int16)
    for span in spans:
        painted[span.start : span.end] = bits(span.parts)
    return painted


def allowed_parts(painted: Indices, sentences: Sequence[Span]) -> Flags:
    """For each sentence, what most of its characters are. An unlabelled sentence allows nothing."""
    return as_flags(np.array([np.bincount(painted[start:end]).argmax() for start, end in sentences]))


def possible_parts(allowed: Flags) -> Flags:
    """For each sentence, the parts that are not ruled out: all of them, if it is unlabelled."""
    possible: Flags = allowed | ~allowed.any(axis=1, keepdims=True)
    return possible


_RULING_IMPORTANCE = 2.0


@dataclass(frozen=True)
class LabelledSequence:
    """A decision's sentences, with the parts that each may be."""

    features: Features
    allowed: Flags
    language: str

    def __len__(self) -> int:
        return len(self.allowed)

    def take(self, rows: Indices | Flags) -> "LabelledSequence":
        return LabelledSequence(self.features.take(rows), self.allowed[rows], self.language)

    def within(self, *parts: Part) -> Flags:
        """The sentences known to be among these parts."""
        outside = [part not in parts for part in PARTS]
        return np.asarray(self.allowed.any(axis=1) & ~self.allowed[:, outside].any(axis=1))

    def spliced(self, start: int, end: int, inserted: "LabelledSequence") -> "LabelledSequence":
        pieces = [self.take(np.arange(start)), inserted, self.take(np.arange(end, len(self)))]
        features = Features.join([piece.features for piece in pieces])
        return LabelledSequence(features, np.concatenate([piece.allowed for piece in pieces]), self.language)

    def example(self) -> Example:
        labelled = np.asarray(self.allowed.any(axis=1))
        importance = np.clip(np.sqrt(self.features.lengths / 150), 0.5, 2) * labelled
        importance[self.within(Part.RULING)] *= _RULING_IMPORTANCE
        return Example(
            tagger_input(self.features), possible_parts(self.allowed), importance.astype(np.float32)
        )
