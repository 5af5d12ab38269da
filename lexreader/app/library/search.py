"""Searching the library, by words or by meaning, and narrowing what is found."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from lexreader.app.library import indexing
from lexreader.app.library.hits import Passages
from lexreader.app.library.hits import Snippet as Snippet
from lexreader.app.library.library import Library
from lexreader.core.document import Span
from lexreader.core.labels import Part
from lexreader.core.progress import Progress, silent
from lexreader.core.result import ResultKind
from lexreader.core.voice import Voice
from lexreader.store import catalogue
from lexreader.store.connections import Transaction
from lexreader.store.search import filters, index, zones
from lexreader.store.search.matcher import Matcher as Matcher
from lexreader.store.search.notes import notes_by_decision
from lexreader.store.search.query import Query as Query
from lexreader.store.search.zones import Side as Side
from lexreader.text.language import detect_language

if TYPE_CHECKING:
    from lexreader.model.model import Model


class Search(NamedTuple):
    """What the user is looking for, and where."""

    typed: str
    parts: Collection[Part] = ()  # none means anywhere: in the title, court, number and notes too
    collection: str | None = None
    voice: Voice | None = None
    side: Side | None = None
    own: bool = False  # only in the user's notes, highlights and briefs
    court: str = ""  # any part of its name
    since: str = ""  # a year, a month or a day, as ISO 8601 writes them
    until: str = ""
    results: Collection[ResultKind] = ()
    cites: str = ""  # a provision or a case, which must be cited in the parts, voice and side asked for
    meaning: bool = False  # `typed` is a question or a passage, in any language
    like: str | None = None  # a decision that is left out. With nothing typed, it is the question

    @property
    def has_words(self) -> bool:
        return bool(Query.of(self.typed))

    @property
    def is_empty(self) -> bool:
        return not (self.has_words or self.like or self.narrows_decisions or self.own or self.zones)

    @property
    def narrows_decisions(self) -> bool:
        return bool(self.court or self.since or self.until or self.results or self.cites)

    @property
    def zones(self) -> frozenset[zones.Zone] | None:
        return zones.zones_within(self.parts, self.voice, self.side)


class Results(NamedTuple):
    """What a search found."""

    ids: list[str]  # the most relevant first
    partial: frozenset[str] = frozenset()  # those that lack some of the words sought
    by_meaning: Mapping[str, list[Span]] = {}  # of those that are near in meaning, the passages
    citing: Mapping[str, list[Span]] = {}  # where each cites what was asked for


def search(
    library: Library, sought: Search, model: "Model | None" = None, progress: Progress = silent
) -> list[str]:
    """The ids of the decisions found, the most relevant first."""
    return find(library, sought, model, progress).ids


def find(
    library: Library, sought: Search, model: "Model | None" = None, progress: Progress = silent
) -> Results:
    """Bring the index up to date, and search it."""
    catch_up(library, sought, model, progress)
    results = look_up(library, sought)
    if library.transaction(index.stale):  # the search itself met damage, and the index was discarded
        catch_up(library, sought, model, progress)
        return look_up(library, sought)
    return results


def catch_up(
    library: Library, sought: Search, model: "Model | None" = None, progress: Progress = silent
) -> None:
    """Bring up to date all that this search needs of the index."""
    indexing.update_index(library, model, progress)
    if sought.voice:
        indexing.update_voices(library, model, progress)
    if sought.meaning or sought.like:
        indexing.update_vectors(library, progress)
    if sought.cites:
        indexing.update_supplements(library, progress=progress)


def look_up(library: Library, sought: Search, meaning_below: int = 0) -> Results:
    """Search the index as it is. If words find fewer than `meaning_below`, those near in meaning follow."""
    from lexreader.store.search.lookup import matching

    if sought.is_empty:
        return Results([])
    among, citing = library.transaction(partial(_narrowed, sought))
    if sought.like or (sought.meaning and sought.has_words and not sought.own):
        near = _near_in_meaning(library, sought, among)
        return Results(list(near), frozenset(), near, citing)
    query = Query.of(sought.typed)
    ids, lacking = library.transaction(lambda db: matching(db, query, sought.zones, among, sought.own))
    is_plain = query.clauses and not query.excluded and all(clause.is_plain for clause in query.clauses)
    if len(ids) >= meaning_below or sought.own or not is_plain:
        return Results(ids, lacking, {}, citing)
    near = {id: spans for id, spans in _near_in_meaning(library, sought, among).items() if id not in ids}
    return Results([*ids, *near], lacking.union(near), near, citing)


def snippets(
    library: Library, sought: Search, ids: Sequence[str], results: Results | None = None
) -> list[Snippet | None]:
    """For each decision, its best passage. None where only its details matched."""
    return [next(iter(found), None) for found in _snippets(library, sought, ids, results, every=False)]


def every_hit(library: Library, sought: Search, decision: str, results: Results) -> list[Snippet]:
    """All the passages that a search found in a decision, and then the user's notes."""
    return next(_snippets(library, sought, [decision], results, every=True))


def matcher_for(text: str) -> Matcher:
    return Matcher(text, detect_language(text))


def hits_in(text: str, sought: Search, spans: Sequence[Span]) -> Iterator[Span]:
    matcher = matcher_for(text)
    hits = list(map(matcher.span_of, matcher.hits(Query.of(sought.typed))))
    return (hit for start, end in spans for hit in hits if start <= hit.start < end)


def is_date(typed: str) -> bool:
    """Whether it will do for `since` or `until`."""
    return re.fullmatch("[0-9]{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12][0-9]|3[01]))?)?", typed) is not None


def lacking_voices(library: Library) -> int:
    """How many decisions a search for one voice cannot see yet."""
    return len(library.transaction(catalogue.voiceless))


def _narrowed(sought: Search, db: Transaction) -> tuple[set[str] | None, dict[str, list[Span]]]:
    """The decisions that the filters leave, or None for all; and where they cite what was asked for."""
    if not (sought.narrows_decisions or sought.collection is not None):
        return None, {}
    among = filters.decisions_with(
        db, sought.collection, sought.court, sought.since, sought.until, sought.results
    )
    if not sought.cites:
        return among, {}
    within, citing = sought.zones, {}
    for id, mentions in _citing(db, sought.cites).items():
        if within is not None and id in among:
            stretches = index.stretches_of(db, id)
            mentions = [span for span in mentions if zones.zone_at(stretches, span.start) in within]
        if mentions and id in among:
            citing[id] = mentions
    return set(citing), citing


def _citing(db: Transaction, typed: str) -> dict[str, list[Span]]:
    """Where each decision cites this. Where no such citation was recognised, its words count."""
    from lexreader.app.links import lookup
    from lexreader.store.search.lookup import matching

    query, citing = Query.of(f'"{typed}"'), lookup.citing(db, typed)
    for id in matching(db, query).ids if query.clauses else ():
        if id not in citing and (copy := index.copy_of(db, id)):
            matcher = Matcher(copy[0], "")
            citing[id] = list(map(matcher.span_of, matcher.hits(query)))
    return citing


def _near_in_meaning(library: Library, sought: Search, among: set[str] | None) -> dict[str, list[Span]]:
    from lexreader.app.library import meaning

    def wanted(decision: str) -> bool:
        return decision != sought.like and (among is None or decision in among)

    if sought.like and not sought.has_words:
        return meaning.nearest_decisions(library, sought.like, sought.zones, wanted)
    return meaning.nearest_passages(library, sought.typed, sought.zones, wanted)


def _snippets(
    library: Library, sought: Search, ids: Sequence[str], results: Results | None, every: bool
) -> Iterator[list[Snippet]]:
    query, within, results = Query.of(sought.typed), sought.zones, results or Results([])
    held = library.transaction(
        lambda db: [
            (index.copy_of(db, id), catalogue.labels_of(db, id), notes_by_decision(db, sought.own, id))
            for id in ids
        ]
    )
    for id, (copy, labels, notes) in zip(ids, held, strict=True):
        if not (copy and labels.segments):
            yield []
            continue
        passages = Passages(copy[0], labels.language, zones.stretches_of(labels))
        if near := results.by_meaning.get(id):
            yield list(map(passages.whole, near))
            continue
        found = passages.with_words(query, within, every) if query.clauses and not sought.own else []
        if sought.own or (within is None and query.clauses):
            found += passages.in_notes(query, notes.get(id, ()))
        yield found + list(map(passages.around, results.citing.get(id, ())))
