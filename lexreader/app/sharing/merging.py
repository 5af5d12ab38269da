"""Laying someone else's work on a text under the user's own. Doing it twice changes nothing."""

from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256
from operator import attrgetter
from typing import Any, TypeVar

from lexreader.app.brief_editing import is_a_slip
from lexreader.core.annotations import (
    CORRECTED_LAYERS,
    Anchored,
    Annotations,
    BriefEdit,
    Choice,
    Highlight,
    Mending,
    SectionEdit,
    Unplaced,
)
from lexreader.core.corrections import underlay

_LONGEST_MENDING = 10_000  # comparing two wordings takes time by the square of their length

Item = TypeVar("Item", bound=Anchored)


def signed(work: Annotations, sender: str) -> Annotations:
    """The work with the sender's name on all that names nobody else. A review becomes corrections."""
    work = replace(work, corrections=work.labels, confirmed=())
    layers = {
        layer: tuple(replace(one, sender=one.sender or sender) for one in getattr(work, layer))
        for layer in CORRECTED_LAYERS
    }
    return replace(
        work,
        highlights=tuple(replace(one, author=one.author or sender) for one in work.highlights),
        sections=tuple(replace(one, text=_signed_words(one.text, sender)) for one in work.sections),
        **layers,
    )


def reclaimed(work: Annotations, theirs: Annotations, sender: str) -> Annotations:
    """Ready for the user's own work from elsewhere, which an earlier import may have taken for another's."""
    ids, texts = (
        {one.id for one in theirs.highlights if not one.author},
        {s.section: s.text for s in theirs.sections},
    )
    layers = {
        layer: tuple(one for one in getattr(work, layer) if not sender or one.sender != sender)
        for layer in CORRECTED_LAYERS
    }

    def unsigned(section: SectionEdit) -> SectionEdit:
        text = texts.get(section.section)
        return (
            replace(section, text=section.text.replace(_signed_words(text, sender), text))
            if text
            else section
        )

    return replace(
        work,
        highlights=tuple(replace(one, author="") if one.id in ids else one for one in work.highlights),
        sections=tuple(map(unsigned, work.sections)),
        **layers,
    )


def merged(text: str, mine: Annotations, theirs: Annotations) -> Annotations:
    """Both are on this text. Wherever the two disagree, `mine` stands."""
    confirmed = mine.confirmed or (() if mine.corrections else theirs.confirmed)
    labels = () if mine.confirmed else theirs.corrections if confirmed else theirs.labels
    has_brief = bool(mine.brief_edits or mine.sections)
    mendings = [one for one in theirs.mendings if _mends_a_slip(text, one)]
    return replace(
        mine,
        corrections=underlay(text, mine.corrections, labels),
        confirmed=confirmed,
        voices=underlay(text, mine.voices, theirs.voices),
        opinions=_beside(mine.opinions, theirs.opinions),
        results=mine.results or theirs.results,
        highlights=_highlights(mine, theirs.highlights),
        unplaced=_unplaced(mine, mine.unplaced, theirs.unplaced),
        brief_edits=_passages(mine.brief_edits, theirs.brief_edits, has_brief),
        mendings=_beside(mine.mendings, mendings),
        sections=_sections(mine.sections, theirs.sections, has_brief),
        unplaced_in_brief=_unplaced(mine, mine.unplaced_in_brief, theirs.unplaced_in_brief),
    )


def _paragraphs(text: str) -> list[str]:
    return [words for words in text.split("\n\n") if words.strip()]


def _signed_words(text: str, sender: str) -> str:
    return "\n\n".join(f"{sender}: {words}" for words in _paragraphs(text))


def _mends_a_slip(text: str, mending: Mending) -> bool:
    as_read = text[mending.start : mending.end]
    return len(as_read) <= _LONGEST_MENDING and is_a_slip(as_read, mending.text)


def _meet(one: Anchored, other: Anchored) -> bool:
    return one.start < other.end and other.start < one.end


def _in_order(items: Sequence[Item]) -> tuple[Item, ...]:
    return tuple(sorted(items, key=attrgetter("start", "end")))


def _beside(mine: Sequence[Item], theirs: Sequence[Item]) -> tuple[Item, ...]:
    return _in_order([*mine, *(new for new in theirs if not any(_meet(new, own) for own in mine))])


def _highlights(mine: Annotations, theirs: Sequence[Highlight]) -> tuple[Highlight, ...]:
    """A note that its author has since rewritten stands beside the earlier one."""
    held = {one.id: one for one in mine.highlights}
    waiting = {entry.item.id for entry in mine.unplaced if isinstance(entry.item, Highlight)}
    said = {(one.start, one.end, one.category, note) for one in held.values() for note in ("", one.note)}
    for new in theirs:
        old = held.get(new.id)
        if new.id in waiting or (new.start, new.end, new.category, new.note) in said:
            continue
        if old is None:
            held[new.id] = new
        elif old.author == new.author and new.note and not old.note:
            held[new.id] = replace(old, note=new.note)
        elif new.note not in ("", old.note) and (old.author or not new.author):  # else it is mine, come back
            id = sha256(f"{new.id} {new.note}".encode()).hexdigest()[:32]
            held.setdefault(id, replace(new, id=id))
    return _in_order(list(held.values()))


def _unplaced(
    mine: Annotations, held: Sequence[Unplaced], theirs: Sequence[Unplaced]
) -> tuple[Unplaced, ...]:
    """A correction that has no place here is dropped: it is no work of the user's, and says nothing."""

    def what(entry: Unplaced) -> tuple[Any, str]:
        return replace(entry.item, start=0, end=0), entry.quote

    known, placed = set(map(what, held)), {one.id for one in mine.highlights}
    wanted = (
        entry
        for entry in theirs
        if (isinstance(entry.item, Highlight) and entry.item.id not in placed)
        or (isinstance(entry.item, BriefEdit) and entry.item.choice is Choice.ADDED)
    )
    return (*held, *(entry for entry in wanted if what(entry) not in known))


def _passages(
    mine: Sequence[BriefEdit], theirs: Sequence[BriefEdit], has_brief: bool
) -> tuple[BriefEdit, ...]:
    """Nothing is taken out of a brief that the user has worked on, and no choice teaches suggestions."""
    wanted = (
        replace(new, evidence="")
        for new in theirs
        if (new.choice is Choice.ADDED or not has_brief)
        and not any(own.section == new.section and _meet(own, new) for own in mine)
    )
    return _in_order([*mine, *wanted])


def _sections(
    mine: Sequence[SectionEdit], theirs: Sequence[SectionEdit], has_brief: bool
) -> tuple[SectionEdit, ...]:
    """Their words follow the user's, whose titles and order stay."""
    sections = {one.section: one for one in mine}
    for new in theirs:
        if not has_brief:
            sections[new.section] = new
        elif new.text or new.title:
            own = sections.setdefault(new.section, replace(new, place=None))
            held = _paragraphs(own.text)
            # What has been passed on, and so may be the user's own, has more names before it.
            echoes = tuple(f": {words}" for words in held)
            more = [words for words in _paragraphs(new.text) if not f": {words}".endswith(echoes)]
            sections[new.section] = replace(own, text="\n\n".join(filter(None, (own.text, *more))))
    return tuple(sections[key] for key in sorted(sections))
