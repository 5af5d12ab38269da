"""Finds a decision's operative words, and says who won only where they leave no doubt."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

from lexreader.core.document import BlockKind, Document, Span
from lexreader.core.labels import Part
from lexreader.core.opinion import Opinion
from lexreader.core.result import Result, ResultKind
from lexreader.core.segmentation import Sentence
from lexreader.text.result.clauses import Clause, read_clauses
from lexreader.text.result.party import find_party
from lexreader.text.result.passages import Passage, Passages
from lexreader.text.result.reading import Reading, read_orders
from lexreader.text.result.vocabulary import Role, Vocabulary, vocabulary

# A candidate's score is the sum of its evidence.
_UNDER_FORMULA = 3.0
_TAGGED_AS_RULING = 3.0  # times the tagger's confidence
_CLOSES_THE_REASONS = 2.0
_NAMES_ITS_MATTER = 2.0
_DECIDES_SOMETHING = 1.0
_FORMAL_ENTRY = 1.0
_AMID_THE_TEXT = -1.5
_ANOTHERS_WORDS = -3.0
_ENOUGH_TO_QUOTE = 3.0
_ENOUGH_TO_SAY_WHO_WON = 4.0
_BEYOND_DOUBT = 6.5
_CLEAR_LEAD = 1.5

_OF_OTHERS = (Part.HISTORY, Part.SUBMISSIONS, Part.DISSENT, Part.FOOTNOTES, Part.ANNEX)
_LONGEST_SPAN = 900
_LONGEST_STEP = 300
_WINS = (ResultKind.ALLOWED, ResultKind.IN_PART, ResultKind.VIOLATION)
_LOSSES = (ResultKind.DISMISSED, ResultKind.INADMISSIBLE, ResultKind.NO_VIOLATION)


class _Candidate(NamedTuple):
    score: float
    clauses: Sequence[Clause]
    reading: Reading | None
    span: Span


def find_result(
    document: Document, language: str, sentences: Sequence[Sentence], opinions: Sequence[Opinion]
) -> Result | None:
    """The result of a decision, from its labelled sentences. None where no operative words are found.

    The user's Outcome is quoted exactly as delimited, and words that they labelled otherwise never are.
    """
    words = vocabulary(language)
    result = _from_the_user(document.text, sentences, words) or _search(document, sentences, opinions, words)
    if result and result.kind and (party := find_party(document, sentences, result.matter, words)):
        return result._replace(party=party)
    return result


def _from_the_user(text: str, sentences: Sequence[Sentence], words: Vocabulary) -> Result | None:
    """Of the runs that the user labelled Outcome, the last that says who won, else the last."""
    runs: list[list[Sentence]] = []
    for sentence in [sentence for sentence in sentences if sentence.by == "user"]:
        if sentence.part is not Part.RULING:
            continue
        if runs and not text[runs[-1][-1].end : sentence.start].strip():
            runs[-1].append(sentence)
        else:
            runs.append([sentence])
    results = []
    for run in runs:
        clauses = [clause for each in run for clause in read_clauses(text, each.start, each.end, words)]
        results.append(_result(read_orders(clauses), clauses, Span(run[0].start, run[-1].end)))
    return max(reversed(results), key=lambda result: result.kind is not None, default=None)


def _search(
    document: Document, sentences: Sequence[Sentence], opinions: Sequence[Opinion], words: Vocabulary
) -> Result | None:
    passages = Passages(document, sentences, opinions, words)
    candidates: list[_Candidate] = []
    # Each search costs more than the one before, and most decisions need only the first.
    for search in (passages.likely, passages.closing, passages.outlying):
        found = (_weigh(passage, passages.clauses(passage), document, sentences) for passage in search())
        candidates += filter(None, found)
        if any(each.score >= _BEYOND_DOUBT for each in candidates):
            break
    best = max(candidates, key=lambda candidate: candidate.score, default=None)
    if best is None or best.score < _ENOUGH_TO_QUOTE:
        return None
    is_sure = best.score >= _ENOUGH_TO_SAY_WHO_WON and not _is_contradicted(best, candidates)
    return _result(best.reading if is_sure else None, best.clauses, best.span)


def _weigh(
    passage: Passage, clauses: Sequence[Clause], document: Document, sentences: Sequence[Sentence]
) -> _Candidate | None:
    if not passage.under_formula:
        clauses = [clause._replace(orders=()) if clause.reported else clause for clause in clauses]
    reading = read_orders(clauses)
    span = _span_of(reading, clauses) if reading else _first_order(clauses)
    if span is None:
        return None
    sentence = next(sentences[at] for at in passage.indices if sentences[at].end > span.start)
    first = next(clause for clause in clauses if clause.end > span.start)
    is_quoted = document.block_at(span.start).kind is BlockKind.QUOTATION and sentence.part is not Part.RULING
    evidence = (
        (_UNDER_FORMULA, passage.under_formula),
        (_TAGGED_AS_RULING * sentence.confidence, sentence.part is Part.RULING),
        (_CLOSES_THE_REASONS, passage.closes),
        (_DECIDES_SOMETHING, reading is not None),
        (_NAMES_ITS_MATTER, reading is not None and reading.named),
        (_FORMAL_ENTRY, first.bare),
        (_AMID_THE_TEXT, not passage.closes and 0.25 < span.start / len(document.text) < 0.75),
        (_ANOTHERS_WORDS * sentence.confidence, sentence.part in _OF_OTHERS or is_quoted),
    )
    return _Candidate(sum(weight for weight, holds in evidence if holds), clauses, reading, span)


def _span_of(reading: Reading, clauses: Sequence[Clause]) -> Span:
    """From the first deciding clause, through those that follow it closely."""
    first = last = reading.clauses[0]
    for index in reading.clauses[1:]:
        between = clauses[last + 1 : index]
        is_far = (
            clauses[index].start - clauses[last].end > _LONGEST_STEP
            or clauses[index].end - clauses[first].start > _LONGEST_SPAN
        )
        if is_far or any(clause.barred or clause.ancillary for clause in between):
            if _gives_a_term(clauses[index : index + 1]) and not _gives_a_term(clauses[first : last + 1]):
                first = last = index
            continue
        last = index
    return Span(clauses[first].start, clauses[last].end)


def _gives_a_term(clauses: Iterable[Clause]) -> bool:
    return any(order.verb is Role.SENTENCES for clause in clauses for order in clause.orders)


def _first_order(clauses: Sequence[Clause]) -> Span | None:
    """Where no words are understood: the first clauses that are not costs, signatures or the like."""
    for index, first in enumerate(clauses):
        if not (first.barred or first.ancillary or first.formula_only):
            run = takewhile(
                lambda clause: (
                    not (clause.barred or clause.ancillary) and clause.end - first.start <= _LONGEST_SPAN // 2
                ),
                clauses[index:],
            )
            return Span(first.start, max((clause.end for clause in run), default=first.end))
    return None


def _is_contradicted(best: _Candidate, candidates: Iterable[_Candidate]) -> bool:
    """Whether words that are nearly as likely give the same matter to the other side."""
    if best.reading is None:
        return False
    opposite = _LOSSES if best.reading.kind in _WINS else _WINS
    return any(
        other.reading.kind in opposite and other.reading.matter is best.reading.matter
        for other in candidates
        if other.reading and other.score > best.score - _CLEAR_LEAD and not _overlap(other, best)
    )


def _overlap(one: _Candidate, other: _Candidate) -> bool:
    return one.clauses[0].start < other.clauses[-1].end and other.clauses[0].start < one.clauses[-1].end


def _result(reading: Reading | None, clauses: Sequence[Clause], span: Span) -> Result:
    if reading is None or reading.kind is None:
        return Result(None, *span)
    sent_back = any(order.verb is Role.REMITS for clause in clauses for order in clause.orders)
    return Result(reading.kind, *span, (reading.kind in _WINS and sent_back) or None, reading.matter)
