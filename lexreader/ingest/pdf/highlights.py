"""Where in the text the highlights lie that a PDF carries."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from lexreader.core.document import Document, FileHighlight, Span, TextBox
from lexreader.ingest.pdf.extract.layout import Box, Page

_LONGEST_SKIP = 12  # characters between one line's highlight and the next's, such as a paragraph's number


def highlights_in(document: Document, pages: Sequence[Page]) -> tuple[FileHighlight, ...]:
    """A highlight that runs on into a footnote is several stretches of the text. The first has its note."""
    if not any(page.highlights for page in pages):
        return ()
    boxes: dict[int, list[TextBox]] = defaultdict(list)
    for box in document.boxes:
        boxes[box.page].append(box)
    found = []
    for page in pages:
        for mark in page.highlights:
            spans = (_span(document.text, boxes[page.number], *line) for line in mark.lines)
            for at, span in enumerate(_joined(sorted(filter(None, spans)))):
                found.append(FileHighlight(*span, mark.colour, mark.author, "" if at else mark.note))
    return tuple(sorted(found, key=lambda highlight: highlight[:2]))


def _span(text: str, boxes: list[TextBox], line: Box, marked: str) -> Span | None:
    """A box knows only where its text begins and ends, so the marked characters settle the exact place."""
    left, top, right, bottom = line
    touched = [
        box
        for box in boxes
        if (left < box.right and box.left < right and top < (box.top + box.bottom) / 2 < bottom)
        or (
            top < box.bottom
            and box.top < bottom
            and left < (box.left + box.right) / 2 < right
            and _is_upended(box)
        )
    ]
    offsets = [at for box in touched for at in range(box.start, box.end) if not text[at].isspace()]
    guessed = [at for box in touched for at in _offsets_between(box, left, right)]
    if not offsets:
        return None
    # The hyphen of a divided word is not in the text.
    for wanted in filter(None, (marked, marked.rstrip("-\xad"))):
        matches = re.finditer(f"(?={re.escape(wanted)})", "".join(text[at] for at in offsets))
        spans = [Span(offsets[it.start()], offsets[it.start() + len(wanted) - 1] + 1) for it in matches]
        if spans:
            return min(spans, key=lambda span: abs(span.start - (guessed or offsets)[0]))
    return _whole_words(text, guessed[0], guessed[-1] + 1) if guessed else None


def _is_upended(box: TextBox) -> bool:
    return box.end - box.start > 3 and box.bottom - box.top > box.right - box.left


def _offsets_between(box: TextBox, left: float, right: float) -> range:
    pitch = max(box.right - box.left, 1e-6) / (box.end - box.start)
    first, last = (box.start + round((x - box.left) / pitch) for x in (left, right))
    return range(max(first, box.start), min(last, box.end))


def _whole_words(text: str, start: int, end: int) -> Span:
    """The words of which most lies in the stretch."""
    words = re.compile(r"\S{1,30}").finditer(text, max(start - 30, 0), end + 30)
    chosen = [word for word in words if start <= sum(word.span()) / 2 <= end]
    return Span(chosen[0].start(), chosen[-1].end()) if chosen else Span(start, end)


def _joined(spans: list[Span]) -> Iterator[Span]:
    while spans:
        start, end = spans.pop(0)
        while spans and spans[0].start <= end + _LONGEST_SKIP:
            end = max(end, spans.pop(0).end)
        yield Span(start, end)
