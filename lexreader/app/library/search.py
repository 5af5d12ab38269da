"""Searching the library's full text, within parts."""

from collections.abc import Collection, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from lexreader.app.library.indexing import update_index
from lexreader.app.library.library import Library
from lexreader.core.document import Span
from lexreader.core.labels import Part
from lexreader.core.progress import Progress, silent
from lexreader.core.segmentation import Segment
from lexreader.store import catalogue
from lexreader.store.search import index
from lexreader.store.search.query import Query as Query

if TYPE_CHECKING:
    from lexreader.model.model import Model

_BEFORE, _AFTER = 60, 200  # characters of a snippet, around the start of its first hit
_WORD = 20  # an edge moves this far to reach a space


class Search(NamedTuple):
    """What the user is looking for, and where."""

    typed: str
    parts: Collection[Part] = ()  # none means anywhere, the title, court and case number included
    collection: str | None = None

    @property
    def has_words(self) -> bool:
        return bool(Query.of(self.typed).terms)


class Snippet(NamedTuple):
    """The passage that a search shows of a decision."""

    hit: Span  # in the decision's text
    part: Part
    text: str  # on one line, with an ellipsis where it is cut
    marks: tuple[Span, ...]  # the hits in the snippet's text


def search(
    library: Library, sought: Search, model: "Model | None" = None, progress: Progress = silent
) -> list[str]:
    """The ids of the decisions that have every word and phrase in those parts, the most relevant first."""
    update_index(library, model, progress)
    return look_up(library, sought)


def look_up(library: Library, sought: Search) -> list[str]:
    """Like `search`, for a caller that has brought the index up to date."""
    query = Query.of(sought.typed)
    if not query.terms:
        return []
    return library.transaction(lambda db: index.matching(db, query, sorted(sought.parts), sought.collection))


def snippets(library: Library, sought: Search, ids: Sequence[str]) -> list[Snippet | None]:
    """For each decision, the passage that has most of the terms. None where only its details matched."""
    query = Query.of(sought.typed)
    held = library.transaction(
        lambda db: [(index.copy_of(db, id), catalogue.labels_of(db, id)) for id in ids]
    )
    return [
        _best(query, copy[0], _within(labels.segments, sought.parts)) if copy else None
        for copy, labels in held
    ]


def hits_in(text: str, sought: Search, spans: Sequence[Span]) -> Iterator[Span]:
    query = Query.of(sought.typed)
    for start, end in spans:
        for hit, _ in query.hits(text[start:end]):
            yield Span(start + hit.start, start + hit.end)


def _within(segments: list[Segment], parts: Collection[Part]) -> list[Segment]:
    """The court's own text first: a hit in the caption says least."""
    chosen = [segment for segment in segments if not parts or segment.part in parts]
    return sorted(chosen, key=lambda segment: segment.part in (Part.HEADER, Part.HEADING, Part.FOOTER))


def _best(query: Query, text: str, segments: list[Segment]) -> Snippet | None:
    best, most = None, 0
    for segment in segments:
        passage = text[segment.start : segment.end]
        near = query.densest(passage, _AFTER // 2)
        if near and near[1] > most:
            best, most = (segment, passage, near[0]), near[1]
            if most == len(query.terms):
                break
    return _snippet(query, *best) if best else None


def _snippet(query: Query, segment: Segment, passage: str, hit: Span) -> Snippet:
    start, end = max(hit.start - _BEFORE, 0), max(hit.start + _AFTER, hit.end)
    if start and (space := passage.find(" ", start, start + _WORD)) >= 0:
        start = space + 1
    start = max(start, passage.rfind("\n", 0, hit.start) + 1)
    if (space := passage.find(" ", end, end + _WORD)) >= 0:
        end = space
    opening = "…" * (start > 0 and passage[start - 1] != "\n")
    text = opening + passage[start:end].replace("\n", " ").rstrip() + "…" * bool(passage[end:].strip())
    marks: list[Span] = []
    for mark, _ in query.hits(text):
        if marks and mark.start <= marks[-1].end:
            mark = Span(marks[-1].start, max(mark.end, marks.pop().end))
        marks.append(mark)
    return Snippet(Span(segment.start + hit.start, segment.start + hit.end), segment.part, text, tuple(marks))
