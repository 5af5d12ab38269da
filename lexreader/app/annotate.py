"""The user's edits. Each is saved as one transaction and one undo step, and returns the decision as saved.

`shown` is the segmentation that the user was looking at.
"""

from collections.abc import Callable
from dataclasses import replace
from uuid import uuid4

from lexreader.app.library.library import Library, SavedDecision, category_name
from lexreader.core import corrections
from lexreader.core.annotations import Annotations, Highlight
from lexreader.core.corrections import Corrections
from lexreader.core.document import Span
from lexreader.core.errors import StoreError
from lexreader.core.labels import LabelOrPart
from lexreader.core.segmentation import Segmentation
from lexreader.core.selections import whole_words


def relabel(
    library: Library, decision: SavedDecision, shown: Segmentation, selection: Span, kind: LabelOrPart
) -> SavedDecision:
    return _correct(
        library, decision, "Relabel", lambda now: corrections.relabel(shown, now, selection, kind)
    )


def start_part(
    library: Library, decision: SavedDecision, shown: Segmentation, offset: int, kind: LabelOrPart
) -> SavedDecision:
    return _correct(
        library, decision, "Start Part", lambda now: corrections.start_part(shown, now, offset, kind)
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
        "Move Boundary",
        lambda now: corrections.move_boundary(shown, now, boundary, to, detailed),
    )


def clear_corrections(
    library: Library, decision: SavedDecision, shown: Segmentation, selection: Span | None = None
) -> SavedDecision:
    """With no selection, the review goes too."""
    return _correct(
        library, decision, "Clear Corrections", lambda now: corrections.clear(shown, now, selection)
    )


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

    return library.edit(decision, "Mark as Reviewed", change)


def unmark_reviewed(library: Library, decision: SavedDecision) -> SavedDecision:
    """The user's own corrections stay."""
    return library.edit(decision, "Mark as Not Reviewed", _unreviewed)


def add_highlight(
    library: Library, decision: SavedDecision, selection: Span, category: str, note: str = ""
) -> SavedDecision:
    """A category that does not exist yet is added."""
    new = Highlight(uuid4().hex, *selected_words(decision, selection), category_name(category), note)

    def change(annotations: Annotations) -> Annotations:
        repeated = not note and any(replace(old, id=new.id, note="") == new for old in annotations.highlights)
        return annotations if repeated else replace(annotations, highlights=(*annotations.highlights, new))

    return library.edit(decision, "Highlight", change)


def change_highlight(
    library: Library,
    decision: SavedDecision,
    highlight_id: str,
    category: str | None = None,
    note: str | None = None,
) -> SavedDecision:
    """What is None stays as it is."""

    def change(annotations: Annotations) -> Annotations:
        old = next((highlight for highlight in annotations.highlights if highlight.id == highlight_id), None)
        if old is None:
            raise StoreError("That highlight has been removed, so the change was not saved.")
        new = replace(
            old,
            category=old.category if category is None else category_name(category),
            note=old.note if note is None else note,
        )
        return replace(
            annotations, highlights=tuple(new if other is old else other for other in annotations.highlights)
        )

    return library.edit(decision, "Change Category" if note is None else "Edit Note", change)


def remove_highlight(library: Library, decision: SavedDecision, highlight_id: str) -> SavedDecision:
    def change(annotations: Annotations) -> Annotations:
        return replace(
            annotations, highlights=tuple(kept for kept in annotations.highlights if kept.id != highlight_id)
        )

    return library.edit(decision, "Remove Highlight", change)


def place_unplaced(
    library: Library, decision: SavedDecision, unplaced_id: str, selection: Span
) -> SavedDecision:
    """Attach an unplaced correction or highlight to the selected words."""
    start, end = selected_words(decision, selection)

    def change(annotations: Annotations) -> Annotations:
        entry = next((entry for entry in annotations.unplaced if entry.id == unplaced_id), None)
        if entry is None:
            raise StoreError("That item is no longer unplaced, so the change was not saved.")
        item, annotations = replace(entry.item, start=start, end=end), _without(annotations, unplaced_id)
        if isinstance(item, Highlight):
            return replace(annotations, highlights=(*annotations.highlights, item))
        return _corrected(annotations, lambda now: corrections.overlay(decision.document.text, now, item))

    return library.edit(decision, "Place", change)


def discard_unplaced(library: Library, decision: SavedDecision, unplaced_id: str) -> SavedDecision:
    return library.edit(decision, "Discard", lambda annotations: _without(annotations, unplaced_id))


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
        raise StoreError("Select some words first.")
    return span
