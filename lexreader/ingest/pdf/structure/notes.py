"""The notes that are lifted out of a PDF, and the finding of those that are printed after the text."""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from itertools import pairwise

from lexreader.ingest.pdf.extract.layout import PLAIN_MARKS, Line, Piece
from lexreader.ingest.pdf.structure.columns import Column
from lexreader.ingest.prose.numerals import numeral

_ROMAN = [numeral(value, "lowerRoman") for value in range(1, 400)]
_NEXT_ROMAN = dict(pairwise(_ROMAN))
_FIRST_MARKS = ("1", "i")
_OPENING = re.compile(r"[\[(]?(\d{1,4}|[ivxlc]{1,8})[.:)\]]?(?:\s|$)")
_TITLE = re.compile(r"(?i)(?:end|foot|fuß|eind|voet)?not(?:es|en|as|e):?|anmerkungen:?")


@dataclass
class Note:
    """One footnote or endnote."""

    key: str
    mark: str | None  # None for the rest of a note whose start was not found
    parts: list[Column] = field(default_factory=list)
    is_one_paragraph: bool = False


@dataclass
class Notes:
    """A document's notes, and the markers that point to them."""

    notes: list[Note] = field(default_factory=list)
    markers: dict[int, str] = field(default_factory=dict)  # the note's key, by the id of the marker's piece

    def begin(self, mark: str | None, marker: Piece | None) -> None:
        self.notes.append(Note(str(len(self.notes)), mark))
        if marker:
            self.markers[id(marker)] = self.notes[-1].key

    def add(self, line: Line, column: Column) -> None:
        parts = self.notes[-1].parts
        if not parts or parts[-1].page is not column.page or parts[-1].side != column.side:
            parts.append(replace(column, lines=[]))
        parts[-1].lines.append(line)


class Endnotes:
    """Lifts endnotes. A numbered ruling looks much like them, so the setting must say that they are notes."""

    def __init__(self, notes: Notes, body_size: float) -> None:
        self._notes, self._body_size = notes, body_size
        self._markers: dict[str, tuple[Piece, int]] = {}  # the last of each mark, with its page
        self._due: str | None = None
        self._opening: Line | None = None  # of the note that is being read
        self._above: Line | None = None
        self._titled = False

    def lift(self, column: Column, marks: list[tuple[int, str, Piece]]) -> bool:
        """Give it each column in turn. True if it took lines out."""
        if not marks and not self._opening and not any(map(self._is_unanswered, (*_FIRST_MARKS, self._due))):
            return False
        marked = defaultdict(list)
        for at, sign, piece in marks:
            line = column.lines[at]
            # After a space it may count the sentences of a quoted statute.
            if not line.texts[line.pieces.index(piece)].startswith(" "):
                marked[at].append((sign, (piece, column.page.number)))
        openings = [_mark_of(line) for line in column.lines]
        last_opening = {mark: at for at, mark in enumerate(openings)}
        kept = []
        for at, (line, mark) in enumerate(zip(column.lines, openings, strict=True)):
            if mark and self._opens(line, mark, column):
                self._notes.begin(mark, self._markers[mark][0])
                self._opening = line
                self._due = str(int(mark) + 1) if mark.isdecimal() else _NEXT_ROMAN.get(mark)
            elif self._opening and not self._goes_on(line, at, last_opening.get(self._due, 0) > at):
                self._opening = None
            if self._opening:
                self._notes.add(line, column)
            else:
                kept.append(line)
                self._titled = bool(_TITLE.fullmatch(line.text))
                self._markers.update(marked[at])
            self._above = line
        lifted, column.lines = len(kept) < len(column.lines), kept
        return lifted

    def _is_unanswered(self, mark: str | None) -> bool:
        return mark in self._markers and id(self._markers[mark or ""][0]) not in self._notes.markers

    def _opens(self, line: Line, mark: str, column: Column) -> bool:
        if not self._is_unanswered(mark):
            return False
        if self._opening and self._above and mark == self._due:
            after_an_end = self._above.finished or self._above.right < line.right - 4 * line.size
            return _is_raised(line) or (not _is_raised(self._opening) and after_an_end)
        overdue = mark in (*_FIRST_MARKS, self._due) and self._markers[mark][1] < column.page.number
        # Small print after a colon is a quotation.
        quoted = self._above is not None and self._above.text.endswith(":")
        return overdue and (_is_raised(line) or self._titled or (self._is_small(line) and not quoted))

    def _goes_on(self, line: Line, at: int, before_next_note: bool) -> bool:
        assert self._opening and self._above
        if line.size > 1.07 * self._opening.size or _is_raised(line):
            return False
        if before_next_note or (at and self._is_small(line)):
            return True
        if not at:
            return self._is_small(line) and not self._above.finished
        return line.baseline - self._above.baseline < 1.5 * line.size or (
            not self._above.finished and line.text[0].islower()
        )

    def _is_small(self, line: Line) -> bool:
        return line.size < 0.94 * self._body_size


def _is_raised(line: Line) -> bool:
    return line.is_raised(line.pieces[0])


def _mark_of(line: Line) -> str | None:
    opening = line.pieces[0].text if _is_raised(line) else line.text
    found = _OPENING.match(opening[:12].translate(PLAIN_MARKS))
    return found[1] if found else None
