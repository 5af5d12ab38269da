"""Split a decision into sentences."""

import re
from collections.abc import Iterator
from itertools import pairwise

from lexreader.core.document import Document, Span
from lexreader.text.clauses import clause_starts, in_brackets, long_for
from lexreader.text.enumerators import ENUMERATOR, is_initial, only_enumerators, opens_item
from lexreader.text.full_stops import ends_sentence
from lexreader.text.headings import text_after_heading
from lexreader.text.wordlists import OPENING_MARKS, Vocabulary, vocabulary

_PLAIN_STOPS = "。！？؟۔।॥։።፧။។"  # unlike the full stop, these have no other use
_CLOSING = r"(?:[\"'”’“»)\]」』）]|[ ][»”](?!\w)){0,4}"
_NOTE_MARKER = r"(?:\[\d{1,3}\]|(?<!\d\.)\d{1,3}|[⁰¹²³⁴-⁹]{1,3})?"
# One class of characters comes first, because that is what lets `re` skip ahead quickly.
_CANDIDATE = re.compile(
    rf"""[.!?:;፡．P{_PLAIN_STOPS}] (?:
        (?<=[.!?]) {_CLOSING} {_NOTE_MARKER} (?:[-–](?=\s))? \s+ (?=[^\sa-z,;:.&)\]]|[a-z]\))
      | (?<=[^\W\dA-Z_]{{4}}\.) (?=[A-Z][a-z]+[ ])      # the space after the stop was lost
      | (?<=[:;]) \s+
      | (?<=[{_PLAIN_STOPS}]) [！？]{{0,3}} {_CLOSING} \s*
      | (?<=፡፡) \s* | (?<=[\u3041-\u30ff]．) \s*
      | (?<=\sP) (?=\.Q\.M\.|AR[ ]CES[ ]MOTIFS|ER[ ]QUESTI[ ]MOTIVI)
    )""",
    re.VERBOSE,
)
_NEXT_WORD = re.compile(r"\S{1,30}")
_ENDS_LETTER_SPACED = re.compile(r"(?: [^\W\d_]){4} ?$")


def split_sentences(document: Document, language: str) -> list[Span]:
    """Ordered, disjoint and trimmed spans that cover everything but white space. None crosses a block."""
    text, long = document.text, long_for(language)
    sentences = []
    for block in document.blocks:
        edges = [block.start]
        for end in _sentence_ends(text, block.start, block.end, language):
            if end - edges[-1] > long:
                edges.extend(clause_starts(text, edges[-1], end))
            edges.append(end)
        for start, end in pairwise(edges):
            if piece := text[start:end].lstrip():
                start = end - len(piece)
                sentences.append(Span(start, start + len(piece.rstrip())))
    return sentences


def _sentence_ends(text: str, start: int, end: int, language: str) -> Iterator[int]:
    words = vocabulary(language)
    while start < end:
        start = text_after_heading(text, start, end, words) or _next_start(text, start, end, language, words)
        yield start


def _next_start(text: str, start: int, end: int, language: str, words: Vocabulary) -> int:
    for match in _CANDIDATE.finditer(text, start, end):
        stop, after = match.span()
        mark = text[stop]
        if after == end:
            break
        if mark == "P":  # the formula that announces a French or Italian ruling
            if not only_enumerators(text, start, stop):
                return stop
        elif mark in ".!?":
            if _stop_ends_sentence(text, start, stop, after, end, language, words):
                return after
        elif mark == ":":
            if _colon_ends_sentence(text, start, stop, after, end, language):
                return after
        elif mark == ";":
            # French courts close each ground and order with a semicolon, and give the next a capital.
            if language == "fr" and text[after].isupper() and not in_brackets(text, start, stop, end):
                return after
        elif (
            mark == "।" and text[stop - 1 : stop].isdigit()
        ):  # it also parts a Nepali date, and follows a number
            continue
        elif not any(in_brackets(text, start, stop, end, pair) for pair in ("（）", "「」", "()")):
            return after
    return end


def _stop_ends_sentence(
    text: str, start: int, stop: int, after: int, end: int, language: str, words: Vocabulary
) -> bool:
    following = _NEXT_WORD.match(text, after, end)
    if not following or only_enumerators(text, start, after) or in_brackets(text, start, after, end):
        return False
    first = text[after : after + 6].lstrip(OPENING_MARKS + "-–— ,")[:1]
    # Georgian has no capitals, though Unicode counts its letters as lower case.
    if first.islower() and not "ა" <= first <= "ჿ" and following[0].lstrip("(")[1:] != ")":
        return False
    if text[stop] != ".":
        return True
    before = ["", "", "", *text[max(start, stop - 40) : stop].split()][-3:]
    if before[-1] == ".":  # three spaced dots mark an omission; a fourth ends the sentence
        return before[0].endswith(".") and before[1] == "."
    if before[-1].endswith("."):
        return words.opens_sentence(following[0])
    if text[stop + 1] == ")" and before[-1][-1:].isdigit() and "(" not in text[max(start, stop - 400) : stop]:
        return False  # an item's number, or a name made anonymous: PERSONNE1.)
    return ends_sentence(before, following[0], language, words)


def _colon_ends_sentence(text: str, start: int, stop: int, after: int, end: int, language: str) -> bool:
    # Armenian and Amharic are often typed with colons in place of their own full stops.
    if language == "hy" or text[stop - 1 : stop] == ":":
        return True
    if _ENDS_LETTER_SPACED.search(text, max(start, stop - 9), stop):
        return True
    number = ENUMERATOR.match(text, after, end)
    if not number or not opens_item(text, after, end):
        return False
    # "Facts: A. The" begins a list; "Judge: A. Smith" gives a name.
    following = text[number.end() : number.end() + 30].partition(" ")[0]
    return not is_initial(number[0].rstrip()) or vocabulary(language).opens_sentence(following)
