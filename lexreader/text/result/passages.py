"""The places in a decision where its operative words may stand."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from lexreader.core.document import BlockKind, Document
from lexreader.core.labels import Part
from lexreader.core.opinion import Opinion, OpinionKind
from lexreader.core.segmentation import Sentence
from lexreader.text.result.clauses import MATTERS, Clause, is_in_unticked_option, read_clauses
from lexreader.text.result.vocabulary import Role, Vocabulary

_START = attrgetter("start")
_REASONS = (Part.HISTORY, Part.SUBMISSIONS, Part.ARGUMENTATION)
_CAPTION = (Part.HEADER, Part.HEADING)
_AFTER_THE_REASONS = (*_CAPTION, Part.FOOTER, Part.FOOTNOTES, Part.ANNEX)
_NOT_THE_COURTS_WORDS = (BlockKind.FOOTNOTE, BlockKind.FURNITURE)
_STOPS = '.;:!?。；：։।"”»)]*'
_ITEM = re.compile(r"[(\[¶]?\s?(?:\d{1,3}|[a-zA-Z]|[ivxIVX]{1,4})\s?[.)\]](?!\d)|[-–•☐□❏❑☒☑⊠]")
_LONGEST_HEADING = 70
_LONGEST_CAPTION = 12_000

# Numbers of sentences.
_LONGEST_PASSAGE = 40
_MOST_PIECES = 6
_FIRST_UNDER_A_FORMULA = 3
_LAST_OF_THE_REASONS = 4
_LAST_OF_THE_TEXT = 25
_FIRST_OF_THE_TEXT = 15
_MOST_VOTES = 30
_MANY_REASONS = 12


class Passage(NamedTuple):
    """A run of sentences, by index, that may hold the operative words."""

    indices: range
    under_formula: bool = False
    at_edge: bool = False  # it stands just before the reasons or just after them
    is_vote: bool = False  # it has the words in which a judge votes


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
        self._headings: dict[int, Role | None] = {}
        self._parts = [sentence.part for sentence in sentences]
        own = [self._within(each) for each in opinions if _may_give_the_result(each, opinions)]
        self._others = [self._within(each) for each in opinions if not _may_give_the_result(each, opinions)]
        self._starts = {self._within(opinion).start for opinion in opinions}
        self._ends = [self._end_of_reasons(indices) for indices in own or [range(len(sentences))] if indices]
        self._first_reason = next((at for at, part in enumerate(self._parts) if part in _REASONS), 0)

    @cached_property
    def under_formulas(self) -> list[Passage]:
        """What stands under each operative heading or formula."""
        return [
            Passage(indices, True, self._opens(index) or self._closes(indices))
            for index in self._formulas()
            if (indices := self._under(index))
        ]

    def likely(self) -> Iterator[Passage]:
        """What stands under an operative formula, and what the tagger took for a ruling."""
        covered: set[int] = set()
        for passage in self.under_formulas:
            covered.update(passage.indices)
            yield passage
        rulings = [at for at, part in enumerate(self._parts) if part is Part.RULING and at not in covered]
        for _, run in groupby(enumerate(rulings), lambda pair: pair[1] - pair[0]):
            found = [index for _, index in run]
            indices = range(found[0], found[-1] + 1)[:_LONGEST_PASSAGE]
            at_edge = self._opens(indices.start) or self._closes(indices)
            yield Passage(indices, self._has_formula(indices.start), at_edge)

    def at_edges(self) -> Iterator[Passage]:
        """The last sentences of the caption and of each opinion that may give the result."""
        near = [range(end - _LAST_OF_THE_REASONS, end + 3) for end in self._ends]
        body = next((at for at, part in enumerate(self._parts) if part not in _CAPTION), 0)
        opening = range(max(body - 3, 0), body)
        for index in sorted(set(opening).union(*near)):
            if 0 <= index < len(self._parts):
                yield Passage(range(index, index + 1), self._has_formula(index), at_edge=True)

    def outlying(self) -> Iterator[Passage]:
        """The first and last sentences of the text, where an order may stand with nothing to mark it."""
        everything = range(len(self._parts))
        for index in sorted({*everything[:_FIRST_OF_THE_TEXT], *everything[-_LAST_OF_THE_TEXT:]}):
            yield Passage(range(index, index + 1), self._has_formula(index))

    def closing(self) -> Iterator[Passage]:
        """The last sentences of the reasons, in each opinion that may give the result."""
        for end in self._ends:
            for index in range(max(end - _LAST_OF_THE_TEXT, end // 2), end):
                yield Passage(range(index, index + 1))

    def votes(self) -> Iterator[Passage]:
        """The sentences, anywhere, in which a judge says how they would decide."""
        found = {self.index_at(offset) for offset in self._vocabulary.votes_in(self._text)}
        for index in sorted(found)[-_MOST_VOTES:]:
            indices = range(index, index + 1)
            clauses = self._clauses_of(self._first_piece(index))
            if any(clause.proposed and clause.personal for clause in clauses):
                yield Passage(indices, at_edge=self._closes(indices), is_vote=True)

    def clauses(self, passage: Passage) -> list[Clause]:
        """The passage's clauses, up to any heading that ends an operative part."""
        found: list[Clause] = []
        for index in passage.indices:
            if self._heading(index) is Role.STOP:
                break
            if index == passage.indices.start or not self._runs_on(index):
                found += self._clauses_of(self._first_piece(index))
        return found

    def index_at(self, offset: int) -> int:
        """The index of the sentence that holds the offset."""
        return max(bisect_right(self._sentences, offset, key=_START) - 1, 0)

    def follows_a_colon(self, passage: Passage) -> bool:
        """Whether the sentence before the passage brings it in."""
        start = passage.indices.start
        return start > 0 and self._text[self._sentences[start - 1].end - 1] in ":："

    def follows_another_opinion(self, offset: int) -> bool:
        """Whether a dissent, or another opinion that cannot give the result, starts before the offset."""
        return any(indices.start <= self.index_at(offset) for indices in self._others)

    def is_amid_reasons(self, passage: Passage) -> bool:
        """Whether many reasons come before the passage, and many more after it in the same opinion."""
        start, stop = passage.indices.start, passage.indices.stop
        end = min((at for at in self._starts if at >= stop), default=len(self._parts))
        following = bisect_left(self._arguments, end) - bisect_left(self._arguments, stop)
        return following >= _MANY_REASONS and bisect_left(self._reasons, start) >= _MANY_REASONS

    @cached_property
    def _reasons(self) -> list[int]:
        return [index for index, part in enumerate(self._parts) if part in _REASONS]

    @cached_property
    def _arguments(self) -> list[int]:
        return [index for index in self._reasons if self._parts[index] is Part.ARGUMENTATION]

    def _clauses_of(self, index: int) -> list[Clause]:
        if index not in self._clauses:
            self._clauses[index] = self._read(index)
        return self._clauses[index]

    def _read(self, index: int) -> list[Clause]:
        """A sentence that must not be quoted gives one barred clause, which no span crosses."""
        first = self._sentences[index]
        barred = [Clause(first.start, first.end, barred=True)]
        block = self._document.block_at(first.start)
        if first.by == "user" or block.kind in _NOT_THE_COURTS_WORDS:
            return barred
        is_anothers = any(index in indices for indices in self._others)
        if is_anothers and index < len(self._parts) - _LAST_OF_THE_TEXT:
            return barred
        last = index
        while last - index < _MOST_PIECES and self._runs_on(last + 1):
            last += 1
        clauses = list(read_clauses(self._text, first.start, self._sentences[last].end, self._vocabulary))
        if clauses and is_in_unticked_option(self._text, block.start, first.start):
            clauses[0] = Clause(clauses[0].start, clauses[0].end, barred=True)
        # The court's closing entry may be printed straight after the last dissent.
        is_entry = bool(clauses) and clauses[0].entry and self._text[first.start].isupper()
        return barred if is_anothers and not is_entry else clauses

    def _first_piece(self, index: int) -> int:
        pieces = range(index, max(index - _MOST_PIECES, 0) - 1, -1)
        return next((at for at in pieces if not self._runs_on(at)), index)

    def _runs_on(self, index: int) -> bool:
        """Whether the sentence is only the rest of the one before, broken off by a line's or page's end."""
        if not 0 < index < len(self._parts) or index in self._starts:
            return False
        before, this = self._sentences[index - 1], self._sentences[index]
        last, first = self._text[before.end - 1], self._text[this.start]
        is_unfinished = last not in _STOPS
        if not (is_unfinished or (last == "." and (first.islower() or first.isdigit()))):
            return False
        is_item = _ITEM.match(self._text, this.start) or self._text[this.start : this.end].isdigit()
        if is_item or "user" in (before.by, this.by):
            return False
        if self._document.block_at(this.start).kind is not self._document.block_at(before.start).kind:
            return False
        if self._heading(index - 1) or self._heading(index):
            return False
        return first.islower() or (last != "," and before.part is this.part is Part.RULING)

    def _formulas(self) -> Iterator[int]:
        text = self._text
        for index, sentence in enumerate(self._sentences):
            if text[sentence.end - 1] in ":：":
                ending = text[max(sentence.start, sentence.end - _LONGEST_HEADING) : sentence.end]
                words = self._vocabulary.words(ending)
                formulas = [term for term in self._vocabulary.terms(words) if term.role is Role.FORMULA]
                if formulas and len(words) - formulas[-1].after <= 4:
                    yield index
            elif sentence.part not in _REASONS and self._heading(index) is Role.FORMULA:
                yield index

    def _heading(self, index: int) -> Role | None:
        """FORMULA or STOP, where the sentence is little more than such a phrase."""
        sentence = self._sentences[index]
        if sentence.end - sentence.start > _LONGEST_HEADING:
            return None
        if index not in self._headings:
            self._headings[index] = self._vocabulary.heading(self._text[sentence.start : sentence.end])
        return self._headings[index]

    def _has_formula(self, index: int) -> bool:
        clauses = self._clauses_of(self._first_piece(index))
        return bool(clauses) and clauses[0].after_formula

    def _under(self, formula: int) -> range:
        """The sentences after a formula: the first few whatever their labels, then as far as the ruling."""
        first = after = formula + 1
        for index in range(first, min(first + _LONGEST_PASSAGE, len(self._parts))):
            if self._heading(index) is Role.STOP or index in self._starts:
                break
            is_ruling = self._parts[index] is Part.RULING
            has_ruling = Part.RULING in self._parts[first:index]
            if is_ruling or (not has_ruling and index < first + _FIRST_UNDER_A_FORMULA):
                after = index + 1
            elif index > after + 1:
                break
        # "It is ordered that the motion is:" names what the orders under it decide.
        lead_in = self._sentences[formula]
        is_short = lead_in.end - lead_in.start <= 2 * _LONGEST_HEADING and after > first
        names_it = is_short and any(clause.roles & MATTERS for clause in self._clauses_of(formula))
        return range(formula if names_it else first, after)

    def _opens(self, index: int) -> bool:
        return index < self._first_reason and self._sentences[index].start < _LONGEST_CAPTION

    def _closes(self, indices: range) -> bool:
        return any(indices.start <= end + 2 and end - 2 <= indices.stop for end in self._ends)

    def _within(self, opinion: Opinion) -> range:
        first = bisect_left(self._sentences, opinion.start, key=_START)
        return range(first, bisect_left(self._sentences, opinion.end, key=_START))

    def _end_of_reasons(self, indices: range) -> int:
        """The index after the last sentence that is no signature, note or annex."""
        ends = (at + 1 for at in reversed(indices) if self._parts[at] not in _AFTER_THE_REASONS)
        return next(ends, indices.stop)


def _may_give_the_result(opinion: Opinion, opinions: Sequence[Opinion]) -> bool:
    """The majority's may. Where judges speak in turn, so may one that concurs, and the first of all."""
    if opinion.kind is OpinionKind.MAJORITY:
        return True
    opens = opinion.kind is OpinionKind.SEPARATE and opinion is opinions[0]
    return (opens or opinion.kind is OpinionKind.CONCURRING) and not any(each.of_court for each in opinions)
