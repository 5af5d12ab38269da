"""Text as it stands on a page, whether PDFium or Tesseract read it.

Positions are in points from the top left of the page, turned and mirrored so that its text reads
from left to right. Only `Piece.box` refers to the page as shown.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple, Self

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

    @classmethod
    def filling(cls, text: str, place: Sequence[float], box: Box) -> Self:
        """Text that stands for something drawn, whose left, top, right and bottom are `place`."""
        left, top, right, bottom = place
        return cls(
            text,
            left,
            right,
            0.22 * top + 0.78 * bottom,
            max(bottom - top, 1),
            right,
            True,
            False,
            False,
            box,
        )


class Rule(NamedTuple):
    """A thin horizontal line."""

    left: float
    right: float
    y: float


class GridRow(NamedTuple):
    """The room between the borders of one row of a table."""

    top: float
    bottom: float
    edges: tuple[float, ...]  # of its cells, from left to right


@dataclass(eq=False)
class Row:
    """A row of a table, which the lines of its cells share."""

    spans: list[tuple[float, float]]  # each cell's left and right; none if it is an entry in a caption
    is_ruled: bool = False


class Reason(StrEnum):
    """Why something on a page is not in the text."""

    RUNNING_HEAD = "running head or foot"
    PAGE_NUMBER = "page number"
    DOCKET_STAMP = "docket stamp"
    LINE_NUMBER = "line number or margin letter"
    MARGIN_NOTE = "running note in the margin"
    PRINTERS_MARK = "printer's mark"
    SIDEWAYS = "sideways stamp"
    WATERMARK = "slanted, or outside the page"
    INVISIBLE = "invisible"
    COMMENT = "comment, button or signature stamp"
    COVERED = "covered"
    SCRAMBLED = "scrambled text layer, read by OCR instead"


class Omission(NamedTuple):
    """Something on a page that is not in the text. Of covered words and comments, only the place is kept."""

    page: int
    reason: Reason
    text: str
    box: Box | None = None


class PageHighlight(NamedTuple):
    """A highlight that the file carries."""

    lines: list[tuple[Box, str]]  # each with the characters under it, if the page has a text layer
    colour: str | None
    author: str | None
    note: str


class Line:
    """Pieces that share a baseline, in reading order."""

    __slots__ = (
        "baseline",
        "cell",
        "left",
        "main",
        "number",
        "pieces",
        "right",
        "row",
        "size",
        "text",
        "texts",
    )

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
        self.row: Row | None = None
        self.cell = 0  # which of its row's cells it belongs to

    @property
    def bold(self) -> bool:
        return self.main.bold and all(piece.bold or len(piece.text) < 4 for piece in self.pieces)

    @property
    def finished(self) -> bool:
        """Whether it ends as a sentence or a clause might."""
        return _SENTENCE_END.search(self.text[-10:]) is not None and not self.text.endswith(" v.")

    @property
    def is_spread(self) -> bool:
        """Whether it is a Chinese or Japanese title or name, with its characters set far apart."""
        if len(self.pieces) < 2 or self.pieces[-1].text < "\u2e80" > self.pieces[0].text:
            return False
        lone = [len(piece.text) == 1 and "\u3040" <= piece.text <= "\u9fff" for piece in self.pieces]
        pairs = zip(pairwise(lone), pairwise(self.pieces), strict=True)
        return any(
            all(both) and after.left - before.right > 0.5 * self.size for both, (before, after) in pairs
        )

    def is_raised(self, piece: Piece) -> bool:
        rise = (self.baseline - piece.baseline) / self.size
        return rise > (0.12 if piece.size < 0.9 * self.size else 0.25) or piece.text[0] in SUPERSCRIPTS

    def is_lowered(self, piece: Piece) -> bool:
        return piece.size < 0.85 * self.size and piece.baseline - self.baseline > 0.07 * self.size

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
    """A page's lines, and what has been learnt about it."""

    number: int
    width: float
    height: float
    lines: list[Line]  # from top to bottom, each across the whole page
    rules: list[Rule] = field(default_factory=list)
    grid: list[GridRow] = field(default_factory=list)
    asides: list[str] = field(default_factory=list)  # text that belongs in no sentence, but may matter
    printed: str | None = None
    ocr: bool = False
    unsure: frozenset[str] = frozenset()  # the words that OCR may well have misread
    omitted: list[Omission] = field(default_factory=list)
    covered: list[Box] = field(default_factory=list)  # where the text layer has words that do not show
    blackouts: list[Box] = field(default_factory=list)  # what annotations black out, or mark for that
    highlights: list[PageHighlight] = field(default_factory=list)

    def copy(self) -> "Page":
        lines = [Line(line.pieces) for line in self.lines]
        return replace(self, lines=lines, asides=self.asides.copy(), omitted=self.omitted.copy())

    def omit(self, reason: Reason, text: str) -> None:
        self.omitted.append(Omission(self.number, reason, text))

    def remove(self, pieces: Iterable[Piece]) -> None:
        """Take these pieces out of their lines."""
        gone = set(map(id, pieces))
        rests = ((line, [piece for piece in line.pieces if id(piece) not in gone]) for line in self.lines)
        self.lines = [line if len(rest) == len(line.pieces) else Line(rest) for line, rest in rests if rest]


def with_insets(pieces: list[Piece], insets: Iterable[tuple[Piece, bool]]) -> list[Piece]:
    """Add pieces made by `Piece.filling`, each on the line that it stands in.

    One that is marked True is left out unless there is text close beside it.
    """
    added = []
    for inset, needs_text in insets:
        middle = inset.baseline - 0.28 * inset.size
        in_line = [it for it in pieces if abs(it.baseline - 0.3 * it.size - middle) < 0.55 * it.size]
        nearest = min(in_line, key=lambda it: _distance(it, inset), default=None)
        if needs_text and (not nearest or not -2 < _distance(nearest, inset) < 4 * nearest.size):
            continue
        if nearest:
            gaps = [inset.left - it.right for it in in_line if it.left < inset.left]
            spaced = min(gaps, default=0) > 0.12 * nearest.size or len(inset.text) == 1
            inset = inset._replace(baseline=nearest.baseline, size=nearest.size, spaced=spaced)
        else:
            inset = inset._replace(size=pieces[len(pieces) // 2].size if pieces else 10)
        after = min((it for it in in_line if it.left > inset.left), key=_LEFT, default=None)
        if after:
            pieces[pieces.index(after)] = after._replace(spaced=after.text[0] not in ".,;:)]’'")
        added.append(inset)
    return pieces + added


def split_piece(piece: Piece, cuts: Iterable[int]) -> Iterator[Piece]:
    """The parts between these places in its text, each with its share of the width."""
    text, (left, top, right, bottom) = piece.text, piece.box
    for start, end in pairwise([0, *cuts, len(text)]):
        if part := text[start:end].strip():
            start = text.index(part, start)
            shares = (
                start / len(text),
                (start + len(part)) / len(text),
                (start + len(part.split()[0])) / len(text),
            )
            near, far, word = (piece.left + share * (piece.right - piece.left) for share in shares)
            box = left + shares[0] * (right - left), top, left + shares[1] * (right - left), bottom
            spaced = text[start - 1].isspace() if start else piece.spaced
            yield piece._replace(
                text=part, left=near, right=far, first_word_right=word, spaced=spaced, box=box
            )


def _distance(one: Piece, other: Piece) -> float:
    return max(one.left - other.right, other.left - one.right)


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
    characters: dict[float, int] = defaultdict(int)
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
