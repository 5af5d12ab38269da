"""What each gesture does to a decision's corrections. Pure functions; the later gesture always wins."""

from bisect import insort
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby, takewhile
from operator import attrgetter
from typing import TypeVar

from lexreader.core.annotations import Correction, VoiceCorrection
from lexreader.core.document import Span
from lexreader.core.labels import Label, LabelOrPart, Part
from lexreader.core.segmentation import Segmentation, Sentence
from lexreader.core.selections import snapped, trimmed

Corrections = tuple[Correction, ...]
Painted = TypeVar("Painted", Correction, VoiceCorrection)  # the layers that give each span one value


def relabel(
    segmentation: Segmentation, corrections: Corrections, selection: Span, kind: LabelOrPart
) -> Corrections:
    """An empty selection stands for its sentence."""
    return overlay(segmentation.text, corrections, _correction(snapped(segmentation, selection), kind))


def start_part(
    segmentation: Segmentation, corrections: Corrections, offset: int, kind: LabelOrPart
) -> Corrections:
    """Say that this kind of text starts at this sentence. Corrections that say otherwise give way."""
    text, sentences = segmentation.text, segmentation.sentences
    index = segmentation.sentence_index_at(offset)
    here = sentences[index]
    if kind == Label.HEADING:  # a heading does not run on
        return overlay(text, corrections, _correction(_span(here), kind))
    detailed = isinstance(kind, Part)

    def is_fixed(sentence: Sentence) -> bool:
        return any(fixed.start < sentence.end and sentence.start < fixed.end for fixed in corrections)

    earlier, later = _body(sentences[:index][::-1]), _body(sentences[index:])
    too_early = list(takewhile(lambda sentence: _kind(sentence, detailed) == kind, earlier))
    present = _kind(later[0], detailed) if later else kind
    too_late = list(takewhile(lambda sentence: _kind(sentence, detailed) == present != kind, later))
    fixed_before, fixed_after = list(takewhile(is_fixed, too_early)), list(takewhile(is_fixed, too_late))

    # Another "starts here" for the same run has been moved, not repeated.
    first = too_early[-1].start if too_early else here.start
    last = later[len(too_late)].start if len(later) > len(too_late) else here.start
    for mark in corrections:
        if mark.starts_here and first <= mark.start <= last and kind in (mark.label, mark.part):
            corrections = _without_start(corrections, mark.start)
            if mark.start < here.start:
                corrections = clear(segmentation, corrections, Span(mark.start, mark.start))
    if len(earlier) > len(too_early):
        previous = _kind(earlier[len(too_early)], detailed)
        corrections = _paint(segmentation, corrections, fixed_before[::-1], previous)
    elif fixed_before:
        corrections = _cut(text, corrections, Span(fixed_before[-1].start, fixed_before[0].end))
    corrections = _paint(segmentation, corrections, fixed_after, kind)
    return overlay(text, corrections, replace(_correction(_span(here), kind), starts_here=True))


def move_boundary(
    segmentation: Segmentation, corrections: Corrections, boundary: int, to: int, detailed: bool = False
) -> Corrections:
    """Drag the start of a segment, at the offset `boundary`, to the start of the sentence at `to`.

    Headings on the way stay headings. With `detailed`, parts are fixed as well as labels.
    """
    sentences = segmentation.sentences
    old = segmentation.sentence_index_at(boundary)
    new = len(sentences) if to >= sentences[-1].end else segmentation.sentence_index_at(to)
    above, below = _body(sentences[:old])[-1:], _body(sentences[old:])[:1]
    if new == old or not above or not below:
        return corrections
    passed = _body(sentences[min(old, new) : max(old, new)])
    if not passed:  # only a heading was crossed
        return corrections
    growing = below[0] if new < old else above[0]
    # Both ends are pinned, or steering could move the boundary on from where it was dropped.
    beyond = _body(sentences[:new])[-1:] if new < old else _body(sentences[new:])[:1]
    for sentence in (growing, *beyond):
        if sentence.by == "model":
            corrections = _paint(segmentation, corrections, [sentence], _kind(sentence, detailed))
    if new < old:
        corrections = _without_start(corrections, growing.start)
    return _paint(segmentation, corrections, passed, _kind(growing, detailed))


def clear(
    segmentation: Segmentation, corrections: tuple[Painted, ...], selection: Span | None = None
) -> tuple[Painted, ...]:
    """Hand the selection, or with none the whole decision, back to the model."""
    return _cut(segmentation.text, corrections, snapped(segmentation, selection)) if selection else ()


def confirm(segmentation: Segmentation) -> Corrections:
    """Every label as it is shown."""
    return tuple(Correction(*segment) for segment in segmentation.segments)


def overlay(text: str, corrections: tuple[Painted, ...], new: Painted) -> tuple[Painted, ...]:
    """Lay a correction over the others, and join neighbours that say the same."""
    joined: list[Painted] = []
    laid = list(_cut(text, corrections, Span(new.start, new.end)))
    insort(laid, new, key=attrgetter("start"))
    for correction in laid:
        last = joined[-1] if joined else None
        if last and _value(last) == _value(correction) and not text[last.end : correction.start].strip():
            joined[-1] = replace(last, end=correction.end)
        else:
            joined.append(correction)
    return tuple(joined)


def underlay(text: str, corrections: tuple[Painted, ...], others: tuple[Painted, ...]) -> tuple[Painted, ...]:
    """Lay other corrections under these, which stay as they are."""
    for correction in corrections:
        others = _cut(text, others, Span(correction.start, correction.end))
    return tuple(sorted(corrections + others, key=attrgetter("start")))


def _value(correction: Correction | VoiceCorrection) -> object:
    return correction.parts if isinstance(correction, Correction) else correction.voice, correction.sender


def _cut(text: str, corrections: tuple[Painted, ...], span: Span) -> tuple[Painted, ...]:
    kept: list[Painted] = []
    for correction in corrections:
        if correction.end <= span.start or span.end <= correction.start:
            kept.append(correction)
            continue
        if head := trimmed(text, Span(correction.start, span.start)):
            kept.append(replace(correction, end=head.end))
        if tail := trimmed(text, Span(span.end, correction.end)):
            kept.append(correction.continued_at(tail.start))
    return tuple(kept)


def _paint(
    segmentation: Segmentation, corrections: Corrections, sentences: Sequence[Sentence], kind: LabelOrPart
) -> Corrections:
    indices = (segmentation.sentence_index_at(sentence.start) for sentence in sentences)
    for _, neighbours in groupby(enumerate(indices), lambda pair: pair[1] - pair[0]):
        run = [sentences[position] for position, _ in neighbours]
        corrections = overlay(
            segmentation.text, corrections, _correction(Span(run[0].start, run[-1].end), kind)
        )
    return corrections


def _correction(span: Span, kind: LabelOrPart) -> Correction:
    return Correction(*span, kind.label, kind) if isinstance(kind, Part) else Correction(*span, kind)


def _without_start(corrections: Corrections, offset: int) -> Corrections:
    return tuple(replace(mark, starts_here=False) if mark.start == offset else mark for mark in corrections)


def _kind(sentence: Sentence, detailed: bool) -> LabelOrPart:
    return sentence.part if detailed else sentence.label


def _span(sentence: Sentence) -> Span:
    return Span(sentence.start, sentence.end)


def _body(sentences: Iterable[Sentence]) -> list[Sentence]:
    return [sentence for sentence in sentences if sentence.label is not Label.HEADING]
