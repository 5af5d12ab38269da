"""A labelled decision as the trainer sees it, and the variations that stop it memorising layouts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from lexreader.core.labels import PARTS, Label, Part
from lexreader.model.arrays import Flags, Indices
from lexreader.model.features import Description, tagger_input
from lexreader.model.network import Example

_RULING_IMPORTANCE = 2.0


@dataclass(frozen=True)
class Lesson:
    description: Description
    allowed: Flags
    language: str

    def __len__(self) -> int:
        return len(self.allowed)

    def take(self, rows: Indices | Flags) -> "Lesson":
        return Lesson(self.description.take(rows), self.allowed[rows], self.language)

    def within(self, *parts: Part) -> Flags:
        """The sentences known to be among these parts."""
        outside = [part not in parts for part in PARTS]
        return np.asarray(self.allowed.any(axis=1) & ~self.allowed[:, outside].any(axis=1))

    def spliced(self, start: int, end: int, inserted: "Lesson") -> "Lesson":
        pieces = [self.take(np.arange(start)), inserted, self.take(np.arange(end, len(self)))]
        description = Description.join([piece.description for piece in pieces])
        return Lesson(description, np.concatenate([piece.allowed for piece in pieces]), self.language)

    def example(self) -> Example:
        labelled = np.asarray(self.allowed.any(axis=1))
        importance = np.clip(np.sqrt(self.description.lengths / 150), 0.5, 2) * labelled
        importance[self.within(Part.RULING)] *= _RULING_IMPORTANCE
        return Example(
            tagger_input(self.description), self.allowed | ~labelled[:, None], importance.astype(np.float32)
        )


@dataclass(frozen=True)
class Variation:
    """How often each change is made."""

    move_ruling: float = 0.08
    drop_headings: float = 0.18
    drop_header: float = 0.08
    drop_end_matter: float = 0.08
    lose_paragraphs: float = 0.08
    rewrap: float = 0.3
    lose_cues: float = 0.05
    excerpt: float = 0.02
    written_sentences: float = 0.1
    longest: int = 160


def vary(
    lesson: Lesson, variation: Variation, random: np.random.Generator, written: Lesson | None = None
) -> Lesson:
    """`written` holds loose sentences in the lesson's language, to stand in for its ruling or to mislead."""

    def chance(share: float) -> bool:
        return random.random() < share

    lesson = _thinned(lesson, variation.longest, random)
    if written and chance(variation.written_sentences):
        lesson = _with_written_ruling(lesson, written, random)
    if written and chance(variation.written_sentences):
        lesson = _with_decoy(lesson, written, random)
    if chance(variation.move_ruling):
        lesson = lesson.take(_ruling_at_other_end(lesson))

    kept = np.ones(len(lesson), bool)
    if chance(variation.drop_headings):
        kept &= ~lesson.within(Part.HEADING)
    other = lesson.within(*Label.OTHER.parts)
    if chance(variation.drop_header):
        kept &= ~np.logical_and.accumulate(other)
    if chance(variation.drop_end_matter):
        kept &= ~np.logical_and.accumulate(other[::-1])[::-1]
    if chance(variation.excerpt):
        start, end = np.sort(random.integers(len(lesson) + 1, size=2))
        kept[:start] = kept[end:] = False
    if kept.any():
        lesson = lesson.take(kept)

    description = lesson.description
    if chance(variation.lose_paragraphs):
        opens_block = description.opens_block | True if chance(0.4) else description.opens_block & False
        description = replace(description, opens_block=opens_block)
    elif chance(variation.rewrap):
        description = replace(
            description, opens_block=description.opens_block ^ (random.random(len(lesson)) < 0.1)
        )
    if chance(variation.lose_cues):
        description = replace(description, cues=description.cues * 0, cue_shares=description.cue_shares * 0)
    return replace(lesson, description=description)


def _thinned(lesson: Lesson, longest: int, random: np.random.Generator) -> Lesson:
    """Drop stretches far from any boundary: they cost the most and teach the least."""
    if len(lesson) <= longest:
        return lesson
    body = np.flatnonzero(~lesson.within(Part.HEADING))
    changes = body[1:][(lesson.allowed[body[1:]] != lesson.allowed[body[:-1]]).any(axis=1)]
    edges = np.array([0, *changes, len(lesson)])
    rows = np.arange(len(lesson))
    following = np.searchsorted(edges, rows, side="right")
    distance = np.minimum(rows - edges[following - 1], edges[following] - rows)
    luck = random.random(len(lesson) // 6 + 1).repeat(6)[: len(lesson)]
    # Now and then a long decision stays long, or the model would never meet one.
    count = longest * (3 if random.random() < 0.1 else 1)
    return lesson.take(np.sort(np.argsort(luck * np.minimum(distance, 15), kind="stable")[:count]))


def _first_ruling(lesson: Lesson) -> range:
    ruling = lesson.within(Part.RULING)
    start = int(ruling.argmax())
    return range(start, start + int(np.logical_and.accumulate(ruling[start:]).sum()))


def _ruling_at_other_end(lesson: Lesson) -> Indices:
    rows = np.arange(len(lesson))
    ruling = _first_ruling(lesson)
    reasons = np.flatnonzero(~lesson.within(Part.RULING, *Label.OTHER.parts) & lesson.allowed.any(axis=1))
    if not ruling or len(reasons) < 4:
        return rows
    headed = ruling.start > 0 and bool(lesson.within(Part.HEADING)[ruling.start - 1])
    moved = (rows >= ruling.start - headed) & (rows < ruling.stop)
    target = reasons[-1] + 0.5 if ruling.start < np.median(reasons) else reasons[0] - 0.5
    return np.argsort(np.where(moved, target, rows), kind="stable")


def _pick(written: Lesson, part: Part, count: int, random: np.random.Generator) -> Lesson:
    return written.take(random.permutation(np.flatnonzero(written.within(part)))[:count])


def _with_written_ruling(lesson: Lesson, written: Lesson, random: np.random.Generator) -> Lesson:
    ruling = _first_ruling(lesson)
    if not ruling:
        return lesson
    return lesson.spliced(
        ruling.start, ruling.stop, _pick(written, Part.RULING, int(random.integers(1, 4)), random)
    )


def _with_decoy(lesson: Lesson, written: Lesson, random: np.random.Generator) -> Lesson:
    """Add sentences that sound like a ruling and are none, at the end of the part that they belong to."""
    decoys: Sequence[Part] = (Part.HISTORY, Part.SUBMISSIONS, Part.DISSENT, Part.FOOTER)
    for part in decoys:
        rows = np.flatnonzero(lesson.within(part))
        if len(rows) and random.random() < 0.6:
            lesson = lesson.spliced(rows[-1] + 1, rows[-1] + 1, _pick(written, part, 1, random))
    return lesson
