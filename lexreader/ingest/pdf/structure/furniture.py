"""Take running heads, page numbers and filing stamps off the top and bottom of each page."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from lexreader.ingest.pdf.extract.layout import Line, Page, Piece, Reason, is_same_size, usual_size
from lexreader.ingest.pdf.structure.page_numbers import number_pages
from lexreader.paths import RESOURCES

_DEPTH = 6  # lines from an edge
_NEARBY = (-1, 1, -2, 2, -4, 4)  # heads often alternate between left and right pages
_OUTER_MARGIN = 0.065  # of the page's height
_DIGITS = re.compile(r"\d{1,9}")
_PAGE_WORD = (
    r"(?:page|seite|p[aá]g(?:ina)?|str(?:ona|ana)?|sid[ae]?|sivu|oldal|sayfa|стр(?:аница)?|fls?|[ps])"
)
_OF_TOTAL = r"\s*(?:/|\(|of|von|de|di|sur|van|av|af|z|из)\s*\d{1,4}"
_PAGE_NUMBER = re.compile(
    rf"[-–—\[(\s]*(?:{_PAGE_WORD}\.?:?\s*|第\s*|I{{1,2}} ?- ?)?(?P<number>\d{{1,4}}|(?-i:[ivx]{{1,5}}))"
    rf"(?:{_OF_TOTAL})?[-–—\])页頁\s]*",
    re.IGNORECASE,
)
_PAGE_OF_TOTAL = re.compile(rf"\b{_PAGE_WORD}\.? \d+{_OF_TOTAL}", re.IGNORECASE)
_DOCKET_FIELDS = re.compile(
    r"\b(?:Case(?=:? ?\S*\d)|Doc(?:ument|\.)?(?=:? ?#?:? ?\d)|Filed(?=:? ?\d+/)|Entered(?= \d+/)"
    r"|Page(?=:? ?\d)|Page ?ID|Entry ID|DktEntry|ECF No|NYSCEF|INDEX NO)"
)
# What a sentence that cites the docket has, and the stamp itself has not.
_SENTENCE = re.compile(r"(?<!\S)(?!of\b)[a-z]{2,}[.,]?(?!\S)|[.,;:)]$|^\(|\d[.)]+ [A-Z]{2}")
_FILED = re.compile(r"(?:ELECTRONICALLY |E-)?(?:F ?I ?L ?E ?D|RECEIVED|ENTERED)|Electronically Filed")


class _Row(NamedTuple):
    line: Line
    offset: float  # from the edge
    gap: float  # to the next line inward
    wording: str  # without numbers
    numbers: tuple[int, ...]


@dataclass(eq=False)
class _Edge:
    """The lines at the top or bottom of one page, outermost first."""

    page: Page
    at_top: bool
    body_size: float
    leading: float
    rows: list[_Row]
    nearby: list["_Edge"] = field(default_factory=list)
    furniture: list[_Row] = field(default_factory=list)


def is_docket_stamp(text: str) -> bool:
    """Whether it is the line that electronic filing prints across each page."""
    return len(set(_DOCKET_FIELDS.findall(text))) >= 3 and not _SENTENCE.search(text)


def remove_furniture(pages: Sequence[Page]) -> None:
    """Also numbers the pages. A restriction on reporting is kept once, at the top of the first."""
    size = usual_size(line for page in pages for line in page.lines)
    numbers = []
    for at_top in (True, False):
        edges = [_edge_of(page, at_top, size) for page in pages]
        for at, edge in enumerate(edges):
            edge.nearby = [edges[at + step] for step in _NEARBY if 0 <= at + step < len(edges)]
            edge.furniture = edge.rows[: _furniture_depth(edge)]
        doubts = [_in_the_place_of_furniture(edge) for edge in edges]
        for edge, doubtful in zip(edges, doubts, strict=True):
            _take_off(edge, doubtful)
        numbers.append([_printed_number(edge) for edge in edges])
    if pages:
        number_pages(pages, *numbers)
        pages[0].asides[:0] = _restrictions(pages)
        _set_filing_stamp_aside(pages[0])


def _take_off(edge: _Edge, doubtful: list[_Row]) -> None:
    """What is not evidently furniture is set aside, and never dropped."""
    page, taken = edge.page, [row.line for row in edge.furniture + doubtful]
    for row in edge.furniture + doubtful:
        text = row.line.text
        if is_docket_stamp(text):
            page.omit(Reason.DOCKET_STAMP, text)
        elif _PAGE_NUMBER.fullmatch(text):
            page.omit(Reason.PAGE_NUMBER, text)
        elif _is_running(row, edge):
            page.omit(Reason.RUNNING_HEAD, text)
        else:
            page.asides.append(text)
            continue
        if row in doubtful:
            edge.furniture.append(row)
    page.lines = [line for line in page.lines if line not in taken]


def _is_running(row: _Row, edge: _Edge) -> bool:
    if not edge.page.ocr:
        return any(_recurs(row, edge, other) for other in edge.nearby)

    def is_like(twin: _Row) -> bool:
        return SequenceMatcher(None, row.wording, twin.wording).ratio() > 0.7

    # A title may repeat the running head above it.
    if any(map(is_like, edge.rows[: edge.rows.index(row)])):
        return False
    return any(_recurs(row, edge, other) or any(map(is_like, other.furniture)) for other in edge.nearby)


def _restrictions(pages: Sequence[Page]) -> list[str]:
    """The running heads and feet that restrict reporting, each once, with the lines that carry them on."""
    found: dict[str, str] = {}
    seen: set[str] = set()
    for page in pages:
        heads = [
            it.text
            for it in page.omitted
            if it.reason in (Reason.RUNNING_HEAD, Reason.SIDEWAYS, Reason.WATERMARK)
        ]
        new = [(wording, head) for head in heads if (wording := _DIGITS.sub("", head)) not in seen]
        seen.update(wording for wording, _ in new)
        if any(_restriction().search(head) for _, head in new):
            for wording, head in new:
                is_part = (
                    _restriction().search(head)
                    or sum(map(str.islower, head.split())) > 2
                    or head.endswith(".")
                )
                if is_part and not (page.ocr and any(_are_alike(wording, known) for known in found)):
                    found[wording] = head
    return [" ".join(found.values())] if found else []


@cache
def _restriction() -> re.Pattern[str]:
    lines = (RESOURCES / "restrictions.txt").read_text("utf-8").splitlines()
    return re.compile("|".join(line for line in lines if not line.startswith("#")), re.IGNORECASE)


def _set_filing_stamp_aside(page: Page) -> None:
    """The clerk's "FILED" with the date and court below it, in a corner beside the caption."""
    stamp: list[Piece] = []
    for line in page.lines:
        if line.baseline > page.height / 2 or (
            stamp and line.baseline - stamp[-1].baseline > 2.2 * line.size
        ):
            break
        cell = line.cells()[-1]
        if cell[0].left < 0.62 * page.width:
            continue
        if not stamp and not _FILED.fullmatch(Line(cell).text):
            continue
        if not stamp or abs(cell[0].left + cell[-1].right - stamp[0].left - stamp[0].right) < 40:
            stamp += cell
    if stamp:
        page.asides.append(" ".join(piece.text for piece in stamp))
        page.remove(stamp)


def _edge_of(page: Page, at_top: bool, size: float) -> _Edge:
    lines = page.lines if at_top else page.lines[::-1]
    gaps = [abs(inner.baseline - line.baseline) for line, inner in pairwise(lines)]
    rows = [
        _Row(
            line,
            line.baseline if at_top else page.height - line.baseline,
            gap,
            "".join(_DIGITS.sub("", line.text).split()),
            tuple(map(int, _DIGITS.findall(line.text))),
        )
        for line, gap in zip(lines[:_DEPTH], [*gaps, page.height], strict=False)
    ]
    return _Edge(page, at_top, size, sorted(gaps)[len(gaps) // 3] if len(gaps) > 5 else 1.2 * size, rows)


def _furniture_depth(edge: _Edge) -> int:
    """How many of the lines are certainly furniture."""
    page, count, strays = edge.page, 0, 0
    for depth, row in enumerate(edge.rows):
        if row.offset < 0.15 * page.height and is_docket_stamp(row.line.text):
            count = depth + 1
            continue
        if row.offset > 0.3 * page.height and (edge.at_top or depth):
            break
        repeats = sum(_recurs(row, edge, other) for other in edge.nearby)
        if _PAGE_NUMBER.fullmatch(row.line.text):
            if not _is_page_number(row, edge, repeats, is_outermost=depth == count):
                break
            count = depth + 1
        elif not repeats:
            strays += 1  # such as a signature's id that changes from page to page
            if strays > 1 + page.ocr or not (_is_outer(row, edge) or (page.ocr and len(row.line.text) < 40)):
                break
        elif (_PAGE_OF_TOTAL.search(row.line.text) and not row.line.text.endswith(".")) or (
            repeats > 1
            and depth == count
            and _restriction().search(row.line.text)
            and row.offset < 0.1 * page.height
        ):
            count = depth + 1
        elif not _is_outer(row, edge) and _may_be_the_courts(row, edge, repeats):
            break
        elif _stands_apart(row, edge, repeats) or (depth == count and _is_on_every_page(row, edge, repeats)):
            count = depth + 1
    return count


def _is_on_every_page(row: _Row, edge: _Edge, repeats: int) -> bool:
    """A word processor may set a running head in the body's type, with no space below it."""
    line, page = row.line, edge.page
    if line.finished or len(row.wording) < 8 or repeats < max(0.6 * len(edge.nearby), 1):
        return False
    # On two pages it may be a caption that both begin with, unless a sentence goes on past it.
    others = (other.rows[1].line for other in (edge, *edge.nearby) if len(other.rows) > 1)
    return len(page.lines) > 1 and (repeats > 1 or any(other.text[0].islower() for other in others))


def _is_outer(row: _Row, edge: _Edge) -> bool:
    return row.offset < _OUTER_MARGIN * edge.page.height + edge.at_top * row.line.size


def _is_page_number(row: _Row, edge: _Edge, repeats: int, is_outermost: bool) -> bool:
    """A bare number in line with the text may be a paragraph's, or a year."""
    line, page = row.line, edge.page
    is_bare, in_line = line.text.isdecimal(), line.left < page.width / 3
    if repeats > (is_bare and in_line and row.gap < 1.3 * edge.leading) or _is_outer(row, edge):
        return True
    if not is_outermost or row.offset > (0.1 if edge.at_top else 0.3) * page.height:
        return False
    if is_bare:
        return not in_line and (
            row.numbers[0] == page.number or (row is edge.rows[0] and row.numbers[0] < 1900)
        )
    return row.gap > 1.3 * line.size and not line.text.isalpha() and not line.text.startswith(("(", "["))


def _may_be_the_courts(row: _Row, edge: _Edge, repeats: int) -> bool:
    """Orders in like cases repeat whole paragraphs, and two pages may well end with "Ibid."."""
    line, words = row.line, row.line.text.split()
    if row.offset > 0.3 * edge.page.height or len(edge.page.lines) == 1:
        return True
    is_sentence = 2 * sum(map(str.islower, words)) > len(words) and (len(words) > 8 or line.finished)
    if is_sentence and is_same_size(line.size, edge.body_size) and line.left < edge.page.width / 4:
        return True
    ends_as_note = line.text.endswith(".") and (repeats < 2 or len(line.text) < 25)
    return not edge.at_top and (ends_as_note or line.is_raised(line.pieces[0]))


def _stands_apart(row: _Row, edge: _Edge, repeats: int) -> bool:
    line, spacing = row.line, row.gap / edge.leading
    if _is_outer(row, edge):
        return spacing > 1.15 or not is_same_size(line.size, edge.body_size) or len(line.text) < 60
    if line.size < 0.93 * edge.body_size:
        return row.gap > 1.4 * line.size
    if repeats == 1 and len(row.wording) <= 12 and len(edge.nearby) > 2:
        return False  # a short line may open two pages by chance
    return spacing > 1.3 and (
        not line.finished or len(line.cells(3)) > 1 or spacing > 1.9 or line.left > edge.page.width / 4
    )


def _recurs(row: _Row, edge: _Edge, other: _Edge) -> bool:
    """Whether the other page has this line in the same place, its numbers unchanged or counting pages."""
    scanned = edge.page.ocr or other.page.ocr
    step = other.page.number - edge.page.number
    for twin in other.rows:
        if abs(twin.offset - row.offset) > (24 if scanned else 5):
            continue
        if twin.wording != row.wording:
            if (scanned or row.line.size < 9) and _are_alike(row.wording[:120], twin.wording[:120]):
                return True
        elif len(row.numbers) != len(twin.numbers) or (scanned and len(row.wording) > 12):
            return bool(row.wording)
        elif all(b - a in (0, step) for a, b in zip(row.numbers, twin.numbers, strict=True)):
            return True
    return False


def _are_alike(one: str, other: str) -> bool:
    """The same line but for OCR's errors, or a code that differs from page to page."""
    if len(one) <= 12 or abs(len(one) - len(other)) > 0.15 * len(one):
        return False
    if not any(one[start : start + 6] in other for start in range(0, len(one) - 5, len(one) // 5)):
        return False
    return SequenceMatcher(None, one, other, autojunk=False).ratio() > 0.85


def _in_the_place_of_furniture(edge: _Edge) -> list[_Row]:
    """Lines found nowhere else that stand where the pages around have furniture, as at a new opinion."""
    start = end = len(edge.furniture)
    for depth, row in enumerate(edge.rows[start:], start):
        witnesses = sum(
            abs(twin.offset - row.offset) < (9 if edge.page.ocr else 3)
            and abs(twin.line.size - row.line.size) < 1.1
            for other in edge.nearby
            for twin in other.furniture
        )
        if witnesses < 2 or row.gap >= edge.page.height:
            break
        if row.gap > 1.3 * min(edge.leading, 1.3 * row.line.size):
            end = depth + 1
    return edge.rows[start:end]


def _printed_number(edge: _Edge) -> str | None:
    """It stands alone, or is the number in a running head that counts the pages."""
    rows = [row for row in edge.furniture if not is_docket_stamp(row.line.text)]
    for row in rows:
        if alone := _PAGE_NUMBER.fullmatch(row.line.text):
            return alone["number"]
    counting = (
        str(number)
        for row in rows
        for other in edge.nearby
        for twin in other.rows
        if abs(twin.offset - row.offset) < (24 if edge.page.ocr else 5)
        for number in row.numbers
        if number + other.page.number - edge.page.number in twin.numbers
        and row.numbers.count(number) > twin.numbers.count(number)
    )
    return next(counting, None)
