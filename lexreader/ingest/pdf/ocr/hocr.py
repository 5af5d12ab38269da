"""Tesseract's account of a page, as lines like those of a text layer."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple
from xml.etree import ElementTree

from lexreader.core.document import REDACTED
from lexreader.core.errors import UnreadableFile
from lexreader.i18n import _
from lexreader.ingest.pdf.extract import right_to_left
from lexreader.ingest.pdf.extract.layout import WIDE_GAP, Box, Page, Piece, lines_of, with_insets

_LINE_CLASSES = ("ocr_line", "ocr_header", "ocr_caption", "ocr_textfloat")
_FACT = re.compile(r"(\w+)((?: -?\d{1,9}(?:\.\d+)?(?:e-\d+)?)+)\s*(?:;|$)", re.ASCII)
_SURE = 70  # Tesseract's confidence in a word, out of 100
_SURE_OF_A_NAME = 85
_UNSPACED_BREAK = re.compile("(?<=[\u2e80-\u9fff\uff00-\uff9f]) (?=[\u2e80-\u9fff\uff00-\uff9f])")


# Its German data has no "§", and reads a look-alike before "124 Abs. 2" or "166 VwGO".
_SECTION_SIGN = re.compile(
    r"(?<![^\s(])[$&8S]{1,2}(?= \d+ ?[a-z]? (?:Abs\b|Absatz|Satz|Nr\.|ff?\.|[A-Z]\w{0,7}(?:G|O|GB)\b))"
    r"|(?<=den )88(?= \d)"
)


class _Word(NamedTuple):
    text: str
    left: float
    top: float
    right: float
    bottom: float
    confidence: float


class _Row(NamedTuple):
    words: list[_Word]
    baseline: float  # at its left end
    slope: float
    size: float


class OcrPage:
    """One page as Tesseract read it, in pixels."""

    def __init__(self, hocr: bytes) -> None:
        try:
            spans = ElementTree.fromstring(hocr).iterfind(".//{*}span")
            lines = [span for span in spans if span.get("class") in _LINE_CLASSES]
            rows = [(row, "textangle" in _facts(line)) for line in lines if (row := _row(line)).words]
        except (ElementTree.ParseError, LookupError, ValueError) as error:
            raise UnreadableFile(
                _("Tesseract's account of a page is garbled; reinstall Tesseract.")
            ) from error
        self._rows = [row for row, sideways in rows if not sideways and not _is_speckle(row.words)]
        words = [word for row in self._rows for word in row.words]
        self.text = " ".join(word.text for word in words)
        sure = sum(len(word.text) for word in words if word.confidence >= _SURE)
        self.sure_share = sure / max(sum(len(word.text) for row, __ in rows for word in row.words), 1)

    def as_page(
        self, number: int, shape: tuple[int, ...], dpi: float, turns: int, bars: Sequence[Box] = ()
    ) -> Page:
        """`shape` is that of the picture that was read, which is the page after `turns` clockwise."""
        height, width = shape
        slope = median([row.slope for row in self._rows if len(row.words) > 3] or [0])
        space = median([_gap(*pair) for row in self._rows for pair in pairwise(row.words)] or [0])
        point, edges = 72 / dpi, _text_edges(self._rows, slope)
        pieces = [
            _piece(cell, row, slope, point, _shown(cell, width, height, turns))
            for row in self._rows
            for cell in _cells(row, space, [edge - slope * row.baseline for edge in edges])
        ]
        notices = (_notice(bar, turns, width * point, height * point, slope) for bar in bars)
        pieces = with_insets(pieces, ((notice, True) for notice in notices))
        if right_to_left.is_right_to_left(self.text):
            pieces = [right_to_left.mirror(piece, width * point) for piece in pieces]
        words = (word for row in self._rows for word in row.words)
        unsure = frozenset(word.text.strip(".,;:()") for word in words if word.confidence < _SURE_OF_A_NAME)
        return Page(number, width * point, height * point, lines_of(pieces), ocr=True, unsure=unsure)


def _facts(element: ElementTree.Element) -> dict[str, list[float]]:
    """Those that are finite numbers. Tesseract can be set up to name fonts too."""
    facts = _FACT.findall(element.get("title", ""))
    return {name: [float(value) for value in values.split()] for name, values in facts}


def _row(line: ElementTree.Element) -> _Row:
    words = []
    for word in line:
        if text := "".join(word.itertext()).strip():
            facts = _facts(word)
            left, top, right, bottom = facts["bbox"]
            words.append(_Word(text, left, top, right, bottom, facts["x_wconf"][0]))
    facts = _facts(line)
    __, top, __, bottom = facts["bbox"]
    slope, offset = facts.get("baseline", [0, 0])
    size = facts.get("x_size", [bottom - top])[0]
    # It misjudges a line that is mostly figures. Brackets reach as high and as low as any letter.
    bracketed = [word.bottom - word.top for word in words if word.text[0] in "([" and word.text[-1] in ")]"]
    if bracketed and size > 1.2 * max(bracketed):
        size = max(bracketed)
    return _Row(words, bottom + offset, slope, max(size, 4))


def _is_speckle(words: Sequence[_Word]) -> bool:
    """Punch holes, staples, rules and signatures come out as a few doubtful characters."""
    characters = sum(character.isalnum() for word in words for character in word.text)
    if not characters and len(words) > 1 and all(_gap(*pair) > 150 for pair in pairwise(words)):
        return not any("*" in word.text for word in words)
    surest = max(word.confidence for word in words)
    return (characters < 6 and surest < 45) or (characters == 0 and surest < 85)


def _gap(word: _Word, following: _Word) -> float:
    return max(following.left - word.right, word.left - following.right)


def _text_edges(rows: Sequence[_Row], slope: float) -> list[float]:
    """Where most long lines begin, and where they end; far outside the page if they do not agree."""
    long = [row for row in rows if len(row.words) > 5]
    if len(long) < 4:
        return [-1e9, 1e9]
    reach = median(row.size for row in long) / 4
    starts = [word.left + slope * row.baseline for row in long for word in row.words[:4]]
    ends = [-word.right - slope * row.baseline for row in long for word in row.words[-4:]]
    edges = []
    for places in (sorted(starts), sorted(ends)):
        crowds = (places[at : bisect_right(places, place + reach)] for at, place in enumerate(places))
        edges.append(next((median(crowd) for crowd in crowds if len(crowd) >= max(0.3 * len(long), 4)), -1e9))
    return [edges[0], -edges[1]]


def _leaves_the_text(word: _Word, following: _Word, edges: Sequence[float], size: float) -> bool:
    """A note in the margin may stand no further from its line than one word does from the next."""
    left, right = edges
    return (word.right < left - 0.2 * size and following.left > left - 0.4 * size) or (
        following.left > right + 0.2 * size and word.right < right + 0.4 * size
    )


def _cells(row: _Row, space: float, edges: Sequence[float]) -> list[list[_Word]]:
    """A typewriter's space is as wide as a tab in print, so the page's usual space counts too."""
    cells = [[row.words[0]]]
    for word, following in pairwise(row.words):
        is_wide = _gap(word, following) > max(WIDE_GAP * row.size, 1.7 * space)
        if is_wide or _leaves_the_text(word, following, edges, row.size):
            cells.append([])
        cells[-1].append(following)
    return [cell for cell in cells if not (cell in (cells[0], cells[-1]) and _is_stray_mark(cell, row))]


def _is_stray_mark(cell: list[_Word], row: _Row) -> bool:
    """Something in the margin that a good line of text happens to pass."""
    text = "".join(word.text for word in cell)
    return len(cell) < len(row.words) and (
        text in "|||" or (len(text) < 4 and not any(map(str.isdigit, text)) and _is_speckle(cell))
    )


def _piece(cell: list[_Word], row: _Row, slope: float, point: float, box: Box) -> Piece:
    """Placed as if the sheet had lain straight in the scanner."""
    start = min(word.left for word in row.words)
    shift = slope * row.baseline
    left, right = min(word.left for word in cell), max(word.right for word in cell)
    return Piece(
        text=_mended(" ".join(word.text for word in cell)),
        left=(left + shift) * point,
        right=(right + shift) * point,
        baseline=(row.baseline + row.slope * (left - start) - slope * left) * point,
        size=row.size * point,
        first_word_right=(left + shift + cell[0].right - cell[0].left) * point,
        spaced=True,
        italic=False,
        bold=False,
        box=box,
    )


def _notice(bar: Box, turns: int, width: float, height: float, slope: float) -> Piece:
    """A black bar, placed as `_piece` places words."""
    left, top, right, bottom = _turned_back(bar, -turns % 4)
    across, down = slope * bottom * height, -slope * left * width
    place = left * width + across, top * height + down, right * width + across, bottom * height + down
    return Piece.filling(REDACTED, place, bar)


def _mended(text: str) -> str:
    """Undo what Tesseract is known to get wrong in judgments."""
    text = _SECTION_SIGN.sub(lambda sign: "§" * len(sign[0]), _UNSPACED_BREAK.sub("", text))
    return re.sub(r"^(\d{1,3}),$", r"\1.", text)


def _shown(cell: list[_Word], width: int, height: int, turns: int) -> Box:
    left, right = min(word.left for word in cell) / width, max(word.right for word in cell) / width
    top, bottom = min(word.top for word in cell) / height, max(word.bottom for word in cell) / height
    return _turned_back((left, top, right, bottom), turns)


def _turned_back(box: Box, turns: int) -> Box:
    left, top, right, bottom = box
    for __ in range(turns):
        left, top, right, bottom = top, 1 - right, bottom, 1 - left
    return left, top, right, bottom
