"""Footnotes as the older law reports set them: "(1)" on the line, and the notes often two abreast."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from lexreader.ingest.pdf.extract.layout import Line, Page, Piece, Reason, lines_of, split_piece
from lexreader.ingest.pdf.structure.columns import Column
from lexreader.ingest.pdf.structure.notes import Notes

# OCR takes a round bracket for a curly one, and a 1 for a letter.
_OPENING = re.compile(r"(?<!\S)[({](\d{1,2}|[lI])[)}](?=\s|$)")
# Not the subsection of "section 3 (1)".
_MARKER = re.compile(r"(?<!\d)(?<!\d )[({](\d{1,2})[)}]")
_CITES = re.compile(r"\d.*\d|(?i:ibid|supra|ante)")
_PROSE = re.compile(r"\b[a-z]{4}")
_SHEET_MARK = re.compile(r"(?!.*[a-z]{3})[\w .,|]{1,24}")
_MOST_NOTES = 30  # lines


def lift_bracketed_notes(pages: Sequence[Page], notes: Notes) -> None:
    """A small quotation of "(1)" and "(2)" may end a page too, so one page alone has to cite something."""
    feet = [(page, start) for page in pages if (start := _foot(page))]
    is_usual = len(feet) > max(len(pages) / 3, 2)
    for page, start in feet:
        foot = page.lines[start:]
        if is_usual or all(_CITES.search(line.text, 4) for line in foot if _OPENING.match(line.text)):
            del page.lines[start:]
            if len(foot) > 1 and _is_sheet_mark(foot[-1]):
                page.omit(Reason.PRINTERS_MARK, foot.pop().text)
            _lift(page, foot, notes)
    for page in pages if is_usual else ():
        if page.lines and _is_sheet_mark(page.lines[-1]) and page.lines[-1].baseline > 0.8 * page.height:
            page.omit(Reason.PRINTERS_MARK, page.lines.pop().text)


def _is_sheet_mark(line: Line) -> bool:
    """The binder's letter and number at the foot of a sheet's first pages, as in "3   2 Q 2"."""
    is_apart = len(line.cells(2)) > 1 or len(line.text) < 6
    return is_apart and bool(_SHEET_MARK.fullmatch(line.text)) and not line.text.endswith(".")


def _foot(page: Page) -> int | None:
    """The first of the small lines that end the page, if it opens a note that the text above refers to."""
    lines = page.lines
    openings = [
        at for at, line in enumerate(lines) if at > 2 and line.text[0] in "({" and _OPENING.match(line.text)
    ]
    for at in openings:
        above, foot = lines[:at], lines[at:]
        size = sorted(line.size for line in above)[at * 2 // 3]
        is_small = foot[0].size < 0.93 * size and sum(it.size > 0.95 * size for it in foot) <= len(foot) // 3
        is_citations = not any(_PROSE.search(it.text) for it in foot) and bool(_CITES.search(foot[0].text, 4))
        if (is_small or is_citations) and len(foot) < _MOST_NOTES and not above[-1].text.endswith(":"):
            marked = {found[1] for line in above for found in _MARKER.finditer(line.text, 1)}
            if marked & {_mark(found) for line in foot for found in _OPENING.finditer(line.text)}:
                return at
    return None


def _mark(opening: re.Match[str]) -> str:
    return opening[1] if opening[1].isdecimal() else "1"


def _lift(page: Page, foot: list[Line], notes: Notes) -> None:
    found: list[tuple[str, list[Line]]] = []
    for line in chain.from_iterable(map(_one_note_each, _side_by_side(foot))):
        opening = _OPENING.match(line.text)
        if opening and all(mark != _mark(opening) for mark, _ in found):
            found.append((_mark(opening), []))
        elif not found:  # the rest of the last page's note
            found.append(("", []))
        found[-1][1].append(line)
    markers = _markers(page, {mark for mark, _ in found})
    for mark, lines in sorted(found, key=lambda note: int(note[0] or 0)):
        notes.begin(mark or None, markers.get(mark))
        notes.notes[-1].is_one_paragraph = True
        for line in lines:
            notes.add(line, Column(page, []))


def _side_by_side(foot: list[Line]) -> list[Line]:
    """The lines of the left notes, and then those of the right ones."""
    pieces = [part for line in foot for piece in line.pieces for part in _cut_at_openings(piece)]
    left, right = min(line.left for line in foot), max(line.right for line in foot)
    starts = [it.left for it in pieces if _OPENING.match(it.text) and it.left > left + 0.45 * (right - left)]
    gutter = min(starts, default=right) - 2 * foot[0].size
    if not starts:
        return foot
    return lines_of(it for it in pieces if it.left < gutter) + lines_of(
        it for it in pieces if it.left >= gutter
    )


def _one_note_each(line: Line) -> list[Line]:
    """Short notes may be run on in one line."""
    parts: list[list[Piece]] = []
    for piece in chain.from_iterable(map(_cut_at_openings, line.pieces)):
        if not parts or (_OPENING.match(piece.text) and parts[-1][-1].text.endswith(".")):
            parts.append([])
        parts[-1].append(piece)
    return list(map(Line, parts))


def _cut_at_openings(piece: Piece) -> Iterator[Piece]:
    return split_piece(piece, [found.start() for found in _OPENING.finditer(piece.text, 1)])


def _markers(page: Page, marks: set[str]) -> dict[str, Piece]:
    """Make each marker in the text a piece of its own. Gives the first of each."""
    markers: dict[str, Piece] = {}
    for at, line in enumerate(page.lines):
        if "(" not in line.text and "{" not in line.text:
            continue
        pieces: list[Piece] = []
        for piece in line.pieces:
            cuts = [cut for it in _MARKER.finditer(piece.text) if it[1] in marks for cut in it.span()]
            pieces += split_piece(piece, cuts)
        for piece in pieces:
            if (found := _MARKER.fullmatch(piece.text)) and found[1] in marks:
                markers.setdefault(found[1], piece)
        page.lines[at] = Line(pieces)
    return markers
