"""What all the writers of briefs say alike."""

from collections.abc import Sequence

from lexreader.core.brief import Brief, Excerpt, Origin
from lexreader.i18n import N_, Wording, _

OWN_WORDS_IN_ENGLISH = N_("In my words:")
OWN_WORDS = _(OWN_WORDS_IN_ENGLISH)
SUGGESTED = "†"
_PROVENANCE = _("Quoted from the decision with LexReader. Words that are not from the decision are labelled.")
UNCHECKED = _("{mark} Suggested by LexReader, and not yet checked.").format(mark=SUGGESTED)


def place_of(excerpt: Excerpt, wording: Wording = _) -> str:
    """The pinpoint in brackets, unless it has its own, as [29] has. It owns up to a mending."""
    place = excerpt.pinpoint
    if excerpt.as_read:
        place = wording(N_("{place}; spelling mended")).format(place=place)
    return place if place.startswith("[") and place.endswith("]") else f"({place})"


def mark_of(excerpt: Excerpt) -> str:
    """What follows the pinpoint of a passage that the user has not accepted."""
    return f"\xa0{SUGGESTED}" if excerpt.origin is Origin.SUGGESTED else ""


def quoted(excerpt: Excerpt, wording: Wording = _) -> str:
    """An excerpt with its pinpoint, where there is no layout to show that it is a quotation."""
    words = f"“{excerpt.words}”" if excerpt.is_quoted else excerpt.words
    return f"{words} {place_of(excerpt, wording)}{mark_of(excerpt)}"


def note_label(excerpt: Excerpt, wording: Wording = _) -> str:
    """Whose the note is."""
    label = N_("{author}’s note:") if excerpt.note_author else N_("My note:")
    return wording(label).format(author=excerpt.note_author)


def labelled_note(excerpt: Excerpt, wording: Wording = _) -> str:
    return excerpt.note and f"{note_label(excerpt, wording)} {excerpt.note}"


def bench_of(brief: Brief) -> str:
    return _("Bench: {judges}").format(judges=", ".join(brief.bench)) if brief.bench else ""


def provenance(briefs: Sequence[Brief]) -> str:
    """The line at the foot, which explains the marks."""
    unchecked = any(mark_of(excerpt) for brief in briefs for excerpt in brief.excerpts)
    return f"{_PROVENANCE} {UNCHECKED}" if unchecked else _PROVENANCE
