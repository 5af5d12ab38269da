"""Answering a query from the index: which decisions match, and in what order."""

import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations, groupby, product
from sqlite3 import Connection
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexreader.core.normalise import SHORTEST_SPACED, fold, may_be_spaced, spaced
from lexreader.store.search import index, zones
from lexreader.store.search.matcher import Hit, Matcher
from lexreader.store.search.notes import notes_by_decision
from lexreader.store.search.postings import postings_of
from lexreader.store.search.query import ANY_WORD, Clause, Query, Term, Words
from lexreader.store.search.zones import Zone

Scores = NDArray[np.floating]  # one for each row of `indexed`; above 0 where there is a match
Mask = NDArray[np.bool_]

_SATURATION, _LENGTH_SHARE = 1.2, 0.75  # BM25's k1 and b, as in SQLite's own
_COUNTED_UP_TO = 500  # decisions; beyond that, counting a phrase in each costs more than it tells
_LONGEST_SPACED_PHRASE = 5  # words; a longer one is sought plain, and wholly spaced
_ALL_WORDS_BONUS = 1.05  # no more: a long enough decision has all the words of any sentence
_AS_TYPED = 0.4  # the share of a word's score that only its typed form earns
_MOST_PARTIAL, _MOST_APART = 100, 4
_MOST_RANKED = 36  # clauses of a pasted passage. The shorter ones add time, and little else
_PARTIAL_SHARE = 0.3  # of the best score, which a decision that lacks some words must reach
_MOST_NEAR = 200  # of forms that are sought near each other; beyond that the texts are read


class Found(NamedTuple):
    """Decisions in order of relevance."""

    ids: list[str]
    partial: frozenset[str]  # those that lack some of the words


class _Counts(NamedTuple):
    """How often each decision has a word."""

    in_any_form: Scores
    as_typed: Scores
    forms: set[str]


def matching(
    db: Connection,
    query: Query,
    within: Collection[Zone] | None = None,
    among: Collection[str] | None = None,
    own: bool = False,
) -> Found:
    """The decisions that match `within` those zones, or with `own` in the user's notes and highlights.

    For a long query, the best of those that lack some words stand in, or join them.
    """
    lookup = _Lookup(db, within, own, thorough=not query.is_passage)
    allowed, total = lookup.present(among), lookup.zeros()
    for clause in query.excluded:
        allowed &= lookup.scores(clause) == 0
    complete = allowed.copy() if query.clauses else allowed & lookup.has_the_zones()
    for done, clause in enumerate(sorted(query.clauses, key=_letters_in, reverse=True)):
        if done >= _MOST_RANKED and not complete.any():
            break
        scores = lookup.scores(clause)
        total += scores
        complete &= scores > 0
        if query.is_long:
            total += lookup.loosely(clause) * (scores == 0)
        if not (query.is_passage or (query.is_long and clause.is_plain)):
            allowed &= scores > 0
    best = total.max(where=allowed, initial=0)
    partial = allowed & ~complete & (total > _PARTIAL_SHARE * best)
    others = _ranked(partial, total)[:_MOST_PARTIAL] if query.is_sentence or not complete.any() else []
    shown = complete.copy()
    shown[others] = True
    ids = index.ids_of(db, _ranked(shown, total * np.where(complete, _ALL_WORDS_BONUS, 1)))
    return Found(ids, frozenset(index.ids_of(db, others)))


def _letters_in(clause: Clause) -> int:
    return sum(map(len, clause.terms[0].words))


def _ranked(chosen: Mask, scores: Scores) -> list[int]:
    """Among equals, the last added first."""
    rows = np.flatnonzero(chosen)[::-1]
    ranked: list[int] = rows[np.argsort(-scores[rows], kind="stable")].tolist()
    return ranked


def _numbers(listed: str | None) -> NDArray[np.int64]:
    return np.fromstring(listed or "", np.int64, sep=",")


class _Lookup:
    """Scores clauses by BM25, in one transaction."""

    def __init__(self, db: Connection, within: Collection[Zone] | None, own: bool, thorough: bool) -> None:
        self._db, self._within, self._own, self._thorough = db, within, own, thorough
        rows, lengths, languages = db.execute(
            "SELECT group_concat(row), group_concat(length), group_concat(DISTINCT language) FROM measures"
        ).fetchone()
        self._rows, self._languages = _numbers(rows), (languages or "").split(",")
        self._damping = np.ones(self._rows.max(initial=0) + 1)
        if len(self._rows):
            relative = _numbers(lengths) / max(_numbers(lengths).mean(), 1)
            self._damping[self._rows] = _SATURATION * (1 - _LENGTH_SHARE + _LENGTH_SHARE * relative)
        self._counted: dict[str, _Counts] = {}

    def zeros(self) -> Scores:
        return np.zeros(len(self._damping))

    def present(self, among: Collection[str] | None) -> Mask:
        if among is None:
            return self._mask(self._rows)
        query = """SELECT group_concat(row) FROM json_each(?) JOIN indexed ON decision = value
            JOIN measures USING (row)"""
        return self._mask(_numbers(self._db.execute(query, (json.dumps([*among]),)).fetchone()[0]))

    def has_the_zones(self) -> Mask:
        if self._own:
            return self._mask([row for row, _, _ in self._notes])
        return self._mask(self._rows) if self._within is None else self._having([f'"{index.GAP_WORD}"'])

    def scores(self, clause: Clause) -> Scores:
        in_notes = self._mask([row for row, folded, notes in self._notes if _has(folded, notes, clause)])
        scores = self.zeros() if self._own else self._in_the_text(clause)
        return scores + self._bm25(in_notes * 2.0) if in_notes.any() else scores

    def loosely(self, clause: Clause) -> Scores:
        """For words in a row, such as l’impôt, what they score apart. It ranks those that lack the row."""
        term = clause.terms[0]
        if self._own or len(term.words) == 1:
            return self.zeros()
        words = [word for word in (*term.words[:-1], term.inflected or term.words[-1]) if word[3:].isalpha()]
        return sum((self._word(Term((fold(word),), word)) for word in words[:_MOST_APART]), self.zeros())

    def _in_the_text(self, clause: Clause) -> Scores:
        scores = sum(map(self._term, clause.terms), self.zeros())
        if not clause.near:
            return scores
        others = sum(map(self._term, clause.near), self.zeros())
        both = (scores > 0) & (others > 0)
        left, right = ([one for term in side for one in self._spellings(term)] for side in clause[:2])
        if len(left) * len(right) > _MOST_NEAR or any(ANY_WORD in words for words in left + right):
            return (scores + others) * self._read(both, clause)
        pairs = (f"NEAR({_phrase(a)} {_phrase(b)}, {clause.distance})" for a, b in product(left, right))
        return (scores + others) * (both & self._having(pairs))

    def _term(self, term: Term) -> Scores:
        return self._word(term) if term.is_word else self._words_in_a_row(term)

    def _word(self, term: Term) -> Scores:
        counts, exact, forms = self._count(term.inflected)
        if self._thorough or term.abbreviated or term.words[0] not in forms:
            # Letter-spaced, with full stops, or typed without accents that would have changed its stem.
            as_typed = self._having([*map(_phrase, term.spellings()), *_spaced_phrases(term.words)])
            counts = np.maximum(counts, as_typed)
        else:
            as_typed = self._mask([])
        scores = (1 - _AS_TYPED) * self._bm25(counts) + _AS_TYPED * self._bm25(exact)
        if self._within is None:
            return scores
        return scores * (as_typed | self._having(_phrase((form,)) for form in forms))

    def _words_in_a_row(self, term: Term) -> Scores:
        if ANY_WORD in term.words:
            runs = [tuple(run) for is_gap, run in groupby(term.words, ANY_WORD.__eq__) if not is_gap]
            near = self._having([f"NEAR({' '.join(map(_phrase, runs))}, {len(term.words)})"])
            return self._bm25(self._read(near, Clause((term,))) * 1.0)
        phrases = [*map(_phrase, self._spellings(term))]
        if self._thorough:
            phrases += _spaced_phrases(term.words)
        found = self._having(phrases)
        counts = found * 1.0
        if 1 < found.sum() <= _COUNTED_UP_TO:
            # SQLite's score has its own rarity for each spelling, so only its proportions are kept.
            query = f"SELECT rowid, -bm25(words, {index.DETAILS_WEIGHT}) FROM words(?)"
            rows, ranks = zip(*self._db.execute(query, (self._expression(phrases),)), strict=True)
            counts[list(rows)] = np.array(ranks) / max(ranks)
            return counts * self._rarity(found) * (_SATURATION + 1)
        return self._bm25(counts)

    def _spellings(self, term: Term) -> list[Words]:
        forms = self._count(term.inflected).forms if term.inflected else set()
        if not term.is_word:
            forms = {form for form in forms if len(form) <= len(term.words[-1]) + 3}  # no compounds
        return list(dict.fromkeys([*term.spellings(), *((*term.words[:-1], form) for form in sorted(forms))]))

    def _count(self, word: str) -> _Counts:
        if word not in self._counted:
            postings, typed = list(postings_of(self._db, word, self._languages)), fold(word)
            rows = _numbers(",".join(one.rows for one in postings))
            sizes = [one.rows.count(",") + 1 for one in postings]
            times = np.repeat([one.times for one in postings], sizes)
            as_typed = times * np.repeat([one.word == typed for one in postings], sizes)
            counts = (np.bincount(rows, some, len(self._damping)).astype(float) for some in (times, as_typed))
            self._counted[word] = _Counts(next(counts), next(counts), {one.word for one in postings})
        return self._counted[word]

    def _bm25(self, counts: Scores) -> Scores:
        return self._rarity(counts > 0) * counts * (_SATURATION + 1) / (counts + self._damping)

    def _rarity(self, found: Mask) -> float:
        return float(np.log((len(self._rows) + 1) / (found.sum() + 0.5)))

    def _expression(self, phrases: Iterable[str]) -> str:
        expression = " OR ".join(phrases)
        if self._within is None or not expression:
            return expression
        return f"{{{' '.join(zones.COLUMNS[zone] for zone in self._within)}}}: ({expression})"

    def _having(self, phrases: Iterable[str]) -> Mask:
        if not (expression := self._expression(phrases)):
            return self._mask([])
        query = "SELECT group_concat(rowid) FROM words(?)"
        return self._mask(_numbers(self._db.execute(query, (expression,)).fetchone()[0]))

    def _read(self, candidates: Mask, clause: Clause) -> Mask:
        """Those of the candidates whose text has the clause, for what the index cannot tell."""
        query = """SELECT text, parts, language FROM indexed JOIN texts USING (row) JOIN measures USING (row)
            WHERE row = ?"""

        def has_it(row: int) -> bool:
            text, runs, language = self._db.execute(query, (row,)).fetchone()
            matcher, stretches = Matcher(text, language), zones.unpacked(runs, len(text))
            starts = (matcher.span_of(Hit(*place, 0)).start for place in matcher.places(clause))
            found_in = (zones.zone_at(stretches, start) for start in starts)
            return any(self._within is None or zone in self._within for zone in found_in)

        return self._mask(list(filter(has_it, np.flatnonzero(candidates).tolist())))

    def _mask(self, rows: Sequence[int] | NDArray[np.int64]) -> Mask:
        mask = np.zeros(len(self._damping), bool)
        mask[rows] = True
        return mask

    @cached_property
    def _notes(self) -> list[tuple[int, str, Matcher]]:
        """For each decision with notes: its row, and their text folded and ready to be matched."""
        if self._within is not None and not self._own:
            return []
        query = "SELECT row, language FROM indexed JOIN measures USING (row) WHERE decision = ?"
        notes = []
        for decision, own in notes_by_decision(self._db, highlights=self._own).items():
            text = " § § § ".join(note.text for note in own)  # so that no phrase bridges two of them
            for row, language in self._db.execute(query, (decision,)):
                notes.append((row, fold(text), Matcher(text, language)))
        return notes


def _has(folded: str, notes: Matcher, clause: Clause) -> bool:
    """The forms of a word begin alike, which spares most notes the patterns."""
    begins = any(term.abbreviated or term.words[0][:3] in folded for term in clause.terms)
    return begins and bool(notes.places(clause))


def _phrase(words: Words) -> str:
    return " + ".join(f'"{word.removesuffix(ANY_WORD)}"' + " *" * word.endswith(ANY_WORD) for word in words)


def _spaced_phrases(words: Words) -> Iterator[str]:
    """The words, with each run of them letter-spaced in turn."""
    count = len(words)
    for first, end in combinations(range(count + 1), 2) if count <= _LONGEST_SPACED_PHRASE else [(0, count)]:
        letters = "".join(words[first:end]).replace(ANY_WORD, "")
        if len(letters) >= SHORTEST_SPACED and may_be_spaced(letters):
            yield _phrase((*words[:first], spaced(letters), *words[end:]))
