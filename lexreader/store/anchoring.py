"""Carry a user's annotations from one version of a text to the next, by quote and context."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from typing import TypeVar
from uuid import uuid4

from lexreader.core.annotations import (
    Anchored,
    Annotations,
    BriefEdit,
    Correction,
    Highlight,
    Mending,
    OpinionCorrection,
    ResultCorrection,
    SectionEdit,
    Unplaced,
    VoiceCorrection,
)
from lexreader.core.document import REDACTED, Span
from lexreader.store.duplicates import bare, share_found

_CONTEXT = 24
_WIDEST_CONTEXT = 3072
_REACH = 300  # how far from a changed passage unchanged words are sought
_DISTINCTIVE = 12  # a shorter quote could turn up by chance

Item = TypeVar("Item", bound=Anchored)


class _Text:
    """A text searched without what readers disagree about. Offsets are into `bare` unless named."""

    def __init__(self, text: str) -> None:
        import numpy as np

        self.text, self.bare = text, bare(text)
        codes = np.frombuffer(text.encode("utf-32-le"), np.uint32)
        dropped = [ord(character) for character in set(text) if not bare(character)]
        self._offsets = np.flatnonzero(~np.isin(codes, dropped))

    def bare_offset(self, text_offset: int) -> int:
        return int(self._offsets.searchsorted(text_offset))

    def text_span(self, start: int, end: int) -> Span:
        return Span(int(self._offsets[start]), int(self._offsets[end - 1]) + 1)

    def only(self, words: str) -> int | None:
        """Where the words stand, if they do so exactly once."""
        first = self.bare.find(words) if words else -1
        return first if first >= 0 and self.bare.find(words, first + 1) < 0 else None


class Revision:
    """Two versions of a text, and the way from a place in the old one to the same place in the new."""

    def __init__(self, old: str, new: str) -> None:
        self._old, self._new = _Text(old), _Text(new)

    def carry_annotations(self, annotations: Annotations) -> Annotations:
        """Nothing is dropped: what has no place now is unplaced, and what was unplaced is tried again."""
        unplaced: list[Unplaced] = []
        earlier = (*annotations.unplaced, *annotations.unplaced_in_brief)

        def carry(items: Sequence[Item], kind: type[Item], confirmed: bool = False) -> tuple[Item, ...]:
            placed: list[Item] = []
            fresh = [(self._quoted(item, confirmed), True) for item in items]
            waiting = [(entry, False) for entry in earlier if entry.confirmed == confirmed]
            for entry, in_old_text in fresh + waiting:
                if isinstance(item := entry.item, kind):
                    span = self._by_quote(entry)
                    # A result holds for its very words alone: "allowed" may have become "dismissed".
                    # So does a mending, which would put the old words back.
                    if not span and in_old_text and kind not in (ResultCorrection, Mending):
                        span = self._by_edges(item)
                    if not (span and _insert(placed, replace(item, start=span.start, end=span.end))):
                        unplaced.append(entry)
            return tuple(placed)

        carried = Annotations(
            carry(annotations.corrections, Correction),
            carry(annotations.confirmed, Correction, confirmed=True),
            carry(annotations.highlights, Highlight),
            opinions=carry(annotations.opinions, OpinionCorrection),
            voices=carry(annotations.voices, VoiceCorrection),
            results=carry(annotations.results, ResultCorrection),
            brief_edits=carry(annotations.brief_edits, BriefEdit),
            mendings=carry(annotations.mendings, Mending),
            sections=annotations.sections,
        )
        return _with_unplaced(carried, unplaced)

    def carry_position(self, offset: int) -> int:
        if offset and (found := self._edge(self._old.bare_offset(offset), inward=1)) is not None:
            return self._new.text_span(found, found + 1).start if found < len(self._new.bare) else 0
        return offset * len(self._new.text) // max(len(self._old.text), 1)

    def _quoted(self, item: Anchored, confirmed: bool) -> Unplaced:
        """Each context is widened until it tells this quote from any other with the same words."""
        old = self._old
        start, end = old.bare_offset(item.start), old.bare_offset(item.end)
        left = right = _CONTEXT
        while left < min(start, _WIDEST_CONTEXT) and old.only(old.bare[start - left : end]) is None:
            left *= 2
        while right < _WIDEST_CONTEXT and old.only(old.bare[start : end + right]) is None:
            right *= 2
        first = max(start - left, 0)
        before, after = old.bare[first:start], old.bare[end : end + right]
        # At the text's edge a context may run out first, and is then no evidence.
        before = before if old.only(old.bare[first:end]) is not None else ""
        after = after if old.only(old.bare[start : end + right]) is not None else ""
        return Unplaced(uuid4().hex, item, old.text[item.start : item.end], before, after, confirmed)

    def _by_quote(self, entry: Unplaced) -> Span | None:
        quote, left, right = map(bare, (entry.quote, entry.before, entry.after))
        for before, after in ((left, right), (left, ""), ("", right)):
            if quote and (before or after) and (found := self._new.only(before + quote + after)) is not None:
                return self._new.text_span(found + len(before), found + len(before) + len(quote))
        return None

    def _by_edges(self, item: Anchored) -> Span | None:
        """For a passage that was moved, or changed inside."""
        old_start, old_end = self._old.bare_offset(item.start), self._old.bare_offset(item.end)
        quote = self._old.bare[old_start:old_end]
        if (start := self._landmark(old_start, old_end)) is not None:
            return self._new.text_span(start, start + len(quote))
        start, end = self._edge(old_start, inward=1), self._edge(old_end, inward=-1)
        start = self._aligned(old_start, inward=1) if start is None else start
        end = self._aligned(old_end, inward=-1) if end is None else end
        if start is None or end is None or not 0 < end - start <= 2 * len(quote) + len(REDACTED):
            return None
        now = self._new.bare[start:end]
        if now.count(REDACTED) > quote.count(REDACTED) or (
            len(now) <= 2 * len(quote) and share_found(quote, now) >= 0.5
        ):
            return self._new.text_span(start, end)
        return None

    def _edge(self, offset: int, inward: int) -> int | None:
        """Where an offset is now: by the words on both sides, else those inside, else those outside."""
        for width in (_CONTEXT, 4 * _CONTEXT):
            for before, after in [(width, width), *[(0, width), (width, 0)][::inward]]:
                first = max(offset - before, 0)
                if (found := self._landmark(first, offset + after)) is not None:
                    return found + offset - first
        return {0: 0, len(self._old.bare): len(self._new.bare)}.get(offset)

    def _aligned(self, offset: int, inward: int) -> int | None:
        """Where an offset is now if the words on both sides changed: by comparing the stretch around it."""
        before, after = self._nearest_landmark(offset, -1), self._nearest_landmark(offset, 1)
        if not (before and after and 0 <= after[1] - before[1] <= 4 * _REACH):
            return None
        old, new = self._old.bare[before[0] : after[0]], self._new.bare[before[1] : after[1]]
        at = offset - before[0] - (inward < 0)  # the passage's own character beside the edge
        old_end = new_end = 0
        for old_start, new_start, size in SequenceMatcher(
            None, old, new, autojunk=False
        ).get_matching_blocks():
            if 0 < size < 3:  # letters that agree by chance
                continue
            if old_end <= at < old_start:
                return before[1] + (new_end if inward > 0 else new_start)
            if old_start <= at < old_start + size:
                return before[1] + new_start + at - old_start + (inward < 0)
            old_end, new_end = old_start + size, new_start + size
        return None

    def _nearest_landmark(self, offset: int, direction: int) -> tuple[int, int] | None:
        """The nearest place to one side that is certain, in the old text and in the new."""
        for distance in range(_CONTEXT, _REACH, _DISTINCTIVE):
            at = offset + direction * distance
            if not 0 < at < len(self._old.bare):
                return (0, 0) if direction < 0 else (len(self._old.bare), len(self._new.bare))
            if (found := self._landmark(at, at + _CONTEXT)) is not None:
                return at, found
        return None

    def _landmark(self, start: int, end: int) -> int | None:
        words = self._old.bare[start:end]
        return (
            self._new.only(words)
            if len(words) >= _DISTINCTIVE and self._old.only(words) is not None
            else None
        )


def combined(text: str, first: Annotations, second: Annotations) -> Annotations:
    """Two sets of annotations on one text. Where they clash, the second's item is unplaced."""
    unplaced = [*first.unplaced, *second.unplaced, *first.unplaced_in_brief, *second.unplaced_in_brief]
    first, second = _with_distinct_ids(first, second)
    layers = {}
    for name in vars(first).keys() - {"unplaced", "unplaced_in_brief", "sections"}:
        placed = list(getattr(first, name))
        for item in getattr(second, name):
            if item not in placed and ((name == "results" and placed) or not _insert(placed, item)):
                quote = text[item.start : item.end]
                unplaced.append(Unplaced(uuid4().hex, item, quote, confirmed=name == "confirmed"))
        layers[name] = tuple(placed)
    return _with_unplaced(
        Annotations(sections=_sections(first.sections, second.sections), **layers), unplaced
    )


def _with_distinct_ids(first: Annotations, second: Annotations) -> tuple[Annotations, Annotations]:
    """Both may hold one highlight of a file or a share. The second's wins if no note is lost."""
    held, others = {one.id: one for one in first.highlights}, []
    for other in second.highlights:
        if (own := held.get(other.id)) and own.note not in other.note:
            others.append(replace(other, id=uuid4().hex))
        else:
            held.pop(other.id, None)
            others.append(other)
    return replace(first, highlights=tuple(held.values())), replace(second, highlights=tuple(others))


def _sections(first: Sequence[SectionEdit], second: Sequence[SectionEdit]) -> tuple[SectionEdit, ...]:
    """What was written under one heading in both follows on."""
    sections = {one.section: one for one in first}
    for other in second:
        own = sections.setdefault(other.section, other)
        if other.text not in own.text:
            sections[own.section] = replace(own, text=f"{own.text}\n\n{other.text}".strip())
    return tuple(sections[key] for key in sorted(sections))


def _with_unplaced(annotations: Annotations, unplaced: Sequence[Unplaced]) -> Annotations:
    """The brief lists its own, and the notes list the rest."""
    of_brief = tuple(entry for entry in unplaced if isinstance(entry.item, BriefEdit | Mending))
    rest = tuple(entry for entry in unplaced if not isinstance(entry.item, BriefEdit | Mending))
    return replace(annotations, unplaced=rest, unplaced_in_brief=of_brief)


def _insert(placed: list[Item], item: Item) -> bool:
    """Keep text order. A correction is refused where another already lies."""
    index = bisect_left(placed, item.start, key=lambda other: other.start)
    neighbours = placed[max(index - 1, 0) : index + 1]
    may_overlap = isinstance(item, Highlight | BriefEdit)
    if not may_overlap and any(n.start < item.end and item.start < n.end for n in neighbours):
        return False
    placed.insert(index, item)
    return True
