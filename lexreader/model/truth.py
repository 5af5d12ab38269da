"""Known labels as arrays: a set of parts is a number with one bit a part."""

from collections.abc import Iterable, Sequence

import numpy as np

from lexreader.core.document import Span
from lexreader.core.labelled import LabelledSpan
from lexreader.core.labels import LABELS, PARTS, Part
from lexreader.model.arrays import Flags, Indices

# Summing over this matrix turns anything by part into the same by label.
PART_IN_LABEL = np.array([[part.label is label for label in LABELS] for part in PARTS])


def bits(parts: Iterable[Part]) -> int:
    return sum(1 << PARTS.index(part) for part in set(parts))


def as_flags(part_sets: Indices) -> Flags:
    flags: Flags = (part_sets[:, None] >> np.arange(len(PARTS))) & 1 > 0
    return flags


def paint(length: int, spans: Iterable[LabelledSpan]) -> Indices:
    """Each character's allowed parts; 0 where it is unlabelled."""
    painted = np.zeros(length, np.int16)
    for span in spans:
        painted[span.start : span.end] = bits(span.parts)
    return painted


def allowed_parts(painted: Indices, sentences: Sequence[Span]) -> Flags:
    """For each sentence, what most of its characters are. An unlabelled sentence allows nothing."""
    return as_flags(np.array([np.bincount(painted[start:end]).argmax() for start, end in sentences]))
