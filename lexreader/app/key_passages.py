"""Turning a sentence into a passage that can be quoted on its own, or finding that it cannot."""

import re
from typing import NamedTuple

from lexreader.core.document import Span
from lexreader.core.labels import Part
from lexreader.core.segmentation import Segmentation
from lexreader.model.briefs.cues import cue_pattern
from lexreader.model.cues import fold
from lexreader.text.enumerators import ENUMERATOR, is_initial

# All in characters.
_SHORTEST, _SHORTEST_UNSPACED = 35, 14
_LONGEST = 1_250
_LONGEST_WITH_CONTEXT = 650
_LONGEST_STATEMENT = 1_500
_MOST_BEFORE, _MOST_AFTER = 2, 8  # sentences
_UNSPACED = ("zh", "ja", "ko")
_PARAGRAPH_SIGN = re.compile(r"[\[{(]?¶ ?\d{1,4}[\]})]?\.?\s*|\d{1,3} (?=[A-ZÀ-Þ][a-zß-ž ])|[-–•] ")
_BYLINE = re.compile(
    r"(?:(?:[A-Z][\w’'.-]*,?|and) ){1,8}?(?:(?:C\.)?JJ?\.(?:A\.)?|Justice)(?: \([^()]{1,60}\))? ?— ?(?=[A-Z])"
)
_ENDS = re.compile(r"[.?!;。？！；؟।։][\"”“’'»«)\]\s]{0,4}(?:\[?\d{1,3}\]?|[*†]+)?$")
_ANNOUNCES = re.compile(r"[:：][-–—]?\d{0,2}$")
_GOES_ON = re.compile(r"(?:[;,；:]|[;,] \w{1,4})$")
_ITEM = re.compile(r"\(?(?:\d|[a-h]|[ivx]{1,4})\) ")
_CUT_CITATION = re.compile(r"\b(?:nn?|no|nr|artt?|ust|poz|abs)\.$", re.IGNORECASE)
_BARE_ITEM = re.compile(r"(?:^|\s)\w{1,3}[ªº°]?\)")
_PAIRS = (("[", "]"), ("«", "»"), ("「", "」"))
_DOUBLE_QUOTES = '"“”„'


class Passage(NamedTuple):
    """A sentence, with any that it needs before or after it."""

    span: Span
    rows: range  # of the segmentation's sentences
    leans: bool = False  # it opens with a word such as "But", and what that answers could not be joined


def passage_at(segmentation: Segmentation, row: int) -> Passage | None:
    """The passage around a sentence. None for a fragment, a half-quotation or a bare citation."""
    sentences, text = segmentation.sentences, segmentation.text
    last = _last_announced(segmentation, row)
    if last is None:
        return None
    first, end = row, sentences[last].end
    while _leans(segmentation, first) and row - first < _MOST_BEFORE and _continues(segmentation, first):
        first -= 1
    for opening in dict.fromkeys((first, row)):
        span = Span(start_of_words(segmentation, opening), end)
        leans = _leans(segmentation, opening)
        fits = opening == row or (not leans and end - span.start <= _LONGEST_WITH_CONTEXT)
        if fits and _is_whole(text[span.start : end], segmentation.language):
            is_clause = text[span.start].islower()
            if is_clause and not _is_recital(segmentation, opening):
                return None
            return Passage(span, range(opening, last + 1), leans or is_clause)
    return None


def statement_at(segmentation: Segmentation, row: int) -> Passage | None:
    """The passage around a sentence that states the issue, with the questions that it lists.

    No other sentence can stand in for it, so one that is broken in pieces or full of citations is kept.
    """
    sentences, text = segmentation.sentences, segmentation.text
    first = last = row
    while first and row - first < _MOST_BEFORE and _runs_on(segmentation, first - 1):
        first -= 1
    while last - row < _MOST_AFTER and _runs_on(segmentation, last):
        last += 1
    last = _last_listed(segmentation, last)
    passage = passage_at(segmentation, row)
    if passage and passage.rows.stop > last:
        return passage
    start = passage.span.start if passage else start_of_words(segmentation, first)
    first = passage.rows.start if passage else first
    for final in range(last, row - 1, -1):
        words = text[start : sentences[final].end]
        is_prose = (
            sum(map(str.islower, words)) > len(words) / 2 and _SHORTEST <= len(words) <= _LONGEST_STATEMENT
        )
        if is_prose and _ENDS.search(words[-12:]) and _quotes_close(words):
            return Passage(Span(start, sentences[final].end), range(first, final + 1), words[0].islower())
    return passage


def _runs_on(segmentation: Segmentation, row: int) -> bool:
    """Whether a sentence was cut short, at a line's end or an abbreviation, and the next one finishes it."""
    sentences, text = segmentation.sentences, segmentation.text
    if row + 1 == len(sentences) or Part.HEADING in (sentences[row].part, sentences[row + 1].part):
        return False
    tail, following = text[sentences[row].start : sentences[row].end][-12:], sentences[row + 1].start
    if _ENDS.search(tail):
        return _CUT_CITATION.search(tail) is not None and text[following].isdigit()
    is_prose = sentences[row].end - sentences[row].start > 2 * _SHORTEST
    is_open = tail[-1] == "," or (is_prose and tail.split()[-1].islower())  # as before a page's number
    return not _ANNOUNCES.search(tail) and (text[following].islower() or is_open)


def _last_listed(segmentation: Segmentation, row: int) -> int:
    """The last of the questions that follow a sentence which announces or begins a list of them."""
    sentences, text = segmentation.sentences, segmentation.text
    whether = cue_pattern("whether", segmentation.language)
    last = row
    for following in range(row + 1, min(row + 1 + _MOST_AFTER, len(sentences))):
        start, end = sentences[following][:2]
        before = text[sentences[following - 1].start : sentences[following - 1].end][-12:]
        words = fold(text[start_of_words(segmentation, following) : end])
        is_question = words.rstrip('"”»').endswith("?") or whether.match(words)
        is_announced = _ANNOUNCES.search(before) or (last > row and _GOES_ON.search(before))
        if is_question or is_announced or _ITEM.match(text, start, end):
            last = following
        elif any(map(str.isalpha, words)):  # a bare number may stand between two questions
            break
    return last


def _last_announced(segmentation: Segmentation, row: int) -> int | None:
    """The last sentence of the list or quotation that this one announces; itself if it announces none."""
    sentences, text = segmentation.sentences, segmentation.text
    if not _ANNOUNCES.search(text[max(sentences[row].end - 5, 0) : sentences[row].end]):
        return row
    whole = None
    for last in range(row + 1, min(row + 1 + _MOST_AFTER, len(sentences))):
        start, end = sentences[last][:2]
        if end - sentences[row].start > _LONGEST or sentences[last].part is Part.HEADING:
            break
        is_item = text[start:end].rstrip('"”»').endswith("?") or _ITEM.match(text, start, end)
        if whole and not is_item:
            break
        ends = _ENDS.search(text, end - 12, end) and not _GOES_ON.search(text, end - 8, end)
        if ends and _is_closed(text[sentences[row].start : end]):
            whole = last
    return whole


def start_of_words(segmentation: Segmentation, row: int) -> int:
    """Where a sentence begins, after its paragraph's number and the name of the judge who starts there."""
    text, (start, end) = segmentation.text, segmentation.sentences[row][:2]
    for _ in range(3):
        found = ENUMERATOR.match(text, start, end) or _PARAGRAPH_SIGN.match(text, start, end)
        if not found or found.end() == end or found[0][0] in '"“„«' or is_initial(found[0].strip()):
            break
        is_bare = found[0].strip().isdigit()
        if is_bare and segmentation.document.block_at(start).start != start:
            break
        start = found.end()
    byline = _BYLINE.match(text, start, end)
    return byline.end() if byline else start


def _leans(segmentation: Segmentation, row: int) -> bool:
    """Whether a sentence's first words point back to the one before."""
    start = start_of_words(segmentation, row)
    opening = fold(segmentation.text[start : min(start + 40, segmentation.sentences[row].end)])
    leans, stands = (cue_pattern(name, segmentation.language).match(opening) for name in ("leans", "stands"))
    return bool(leans and not stands)


def _continues(segmentation: Segmentation, row: int) -> bool:
    """Whether the sentence before is prose of the same paragraph."""
    if not row:
        return False
    before = segmentation.sentences[row - 1]
    return (
        before.part is not Part.HEADING
        and before.end - before.start >= _SHORTEST_UNSPACED * 2  # not a number, or the judge's name
        and segmentation.document.block_at(before.start).end > segmentation.sentences[row].start
    )


def _is_recital(segmentation: Segmentation, row: int) -> bool:
    """Whether a clause follows a semicolon, as in decisions that are written as a single sentence."""
    return row > 0 and segmentation.text[segmentation.sentences[row - 1].end - 1] == ";"


def _is_whole(words: str, language: str) -> bool:
    shortest = _SHORTEST_UNSPACED if language in _UNSPACED else _SHORTEST
    letters = sum(map(str.isalpha, words))
    is_prose = sum(map(str.isupper, words)) < 0.25 * letters and sum(map(str.isdigit, words)) < 0.22 * letters
    ends = language == "th" or _ENDS.search(words[-12:]) is not None  # Thai has no full stop
    opens = words[0].isalpha() or words[0] in '¿"“„«‘' or (language in _UNSPACED and words[0].isdigit())
    return shortest <= len(words) <= _LONGEST and is_prose and opens and ends and _is_closed(words)


def _is_closed(words: str) -> bool:
    """Whether every quotation and bracket that opens also closes. An item's "a)" opens nothing."""
    unopened = words.count(")") - words.count("(")
    in_brackets = 0 <= unopened <= len(_BARE_ITEM.findall(words))
    return in_brackets and _quotes_close(words)


def _quotes_close(words: str) -> bool:
    paired = all(words.count(left) == words.count(right) for left, right in _PAIRS)
    return paired and sum(map(words.count, _DOUBLE_QUOTES)) % 2 == 0
