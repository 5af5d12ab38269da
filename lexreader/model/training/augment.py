"""Random changes to a labelled decision, which stop the tagger memorising layouts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from lexreader.core.labels import PARTS, Label, Part
from lexreader.model.arrays import Indices
from lexreader.model.training.examples import LabelledSequence

_LONGEST_LENGTHENED = 500


@dataclass(frozen=True)
class Augmentation:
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
    add_speech: float = 0
    add_annex: float = 0
    add_instructions: float = 0
    lengthen: float = 0
    longest: int = 160


# For learning a court's own headings and layout, which are then seldom hidden.
GENTLE = Augmentation(
    move_ruling=0,
    drop_headings=0.05,
    drop_header=0.03,
    drop_end_matter=0.03,
    lose_paragraphs=0.03,
    lose_cues=0,
    excerpt=0,
)


def augment(
    sequence: LabelledSequence,
    augmentation: Augmentation,
    random: np.random.Generator,
    written: LabelledSequence | None = None,
) -> LabelledSequence:
    """`written` holds loose sentences in the lesson's language, to stand in for its ruling or to mislead."""

    def chance(share: float) -> bool:
        return random.random() < share

    longest = augmentation.longest
    if augmentation.lengthen and chance(augmentation.lengthen):
        sequence, longest = _lengthened(sequence, random), _LONGEST_LENGTHENED
    sequence = _thinned(sequence, longest, random)
    if written and chance(augmentation.written_sentences):
        sequence = _with_written_ruling(sequence, written, random)
    if written and chance(augmentation.written_sentences):
        sequence = _with_decoy(sequence, written, random)
    if chance(augmentation.move_ruling):
        sequence = sequence.take(_ruling_at_other_end(sequence))
    if chance(augmentation.add_speech):
        sequence = _with_further_speech(sequence, random)
    if written and chance(augmentation.add_instructions):
        sequence = _with_instructions(sequence, written, random)
    if written and chance(augmentation.add_annex):
        sequence = _with_annex(sequence, written, random)

    kept = np.ones(len(sequence), bool)
    if chance(augmentation.drop_headings):
        kept &= ~sequence.within(Part.HEADING)
    other = sequence.within(*Label.OTHER.parts)
    if chance(augmentation.drop_header):
        kept &= ~np.logical_and.accumulate(other)
    if chance(augmentation.drop_end_matter):
        kept &= ~np.logical_and.accumulate(other[::-1])[::-1]
    if chance(augmentation.excerpt):
        start, end = np.sort(random.integers(len(sequence) + 1, size=2))
        kept[:start] = kept[end:] = False
    if kept.any():
        sequence = sequence.take(kept)

    features = sequence.features
    if chance(augmentation.lose_paragraphs):
        opens_block = features.opens_block | True if chance(0.4) else features.opens_block & False
        features = replace(features, opens_block=opens_block)
    elif chance(augmentation.rewrap):
        features = replace(features, opens_block=features.opens_block ^ (random.random(len(sequence)) < 0.1))
    if chance(augmentation.lose_cues):
        cues, shares, hints = (found * 0 for found in (features.cues, features.cue_shares, features.hints))
        features = replace(features, cues=cues, cue_shares=shares, hints=hints)
    return replace(sequence, features=features)


def _lengthened(sequence: LabelledSequence, random: np.random.Generator) -> LabelledSequence:
    """Repeat the middle of the Background or of the Analysis, so that how long one runs teaches nothing."""
    label = Label.BACKGROUND if random.random() < 0.6 else Label.ANALYSIS
    rows = np.flatnonzero(sequence.within(*label.parts))
    if len(rows) < 4:
        return sequence
    middle = len(rows) // 2
    repeated = np.resize(np.roll(rows[1:-1], -middle), random.integers(80, 350))
    return sequence.spliced(rows[middle], rows[middle], sequence.take(repeated))


def _thinned(sequence: LabelledSequence, longest: int, random: np.random.Generator) -> LabelledSequence:
    """Drop stretches far from any boundary: they cost the most and teach the least."""
    if len(sequence) <= longest:
        return sequence
    body = np.flatnonzero(~sequence.within(Part.HEADING))
    changes = body[1:][(sequence.allowed[body[1:]] != sequence.allowed[body[:-1]]).any(axis=1)]
    edges = np.array([0, *changes, len(sequence)])
    rows = np.arange(len(sequence))
    following = np.searchsorted(edges, rows, side="right")
    distance = np.minimum(rows - edges[following - 1], edges[following] - rows)
    luck = random.random(len(sequence) // 6 + 1).repeat(6)[: len(sequence)]
    # Now and then a long decision stays long, or the model would never meet one.
    count = longest * (3 if random.random() < 0.1 else 1)
    return sequence.take(np.sort(np.argsort(luck * np.minimum(distance, 15), kind="stable")[:count]))


def _first_ruling(sequence: LabelledSequence) -> range:
    ruling = sequence.within(Part.RULING)
    start = int(ruling.argmax())
    return range(start, start + int(np.logical_and.accumulate(ruling[start:]).sum()))


def _ruling_at_other_end(sequence: LabelledSequence) -> Indices:
    rows = np.arange(len(sequence))
    ruling = _first_ruling(sequence)
    reasons = np.flatnonzero(~sequence.within(Part.RULING, *Label.OTHER.parts) & sequence.allowed.any(axis=1))
    if not ruling or len(reasons) < 4:
        return rows
    headed = ruling.start > 0 and bool(sequence.within(Part.HEADING)[ruling.start - 1])
    moved = (rows >= ruling.start - headed) & (rows < ruling.stop)
    target = reasons[-1] + 0.5 if ruling.start < np.median(reasons) else reasons[0] - 0.5
    return np.argsort(np.where(moved, target, rows), kind="stable")


def _pick(written: LabelledSequence, part: Part, count: int, random: np.random.Generator) -> LabelledSequence:
    return written.take(random.permutation(np.flatnonzero(written.within(part)))[:count])


def _with_written_ruling(
    sequence: LabelledSequence, written: LabelledSequence, random: np.random.Generator
) -> LabelledSequence:
    ruling = _first_ruling(sequence)
    if not ruling:
        return sequence
    return sequence.spliced(
        ruling.start, ruling.stop, _pick(written, Part.RULING, int(random.integers(1, 4)), random)
    )


def _with_decoy(
    sequence: LabelledSequence, written: LabelledSequence, random: np.random.Generator
) -> LabelledSequence:
    """Add sentences that sound like a ruling and are none, at the end of the part that they belong to."""
    decoys: Sequence[Part] = (Part.HISTORY, Part.SUBMISSIONS, Part.DISSENT, Part.FOOTER)
    for part in decoys:
        rows = np.flatnonzero(sequence.within(part))
        if len(rows) and random.random() < 0.6:
            sequence = sequence.spliced(rows[-1] + 1, rows[-1] + 1, _pick(written, part, 1, random))
    return sequence


def _with_further_speech(sequence: LabelledSequence, random: np.random.Generator) -> LabelledSequence:
    """Repeat some reasons after the ruling, like a further speech: with no heading they are no annex."""
    reasons, ruling = np.flatnonzero(sequence.within(Part.ARGUMENTATION)), _first_ruling(sequence)
    if not ruling or not len(reasons) or ruling.start < reasons[-1]:
        return sequence
    start = random.integers(len(reasons))
    return sequence.spliced(
        ruling.stop, ruling.stop, sequence.take(reasons[start : start + random.integers(5, 80)])
    )


def _with_instructions(
    sequence: LabelledSequence, written: LabelledSequence, random: np.random.Generator
) -> LabelledSequence:
    """Add instructions on how to appeal. A party's copy has them, but publishers cut them out."""
    body = np.flatnonzero(sequence.within(Part.ARGUMENTATION, Part.RULING))
    if not len(body):
        return sequence
    end = int(body[-1]) + 1
    instructions = _pick(written, Part.FOOTER, int(random.integers(2, 30)), random)
    opens_block = random.random(len(instructions)) < 0.5
    opens_block[:1] = True
    instructions = replace(instructions, features=replace(instructions.features, opens_block=opens_block))
    heading = _pick(written, Part.HEADING, int(random.random() < 0.8), random)
    return sequence.spliced(end, end, instructions).spliced(end, end, heading)


def _with_annex(
    sequence: LabelledSequence, written: LabelledSequence, random: np.random.Generator
) -> LabelledSequence:
    """Repeat some of the decision under an annex's heading: only its place tells the two apart."""
    prose = np.flatnonzero(sequence.within(Part.HISTORY, Part.SUBMISSIONS, Part.ARGUMENTATION))
    heading = _pick(written, Part.ANNEX, 1, random)
    if not len(prose) or not len(heading):
        return sequence
    start = random.integers(len(prose))
    annex = sequence.take(prose[start : start + random.integers(5, 80)]).spliced(0, 0, heading)
    annex.allowed[:] = heading.allowed
    annex.allowed[0, PARTS.index(Part.HEADING)] = True
    return sequence.spliced(len(sequence), len(sequence), annex)
