"""The words that open an opinion, and the text in which they are looked for."""

import re
from bisect import bisect_right
from enum import Enum, auto
from typing import NamedTuple

from lexreader.core.document import Block, BlockKind, Document
from lexreader.core.opinion import OpinionKind
from lexreader.text.opinions.judges import Judge
from lexreader.text.opinions.vocabulary import Vocabulary

# "[12]", "12.", "¶ 12", or a page's number that has run into the line.
PARAGRAPH_NUMBER = r"(?:[\[({]? ?¶? ?\d{1,4} ?[\])}]?\.?|\*\d{1,4})"
CAPTION = 4000  # how far into a decision its bench is named
_ENDS_SENTENCE = re.compile(r"[.!?。।:;][\s\"'”’»)\]*\d]{0,8}\Z")


class Form(Enum):
    """How an opinion is announced."""

    COURT = auto()  # "Pell J. delivered the opinion of the Court"
    HEADING = auto()  # "Dissenting opinion of Judge Pell"
    SIDED = auto()  # "Pell, J., dissenting."
    SPEECH = auto()  # "LORD PELL:", with no word of a side


class Opening(NamedTuple):
    """A place where an opinion may start, and what is said of it there."""

    start: int
    body: int  # where the announcement ends and the judge's own words begin
    form: Form
    judges: tuple[Judge, ...] = ()
    joined: tuple[Judge, ...] = ()
    kind: OpinionKind | None = None
    presumed: bool = False  # the heading's word usually means this kind, and the text may say otherwise
    capitals: bool = False
    mark: str = ""  # what follows the name: ":", "—", ".", or nothing
    formula: bool = False  # a set sentence announces it, which is seldom a mere mention

    def shares_author(self, other: "Opening") -> bool:
        return bool(self.judges and other.judges and self.judges[0].is_same(other.judges[0]))


class Body:
    """A decision's text without its lifted footnotes, and the words of its language."""

    def __init__(self, document: Document, words: Vocabulary) -> None:
        count = len(document.blocks)
        while count > 1 and document.blocks[count - 1].kind is BlockKind.FOOTNOTE:
            count -= 1
        self.blocks = document.blocks[:count]
        self.end = self.blocks[-1].end if count else len(document.text)
        self.text = document.text[: self.end]
        self.notes = document.text[self.end :]
        self.words = words
        self._starts = [block.start for block in self.blocks]

    def index_at(self, offset: int) -> int:
        return max(bisect_right(self._starts, offset) - 1, 0)

    def block_at(self, offset: int) -> Block:
        return self.blocks[self.index_at(offset)]

    def lines(self, start: int, end: int, most: int) -> list[str]:
        """The first lines of a stretch that hold a letter, each cut short."""
        first = self.index_at(start)
        blocks = (block for block in self.blocks[first : first + most + 1] if block.start < end)
        starts = ((max(block.start, start), block) for block in blocks)
        lines = (self.text[at : min(block.end, end, at + 400)].strip() for at, block in starts)
        return [line for line in lines if any(map(str.isalpha, line))]

    def is_prose(self, line: str) -> bool:
        """Whether a line is running text, rather than a heading, a name or part of a caption."""
        if self.words.caseless:
            return len(line) > 80 or (len(line) > 12 and ends_sentence(line))
        words = line[:400].split()
        enough = len(words) > 11 or (len(words) > 4 and ends_sentence(line))
        return enough and sum(map(str.islower, words)) > 0.45 * len(words)

    def has_prose(self, start: int, end: int, length: int) -> bool:
        """Whether a stretch holds so many characters of running text."""
        for n in range(self.index_at(start), self.index_at(end) + 1):
            first, last = max(self.blocks[n].start, start), min(self.blocks[n].end, end)
            middle = max(first, (first + last) // 2 - 200)
            if self.is_prose(self.text[middle : min(last, middle + 400)]):
                length -= last - first
            if length <= 0:
                return True
        return False


def ends_sentence(line: str) -> bool:
    return bool(_ENDS_SENTENCE.search(line[-10:]))
