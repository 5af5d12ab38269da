"""Notes beside the text, such as the name of the case and the judge in a law report's outer margin."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from lexreader.ingest.pdf.extract.layout import Line, Page, Piece, Reason

_WORD = re.compile(r"[^\W\d_]{3}")
_FEWEST_LINES = 4
_NEARBY = (-1, 1, -2, 2)


class _MarginNote(NamedTuple):
    page: Page
    pieces: list[Piece]
    text: str
    is_evident: bool  # small type beside the middle of a sentence, which a label or a number never is


def lift_margin_notes(pages: Sequence[Page]) -> None:
    """A note that runs from page to page is kept once. The others are set aside, out of the sentences."""
    by_page = [_notes_on(page) for page in pages]
    running = {
        id(note)
        for at, notes in enumerate(by_page)
        for note in notes
        if (note.is_evident or note.page.ocr)
        and any(
            _are_alike(note, it)
            for step in _NEARBY
            if 0 <= at + step < len(pages)
            for it in by_page[at + step]
        )
    }
    evident = sum(note.is_evident or id(note) in running for notes in by_page for note in notes)
    runs_throughout = evident > len(pages) / 3
    sample = None
    for note in (note for notes in by_page for note in notes):
        if note.is_evident or (runs_throughout and note.page.ocr):
            note.page.remove(note.pieces)
            if sample and (
                id(note) in running or (note.page.ocr and runs_throughout and _is_level(note, sample))
            ):
                note.page.omit(Reason.MARGIN_NOTE, note.text)
            else:
                note.page.asides.append(note.text)
                sample = sample or (note if id(note) in running or runs_throughout else None)


def _are_alike(note: _MarginNote, other: _MarginNote) -> bool:
    if not _is_level(note, other) or len(note.pieces) < 2:
        return False
    return SequenceMatcher(None, note.text[:100], other.text[:100]).ratio() > (0.6 if note.page.ocr else 0.8)


def _is_level(note: _MarginNote, other: _MarginNote) -> bool:
    return abs(note.pieces[0].baseline - other.pieces[0].baseline) < 0.1 * note.page.height


def _notes_on(page: Page) -> list[_MarginNote]:
    long = [line for line in page.lines if line.right - line.left > 0.4 * page.width]
    if len(long) < _FEWEST_LINES:
        return []
    size = sorted(line.size for line in long)[len(long) // 2]
    ends = (piece for line in page.lines for piece in (line.pieces[0], line.pieces[-1]))
    if not page.ocr and not any(it.size < 0.9 * size and 2 < len(it.text) < 40 for it in ends):
        return []
    left, right = _edges(long)
    if right - left < 0.4 * page.width:
        return []
    # A running head reaches into the margin too.
    lines = page.lines[1:] if len(page.lines[0].cells(2)) > 1 else page.lines
    sides = (
        [(it, line) for line in lines if line.left < left - 9 for it in line.pieces if it.right < left - 1],
        [(it, line) for line in lines if line.right > right + 9 for it in line.pieces if it.left > right + 1],
    )
    return [note for side in sides for group in _groups(side, size) if (note := _note(page, group, size))]


def _edges(lines: list[Line]) -> tuple[float, float]:
    """Where the text proper begins and ends. On a short page, most lines may have a note beside them."""
    bodies = [line if len(line.pieces) == 1 else _without_ends(line) for line in lines]
    lefts, rights = sorted(it.left for it in bodies), sorted(it.right for it in bodies)
    return lefts[len(lefts) // 4], rights[-1 - len(rights) // 4]


def _without_ends(line: Line) -> Piece:
    """The extent of a line without a short part that stands off at either end."""
    pieces, reach = line.pieces, 0.2 * (line.right - line.left)
    first, last = pieces[0], pieces[-1]
    left = (
        pieces[1].left if first.right - line.left < reach and pieces[1].left - first.right > 3 else line.left
    )
    right = (
        pieces[-2].right
        if line.right - last.left < reach and last.left - pieces[-2].right > 3
        else line.right
    )
    return first._replace(left=left, right=right)


def _groups(side: list[tuple[Piece, Line]], size: float) -> list[list[tuple[Piece, Line]]]:
    groups: list[list[tuple[Piece, Line]]] = []
    for piece, line in side:
        if not groups or piece.baseline - groups[-1][-1][0].baseline > 3 * size:
            groups.append([])
        groups[-1].append((piece, line))
    return groups


def _note(page: Page, group: list[tuple[Piece, Line]], size: float) -> _MarginNote | None:
    pieces = [piece for piece, _ in group]
    text = " ".join(piece.text for piece in pieces)
    if not _WORD.search(text) or max(piece.right - piece.left for piece in pieces) > 0.22 * page.width:
        return None
    top, bottom = pieces[0].baseline - size / 2, pieces[-1].baseline + size / 2
    beside = (line for line in page.lines if top < line.baseline < bottom)
    rests = [rest for line in beside if (rest := [piece for piece in line.pieces if piece not in pieces])]
    interrupts = any(rest[0].text[0].islower() for rest in rests)
    # OCR gives a whole line one size, but a label or a number does not take several lines.
    is_small = (
        len({it.baseline for it in pieces}) > 2 if page.ocr else all(it.size < 0.9 * size for it in pieces)
    )
    return _MarginNote(page, pieces, text, interrupts and is_small) if rests else None
