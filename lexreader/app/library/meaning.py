"""Searching by meaning: each decision's passages as vectors, and the passages nearest to a question."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from lexreader.app.library.library import Library
from lexreader.app.library.saved import SavedDecision
from lexreader.app.library.supplements import Save, Supplement
from lexreader.app.prepare import PreparedDocument, prepare_document
from lexreader.core.document import Span
from lexreader.i18n import N_
from lexreader.model import meaning
from lexreader.model.arrays import Floats, Indices, unit_rows
from lexreader.model.encoders.base import Encoder
from lexreader.model.encoders.token_table import TokenTable
from lexreader.model.storage import shipped_model
from lexreader.store import catalogue
from lexreader.store.connections import Transaction
from lexreader.store.search import index, vectors, zones
from lexreader.store.search.zones import Zone

_SHORTEST, _LONGEST = 80, 900  # characters. A passage is a paragraph, unless that is outside these
_CANDIDATES, _DECISIONS = 200, 50  # the nearest passages are read, and the best of each nearest decision
_LOOKED_AT = 5_000  # passages, in search of candidates within the zones asked for
_LONGEST_QUESTION = 5_000
_LEAST_LIKENESS, _LEAST_SHARE = 0.2, 0.7  # outright, and of the best passage's


class Vectors(NamedTuple):
    """What the index keeps of a decision for the search by meaning."""

    centre: bytes
    signs: bytes
    spans: bytes

    @classmethod
    def of(cls, prepared: PreparedDocument, encoder: Encoder) -> "Vectors":
        """From the sentences' vectors, if labelling made them with the token table."""
        if encoder.name != TokenTable.name:
            prepared = prepare_document(prepared.document, _table())
        body, spans = prepared.body, np.array(prepared.sentences)[prepared.in_body]
        firsts = _passage_starts(body.lengths.tolist(), body.opens_block.tolist())
        sums = np.add.reduceat(body.vectors[:, : meaning.WIDTH] * body.lengths[:, None].astype("f4"), firsts)
        edges = np.column_stack([spans[firsts, 0], np.maximum.reduceat(spans[:, 1], firsts)])
        return cls(*meaning.pack(meaning.project(sums)), edges.astype("<u4").tobytes())

    def save(self, db: Transaction, row: int) -> None:
        vectors.save(db, row, *self)


class _Held(NamedTuple):
    id: str
    language: str
    packed: meaning.Packed
    spans: bytes

    def span(self, passage: int) -> Span:
        return Span(*np.frombuffer(self.spans, "<u4", 2, 8 * passage).tolist())


class _Candidate(NamedTuple):
    id: str
    language: str
    span: Span
    text: str


def _prepare(decision: SavedDecision, _labels: catalogue.Labels) -> Save:
    return Vectors.of(prepare_document(decision.document, _table()), _table()).save


VECTORS = Supplement(vectors.NAME, N_("Indexing by meaning"), _prepare, follows_labels=False)


def nearest_passages(
    library: Library, question: str, within: Collection[Zone] | None, wanted: Callable[[str], bool]
) -> dict[str, list[Span]]:
    """The decisions nearest to a question, each with its near passages. The nearest come first."""
    if not any(map(str.isalnum, question := question[:_LONGEST_QUESTION])):
        return {}
    asked = meaning.project(_table().encode([question]))[0]
    candidates = library.transaction(partial(_candidates, asked, within, wanted))
    if not candidates:
        return {}
    languages = _numbered([one.language for one in candidates])
    likeness = meaning.likeness(_table(), question, [one.text for one in candidates], languages)
    least = max(_LEAST_LIKENESS, _LEAST_SHARE * likeness.max())
    found = defaultdict(list)
    for at in np.argsort(-likeness, kind="stable")[: (likeness >= least).sum()].tolist():
        found[candidates[at].id].append(candidates[at].span)
    return dict(found)


def nearest_decisions(
    library: Library, decision: str, within: Collection[Zone] | None, wanted: Callable[[str], bool]
) -> dict[str, list[Span]]:
    """The other decisions nearest to one, each with the passage that is nearest to it."""

    def find(db: Transaction) -> dict[str, list[Span]]:
        held = _held(db, lambda id: id == decision or wanted(id))
        if decision not in (ids := [one.id for one in held]):
            return {}
        centres = unit_rows(meaning.centres_of([one.packed for one in held]))
        asked = centres[ids.index(decision)]
        nearest = (held[at] for at in np.argsort(-centres @ asked)[: _DECISIONS + 1].tolist())
        best = (_in_order(db, asked, [one], within)[:1] for one in nearest if one.id != decision)
        return {id: [span] for passages in best for id, span in passages}

    return library.transaction(find)


def _held(db: Transaction, wanted: Callable[[str], bool]) -> list[_Held]:
    ids = index.rows_of(db)
    return [
        _Held(ids[row], language, meaning.Packed(centre, signs), spans)
        for row, language, centre, signs, spans in vectors.read_all(db)
        if row in ids and wanted(ids[row])
    ]


def _candidates(
    asked: Floats, within: Collection[Zone] | None, wanted: Callable[[str], bool], db: Transaction
) -> list[_Candidate]:
    chosen: dict[str, list[Span]] = defaultdict(list)
    held = _held(db, wanted)
    for rank, (id, span) in enumerate(_in_order(db, asked, held, within)):
        if rank < _CANDIDATES or (id not in chosen and len(chosen) < _DECISIONS):
            chosen[id].append(span)
    texts = ((one, copy[0]) for one in held if one.id in chosen and (copy := index.copy_of(db, one.id)))
    return [
        _Candidate(one.id, one.language, span, text[span.start : span.end])
        for one, text in texts
        for span in chosen[one.id]
    ]


def _in_order(
    db: Transaction, asked: Floats, held: Sequence[_Held], within: Collection[Zone] | None
) -> list[tuple[str, Span]]:
    """The passages that seem nearest. One is in the zone in which its middle lies."""
    if not held:
        return []
    likeness, counts = meaning.rough_likeness(asked, [one.packed for one in held])
    languages = _numbered([one.language for one in held])
    likeness = meaning.standardised(likeness, np.repeat(languages, counts))
    most = min(len(likeness), 5 * _CANDIDATES if within is None else _LOOKED_AT)
    nearest = np.argpartition(-likeness, most - 1)[:most]
    nearest = nearest[np.argsort(-likeness[nearest], kind="stable")]
    owners = np.searchsorted(counts.cumsum(), nearest, side="right")
    places = zip(owners.tolist(), (nearest - (counts.cumsum() - counts)[owners]).tolist(), strict=True)
    passages = [(held[owner].id, held[owner].span(passage)) for owner, passage in places]
    if within is None:
        return passages
    stretches = {id: index.stretches_of(db, id) for id in {id for id, _span in passages}}
    return [(id, span) for id, span in passages if zones.zone_at(stretches[id], sum(span) // 2) in within]


def _numbered(languages: list[str]) -> Indices:
    return np.unique(languages, return_inverse=True)[1]


def _passage_starts(lengths: list[int], opens_block: list[bool]) -> list[int]:
    """The sentences at which passages start."""
    starts, so_far = [0], 0
    for at, (length, opens) in enumerate(zip(lengths, opens_block, strict=True)):
        if so_far >= _SHORTEST and (opens or (so_far + length > _LONGEST and length >= _SHORTEST)):
            starts.append(at)
            so_far = 0
        so_far += length
    return starts[:-1] if len(starts) > 1 and so_far < _SHORTEST // 2 else starts


def _table() -> TokenTable:
    """The shipped one, whichever model labels."""
    table = shipped_model().encoder
    assert isinstance(table, TokenTable)
    return table
