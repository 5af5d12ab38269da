"""Take running heads, page numbers and filing stamps off the top and bottom of each page."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from lexreader.ingest.pdf.layout import Line, Page, is_same_size, usual_size
from lexreader.ingest.pdf.stamps import is_docket_stamp, set_filing_stamp_aside

_DEPTH = 6  # lines from an edge
_NEARBY = (-1, 1, -2, 2, -4, 4)  # heads often alternate between left and right pages
_OUTER_MARGIN = 0.065  # of the page's height
_DIGITS = re.compile(r"\d{1,9}")
_PAGE_WORD = r"(?:page|seite|p[aá]g(?:ina)?|str(?:ona|ana)?|sid[ae]?|sivu|oldal|sayfa|стр(?:аница)?|blatt|fls?|[ps])\.?"
_PAGE_NUMBER = re.compile(
    rf"[-–—\[(\s]*(?:{_PAGE_WORD}:?\s*|第\s*|I{{1,2}} ?- ?)?(?P<number>\d{{1,4}}|(?-i:[ivx]{{1,5}}))"
    r"(?:\s*(?:/|\(|of|von|de|di|sur|van|av|af|z|из)\s*\d{1,4})?[-–—\])页頁\s]*",
    re.IGNORECASE,
)


class _Row(NamedTuple):
    line: Line
    offset: float  # from the nearer edge
    wording: str  # without numbers
    numbers: tuple[int, ...]


def remove_furniture(pages: Sequence[Page]) -> None:
    size = usual_size(line for page in pages for line in page.lines)
    leadings = [_leading(page, size) for page in pages]
    found: list[list[Line]] = [[] for _ in pages]
    for at_top in (False, True):
        edges = [_rows(page, at_top) for page in pages]
        sure = [_sure_count(pages, edges, at, size, leadings[at], at_top) for at in range(len(pages))]
        for at, page in enumerate(pages):
            found[at] += [row.line for row in edges[at][: sure[at]]]
            _name_page(pages, edges, at, sure[at])
            for row in _in_the_place_of_furniture(edges, sure, at, leadings[at]):
                page.asides.append(row.line.text)
                found[at].append(row.line)
    for page, lines in zip(pages, found, strict=True):
        page.lines = [line for line in page.lines if line not in lines]
    _fill_in_page_numbers(pages)
    if pages:
        set_filing_stamp_aside(pages[0])


def _fill_in_page_numbers(pages: Sequence[Page]) -> None:
    """An opinion's first page often shows no number."""
    for page, following in pairwise(pages):
        if (
            not page.printed
            and following.printed
            and following.printed.isdecimal()
            and int(following.printed) > 1
        ):
            page.printed = str(int(following.printed) - 1)


def _rows(page: Page, at_top: bool) -> list[_Row]:
    """The lines nearest an edge, outermost first."""
    lines = page.lines[: _DEPTH + 1] if at_top else page.lines[: -_DEPTH - 2 : -1]
    return [
        _Row(
            line,
            line.baseline if at_top else page.height - line.baseline,
            "".join(_DIGITS.sub("", line.text).split()),
            tuple(map(int, _DIGITS.findall(line.text))),
        )
        for line in lines
    ]


def _leading(page: Page, size: float) -> float:
    gaps = sorted(below.baseline - above.baseline for above, below in pairwise(page.lines))
    return gaps[len(gaps) // 3] if len(gaps) > 5 else 1.2 * size


def _nearby(at: int, count: int) -> list[int]:
    return [at + step for step in _NEARBY if 0 <= at + step < count]


def _gap_after(rows: list[_Row], depth: int) -> float:
    return rows[depth + 1].offset - rows[depth].offset if depth + 1 < len(rows) else 1e9


def _sure_count(
    pages: Sequence[Page], edges: list[list[_Row]], at: int, size: float, leading: float, at_top: bool
) -> int:
    """How many lines at this edge are certainly furniture."""
    page, rows = pages[at], edges[at]
    count = strays = 0
    for depth, row in enumerate(rows[:_DEPTH]):
        line, gap = row.line, _gap_after(rows, depth)
        outer = row.offset < _OUTER_MARGIN * page.height + at_top * line.size
        repeats = sum(_repeats(row, page, edges[other], pages[other]) for other in _nearby(at, len(pages)))
        if is_docket_stamp(line.text):
            count = depth + 1
        elif row.offset > 0.3 * page.height and (at_top or depth or not repeats):
            break
        elif _PAGE_NUMBER.fullmatch(line.text):
            alone = (
                depth == count == 0
                and gap > 1.3 * line.size
                and (not at_top or row.offset < 0.1 * page.height)
            )
            # Two paragraph numbers on lines of their own may end two pages in a row.
            borne_out = repeats > (
                line.text.isdecimal() and line.left < page.width / 3 and gap < 1.3 * leading
            )
            if not (borne_out or outer or (alone and _is_plausible_number(row, page))):
                break
            count = depth + 1
        elif not repeats:
            strays += 1  # such as a signature's id that changes from page to page
            if strays > 1 + page.ocr or not (outer or (page.ocr and len(line.text) < 40)):
                break
        elif not outer and (_reads_as_body(line, page, size) or (not at_top and _may_be_note(line, repeats))):
            break
        elif _stands_apart(line, page, gap, size, leading, outer) and (outer or len(page.lines) > depth + 1):
            # A short line may open two pages by chance.
            if outer or repeats > 1 or len(row.wording) > 12 or len(pages) < 4 or line.size < 0.93 * size:
                count = depth + 1
    return count


def _stands_apart(line: Line, page: Page, gap: float, size: float, leading: float, outer: bool) -> bool:
    if outer:
        return gap > 1.15 * leading or not is_same_size(line.size, size) or len(line.text) < 60
    if line.size < 0.93 * size:
        return gap > 1.4 * line.size
    return gap > 1.3 * leading and (not line.finished or gap > 1.9 * leading or line.left > page.width / 4)


def _reads_as_body(line: Line, page: Page, size: float) -> bool:
    """Orders in like cases repeat whole paragraphs, page after page."""
    words = line.text.split()
    is_sentence = 2 * sum(map(str.islower, words)) > len(words) and (len(words) > 8 or line.finished)
    return is_sentence and is_same_size(line.size, size) and line.left < page.width / 4


def _may_be_note(line: Line, repeats: int) -> bool:
    """Two pages may well end with "Ibid."."""
    return line.is_raised(line.pieces[0]) or (
        line.text.endswith(".") and (repeats < 2 or len(line.text) < 25)
    )


def _is_plausible_number(row: _Row, page: Page) -> bool:
    """For a number that no other page bears out. In line with the text it is a paragraph's, or a year."""
    if not row.line.text.isdecimal():
        return not row.line.text.isalpha()
    return row.line.left > page.width / 3 and row.numbers[0] < 1900


def _repeats(row: _Row, page: Page, others: list[_Row], other_page: Page) -> bool:
    """Whether the other page has this line in the same place, its numbers unchanged or counting pages."""
    scanned = page.ocr or other_page.ocr
    step = other_page.number - page.number
    for other in others:
        if abs(other.offset - row.offset) > (14 if scanned else 5):
            continue
        if other.wording == row.wording:
            if len(row.numbers) != len(other.numbers):
                return bool(row.wording)
            if all(b - a in (0, step) for a, b in zip(row.numbers, other.numbers, strict=True)):
                return True
        if (scanned or row.line.size < 9) and len(row.wording) > 12 and other.wording != row.wording:
            likeness = SequenceMatcher(None, row.wording[:120], other.wording[:120], autojunk=False)
            if (
                likeness.real_quick_ratio() > 0.85
                and likeness.quick_ratio() > 0.85
                and likeness.ratio() > 0.85
            ):
                return True
    return False


def _in_the_place_of_furniture(
    edges: list[list[_Row]], sure: list[int], at: int, leading: float
) -> list[_Row]:
    """Lines found nowhere else that stand where the pages around have furniture, as at a new opinion."""
    rows = edges[at]
    count = sure[at]
    for depth in range(sure[at], min(len(rows) - 1, _DEPTH)):
        row = rows[depth]
        witnesses = sum(
            abs(other.offset - row.offset) < 3 and abs(other.line.size - row.line.size) < 1.1
            for near in _nearby(at, len(edges))
            for other in edges[near][: sure[near]]
        )
        if witnesses < 2:
            break
        if _gap_after(rows, depth) > 1.3 * min(leading, 1.3 * row.line.size):
            count = depth + 1
    return rows[sure[at] : count]


def _name_page(pages: Sequence[Page], edges: list[list[_Row]], at: int, count: int) -> None:
    """The printed number stands alone, or is the number in a running head that counts the pages."""
    page = pages[at]
    rows = [row for row in edges[at][:count] if not is_docket_stamp(row.line.text)]
    for row in rows:
        if not page.printed and (alone := _PAGE_NUMBER.fullmatch(row.line.text)):
            page.printed = alone["number"]
    counting = (
        number
        for row in rows
        for near in _nearby(at, len(pages))
        for other in edges[near]
        if abs(other.offset - row.offset) < 5
        for number in row.numbers
        if number + near - at in other.numbers and row.numbers.count(number) > other.numbers.count(number)
    )
    page.printed = page.printed or next(map(str, counting), None)
