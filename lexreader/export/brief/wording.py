"""What all the writers of briefs say alike."""

from collections.abc import Sequence

from lexreader.core.brief import Brief, Excerpt, Origin

OWN_WORDS = "In my words:"
NOTE = "My note:"
SUGGESTED = "†"
_PROVENANCE = "Quoted from the decision with LexReader. Only what is marked as mine is in my own words."
_UNCHECKED = f"{SUGGESTED} Suggested by LexReader, and not yet checked."


def place_of(excerpt: Excerpt) -> str:
    """The pinpoint, which owns up to a mending."""
    return f"{excerpt.pinpoint}; spelling mended" if excerpt.as_read else excerpt.pinpoint


def mark_of(excerpt: Excerpt) -> str:
    """What follows the pinpoint of a passage that the user has not accepted."""
    return f"\xa0{SUGGESTED}" if excerpt.origin is Origin.SUGGESTED else ""


def quoted(excerpt: Excerpt) -> str:
    """An excerpt with its pinpoint, where there is no layout to show that it is a quotation."""
    words = f"“{excerpt.words}”" if excerpt.is_quoted else excerpt.words
    return f"{words} ({place_of(excerpt)}){mark_of(excerpt)}"


def bench_of(brief: Brief) -> str:
    return f"Bench: {', '.join(brief.bench)}" if brief.bench else ""


def provenance(briefs: Sequence[Brief]) -> str:
    """The line at the foot, which explains the marks."""
    unchecked = any(mark_of(excerpt) for brief in briefs for excerpt in brief.excerpts)
    return f"{_PROVENANCE} {_UNCHECKED}" if unchecked else _PROVENANCE
