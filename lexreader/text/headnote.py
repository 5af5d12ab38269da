"""Finds an official headnote by the headings around it, which resources/headnotes.toml lists."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache

from lexreader.core.document import Block, BlockKind, Document, Span
from lexreader.core.opinion import Opinion
from lexreader.core.selections import trimmed
from lexreader.paths import RESOURCES

# All in characters.
_FRONT, _BACK = 9_000, 3_000  # how far from either end one may open
_LONGEST = 12_000
_LONGEST_BEFORE_OPINION = 45_000
_PROSE = 110  # a shorter line above "Held" is the caption's
_LEAST = 30
_NUMBERED = re.compile(r"\(?(\d\d?)[.)] ")
# The words up to a colon or dash, or the whole of a short line.
_HEADING = re.compile(r"[\W_]{0,4}(?P<words>[^\W\d_][^\d:：,—–(\]】*=.\n]{1,44})(?P<rest>.{0,8})")
_ENDS_HEADING = re.compile(r"[:：—–\]】]|[\d\W]{0,7}$")


def find_headnote(document: Document, opinions: Sequence[Opinion]) -> Span | None:
    """The summary that a reporter or the court has set in front of the decision, or after it."""
    text = document.text
    blocks = [block for block in document.blocks if block.kind is not BlockKind.FOOTNOTE]
    if not blocks:
        return None
    first = opinions[0].start if opinions and (opinions[0].author or len(opinions) > 1) else 0
    for index, block in enumerate(blocks):
        at_front = block.start < max(_FRONT, first)
        if not at_front and block.start < blocks[-1].end - _BACK:
            continue
        words, is_heading = _heading(text, block)
        in_front = block.start < first <= block.start + _LONGEST_BEFORE_OPINION
        # Further on, a heading that runs into its text opens a quotation from another decision.
        is_heading &= block.start < _BACK or in_front or block.end - block.start <= _LEAST
        if is_heading and (words in _list("opens") or (in_front and words in _list("opens_before_opinion"))):
            start = block.start
        elif in_front and _held().search(text, block.start, min(block.end, first)):
            start = _start_of_prose(blocks, index)
        elif block.start < _BACK and _held().match(text, block.start, block.end):
            start = block.start
        else:
            continue
        end = min(_end(text, blocks, index, first if in_front else None), first if in_front else len(text))
        if end - start > _LEAST:
            return trimmed(text, Span(start, end))
    return None


def _heading(text: str, block: Block) -> tuple[str, bool]:
    """The words that open a line, closed up, and whether they are set off as a heading is."""
    found = _HEADING.match(text, block.start, block.end)
    if not found or found["words"][0].islower():
        return "", False
    return found["words"].replace(" ", "").lower(), bool(_ENDS_HEADING.match(found["rest"]))


def _start_of_prose(blocks: Sequence[Block], index: int) -> int:
    while index and blocks[index - 1].end - blocks[index - 1].start > _PROSE:
        index -= 1
    return blocks[index].start


def _end(text: str, blocks: Sequence[Block], index: int, opinion: int | None) -> int:
    """Where a closing heading or the opinion follows. Without either, only the first paragraphs are sure."""
    limit = opinion or blocks[index].start + _LONGEST
    for at in range(index + 1, len(blocks)):
        if blocks[at].start >= limit:
            return blocks[at - 1].end if opinion else _end_of_items(text, blocks, index)
        words, is_heading = _heading(text, blocks[at])
        opening = text[blocks[at].start : blocks[at].start + _LEAST].partition(" ")[0]
        if (is_heading and words in _list("closes")) or (
            opening.isupper() and opening.lower() in _list("closes_in_capitals")
        ):
            return blocks[at - 1].end
    is_appended = blocks[index].start > _BACK and blocks[index].start >= blocks[-1].end - _BACK
    return blocks[-1].end if is_appended else _end_of_items(text, blocks, index)


def _end_of_items(text: str, blocks: Sequence[Block], index: int) -> int:
    """The end of the first paragraph under a heading, or of the numbered run that it begins."""
    if blocks[index].end - blocks[index].start <= _LEAST and index + 1 < len(blocks):
        index += 1
    count = 1 if _number(text, blocks[index]) == 1 else None
    while count and index + 1 < len(blocks) and _number(text, blocks[index + 1]) == count + 1:
        index, count = index + 1, count + 1
    return blocks[index].end


def _number(text: str, block: Block) -> int | None:
    found = _NUMBERED.match(text, block.start, block.end)
    return int(found[1]) if found else None


@cache
def _held() -> re.Pattern[str]:
    words = "|".join(case for word in _list("held") for case in (word.title(), word.upper()))
    return re.compile(rf"\b(?:{words})(?: ?:|, |[—–]| \([^()]{{1,120}}\) ?:)")


@cache
def _list(name: str) -> frozenset[str]:
    return frozenset(words.replace(" ", "") for words in _lists()[name])


@cache
def _lists() -> dict[str, list[str]]:
    return tomllib.loads((RESOURCES / "headnotes.toml").read_text("utf-8"))
