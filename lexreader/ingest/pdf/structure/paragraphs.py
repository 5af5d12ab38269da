"""Where one paragraph ends and the next begins."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import zip_longest

from lexreader.ingest.pdf.extract.layout import Line
from lexreader.ingest.pdf.structure.columns import Column
from lexreader.ingest.pdf.structure.measure import PageMetrics, room_after, wraps

_LIST_MARK = re.compile(
    r"(?:[„“\"«]?[\[(]?(?:(?P<number>\d{1,4})(?:\.\d{1,2})*|(?P<letter>[a-z])|[A-Z]|([a-z])\3|[ivxIVX]{1,5})[.)\]°º]{1,2}"
    r"|[„“\"«]?(?P<bare>\d{1,4})|(?P<bullet>[•▪●◦·✓☐☑☒])|[-–—])(?=\s|$)"
)
# A no-break space ties these to the next word, and does not show in a PDF.
_TIED = re.compile(r"[§«¶]|\S+ [:;?!»%€\d]|\S{1,4}\. |\w |\d")
_CITING = re.compile(r"(?i)\b(?:pp?|nos?|nr|arts?|abs|nn?|paras?|s|ch|vol|rn|ziff|sec|al)\.$")
_INDENT = 0.55  # ems


@dataclass
class Paragraph:
    """The lines of one paragraph, heading or table row."""

    lines: list[Line] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)  # each line's


def paragraphs_of(columns: Iterable[Column], metrics: PageMetrics) -> list[Paragraph]:
    paragraphs: list[Paragraph] = []
    due = {"1"}  # the marks that would continue a list
    for column in columns:
        for line, following in zip_longest(column.lines, column.lines[1:]):
            mark = _LIST_MARK.match(line.text)
            counter = mark and (mark["number"] or mark["letter"])
            if not paragraphs or _starts_paragraph(
                paragraphs[-1], line, following, column, metrics, counter in due
            ):
                paragraphs.append(Paragraph())
                if counter:
                    due = {other for other in due if other.isdigit() != counter.isdigit()} | {_after(counter)}
            paragraphs[-1].lines.append(line)
            paragraphs[-1].columns.append(column)
    return [paragraph for paragraph in paragraphs if any(line.text.strip("_ ") for line in paragraph.lines)]


def _after(counter: str) -> str:
    return str(int(counter) + 1) if counter.isdigit() else chr(ord(counter) + 1)


def is_centred(line: Line, column: Column) -> bool:
    before, after = line.left - column.left, column.right - line.right
    return min(before, after) > line.size and abs(before - after) < 1.5 * line.size


def _starts_paragraph(
    paragraph: Paragraph,
    line: Line,
    following: Line | None,
    column: Column,
    metrics: PageMetrics,
    is_due: bool,
) -> bool:
    last, last_column = paragraph.lines[-1], paragraph.columns[-1]
    if line.row or last.row:
        return line.row is not last.row
    if line.is_spread or last.is_spread:
        return True
    if len(paragraph.lines) == 1 and not last.text.strip("_"):  # the line above a signature
        return True
    # A number on the right may stand a line too low; it must not cut the sentence.
    if (line.number and (last.finished or line.number.left < line.right)) or _is_set_off(
        last, line, last_column
    ):
        return True
    runs_on = _runs_on(last, line)
    if runs_on and last_column is not column and _is_broken_word(last):
        return False
    if _changes_type(last, line, runs_on) or _ends_early(paragraph, line, metrics, runs_on):
        return True
    if _opens_item(last, line, following, is_due):
        return True
    if last_column is not column:
        return _starts_after_turn(paragraph, line, column, runs_on)
    if _stands_lower(paragraph, line, following, metrics, runs_on):
        return True
    return _changes_indent(paragraph, line, following, column, runs_on)


def _runs_on(last: Line, line: Line) -> bool:
    """Whether the words alone say that the sentence goes on, if only after an abbreviation."""
    opening = line.text[0]
    if opening.islower():
        mark = _LIST_MARK.match(line.text)
        return (last.text[-1] == "." or not last.finished) and (not mark or mark[0] == "v.")
    return opening.isalpha() and not opening.isupper() and not last.finished


def _is_broken_word(line: Line) -> bool:
    return line.text[-1] == "-" and line.text[-2:-1].isalpha()


def _is_set_off(last: Line, line: Line, column: Column) -> bool:
    """A short line far to the right, such as a party's role, reaches the margin without being full."""
    width = column.right - column.left
    return last.right - last.left < 0.55 * width and last.left - max(line.left, column.left) > 0.2 * width


def _changes_type(last: Line, line: Line, runs_on: bool) -> bool:
    if abs(last.size - line.size) > (0.3 if runs_on else 0.1) * max(last.size, line.size):
        return True
    return (
        last.bold
        and not any(piece.bold for piece in line.pieces)
        and line.text[0].isupper()
        and len(last.text) < 60
    )


def _ends_early(paragraph: Paragraph, line: Line, metrics: PageMetrics, runs_on: bool) -> bool:
    """Whether the last line stops although this line's first word would have fitted on it."""
    lines, last, column = paragraph.lines, paragraph.lines[-1], paragraph.columns[-1]
    if column.right - last.right < 0.5 * last.size:
        return False
    rights = [
        other.right
        for other, its in zip(lines[-7:-1], paragraph.columns[-7:-1], strict=True)
        if its is column
    ]
    indent = (min(last.left, line.left) if len(lines) == 1 else last.left) - column.left
    if (
        (abs(last.left - line.left) > 1 or _width(last) < 5 * last.size)
        and is_centred(last, column)
        and is_centred(line, column)
    ):
        margin = column.right + last.left - column.left
    elif indent < last.size or (not rights and metrics.indents_first_lines):
        margin = column.right
    else:  # a quotation may be set in from the right by as much as from the left
        margin = max(rights) if len(rights) > 1 else max([column.right - min(indent, 6 * last.size), *rights])
    room = room_after(last, line, margin)
    if room * last.size > 0.4 * (column.right - column.left):
        return not (runs_on and _is_broken_word(last))
    if "\u3040" <= last.text[-1] <= "\u9fff" and room > 4:  # these scripts can break anywhere
        return True
    tied = _TIED.match(line.text) and not (last.finished and _LIST_MARK.match(line.text))
    # In the middle of a sentence, it takes more room to be believed.
    dangles = last.text[-1].islower() and last.text.rpartition(" ")[2].islower()
    flush = column.justified and (not rights or margin - min(rights) < 0.3 * last.size)
    flush = flush and (" " in last.text or last.finished)  # one long word cannot be spread
    if (
        flush
        and margin - last.right > last.size
        and not runs_on
        and (last.finished or (margin == column.right and (room > 1.5 or not dangles)))
    ):
        return True
    if last.finished and not runs_on:
        return room > (3 if tied else 0.3)
    if runs_on and line.text[0].islower() and (last.text[-1] not in ",." or margin != column.right):
        return metrics.fills_lines and margin == column.right and room > 7 and not _is_broken_word(last)
    return metrics.fills_lines and room > (6 if tied or dangles else 1.5)


def _opens_item(last: Line, line: Line, following: Line | None, is_due: bool) -> bool:
    """A number or bullet opens a paragraph if it is the next one due, or if the text hangs from it."""
    mark = _LIST_MARK.match(line.text)
    if not mark:
        return False
    if mark["bullet"]:
        return True
    if (
        is_due
        and (last.finished or last.text[-1] == ")" or last.text[-20:].isupper())
        and not _CITING.search(last.text[-8:])
    ):
        return not line.text[mark.end() :].lstrip()[:1].isdigit()
    first, *rest = line.pieces
    if not rest or first.text != mark[0] or rest[0].left - first.right < 0.45 * line.size:
        return False
    return any(other and abs(other.left - rest[0].left) < 1 for other in (last, following))


def _starts_after_turn(paragraph: Paragraph, line: Line, column: Column, runs_on: bool) -> bool:
    """At the top of a page or column, after a full line, only indents can tell."""
    last, last_column = paragraph.lines[-1], paragraph.columns[-1]
    if runs_on:
        return False
    if column.page is last_column.page and not (last_column.side and column.side and last_column.wraps):
        return True
    if line.number or _is_title(line, column) or _is_title(last, last_column):
        return True
    if not last.finished:
        return line.bold and not last.pieces[-1].bold
    shift = (line.left - column.left) - (last.left - last_column.left)
    if len(paragraph.lines) == 1:
        return line.left - column.left > _INDENT * line.size and shift > -_INDENT * line.size
    return abs(shift) > _INDENT * line.size or (line.bold and not last.pieces[-1].bold)


def _stands_lower(
    paragraph: Paragraph, line: Line, following: Line | None, metrics: PageMetrics, runs_on: bool
) -> bool:
    """Whether there is more space above the line than between the paragraph's lines."""
    lines, last, column = paragraph.lines, paragraph.lines[-1], paragraph.columns[-1]
    gap, slack = line.baseline - last.baseline, (0.45 if column.page.ocr else 0.27) * line.size
    if runs_on:
        slack += 0.5 * line.size
    if column.side and not column.wraps and not runs_on and gap > 1.5 * line.size:  # one side of a caption
        return True
    if len(lines) > 1 and paragraph.columns[-2] is column:
        own = last.baseline - lines[-2].baseline
        return gap > own + slack and (last.finished or gap > metrics.leadings_for(line.size)[0] + slack)
    leadings = metrics.leadings_for(line.size)
    gap_below = following.baseline - line.baseline if following else gap
    if runs_on:
        return gap > max(*leadings, min(gap_below, 2.4 * line.size)) + slack
    if column.side and not column.wraps:
        return False
    if last.finished and gap > gap_below + slack and not line.finished:
        return True
    return gap > leadings[0] + slack and not (
        any(abs(gap - leading) < slack for leading in leadings)
        and (not last.finished or abs(gap - gap_below) < 1)
    )


def _changes_indent(
    paragraph: Paragraph, line: Line, following: Line | None, column: Column, runs_on: bool
) -> bool:
    last, is_second = paragraph.lines[-1], len(paragraph.lines) == 1
    shift = (line.left - last.left) / line.size
    threshold = 1.2 if column.page.ocr else _INDENT
    if abs(shift) < threshold:
        # An indented line that runs on at the margin is a first line, whatever stands above it.
        if runs_on or following is None or line.left - following.left < threshold * line.size:
            return False
        is_full = room_after(line, following, column.right) < 0.3 and not _LIST_MARK.match(following.text)
        return is_full and (wraps(line, following) or (is_second and not line.finished))
    off_centre = abs(line.left + line.right - last.left - last.right) / line.size
    if off_centre < threshold and is_centred(min(last, line, key=_width), column):
        return last.finished and not runs_on
    if runs_on and (is_second or column.page.ocr or abs(shift) < 4):
        return False
    if not is_second:
        return True
    if shift < 0:  # the first line was indented
        return False
    hangs = _LIST_MARK.match(last.text) and not last.text.endswith(":")
    return (last.finished and not hangs) or shift > 12


def _is_title(line: Line, column: Column) -> bool:
    return is_centred(line, column) and _width(line) < 0.6 * (column.right - column.left)


def _width(line: Line) -> float:
    return line.right - line.left
