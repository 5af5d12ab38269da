"""What a search shows of each decision that it found: the passages with its hits."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from lexreader.core.document import Span
from lexreader.core.labels import Part
from lexreader.core.voice import Voice
from lexreader.store.search.matcher import Hit, Matcher
from lexreader.store.search.notes import Note
from lexreader.store.search.query import Query
from lexreader.store.search.zones import Stretch, Zone, index_at, zone_at

_BEFORE, _AFTER = 60, 200  # characters of a snippet, around the start of its first hit
_WORD = 20  # an edge moves this far to reach a space
_SAYS_LITTLE = (Part.HEADER, Part.HEADING, Part.FOOTER)


class Snippet(NamedTuple):
    """A passage that a search shows of a decision."""

    hit: Span  # in the decision's text; for a note, the passage that it is about
    part: Part
    text: str  # on one line, with an ellipsis where it is cut
    marks: tuple[Span, ...]  # the hits in the snippet's text
    voice: Voice | None = None
    is_note: bool = False  # the text is the user's own


class Passages:
    """Makes the snippets of one decision."""

    def __init__(self, text: str, language: str, stretches: Sequence[Stretch]) -> None:
        self._text, self._language, self._stretches = text, language, stretches

    def with_words(self, query: Query, within: Collection[Zone] | None, every: bool) -> list[Snippet]:
        """Those with a hit, in text order. Unless `every`, only the one where most of the words meet."""
        matcher = Matcher(self._text, self._language)
        hits = [Hit(*matcher.span_of(hit), hit.clause) for hit in matcher.hits(query)]
        if within is not None:
            hits = [hit for hit in hits if zone_at(self._stretches, hit.start) in within]
        if not hits:
            return []
        if not every:
            return [self._snippet(Span(*self._densest(hits)[:2]), hits)]
        snippets: list[Snippet] = []
        shown_to = 0
        for hit in hits:
            if hit.start >= shown_to:
                snippets.append(self._snippet(Span(hit.start, hit.end), hits))
                shown_to = min(hit.start + _AFTER // 2, self._stretch_at(hit.start).end)
        return snippets

    def in_notes(self, query: Query, notes: Sequence[Note]) -> Iterator[Snippet]:
        for span, text, is_quotation in notes:
            matcher = Matcher(text, self._language)
            if (hits := [Hit(*matcher.span_of(hit), 0) for hit in matcher.hits(query)]) or not query.clauses:
                shown = _excerpt(text, Span(0, len(text)), Span(*hits[0][:2]) if hits else Span(0, 0), hits)
                yield Snippet(span, zone_at(self._stretches, span.start).part, *shown, None, not is_quotation)

    def whole(self, passage: Span) -> Snippet:
        """For a passage that was found by its meaning."""
        zone = zone_at(self._stretches, sum(passage) // 2)
        opening = Span(passage.start, min(passage.end, passage.start + _BEFORE + _AFTER))
        return Snippet(passage, zone.part, *_excerpt(self._text, passage, opening, []), zone.voice)

    def around(self, mention: Span) -> Snippet:
        """For a citation."""
        return self._snippet(mention, [Hit(*mention, 0)])

    def _stretch_at(self, offset: int) -> Stretch:
        return self._stretches[index_at(self._stretches, offset)]

    def _snippet(self, hit: Span, hits: list[Hit]) -> Snippet:
        start, end, zone = self._stretch_at(hit.start)
        bounds = Span(min(start, hit.start), max(end, hit.end))
        return Snippet(hit, zone.part, *_excerpt(self._text, bounds, hit, hits), zone.voice)

    def _densest(self, hits: list[Hit]) -> Hit:
        """The first hit with most different clauses close after it. Rare ones count more, a caption less."""
        weights = {clause: 1 + 1 / count for clause, count in Counter(hit.clause for hit in hits).items()}

        def worth(at: int) -> tuple[float, bool]:
            _, end, zone = self._stretch_at(hits[at].start)
            near = hits[at : bisect_left(hits, (min(hits[at].start + _AFTER // 2, end),), at)]
            return sum(map(weights.__getitem__, {hit.clause for hit in near})), zone.part not in _SAYS_LITTLE

        return hits[max(range(len(hits)), key=worth)]


def _excerpt(text: str, bounds: Span, hit: Span, hits: list[Hit]) -> tuple[str, tuple[Span, ...]]:
    """The words around a hit, and where the hits stand in them."""
    start, end = max(hit.start - _BEFORE, bounds.start), min(max(hit.start + _AFTER, hit.end), bounds.end)
    if start > bounds.start and (space := text.find(" ", start, start + _WORD)) >= 0:
        start = space + 1
    start = max(start, text.rfind("\n", start, hit.start) + 1)
    if (space := text.find(" ", end, min(end + _WORD, bounds.end))) >= 0:
        end = space
    opening = "…" * (start > bounds.start and text[start - 1] != "\n")
    words = text[start:end].replace("\n", " ").rstrip()
    marks: list[Span] = []
    for found in hits[bisect_left(hits, (start,)) : bisect_left(hits, (start + len(words),))]:
        mark = Span(*(min(edge - start, len(words)) + len(opening) for edge in found[:2]))
        if marks and mark.start <= marks[-1].end:
            mark = Span(marks[-1].start, max(mark.end, marks.pop().end))
        marks.append(mark)
    return opening + words + "…" * bool(text[end : bounds.end].strip()), tuple(marks)
