"""An export as highlights on the pages of the PDF that it was read from."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import groupby

from lexreader.core.annotations import shown_category
from lexreader.core.document import Document, TextBox
from lexreader.core.labels import Part
from lexreader.core.page_mark import Landmark, PageMark, Rectangle
from lexreader.core.voice import Voice
from lexreader.export.characters import is_right_to_left, printable
from lexreader.export.content import ExportContent, colour_of_passage, heading_of, name_of, tint

# On the court's own pages these need no pointing out, unless they were asked for by name.
_LEFT_PLAIN = (Part.HEADING, Part.HEADER, Part.FOOTER, Part.FOOTNOTES)
_WIDEST_WORD_SPACE = 0.03  # of the page; a wider gap is between columns
_LANDMARKS = 12
_PLAIN_WORD = re.compile("[A-Za-zА-я]{4,}")


def page_marks(content: ExportContent) -> list[PageMark]:
    document = content.segmentation.document
    marks: list[PageMark] = []
    passages = groupby(
        content.segmentation.sentences, lambda one: (one.part, content.opinion_at(one.start), one.voice)
    )
    for (part, opinion, voice), run in passages:
        if part not in _LEFT_PLAIN if content.parts is None else part in content.parts:
            colour, note = tint(colour_of_passage(part, opinion), 0.2), printable(heading_of(part, opinion))
            note += f" · {voice.display_name}" if voice and voice is not Voice.COURT else ""
            subject = opinion.kind.display_name if opinion and part is Part.DISSENT else name_of(part)
            sentences = list(run)
            marks += (
                PageMark(page, lines, colour, "LexReader", subject, note)
                for page, lines in _lines_by_page(document, sentences[0].start, sentences[-1].end)
            )
    on_the_pages = {(one.start, one.end, one.note) for one in document.highlights}
    for found in content.chosen_highlights:
        if (found.start, found.end, found.note) in on_the_pages:  # the copy keeps the original's own
            continue
        colour, category = (
            tint(content.colour_of(found.category), 0.55),
            printable(shown_category(found.category)),
        )
        marks += (
            PageMark(page, lines, colour, category, category, "" if later else printable(found.signed_note))
            for later, (page, lines) in enumerate(_lines_by_page(document, found.start, found.end))
        )
    return marks


def landmarks(document: Document) -> list[Landmark]:
    """Spread over the pages that have a text layer."""
    boxes = [box for box in document.boxes if box.page not in document.ocr_pages]
    return [
        Landmark(box.page, box[3:], word[0])
        for box in boxes[:: len(boxes) // _LANDMARKS + 1]
        if (word := _PLAIN_WORD.search(document.text, box.start, box.end))
    ]


def _lines_by_page(document: Document, start: int, end: int) -> Iterator[tuple[int, list[Rectangle]]]:
    for page, boxes in groupby(_boxes(document, start, end), lambda box: box.page):
        lines: list[Rectangle] = []
        for *_, left, top, right, bottom in boxes:
            last = lines[-1] if lines else None
            if last and top < last[3] - (bottom - top) / 2 and bottom > last[1] and _adjoins(last[2], left):
                lines[-1] = last[0], min(last[1], top), max(last[2], right), max(last[3], bottom)
            else:
                lines.append((left, top, right, bottom))
        yield page, lines


def _adjoins(right: float, left: float) -> bool:
    return abs(left - right) < _WIDEST_WORD_SPACE


def _boxes(document: Document, start: int, end: int) -> Iterator[TextBox]:
    """A box that the stretch covers in part is cut in proportion to its characters."""
    for index in range(bisect_right(document.boxes, start, key=lambda box: box.end), len(document.boxes)):
        box = document.boxes[index]
        if box.start >= end:
            return
        pitch = (box.right - box.left) / (box.end - box.start)
        before, after = max(start - box.start, 0) * pitch, max(box.end - end, 0) * pitch
        if (before or after) and is_right_to_left(document.text[box.start : box.end]):
            before, after = after, before
        yield box._replace(left=box.left + before, right=box.right - after)
