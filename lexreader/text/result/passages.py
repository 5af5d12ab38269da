"""The places in a decision where its operative words may stand."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from lexreader.core.document import BlockKind, Document
from lexreader.core.labels import Part
from lexreader.core.opinion import Opinion, OpinionKind
from lexreader.core.segmentation import Sentence
from lexreader.text.result.clauses import Clause, read_clauses
from lexreader.text.result.vocabulary import Role, Vocabulary

_START = attrgetter("start")
_AFTER_THE_REASONS = (Part.FOOTER, Part.FOOTNOTES, Part.ANNEX, Part.HEADING, Part.HEADER)
_NOT_THE_COURTS_WORDS = (BlockKind.FOOTNOTE, BlockKind.FURNITURE)
_MAY_BE_A_HEADING = (Part.HEADING, Part.RULING, Part.HEADER, Part.FOOTER)
_LONGEST_HEADING = 70
_LONGEST_PASSAGE = 40
_FIRST_UNDER_A_FORMULA = 3
_LAST_OF_THE_REASONS = 4
_LAST_OF_THE_TEXT = 25
_FIRST_OF_THE_TEXT = 30


class Passage(NamedTuple):
    """A run of sentences, by index, that may hold the operative words."""

    indices: range
    under_formula: bool = False
    closes: bool = False  # no more reasons follow in its opinion


class Passages:
    """Finds the passages of one decision, and reads each sentence at most once."""

    def __init__(
        self,
        document: Document,
        sentences: Sequence[Sentence],
        opinions: Sequence[Opinion],
        vocabulary: Vocabulary,
    ) -> None:
        self._document = document
        self._text = document.text
        self._sentences = sentences
        self._vocabulary = vocabulary
        self._clauses: dict[int, list[Clause]] = {}
        self._parts = [sentence.part for sentence in sentences]
        has_court = any(opinion.of_court for opinion in opinions)
        self._others = [
            self._within(opinion) for opinion in opinions if not _may_give_the_result(opinion, has_court)
        ]
        own = [self._within(opinion) for opinion in opinions if _may_give_the_result(opinion, has_court)]
        self._ends = [self._end_of_reasons(indices) for indices in own or [range(len(sentences))] if indices]

    def likely(self) -> Iterator[Passage]:
        """What stands under an operative formula, and what the tagger took for a ruling."""
        covered: set[int] = set()
        for index in self._formulas():
            if index not in covered and (indices := self._under(index)):
                covered.update(indices)
                yield Passage(indices, True, self._closes(indices))
        rulings = [at for at, part in enumerate(self._parts) if part is Part.RULING and at not in covered]
        for _, run in groupby(enumerate(rulings), lambda pair: pair[1] - pair[0]):
            found = [index for _, index in run]
            indices = range(found[0], found[-1] + 1)[:_LONGEST_PASSAGE]
            yield Passage(indices, self._has_formula(indices[0]), self._closes(indices))

    def closing(self) -> Iterator[Passage]:
        """The last sentences of each opinion that may give the result, and the entries after them."""
        for end in self._ends:
            for index in range(max(end - _LAST_OF_THE_REASONS, 0), min(end + 3, len(self._parts))):
                yield Passage(range(index, index + 1), closes=True)

    def outlying(self) -> Iterator[Passage]:
        """The first and last sentences of the text, where an order may stand with nothing to mark it."""
        everything = range(len(self._parts))
        for index in sorted({*everything[:_FIRST_OF_THE_TEXT], *everything[-_LAST_OF_THE_TEXT:]}):
            yield Passage(range(index, index + 1), self._has_formula(index))

    def clauses(self, passage: Passage) -> list[Clause]:
        """The passage's clauses, up to any heading that ends an operative part."""
        found: list[Clause] = []
        for index in passage.indices:
            if self._is_heading(index, Role.STOP):
                break
            found += self._clauses_of(index)
        return found

    def _clauses_of(self, index: int) -> list[Clause]:
        if index not in self._clauses:
            self._clauses[index] = list(self._read(index))
        return self._clauses[index]

    def _read(self, index: int) -> Iterator[Clause]:
        """A sentence that must not be quoted gives one barred clause, which no span crosses."""
        start, end, _, part, _, by, *_ = self._sentences[index]
        if (by == "user" and part is not Part.RULING) or (
            self._document.block_at(start).kind in _NOT_THE_COURTS_WORDS
        ):
            yield Clause(start, end, barred=True)
            return
        is_anothers = any(index in indices for indices in self._others)
        clauses = list(read_clauses(self._text, start, end, self._vocabulary))
        if is_anothers and not (clauses and clauses[0].bare and self._may_follow_the_opinions(index)):
            yield Clause(start, end, barred=True)
        else:
            yield from clauses

    def _may_follow_the_opinions(self, index: int) -> bool:
        start = self._sentences[index].start
        opens_a_block = self._document.block_at(start).start == start and self._text[start].isupper()
        return opens_a_block and index >= len(self._parts) - _LAST_OF_THE_TEXT

    def _formulas(self) -> Iterator[int]:
        text = self._text
        for index, sentence in enumerate(self._sentences):
            if text[sentence.end - 1] in ":：":
                words = self._vocabulary.words(text[max(sentence.start, sentence.end - 70) : sentence.end])
                if any(term.role is Role.FORMULA for term in self._vocabulary.terms(words)):
                    yield index
            elif sentence.part in _MAY_BE_A_HEADING and self._is_heading(index, Role.FORMULA):
                yield index

    def _is_heading(self, index: int, role: Role) -> bool:
        """Whether the sentence is little more than a phrase of this role."""
        sentence = self._sentences[index]
        if sentence.end - sentence.start > _LONGEST_HEADING:
            return False
        words = self._vocabulary.words(self._text[sentence.start : sentence.end])
        terms = self._vocabulary.terms(words)
        covered = sum(term.after - term.first for term in terms if term.role is role)
        is_an_order = any(term.role not in (role, Role.IGNORED, Role.CLOSING) for term in terms)
        return not is_an_order and covered > 0 and covered * 2 >= sum(map(str.isalpha, map(min, words))) - 1

    def _has_formula(self, index: int) -> bool:
        clauses = self._clauses_of(index)
        return bool(clauses) and clauses[0].after_formula

    def _under(self, formula: int) -> range:
        """The sentences after a formula: the first few whatever their labels, then as far as the ruling."""
        first = formula if any(clause.orders for clause in self._clauses_of(formula)) else formula + 1
        last = first
        for index in range(first, min(first + _LONGEST_PASSAGE, len(self._parts))):
            if self._is_heading(index, Role.STOP):
                break
            if self._parts[index] is Part.RULING:
                last = index + 1
            elif index < first + _FIRST_UNDER_A_FORMULA:
                last = index + 1 if last == first or self._parts[last - 1] is not Part.RULING else last
            elif index > last + 1:
                break
        return range(first, last)

    def _closes(self, indices: range) -> bool:
        return any(indices.start <= end + 2 and end - 2 <= indices.stop for end in self._ends)

    def _within(self, opinion: Opinion) -> range:
        first = bisect_left(self._sentences, opinion.start, key=_START)
        return range(first, bisect_left(self._sentences, opinion.end, key=_START))

    def _end_of_reasons(self, indices: range) -> int:
        """The index after the last sentence that is no signature, note or annex."""
        return next(
            (at + 1 for at in indices[::-1] if self._parts[at] not in _AFTER_THE_REASONS), indices.stop
        )


def _may_give_the_result(opinion: Opinion, has_opinion_of_court: bool) -> bool:
    if opinion.kind is OpinionKind.MAJORITY:
        return True
    return opinion.kind is OpinionKind.CONCURRING and not has_opinion_of_court
