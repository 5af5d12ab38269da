"""Between offsets in the text and places on a PDF's pages. Places are fractions of the page."""

from collections import defaultdict
from collections.abc import Iterator

from lexreader.core.document import Document, Span, TextBox
from lexreader.gui.state.offsets import Stretch, clipped, index_at, overlapping


class PageMap:
    """Finds a stretch's boxes on the pages, and the offset at a point on one."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._spans: dict[int, list[Span]] = defaultdict(list)
        ends = [*(stretch.start for stretch in document.pages[1:]), len(document.text)]
        for stretch, end in zip(document.pages, ends, strict=False):
            self._spans[stretch.page].append(Span(stretch.start, end))

    def spans_on(self, page: int) -> list[Span]:
        """The page's body first, then the footnotes that were lifted from it."""
        return self._spans.get(page, [])

    def boxes_of(self, stretch: Stretch) -> Iterator[TextBox]:
        """A box that the stretch covers in part is cut in proportion to its characters."""
        for box in overlapping(self._document.boxes, stretch):
            start, end = clipped(box, stretch)
            pitch = (box.right - box.left) / (box.end - box.start)
            left, right = box.left + pitch * (start - box.start), box.left + pitch * (end - box.start)
            yield box._replace(start=start, end=end, left=left, right=right)

    def lines_of(self, stretch: Stretch) -> list[TextBox]:
        """One box a line: justified text comes word by word."""
        lines: list[TextBox] = []
        for box in self.boxes_of(stretch):
            last = lines[-1] if lines else None
            if last and last.page == box.page and _on_one_line(last, box):
                left, top = min(last.left, box.left), min(last.top, box.top)
                right, bottom = max(last.right, box.right), max(last.bottom, box.bottom)
                lines[-1] = TextBox(last.start, box.end, box.page, left, top, right, bottom)
            else:
                lines.append(box)
        return lines

    def box_at(self, offset: int) -> TextBox | None:
        boxes = self._document.boxes
        return boxes[index_at(boxes, offset)] if boxes else None

    def offset_at(self, page: int, x: float, y: float) -> int | None:
        """The nearest gap between words, since a box does not say where each letter stands."""
        boxes = [box for span in self.spans_on(page) for box in self.boxes_of(span)]
        if not boxes:
            return None
        box = min(boxes, key=lambda b: 20 * max(b.top - y, y - b.bottom, 0) + max(b.left - x, x - b.right, 0))
        share = min(max((x - box.left) / max(box.right - box.left, 1e-6), 0), 1)
        aimed, text = box.start + round(share * (box.end - box.start)), self._document.text
        gaps = [box.start, box.end, *(i + 1 for i in range(box.start, box.end) if text[i] == " ")]
        return min(gaps, key=lambda gap: abs(gap - aimed)) if len(gaps) > 2 else aimed

    def line_from(self, page: int, y: float) -> int:
        """The first line of the body below the height, on this page or a later one."""
        body = self.spans_on(page)[:1]
        for box in (box for span in body for box in self.boxes_of(span) if box.top >= y):
            return box.start
        later = (spans[0].start for number, spans in self._spans.items() if number > page)
        return body[0].end if body else next(later, len(self._document.text))


def _on_one_line(first: TextBox, second: TextBox) -> bool:
    shared = min(first.bottom, second.bottom) - max(first.top, second.top)
    return shared > min(first.bottom - first.top, second.bottom - second.top) / 2
