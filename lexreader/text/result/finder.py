"""Finds a decision's operative words, and says who won only where they leave no doubt."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from lexreader.core.document import BlockKind, Document, Span
from lexreader.core.labels import Part
from lexreader.core.metadata import Metadata
from lexreader.core.opinion import Opinion, OpinionKind
from lexreader.core.result import Result, ResultKind
from lexreader.core.segmentation import Sentence
from lexreader.text.citing.styles import home_style
from lexreader.text.result.clauses import Clause, read_clauses
from lexreader.text.result.party import find_party
from lexreader.text.result.passages import Passage, Passages
from lexreader.text.result.reading import Reading, read_orders
from lexreader.text.result.spans import deciding_words, first_order
from lexreader.text.result.vocabulary import Role, Vocabulary, vocabulary

# A candidate's score is the sum of its evidence.
_UNDER_FORMULA = 3.0
_TAGGED_AS_RULING = 3.0  # times the tagger's confidence
_AT_AN_EDGE = 2.0
_NAMES_ITS_MATTER = 2.0
_DECIDES_SOMETHING = 1.0
_WORDED_AS_AN_ORDER = 2.0  # makes up for most of _ONLY_ANCILLARY
_FORMAL_ENTRY = 1.0
_A_JUDGES_VOTE = 1.5
_IN_THE_LEADING_OPINION = 1.0
_RAMBLES = -1.5
_ONLY_A_FORETASTE = -1.0
_UNREAD_AND_UNTAGGED = -1.5
_ONLY_ANCILLARY = -2.5
_ANOTHERS_WORDS = -3.0  # times the tagger's confidence

_ENOUGH_TO_QUOTE = 1.0
_MOST_AMID_THE_REASONS = 3.5  # a lower court's order, quoted there, looks just like this court's
_ENOUGH_TO_ANSWER = 4.0
_BEYOND_DOUBT = 6.5
_CLEAR_LEAD = 1.5
_SURE_OF_A_RULING = 0.55

_OF_OTHERS = (Part.HISTORY, Part.SUBMISSIONS, Part.FOOTNOTES)
_LONGEST_PLAIN_ORDER = 600
_FULL_ENTRY = 60
_FULL_STOP = re.compile("[.;:,。；։।።፡\u0e00-\u0e7f]")  # Thai writes none
_WINS = (ResultKind.ALLOWED, ResultKind.IN_PART, ResultKind.VIOLATION)
_LOSSES = (ResultKind.DISMISSED, ResultKind.INADMISSIBLE, ResultKind.NO_VIOLATION)


class _Candidate(NamedTuple):
    """Words that may be the operative words, with the weight of the evidence that they are."""

    score: float
    span: Span
    reading: Reading | None
    passage: Passage
    clauses: Sequence[Clause]

    @property
    def kind(self) -> ResultKind | None:
        return self.reading.kind if self.reading else None

    @property
    def under_heading(self) -> bool:
        return self.passage.under_formula and not self.clauses[0].after_formula

    @property
    def proposed(self) -> bool:
        return self.reading is not None and self.clauses[self.reading.clauses[0]].proposed


class Operative(NamedTuple):
    """A decision's result, and the sentences, by index, under each of its operative formulas."""

    result: Result | None
    under_formulas: Sequence[range]


def find_operative(
    document: Document,
    language: str,
    sentences: Sequence[Sentence],
    opinions: Sequence[Opinion],
    details: Metadata | None = None,
) -> Operative:
    """A decision's result, from its labelled sentences. It is None where no operative words are found.

    The user's Outcome is quoted exactly as delimited, and words that they labelled otherwise never are.
    The details tell the country or the kind of proceedings, in which a word may have another sense.
    """
    words = _words_of(language, details)
    passages = Passages(document, sentences, opinions, words)
    result = _from_the_user(document.text, sentences, words)
    if not (result and result.kind):
        found = _Search(document, sentences, opinions, passages).result()
        if not result or (found and found.kind and _are_one_outcome(result, found, sentences)):
            result = found
    if result and result.kind:
        result = result._replace(party=find_party(document, language, sentences, opinions, result.matter))
    return Operative(result, [passage.indices for passage in passages.under_formulas])


def _words_of(language: str, details: Metadata | None) -> Vocabulary:
    usual = vocabulary(language)
    if not (details and usual.usages):
        return usual
    home, number = home_style(details, language), details.number or ""
    fitting = (
        name for name, form in usual.usages.items() if name == home or (form and re.search(form, number))
    )
    return vocabulary(language, usage) if (usage := next(fitting, "")) else usual


def _from_the_user(text: str, sentences: Sequence[Sentence], words: Vocabulary) -> Result | None:
    """Of the runs that the user labelled Outcome, the last that says who won, else the last."""
    runs: list[list[Sentence]] = []
    for sentence in [each for each in sentences if each.by == "user" and each.part is Part.RULING]:
        if runs and not text[runs[-1][-1].end : sentence.start].strip():
            runs[-1].append(sentence)
        else:
            runs.append([sentence])
    results = []
    for run in runs:
        clauses = [clause for each in run for clause in read_clauses(text, each.start, each.end, words)]
        if clauses:
            results.append(_result(read_orders(clauses), clauses, Span(run[0].start, run[-1].end)))
    return max(reversed(results), key=lambda result: result.kind is not None, default=None)


def _are_one_outcome(marked: Result, found: Result, sentences: Sequence[Sentence]) -> bool:
    """Whether the user only moved the edge of the Outcome in which the operative words stand."""
    start, end = min(marked.end, found.end), max(marked.start, found.start)
    return all(each.part in (Part.RULING, Part.HEADING) for each in sentences if start <= each.start < end)


class _Search:
    """Weighs the passages of one decision against each other."""

    def __init__(
        self,
        document: Document,
        sentences: Sequence[Sentence],
        opinions: Sequence[Opinion],
        passages: Passages,
    ) -> None:
        self._document = document
        self._sentences = sentences
        self._passages = passages
        leading = [opinion for opinion in opinions if opinion.kind is OpinionKind.MAJORITY]
        self._leading = leading if len(opinions) > 1 else []
        self._following = [each[:2] for each in opinions if each not in leading]

    def result(self) -> Result | None:
        candidates = self._candidates()
        if not any(each.reading or each.passage.under_formula for each in candidates):
            if pronounced := self._pronounced(candidates):
                return Result(None, *pronounced)
            if not candidates:
                return None
        best = max(candidates, key=lambda candidate: (candidate.score, candidate.span.start))
        if rivals := [other for other in candidates if self._contradicts(other, best)]:
            # Where unnamed judges disagree, the first to speak is the least likely to be dissenting.
            earliest = min(each.span for each in (best, *rivals))
            return Result(None, *(earliest if best.proposed else best.span))
        if self._passages.follows_another_opinion(best.span.start):
            # Beside a dissent, the court's closing entry is easily taken for the dissent's own.
            earlier = [each for each in candidates if each.kind is best.kind and self._leads(each.span)]
            best = max(earlier, key=lambda candidate: candidate.score, default=best)
        is_named = best.reading is not None and (best.reading.named or best.passage.under_formula)
        is_sure = is_named and best.score >= _ENOUGH_TO_ANSWER
        return _result(best.reading if is_sure else None, best.clauses, best.span)

    def _candidates(self) -> list[_Candidate]:
        """Each search costs more than the one before, and most decisions need only the first."""
        found = self._weigh_all(self._passages.likely(), must_decide=False)
        found = self._discount_recited(found)
        for search in (self._passages.at_edges, self._passages.outlying):
            if not any(each.score >= _BEYOND_DOUBT for each in found):
                found += self._weigh_all(search(), must_decide=True)
        if not any(each.score >= _BEYOND_DOUBT and each.kind and not each.proposed for each in found):
            found += self._weigh_all(self._passages.votes(), must_decide=True)
        return [candidate for candidate in found if self._may_be_quoted(candidate)]

    def _pronounced(self, candidates: Sequence[_Candidate]) -> Span | None:
        """A judge's "I will make a winding up order", which outranks the conclusion that leads to it."""
        for passage in self._passages.closing():
            for clause in self._passages.clauses(passage):
                is_own = clause.roles.isdisjoint((Role.REPORTED, Role.PROPOSED, Role.NEGATION))
                if Role.PRONOUNCES in clause.roles and is_own and not clause.ancillary:
                    if any(each.span.start <= clause.start < each.span.end for each in candidates):
                        return None
                    if self._document.block_at(clause.start).kind is not BlockKind.QUOTATION:
                        return Span(clause.start, clause.end)
        return None

    def _discount_recited(self, candidates: list[_Candidate]) -> list[_Candidate]:
        """An operative part in mid-text, with another under a heading far after it, is the lower court's."""
        starts = (each.span.start for each in candidates if each.reading and each.under_heading)
        last = max((at for at in starts if not self._passages.follows_another_opinion(at)), default=0)
        margin = len(self._document.text) // 6
        return [
            each._replace(score=min(each.score, _MOST_AMID_THE_REASONS))
            if margin <= each.span.start < last - margin
            else each
            for each in candidates
        ]

    def _may_be_quoted(self, candidate: _Candidate) -> bool:
        if candidate.score >= _ENOUGH_TO_ANSWER and (candidate.reading or candidate.passage.under_formula):
            return True
        if not candidate.reading and self._is_an_afterword(candidate):
            return False
        start, end = candidate.span
        edges = (self._sentences[self._passages.index_at(offset)] for offset in (start, end - 1))
        # A list of exhibits or of names has no full stops.
        is_prose = _FULL_STOP.search(self._document.text, end - 4, end)
        return bool(is_prose) and candidate.score >= _ENOUGH_TO_QUOTE and any(map(_is_surely_a_ruling, edges))

    def _is_an_afterword(self, candidate: _Candidate) -> bool:
        """Among several opinions: a word on costs, or the closing remark of a judge who only concurs."""
        first = next(clause for clause in candidate.clauses if clause.end > candidate.span.start)
        if not self._leading or {Role.FIRST_PERSON, Role.PROPOSED} <= first.roles:
            return False
        return first.ancillary or any(start <= first.start < end for start, end in self._following)

    def _weigh_all(self, passages: Iterable[Passage], *, must_decide: bool) -> list[_Candidate]:
        found = []
        for passage in passages:
            reading, clauses = _read(self._passages.clauses(passage), passage)
            if reading:
                span: Span | None = deciding_words(self._document.text, reading, clauses)
            elif must_decide or any(Role.HEADNOTE in clause.roles for clause in clauses):
                span = None
            else:
                span = first_order(self._document.text, self._likeliest(clauses, passage))
            if span:
                score = self._score(passage, reading, next(each for each in clauses if each.end > span.start))
                found.append(_Candidate(score, span, reading, passage, clauses))
        return found

    def _likeliest(self, clauses: Sequence[Clause], passage: Passage) -> Sequence[Clause]:
        """The clauses from the first that the tagger is sure is a ruling.

        With no formula to show where the order starts, recitals and lines of the caption are passed over.
        """
        sure = [at for at, clause in enumerate(clauses) if _is_surely_a_ruling(self._sentence_of(clause))]
        if sure and not passage.under_formula:
            worded = next((at for at in sure if _orders_something(clauses[at])), sure[0])
            sure = [at for at in sure if at >= worded or self._document.text[clauses[at].end - 1] in ".;"]
            return next((clauses[at:] for at in sure if Role.RECITAL not in clauses[at].roles), [])
        if sure and self._passages.follows_a_colon(passage):
            sure = [at for at, clause in enumerate(clauses) if self._sentence_of(clause).part is Part.RULING]
        return clauses[sure[0] :] if sure else clauses

    def _score(self, passage: Passage, reading: Reading | None, clause: Clause) -> float:
        sentence = self._sentence_of(clause)
        is_ruling = sentence.part is Part.RULING
        is_quoted = self._document.block_at(clause.start).kind is BlockKind.QUOTATION and not is_ruling
        is_leading = self._leads(Span(clause.start, clause.end))
        # The tagger takes some of a majority's words for a separate opinion; the opinions are surer.
        is_anothers = sentence.part in _OF_OTHERS or (sentence.part is Part.DISSENT and not is_leading)
        is_anothers |= sentence.part is Part.ANNEX and not passage.under_formula
        is_formal = passage.under_formula or clause.entry
        evidence = (
            (_UNDER_FORMULA, passage.under_formula),
            (_TAGGED_AS_RULING * sentence.confidence, is_ruling),
            (_AT_AN_EDGE, passage.at_edge),
            (_DECIDES_SOMETHING, reading is not None),
            (_WORDED_AS_AN_ORDER, clause.ancillary and is_ruling and _orders_something(clause)),
            (_NAMES_ITS_MATTER, reading is not None and reading.named),
            (_FORMAL_ENTRY, clause.entry),
            (_A_JUDGES_VOTE, passage.is_vote),
            (_IN_THE_LEADING_OPINION, is_leading),
            (_ONLY_ANCILLARY, clause.ancillary),
            (_ONLY_A_FORETASTE, clause.start < len(self._document.text) / 4 and not is_formal),
            (_UNREAD_AND_UNTAGGED, reading is None and not is_ruling),
            (_RAMBLES, clause.end - clause.start > _LONGEST_PLAIN_ORDER and not is_formal),
            (_ANOTHERS_WORDS * sentence.confidence, is_anothers or is_quoted),
        )
        score = sum(weight for weight, holds in evidence if holds)
        is_amid = not (passage.at_edge or clause.personal) and self._passages.is_amid_reasons(passage)
        return min(score, _MOST_AMID_THE_REASONS) if is_amid else score

    def _contradicts(self, other: _Candidate, best: _Candidate) -> bool:
        """Whether other words, nearly as likely, give the same matter to the other side."""
        if not (other.reading and best.reading) or other.reading.matter is not best.reading.matter:
            return False
        if other.kind not in (_LOSSES if best.kind in _WINS else _WINS if best.kind in _LOSSES else ()):
            return False
        if other.clauses[0].start < best.clauses[-1].end and best.clauses[0].start < other.clauses[-1].end:
            return False  # it was read together with the best
        if other.proposed and self._leads(best.span) and not self._leads(other.span):
            return False
        if best.proposed and other.passage.is_vote:
            return True
        return other.score > best.score - _CLEAR_LEAD and (best.proposed or not other.proposed)

    def _leads(self, span: Span) -> bool:
        return any(opinion.start <= span.start < opinion.end for opinion in self._leading)

    def _sentence_of(self, clause: Clause) -> Sentence:
        return self._sentences[self._passages.index_at(clause.start)]


def _read(clauses: Sequence[Clause], passage: Passage) -> tuple[Reading | None, Sequence[Clause]]:
    """The passage's reading, and its clauses less any orders that are not the court's."""
    if not passage.under_formula:
        clauses = [clause._replace(orders=()) if clause.reported else clause for clause in clauses]
    reading = read_orders(clauses)
    if reading and any(clause.proposed for clause in clauses):
        # The court's own order outweighs a judge's vote beside it.
        firm = [clause._replace(orders=()) if clause.proposed else clause for clause in clauses]
        ordered = read_orders(firm)
        if ordered and ordered.matter is reading.matter:
            first = firm[ordered.clauses[0]]
            overrules = ordered.kind is not reading.kind or first.end - first.start > _FULL_ENTRY
            if ordered.clauses[0] == reading.clauses[0] or (first.entry and overrules):
                return ordered, firm
    return reading, clauses


def _orders_something(clause: Clause) -> bool:
    """Whether it is worded as an order, on more than costs. Legal aid or a stay may be all that was asked."""
    return clause.has_verb and clause.roles.isdisjoint((Role.COSTS, Role.CLOSING, Role.REPORTED, Role.REST))


def _is_surely_a_ruling(sentence: Sentence) -> bool:
    return sentence.part is Part.RULING and sentence.confidence >= _SURE_OF_A_RULING


def _result(reading: Reading | None, clauses: Sequence[Clause], span: Span) -> Result:
    if reading is None or reading.kind is None:
        return Result(None, *span)
    sent_back = any(order.verb is Role.REMITS for clause in clauses for order in clause.orders)
    return Result(reading.kind, *span, (reading.kind in _WINS and sent_back) or None, reading.matter)
