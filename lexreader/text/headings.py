"""Headings that are run in at the start of a sentence: "P.Q.M. Rigetta", "G r ü n d e : Die Klage"."""

import re
from functools import cache

from lexreader.text.enumerators import ENUMERATOR, is_initial, opens_item
from lexreader.text.wordlists import Vocabulary

_LETTER_SPACED = re.compile(r"[^\W\d_](?: (?:[^\W\d_]|[LN]J)(?![\w'’.])){3,80}+(?P<colon> ?:)?\s+")
_WORD = re.compile(r"(\S{1,40}(?: :)?)\s+")
_NEXT_WORD = re.compile(r"\S{0,30}")
_LONGEST = 160


def text_after_heading(text: str, start: int, end: int, words: Vocabulary) -> int | None:
    """Where the running text begins, if the sentence at `start` opens with a heading."""
    if after := _after_known(text, start, end, words):
        return after
    if number := ENUMERATOR.match(text, start, end):
        start = number.end()
    return _after_letter_spaced(text, start, end) or _after_capitals(text, start, end, words)


def _after_known(text: str, start: int, end: int, words: Vocabulary) -> int | None:
    match = _known_headings(words.headings).match(text, start, end)
    if not match or not text[start].isupper():
        return None
    after, heading = match.end(), match["heading"]
    if heading.endswith(".") or match["colon"] or opens_item(text, after, end):
        return after
    following = _next_word(text, after, end)
    return after if words.opens_sentence(following) or (heading.isupper() and following.istitle()) else None


def _after_letter_spaced(text: str, start: int, end: int) -> int | None:
    match = _LETTER_SPACED.match(text, start, end)
    if not match or not text[start].isupper():
        return None
    after = match.end()
    following = _next_word(text, after, end)
    is_word = following.istitle() or (following.isupper() and len(following) > 3)
    if match["colon"] or _opens_numbered_item(text, after, end) or (is_word and following[1:] != "."):
        return after
    # In "O d ů v o d n ě n í V řízení" the last letter is the first word of the text.
    return after - 2 if text[after - 2].isupper() and text[after - 4].islower() else None


def _after_capitals(text: str, start: int, end: int, words: Vocabulary) -> int | None:
    after = start
    while after - start < _LONGEST and (word := _WORD.match(text, after, end)) and word[1].isupper():
        if word[1][-1] in ".,;":  # a name or a whole sentence, which the stops decide
            return None
        after = word.end()
        if sum(map(str.isalpha, text[start:after])) < 4:
            continue
        following = _next_word(text, after, end)
        if _opens_numbered_item(text, after, end):
            return after
        if words.opens_sentence(following) and not following.isupper():
            return after
        if word[1].endswith(":"):
            return after if following.istitle() else None
    return None


def _opens_numbered_item(text: str, start: int, end: int) -> bool:
    return opens_item(text, start, end) and not is_initial(_next_word(text, start, end))


def _next_word(text: str, start: int, end: int) -> str:
    match = _NEXT_WORD.match(text, start, end)
    return match[0] if match else ""


@cache
def _known_headings(headings: frozenset[str]) -> re.Pattern[str]:
    patterns = (re.escape(heading).replace("_", " ") for heading in sorted(headings, key=len, reverse=True))
    choice = re.sub(r"\\\.(?=\w)", r"\\. ?", "|".join(patterns))
    return re.compile(rf"(?P<heading>{choice})(?P<colon> ?:)?\s+", re.IGNORECASE)
