"""Where one paragraph ends and the next begins."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise

from lexreader.ingest.pdf.columns import Column
from lexreader.ingest.pdf.layout import Line
from lexreader.ingest.pdf.measure import Setting, room_after

_LIST_MARK = re.compile(
    r"(?:[„“\"«]?[\[(]?(?:(?P<number>\d{1,4})(?:\.\d{1,2})*|[a-zA-Z]|([a-z])\2|[ivxIVX]{1,5})[.)\]°º]{1,2}"
    r"|(?P<bare>\d{1,4})|(?P<bullet>[•▪●◦■·])|[-–—])(?=\s|$)"
)
# A no-break space ties these to the next word, and does not show in a PDF.
_TIED = re.compile(r"[§«¶]|\S+ [:;?!»%€\d]|\S{1,4}\. |\w |\d")
_INDENT = 0.55  # ems


@dataclass
class Paragraph:
    lines: list[Line] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)  # each line's


def paragraphs_of(columns: Iterable[Column], setting: Setting) -> list[Paragraph]:
    paragraphs: list[Paragraph] = []
    expected = 1
    for column in columns:
        for line, following in pairwise([*column.lines, None]):
            assert line
            mark = _LIST_MARK.match(line.text)
            number = int(mark["number"] or mark["bare"] or 0) if mark else 0
            numbered = bool(mark and mark["number"]) and number == expected
            if not paragraphs or _starts_paragraph(
                paragraphs[-1], line, following, column, setting, numbered
            ):
                paragraphs.append(Paragraph())
                expected = number + 1 if number else expected
            paragraphs[-1].lines.append(line)
            paragraphs[-1].columns.append(column)
    return paragraphs


def is_centred(line: Line, column: Column) -> bool:
    before, after = line.left - column.left, column.right - line.right
    return min(before, after) > line.size and abs(before - after) < 1.5 * line.size


def _starts_paragraph(
    paragraph: Paragraph, line: Line, following: Line | None, column: Column, setting: Setting, numbered: bool
) -> bool:
    last, last_column = paragraph.lines[-1], paragraph.columns[-1]
    finished = last.finished
    runs_on = not finished and not line.text[0].isupper() and line.text[0].isalpha()
    if line.tabular or last.tabular or (line.number and (finished or line.text[0].isupper())):
        return True
    if last.text[-1] == "-" and runs_on and last.text[-2:-1].isalpha() and last_column is not column:
        return False
    if _changes_type(last, line, runs_on) or _ends_early(paragraph, line, setting, runs_on):
        return True
    if _opens_item(last, line, following, finished, numbered):
        return True
    if last_column is not column:
        return _starts_after_turn(paragraph, line, following, column, runs_on)
    if _stands_lower(paragraph, line, following, setting, runs_on):
        return True
    return bool(line.number and not runs_on) or _changes_indent(paragraph, line, column, runs_on)


def _changes_type(last: Line, line: Line, runs_on: bool) -> bool:
    if abs(last.size - line.size) > (0.3 if runs_on else 0.1) * max(last.size, line.size):
        return True
    return (
        last.bold
        and not any(piece.bold for piece in line.pieces)
        and line.text[0].isupper()
        and len(last.text) < 60
    )


def _ends_early(paragraph: Paragraph, line: Line, setting: Setting, runs_on: bool) -> bool:
    """Whether the last line stops although this line's first word would have fitted on it."""
    lines, last, column = paragraph.lines, paragraph.lines[-1], paragraph.columns[-1]
    if column.right - last.right < 0.5 * last.size:
        return False
    rights = [
        other.right
        for other, its in zip(lines[-7:-1], paragraph.columns[-7:-1], strict=True)
        if its is column
    ]
    # A quotation may be set in from the right by as much as from the left.
    indent = max(min(last.left, line.left if len(lines) == 1 else last.left) - column.left, 0)
    if indent < last.size or (is_centred(last, column) and abs(last.left - line.left) > 1):
        margin = column.right + (indent if indent >= last.size else 0)
    else:
        margin = max(rights) if len(rights) > 1 else max([column.right - min(indent, 6 * last.size), *rights])
    room = room_after(last, line, margin)
    if room * last.size > 0.4 * (column.right - column.left):
        return not (runs_on and last.text[-1] == "-" and last.text[-2:-1].isalpha())
    if last.finished:
        flush = not rights or margin - min(rights) < 0.3 * last.size
        if column.justified and flush and margin - last.right > last.size and not line.text[0].islower():
            return True
        return room > (3 if _TIED.match(line.text) and not _LIST_MARK.match(line.text) else 0.3)
    if runs_on and (last.text[-1] != "," or indent >= last.size):
        return False
    return setting.fills_lines and room > (4 if _TIED.match(line.text) else 1.5)


def _opens_item(last: Line, line: Line, following: Line | None, finished: bool, numbered: bool) -> bool:
    """A number or bullet opens a paragraph if it is the next one due, or if the text hangs from it."""
    mark = _LIST_MARK.match(line.text)
    if not mark:
        return False
    if mark["bullet"] or (numbered and finished and line.text[mark.end() :][:2].strip().istitle()):
        return not re.search(r"(?i)\b(?:p|pp|no|nos|nr|art|abs|n|para|s|§|ch|vol)\.$", last.text[-8:])
    hangs = (
        len(line.pieces) > 1
        and line.pieces[0].text == mark[0]
        and line.pieces[1].left - line.left > line.size
    )
    if not hangs:
        return False
    text_left = line.pieces[1].left
    return abs(last.left - text_left) < 1 or (following is not None and abs(following.left - text_left) < 1)


def _starts_after_turn(
    paragraph: Paragraph, line: Line, following: Line | None, column: Column, runs_on: bool
) -> bool:
    """At the top of a page or column, after a full line, only indents can tell."""
    last, last_column = paragraph.lines[-1], paragraph.columns[-1]
    if runs_on:
        return False
    if (
        column.page is last_column.page
        and last.baseline < 0.6 * column.page.height
        and len(last_column.lines) < 8
    ):
        return True
    if line.number or (
        is_centred(line, column) and line.right - line.left < 0.6 * (column.right - column.left)
    ):
        return True
    if not last.finished:
        return line.bold and not last.pieces[-1].bold
    shift = (line.left - column.left) - (last.left - last_column.left)
    if len(paragraph.lines) == 1:
        return line.left - column.left > _INDENT * line.size and shift > -_INDENT * line.size
    return abs(shift) > _INDENT * line.size or (line.bold and not last.pieces[-1].bold)


def _stands_lower(
    paragraph: Paragraph, line: Line, following: Line | None, setting: Setting, runs_on: bool
) -> bool:
    """Whether there is more space above the line than between the paragraph's lines."""
    lines, last, column = paragraph.lines, paragraph.lines[-1], paragraph.columns[-1]
    gap, slack = line.baseline - last.baseline, (0.45 if column.page.ocr else 0.27) * line.size
    if runs_on:
        slack += 0.5 * line.size
    if len(lines) > 1 and paragraph.columns[-2] is column:
        own = last.baseline - lines[-2].baseline
        return gap > own + slack and (last.finished or gap > setting.leadings_for(line.size)[0] + slack)
    leadings = setting.leadings_for(line.size)
    if runs_on:
        return gap > max(*leadings, 2.2 * line.size) + slack
    gap_below = following.baseline - line.baseline if following else gap
    if last.finished and gap > gap_below + slack and not line.finished:
        return True
    return gap > leadings[0] + slack and not (
        any(abs(gap - leading) < slack for leading in leadings)
        and (not last.finished or abs(gap - gap_below) < 1)
    )


def _changes_indent(paragraph: Paragraph, line: Line, column: Column, runs_on: bool) -> bool:
    last = paragraph.lines[-1]
    shift = (line.left - last.left) / line.size
    if abs(shift) < (1.2 if column.page.ocr else _INDENT):
        # Two indented lines in a text whose paragraphs are indented are two paragraphs, or a quotation.
        return False
    centred = abs(line.left + line.right - last.left - last.right) < line.size
    if centred or (runs_on and (len(paragraph.lines) == 1 or column.page.ocr or abs(shift) < 4)):
        return centred and last.finished and len(paragraph.lines) > 1
    if len(paragraph.lines) > 1:
        return True
    if shift < 0:
        return shift < -12 and not runs_on and last.finished  # else the first line was indented
    return last.finished and not _LIST_MARK.match(last.text) or shift > 12
