"""A decision's text as the patterns see it."""

import re
from bisect import bisect_right

from lexreader.core.document import Document

_PLAIN = {"\n": " ", "’": "'", "ʻ": "'", **dict.fromkeys("‐‑‒–−", "-")}
# A report's star page, a needless space, or the underscores that stand for italics in a text file.
_NOISE = re.compile(r"\[\*{1,3}\d{1,5}\] ?|\*(?<!at \*)\*{0,2}\d{1,5} ?| (?=[ ,])|_(?<!__)(?!_)(?<!\d[A-Z]_)")


class PlainText:
    """The text on one line, with plain hyphens and apostrophes, and without star pages or note markers."""

    def __init__(self, document: Document) -> None:
        text = document.text
        for odd, plain in _PLAIN.items():
            text = text.replace(odd, plain)
        cuts = [match.span() for match in _NOISE.finditer(text)]
        cuts += [(marker.start, marker.end) for marker in document.note_references]
        pieces: list[str] = []
        self._sources: list[int] = []  # where each piece starts in the document
        self._starts: list[int] = []  # and where it starts here
        at = length = 0
        for start, end in [*sorted(cuts), (len(text), len(text))]:
            if start >= at:
                pieces.append(text[at:start])
                self._sources.append(at)
                self._starts.append(length)
                length += start - at
            at = max(at, end)
        self._starts.append(length)
        self.text = "".join(pieces)
        self.document = document

    def source_offset(self, offset: int) -> int:
        """Where the character at this offset stands in the document."""
        piece = min(bisect_right(self._starts, offset), len(self._sources)) - 1
        return self._sources[piece] + offset - self._starts[piece]

    def offset_of(self, source: int) -> int:
        """The reverse. What was left out maps to the character after it."""
        piece = bisect_right(self._sources, source) - 1
        return min(self._starts[piece] + source - self._sources[piece], self._starts[piece + 1])

    def block_start(self, offset: int) -> int:
        return self.offset_of(self.document.block_at(self.source_offset(offset)).start)
