"""Lift the notes from the foot of each column, and tie them to their markers."""

import re
from collections.abc import Sequence

from lexreader.ingest.pdf.extract.layout import PLAIN_MARKS, Line, Piece
from lexreader.ingest.pdf.structure.columns import Column
from lexreader.ingest.pdf.structure.notes import Endnotes, Note, Notes

_MARK = r"\d{1,4}|[*†‡∗]{1,3}"
_MARKER = re.compile(rf"[\[(]?({_MARK}|[a-z]|[ivx]{{2,5}})[\])]?[,.]?")
_OPENING = re.compile(rf"[\[(]?\s?({_MARK})(?:\s?[\])]|[./](?!\d)|(?=\s|[^\W\d]|[\"“„«‘']))")
_STAR = re.compile(r"(?<![*†‡] )(?<![*†‡])[*†‡∗]{1,2}(?=[\s)]|$)(?! ?[*†‡])")
_STARRED_NOTE = re.compile(r"[*†‡] ?[A-Z]\w")
_BASE = re.compile(r"(?:\d|(?<![^\W\d])(?:[kcdm]?m|ft|yd))$")
_TYPED_RULE = re.compile(r"[-_—–―─\s]{5,}")


def lift_notes(columns: Sequence[Column], body_size: float, found: Notes) -> None:
    """Move the notes' lines from the columns to `found`."""
    endnotes = Endnotes(found, body_size)
    waiting: dict[str, Piece] = {}
    page = last_note_page = 0
    for column in columns:
        if column.page.number != page:
            page, earlier, waiting = column.page.number, waiting, {}
        marks = _marks(column.lines)
        if endnotes.lift(column, marks):
            marks, last_note_page = _marks(column.lines), page
        if not column.lines:
            continue
        latest = found.notes[-1] if found.notes else None
        carried = latest if page - last_note_page <= 1 else None
        start = _foot(column, marks, waiting, body_size, carried)
        # The 2 of "m²" points to note 2 only if no other 2 does.
        for at, mark, piece in sorted(marks, key=lambda it: _is_exponent(column.lines[it[0]], it[2])):
            if at < start:
                waiting.setdefault(mark, piece)
        if start == len(column.lines):
            continue
        foot = [line for line in column.lines[start:] if not _TYPED_RULE.fullmatch(line.text)]
        del column.lines[start:]
        last_note_page = page
        for line in foot:
            opening = _opening_mark(line)
            if opening and _opens_note(line, opening, waiting, found.notes, column):
                found.begin(opening, waiting.pop(opening, None) or earlier.pop(opening, None))
            elif not found.notes:
                found.begin(None, None)
            found.add(line, column)


def _marks(lines: list[Line]) -> list[tuple[int, str, Piece]]:
    """Raised numbers and signs within lines, which may refer to notes."""
    return [
        (at, marker[1].translate(PLAIN_MARKS), piece)
        for at, line in enumerate(lines)
        for piece in line.pieces[1:]
        if len(piece.text) < 7
        and (line.is_raised(piece) or _STAR.fullmatch(piece.text))
        and (marker := _MARKER.fullmatch(piece.text.translate(PLAIN_MARKS)))
    ]


def _is_exponent(line: Line, piece: Piece) -> bool:
    return bool(_BASE.search("".join(line.texts[: line.pieces.index(piece)])[-8:]))


def _opening_mark(line: Line) -> str | None:
    first = line.pieces[0]
    if line.is_raised(first) and (marker := _MARKER.fullmatch(first.text.translate(PLAIN_MARKS))):
        return marker[1]
    opening = _OPENING.match(line.text[:12].translate(PLAIN_MARKS) + " ")
    return opening[1] if opening else None


def _follows(mark: str, notes: Sequence[Note]) -> bool:
    last = notes[-1].mark if notes else None
    return mark.isdecimal() and int(mark) == (int(last) + 1 if last and last.isdecimal() else 1)


def _opens_note(line: Line, mark: str, waiting: dict[str, Piece], notes: list[Note], column: Column) -> bool:
    """A note's own lines may start with a number too, as in a citation."""
    if line.is_raised(line.pieces[0]):
        return True
    previous = notes[-1].parts[-1].lines[-1] if notes else None
    after_an_end = not previous or previous.finished or previous.right < column.right - 4 * line.size
    if notes and notes[-1].mark and (opening := notes[-1].parts[0].lines[0]).is_raised(opening.pieces[0]):
        return not mark.isalnum() and after_an_end  # this document raises its notes' numbers
    if mark in waiting:
        return after_an_end or mark == next(iter(waiting))
    return after_an_end and (not previous or _follows(mark, notes) or not mark.isdecimal())


def _foot(
    column: Column,
    marks: list[tuple[int, str, Piece]],
    waiting: dict[str, Piece],
    size: float,
    carried: Note | None,
) -> int:
    """Where the notes begin among the column's lines; their count if there are none."""
    lines = column.lines
    rules = _rules(column)
    small = len(lines)
    while small and (lines[small - 1].size < 0.94 * size or _TYPED_RULE.fullmatch(lines[small - 1].text)):
        small -= 1
    if any(line.row for line in lines[small:]):  # a table in small type
        small = max(at for at, line in enumerate(lines) if line.row) + 1
    if column.page.ocr and _look_like_notes(lines, small):
        return small
    first_marked = {mark: at for at, mark, _ in reversed(marks)} | dict.fromkeys(waiting, -1)
    for at, line in enumerate(lines):
        if not (at >= small or first_marked or at in rules) or not (mark := _opening_mark(line)):
            continue
        referred_to = first_marked.get(mark, at) < at
        if len(mark) > 2 and mark.isdecimal() and not referred_to and not line.is_raised(line.pieces[0]):
            continue  # a house number below a signature's line
        raised, smaller = line.is_raised(line.pieces[0]), at >= small and (at > 0 or referred_to)
        ruled = at in rules or (smaller and any(small <= rule <= at for rule in rules))
        starred = not mark.isalnum() and any(_STAR.search(above.text) for above in lines[:at])
        starred = starred or (at == small and bool(_STARRED_NOTE.match(line.text)))
        low = lines[-1].baseline > 0.7 * column.page.height
        if (
            (referred_to and (raised or smaller or ruled) and _no_body_below(lines[at:], line))
            or (smaller and low and (ruled or starred or (raised and small > 0 and _gap_above(lines, small))))
            or (at in rules and raised and low)
            or (smaller and low and at == small and _gap_above(lines, at) and _is_run_in(mark, column))
        ):
            return _with_carried_lines(lines, at, small, rules, carried)
    return _with_carried_lines(lines, len(lines), small, rules, carried)


def _is_run_in(mark: str, column: Column) -> bool:
    """A text layer made by OCR does not raise its markers, which then cling to the word before."""
    marker = re.compile(rf"[a-z]{{3}}[.,;][”’\"]?{re.escape(mark)}(?!\S)")
    return any(marker.search(line.text) for line in column.page.lines)


def _look_like_notes(lines: list[Line], small: int) -> bool:
    """OCR seldom reads a raised number. Unlike a quotation, notes reach the margin and stand well apart."""
    if (
        not 2 < small < len(lines)
        or lines[small].baseline - lines[small - 1].baseline < 2 * lines[small].size
    ):
        return False
    margin = sorted(line.left for line in lines[:small])[small // 4]
    at_margin = min(line.left for line in lines[small:]) < margin + 1.5 * lines[small].size
    return at_margin and any(not line.text[0].isalpha() and len(line.text) > 20 for line in lines[small:])


def _no_body_below(lines: list[Line], first: Line) -> bool:
    return (
        sum(line.size > 1.07 * first.size and len(line.text) > 30 for line in lines) < 2
        or len(first.text) < 5
    )


def _with_carried_lines(
    lines: list[Line], first: int, small: int, rules: list[int], carried: Note | None
) -> int:
    """Above the first new note may stand the rest of the last page's."""
    if carried and first not in rules and first:
        last = carried.parts[-1].lines[-1]
        for rule in reversed(rules):
            same_type = all(line.size < 1.07 * last.size and not line.row for line in lines[rule:first])
            evident = first < len(lines) or not last.finished or _reads_as_note(lines[rule:], last)
            if rule < first and same_type and evident:
                first = rule
                break
        else:
            same_type = small < first and abs(lines[small].size - last.size) < 0.3
            if same_type and small and not last.finished and _gap_above(lines, small):
                first = small
    return first - 1 if 0 < first < len(lines) and _TYPED_RULE.fullmatch(lines[first - 1].text) else first


def _reads_as_note(lines: list[Line], last: Line) -> bool:
    """A signature below its line neither ends a sentence nor stands at the foot of the page."""
    return lines[-1].finished and lines[-1].baseline > last.baseline - 2 * last.size


def _gap_above(lines: list[Line], at: int) -> bool:
    return lines[at].baseline - lines[at - 1].baseline > 1.5 * lines[at].size


def _rules(column: Column) -> list[int]:
    """The lines that stand right below a rule, drawn or typed, that starts at the left margin."""
    lines = column.lines
    left = min((line.left for line in lines), default=0)
    below = [
        at + 1
        for at, line in enumerate(lines[:-1])
        if line.text[0] in "-_—–―─" and line.left < left + 40 and _TYPED_RULE.fullmatch(line.text)
    ]
    for rule in column.page.rules:
        if abs(rule.left - left) < 40:
            at = next((at for at, line in enumerate(lines) if line.baseline > rule.y), 0)
            underlines = rule.y - lines[at - 1].baseline < 0.3 * lines[at - 1].size
            if at and not underlines and lines[at].baseline - rule.y < 3.5 * lines[at].size:
                below.append(at)
    return sorted(below) if len(below) < 4 else []  # more are a table's
