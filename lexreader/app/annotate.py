"""The user's edits. Each is saved as one transaction and one undo step, and returns the decision as saved.

`shown` is the segmentation that the user was looking at.
"""

from collections.abc import Callable
from dataclasses import replace
from uuid import uuid4

from lexreader.app.library.library import Library
from lexreader.app.library.names import category_name, one_line
from lexreader.app.library.saved import SavedDecision
from lexreader.core import corrections
from lexreader.core.annotations import (
    Annotations,
    Correction,
    Highlight,
    Layer,
    LayerCorrection,
    OpinionCorrection,
    ResultCorrection,
    VoiceCorrection,
)
from lexreader.core.corrections import Corrections
from lexreader.core.document import Span
from lexreader.core.errors import StoreError
from lexreader.core.labels import LabelOrPart
from lexreader.core.opinion import OpinionKind
from lexreader.core.opinion_corrections import with_mark
from lexreader.core.result import Matter, ResultKind
from lexreader.core.segmentation import Segmentation
from lexreader.core.selections import snapped, whole_words
from lexreader.core.voice import Voice
from lexreader.i18n import N_, _


def relabel(
    library: Library, decision: SavedDecision, shown: Segmentation, selection: Span, kind: LabelOrPart
) -> SavedDecision:
    return _correct(
        library, decision, N_("Relabel"), lambda now: corrections.relabel(shown, now, selection, kind)
    )


def start_part(
    library: Library, decision: SavedDecision, shown: Segmentation, offset: int, kind: LabelOrPart
) -> SavedDecision:
    return _correct(
        library, decision, N_("Start Part"), lambda now: corrections.start_part(shown, now, offset, kind)
    )


def move_boundary(
    library: Library,
    decision: SavedDecision,
    shown: Segmentation,
    boundary: int,
    to: int,
    detailed: bool = False,
) -> SavedDecision:
    return _correct(
        library,
        decision,
        N_("Move Boundary"),
        lambda now: corrections.move_boundary(shown, now, boundary, to, detailed),
    )


def clear_corrections(
    library: Library, decision: SavedDecision, shown: Segmentation, selection: Span | None = None
) -> SavedDecision:
    """Hand the selection back to the model, in every layer. With no selection, the review goes too."""
    span = snapped(shown, selection) if selection else Span(0, len(shown.text))

    def outside(marks: tuple[Layer, ...]) -> tuple[Layer, ...]:
        return tuple(mark for mark in marks if mark.end <= span.start or span.end <= mark.start)

    def change(annotations: Annotations) -> Annotations:
        return replace(
            _corrected(annotations, lambda now: corrections.clear(shown, now, selection)),
            voices=corrections.clear(shown, annotations.voices, selection),
            opinions=outside(annotations.opinions),
            results=outside(annotations.results),
        )

    return library.edit(decision, N_("Clear Corrections"), change)


def set_voice(
    library: Library, decision: SavedDecision, shown: Segmentation, selection: Span, voice: Voice
) -> SavedDecision:
    """Say who speaks in the selection. An empty one stands for its sentence."""
    return _add(library, decision, N_("Change Voice"), VoiceCorrection(*snapped(shown, selection), voice))


def start_opinion(
    library: Library,
    decision: SavedDecision,
    shown: Segmentation,
    offset: int,
    kind: OpinionKind | None,
    author: str | None = None,
) -> SavedDecision:
    """Say that an opinion starts at this sentence or, with no kind, that none does.

    At the start of one that is there already, it changes that opinion's side and author.
    """
    start, end = snapped(shown, Span(offset, offset))
    mark = OpinionCorrection(start, end, kind, one_line(author or "") or None)
    return _add(library, decision, N_("Change Opinion"), mark)


def set_result(
    library: Library,
    decision: SavedDecision,
    words: Span,
    kind: ResultKind | None,
    remitted: bool | None = None,
    matter: Matter | None = None,
) -> SavedDecision:
    """Say which are the operative words, and what they come to."""
    chosen = ResultCorrection(*selected_words(decision, words), kind, remitted, matter)
    return _add(library, decision, N_("Change Result"), chosen)


def mark_reviewed(library: Library, decision: SavedDecision, shown: Segmentation) -> SavedDecision:
    """Keep every label as shown, whatever model comes later."""

    def change(annotations: Annotations) -> Annotations:
        confirmed = corrections.confirm(shown)
        for correction in annotations.corrections:
            # One that another window made, or that is not shown yet, must not be lost under the review.
            first, last = (
                shown.sentence_index_at(correction.start),
                shown.sentence_index_at(correction.end - 1),
            )
            if any(sentence.part not in correction.parts for sentence in shown.sentences[first : last + 1]):
                confirmed = corrections.overlay(shown.text, confirmed, correction)
        return replace(_unreviewed(annotations), confirmed=confirmed)

    return library.edit(decision, N_("Mark as Reviewed"), change)


def unmark_reviewed(library: Library, decision: SavedDecision) -> SavedDecision:
    """The user's own corrections stay."""
    return library.edit(decision, N_("Mark as Not Reviewed"), _unreviewed)


def add_highlight(
    library: Library, decision: SavedDecision, selection: Span, category: str, note: str = ""
) -> SavedDecision:
    """A category that does not exist yet is added."""
    new = Highlight(uuid4().hex, *selected_words(decision, selection), category_name(category), note)

    def change(annotations: Annotations) -> Annotations:
        repeated = not note and any(replace(old, id=new.id, note="") == new for old in annotations.highlights)
        return annotations if repeated else replace(annotations, highlights=(*annotations.highlights, new))

    return library.edit(decision, N_("Highlight"), change)


def change_highlight(
    library: Library,
    decision: SavedDecision,
    highlight_id: str,
    category: str | None = None,
    note: str | None = None,
) -> SavedDecision:
    """What is None stays as it is. Someone else's note stays theirs, and the user's goes beside it."""

    def change(annotations: Annotations) -> Annotations:
        old = next((highlight for highlight in annotations.highlights if highlight.id == highlight_id), None)
        if old is None:
            raise StoreError(_("That highlight has been removed, so the change was not saved."))
        new = replace(
            old,
            category=old.category if category is None else category_name(category),
            note=old.note if note is None else note,
        )
        if old.author and new.note != old.note:
            own = replace(new, id=uuid4().hex, author="")
            return replace(annotations, highlights=(*annotations.highlights, own))
        return replace(
            annotations, highlights=tuple(new if other is old else other for other in annotations.highlights)
        )

    return library.edit(decision, N_("Change Category") if note is None else N_("Edit Note"), change)


def remove_highlight(library: Library, decision: SavedDecision, highlight_id: str) -> SavedDecision:
    def change(annotations: Annotations) -> Annotations:
        return replace(
            annotations, highlights=tuple(kept for kept in annotations.highlights if kept.id != highlight_id)
        )

    return library.edit(decision, N_("Remove Highlight"), change)


def place_unplaced(
    library: Library, decision: SavedDecision, unplaced_id: str, selection: Span
) -> SavedDecision:
    """Attach an unplaced correction or highlight to the selected words."""
    start, end = selected_words(decision, selection)

    def change(annotations: Annotations) -> Annotations:
        entry = next((entry for entry in annotations.unplaced if entry.id == unplaced_id), None)
        if entry is None:
            raise StoreError(_("That item is no longer unplaced, so the change was not saved."))
        item, annotations = replace(entry.item, start=start, end=end), _without(annotations, unplaced_id)
        if isinstance(item, Highlight):
            return replace(annotations, highlights=(*annotations.highlights, item))
        assert isinstance(item, LayerCorrection)
        return _with_correction(decision.document.text, annotations, replace(item, sender=""))

    return library.edit(decision, N_("Place"), change)


def discard_unplaced(library: Library, decision: SavedDecision, unplaced_id: str) -> SavedDecision:
    return library.edit(decision, N_("Discard"), lambda annotations: _without(annotations, unplaced_id))


def _add(library: Library, decision: SavedDecision, name: str, new: LayerCorrection) -> SavedDecision:
    return library.edit(decision, name, lambda now: _with_correction(decision.document.text, now, new))


def _with_correction(text: str, annotations: Annotations, new: LayerCorrection) -> Annotations:
    match new:
        case Correction():
            return _corrected(annotations, lambda now: corrections.overlay(text, now, new))
        case VoiceCorrection():
            return replace(annotations, voices=corrections.overlay(text, annotations.voices, new))
        case OpinionCorrection():
            return replace(annotations, opinions=with_mark(annotations.opinions, new))
        case ResultCorrection():
            # An earlier one that is unplaced would otherwise come back beside it.
            waiting = tuple(one for one in annotations.unplaced if not isinstance(one.item, ResultCorrection))
            return replace(annotations, results=(new,), unplaced=waiting)


def _correct(
    library: Library, decision: SavedDecision, name: str, gesture: Callable[[Corrections], Corrections]
) -> SavedDecision:
    return library.edit(decision, name, lambda annotations: _corrected(annotations, gesture))


def _corrected(annotations: Annotations, gesture: Callable[[Corrections], Corrections]) -> Annotations:
    # Applied to both, so that a correction made after the review outlives it.
    confirmed = gesture(annotations.confirmed) if annotations.confirmed else ()
    return replace(annotations, corrections=gesture(annotations.corrections), confirmed=confirmed)


def _unreviewed(annotations: Annotations) -> Annotations:
    return replace(
        annotations,
        confirmed=(),
        unplaced=tuple(entry for entry in annotations.unplaced if not entry.confirmed),
    )


def _without(annotations: Annotations, unplaced_id: str) -> Annotations:
    return replace(
        annotations, unplaced=tuple(entry for entry in annotations.unplaced if entry.id != unplaced_id)
    )


def selected_words(decision: SavedDecision, selection: Span) -> Span:
    if not (span := whole_words(decision.document, selection)):
        raise StoreError(_("Select some words first."))
    return span
