"""Take out the numbers or letters that count a page's lines, as on pleading paper."""

import re
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from lexreader.ingest.pdf.extract.layout import Page, Piece, Reason

_COUNTER = re.compile(r"\d{1,5}|[A-Z]")
_SHORTEST_STRIP = 4
_PLEADING_LINES = 20


def remove_line_numbers(pages: Sequence[Page]) -> None:
    strips = [(page, strip) for page in pages for edge in (0, -1) if (strip := _strip(page, edge))]
    # A last page has too few lines to prove anything, but its numbers stand where the others do.
    proven = {round(strip[-1].right / 4) for page, strip in strips if _counts_lines(page, strip)}
    for page, strip in strips:
        if round(strip[-1].right / 4) in proven:
            _remove(page, strip)
    # Where the count starts again in mid-page, as for notes, only their place gives the numbers away.
    for page in pages if proven else ():
        ends = (piece for line in page.lines for piece in (line.pieces[0], line.pieces[-1]))
        strays = [
            piece for piece in ends if round(piece.right / 4) in proven and _COUNTER.fullmatch(piece.text)
        ]
        if strays and not page.ocr and not _crossings(page, strays, 0, page.height):
            _remove(page, strays)


def _value(piece: Piece) -> int:
    return int(piece.text) if piece.text.isdecimal() else ord(piece.text)


def _strip(page: Page, edge: int) -> list[Piece]:
    """Evenly spaced counters, one below the other at the left or right edge of the text."""
    reach = slice(0, 2 if page.ocr else 1) if edge == 0 else slice(-1, None)
    found = [piece for line in page.lines for piece in line.pieces[reach] if _COUNTER.fullmatch(piece.text)]
    if len(found) < 2:
        return found
    middle = median(piece.right for piece in found)
    found = [piece for piece in found if abs(piece.right - middle) < 1.2 * piece.size]
    steps = [(_value(b) - _value(a), b.baseline - a.baseline) for a, b in pairwise(found)]
    pitches = [distance / step for step, distance in steps if 0 < step <= 10]
    if not pitches or len(pitches) < (0.5 if page.ocr else 0.85) * len(steps):
        return []
    crossings = _crossings(page, found, found[0].baseline, found[-1].baseline)
    return found if crossings <= (3 if page.ocr else 0) else []


def _crossings(page: Page, strip: list[Piece], top: float, bottom: float) -> int:
    """How often text reaches into the strip."""
    left, right = median(piece.left for piece in strip), max(piece.right for piece in strip)
    return sum(
        len(piece.text) > 5 and piece.left < right and piece.right > left
        for line in page.lines
        if top <= line.baseline <= bottom
        for piece in line.pieces
    )


def _counts_lines(page: Page, strip: list[Piece]) -> bool:
    """Paragraph and row numbers also stand in a strip, but never beside the middle of a sentence."""
    if len(strip) < _SHORTEST_STRIP:
        return False
    if not strip[0].text.isdecimal():
        return _is_lettered_margin(strip)
    counters = set(strip)
    span = [line for line in page.lines if strip[0].baseline - 3 <= line.baseline <= strip[-1].baseline + 3]
    beside = [
        [piece for piece in line.pieces if piece not in counters]
        for line in span
        if counters & set(line.pieces)
    ]
    within_sentences = sum(bool(rest) and rest[0].text[0].islower() for rest in beside)
    if all(_value(piece) % 5 == 0 for piece in strip):
        return True
    if not _is_evenly_spaced(strip):
        return len(beside) > 0.9 * len(span) and within_sentences > 0.3 * len(beside)
    fills_page = len(strip) >= _PLEADING_LINES * (0.6 if page.ocr else 1) and _value(strip[-1]) <= 35
    is_table = sum(len(line.cells(1.5)) > 2 for line in span) > 0.7 * len(span)
    unaccompanied = sum(not rest for rest in beside)
    return not is_table and (
        within_sentences > 0.25 * len(beside)
        or unaccompanied > 0.2 * len(beside)
        or (fills_page and not all(line.finished for line in span))
    )


def _is_lettered_margin(strip: list[Piece]) -> bool:
    return strip[0].text == "A" and len(strip) >= 7 and _is_evenly_spaced(strip)


def _is_evenly_spaced(strip: list[Piece]) -> bool:
    pitches = [(b.baseline - a.baseline) / max(_value(b) - _value(a), 0.1) for a, b in pairwise(strip)]
    usual = median(pitches)
    return sum(abs(pitch - usual) < 0.12 * usual for pitch in pitches) >= 0.75 * len(pitches)


def _remove(page: Page, strip: list[Piece]) -> None:
    """On a scan the misread numbers go too, and whatever else lies that far out."""
    counters = set(strip)
    edge = max(piece.right for piece in strip) + 4 if page.ocr and strip[0].left < page.width / 2 else -1e9
    gone = [piece for line in page.lines for piece in line.pieces if piece.right <= edge or piece in counters]
    page.omit(Reason.LINE_NUMBER, " ".join(piece.text for piece in gone))
    page.remove(gone)
