"""Text as it stands on a page, whether PDFium or Tesseract read it.

Positions are in points from the top left of the page, turned and mirrored so that its text reads
from left to right. Only `Piece.box` refers to the page as shown.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

Box = tuple[float, float, float, float]

WIDE_GAP = 0.8  # in ems: more than a space, so perhaps a tab or a gutter
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
PLAIN_MARKS = str.maketrans(SUPERSCRIPTS + "∗", "0123456789*")
_SENTENCE_END = re.compile(r"[.:;!?…。！？：؟।][\"'”’“»«)\]」』）\s]*[\d*]{0,3}$")
_LEFT = attrgetter("left")
_BASELINE = attrgetter("baseline")


class Piece(NamedTuple):
    """Part of a line, in one style and without wide gaps."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    first_word_right: float
    spaced: bool  # the file has a space before it
    italic: bool
    bold: bool
    box: Box  # as in Place
    struck: bool = False


class Rule(NamedTuple):
    """A thin horizontal line."""

    left: float
    right: float
    y: float


class Line:
    """Pieces that share a baseline, in reading order."""

    __slots__ = ("baseline", "left", "main", "number", "pieces", "right", "row", "size", "text", "texts")

    def __init__(self, pieces: Sequence[Piece]) -> None:
        self.pieces = pieces = sorted(pieces, key=_LEFT)
        self.main = _main_piece(pieces)
        self.left, self.right = pieces[0].left, pieces[-1].right
        self.baseline, self.size = self.main.baseline, self.main.size
        self.texts = [pieces[0].text]  # each piece's text, with the space before it
        for before, piece in pairwise(pieces):
            spaced = (
                piece.spaced
                or piece.left - before.right > (0.25 if piece.text < "\u2e80" else 0.6) * self.size
            )
            self.texts.append(" " + piece.text if spaced else piece.text)
        self.text = "".join(self.texts)
        self.number: Piece | None = None  # a paragraph number that stood in the margin
        self.row: Line | None = None  # in a table, the first line of its row

    @property
    def bold(self) -> bool:
        return self.main.bold and all(piece.bold or len(piece.text) < 4 for piece in self.pieces)

    @property
    def finished(self) -> bool:
        """Whether it ends as a sentence or a clause might."""
        return _SENTENCE_END.search(self.text[-10:]) is not None

    def is_raised(self, piece: Piece) -> bool:
        rise = (self.baseline - piece.baseline) / self.size
        return rise > (0.12 if piece.size < 0.9 * self.size else 0.25) or piece.text[0] in SUPERSCRIPTS

    def cells(self, gap: float = WIDE_GAP) -> list[list[Piece]]:
        """The pieces, grouped between gaps of more than so many ems."""
        cells = [[self.pieces[0]]]
        for piece in self.pieces[1:]:
            if piece.left - cells[-1][-1].right > gap * self.size:
                cells.append([])
            cells[-1].append(piece)
        return cells


@dataclass
class Page:
    number: int
    width: float
    height: float
    lines: list[Line]  # from top to bottom, each across the whole page
    rules: list[Rule] = field(default_factory=list)
    asides: list[str] = field(default_factory=list)  # text that belongs in no sentence, but may matter
    printed: str | None = None
    ocr: bool = False


def lines_of(pieces: Iterable[Piece]) -> list[Line]:
    """Gather pieces by baseline. A superscript stays with its line."""
    rows: list[list[Piece]] = []
    anchor = None
    for piece in sorted(pieces, key=_BASELINE):
        if anchor and (
            (drop := piece.baseline - anchor.baseline) < 1
            or drop < min(0.56 * max(piece.size, anchor.size), 0.9 * min(piece.size, anchor.size))
        ):
            rows[-1].append(piece)
            if piece.right - piece.left > anchor.right - anchor.left:
                anchor = piece
        else:
            rows.append([piece])
            anchor = piece
    return [Line(row if len(row) == 1 else _without_overprint(row)) for row in rows]


def usual_size(lines: Iterable[Line]) -> float:
    characters: Counter[float] = Counter()
    for line in lines:
        characters[round(line.size * 2) / 2] += len(line.text)
    return max(characters, key=characters.__getitem__, default=0) or 1.0


def is_same_size(one: float, other: float) -> bool:
    return abs(one - other) <= 0.07 * max(one, other)


def _main_piece(pieces: Sequence[Piece]) -> Piece:
    """The piece that gives a line its size and baseline: not a superscript, not small capitals."""
    if len(pieces) == 1:
        return pieces[0]
    by_size = sorted(pieces, key=attrgetter("size"))
    if by_size[0].size > 0.97 * by_size[-1].size:
        return max(pieces, key=lambda piece: len(piece.text))
    counted = [piece for piece in by_size if not piece.text.isupper() and len(piece.text) > 3] or by_size[-1:]
    remaining = sum(len(piece.text) for piece in counted) / 2
    for piece in counted:
        remaining -= len(piece.text)
        if remaining < 0:
            break
    return piece


def _without_overprint(row: list[Piece]) -> list[Piece]:
    """Text printed twice, almost on the same spot, is one bold text."""
    kept: list[Piece] = []
    for piece in sorted(row, key=_LEFT):
        if kept and piece.text == kept[-1].text and piece.left - kept[-1].left < 0.12 * piece.size:
            kept[-1] = kept[-1]._replace(bold=True)
        else:
            kept.append(piece)
    return kept
