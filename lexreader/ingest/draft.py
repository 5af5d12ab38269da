"""What readers hand over, and the one place where it is normalised and becomes a Document."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from lexreader.core.document import (
    Block,
    BlockKind,
    Document,
    Emphasis,
    NoteReference,
    PageStretch,
    Span,
    TextBox,
)
from lexreader.core.errors import UnreadableFile

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\ufeff\ufffe\uffff\ud800-\udfff]")
_HEAP = re.compile(r"([^\x00-\u02ff\w]{64})")
_LONG_RUN = 4000
# A line through the words would be lost in a copy, an export and a screen reader; words are not.
_STRUCK_OUT = "[struck out: "


class Place(NamedTuple):
    """Where a run stood in a paged file."""

    page: int
    printed: str | None = None
    box: tuple[float, float, float, float] | None = None  # left, top, right, bottom, as in TextBox


class Run(NamedTuple):
    text: str
    italic: bool = False
    bold: bool = False
    note: str | None = None  # this run is the marker of the footnote with this key
    place: Place | None = None
    struck: bool = False


@dataclass
class DraftBlock:
    runs: list[Run] = field(default_factory=list)
    kind: BlockKind = BlockKind.PARAGRAPH
    number: str | None = None
    level: int = 0
    note: str | None = None  # the key of the footnote that this block belongs to


def _composed(text: str) -> str:
    """Normalising takes time by the square of the accents heaped on one letter, so heaps are cut."""
    if len(text) < _LONG_RUN:
        return unicodedata.normalize("NFC", text)
    return "".join([unicodedata.normalize("NFC", piece) for piece in _HEAP.split(text)])


def assemble(
    drafts: Iterable[DraftBlock], format: str, title: str | None = None, ocr_pages: tuple[int, ...] = ()
) -> Document:
    """Join the blocks, footnotes last, with white space folded and empty blocks dropped."""
    pieces: list[str] = []
    blocks: list[Block] = []
    emphases: list[Emphasis] = []
    pages: list[PageStretch] = []
    boxes: list[TextBox] = []
    markers: list[tuple[int, int, str]] = []
    notes: dict[str, Span] = {}
    end = 0
    for draft in sorted(drafts, key=lambda draft: draft.kind is BlockKind.FOOTNOTE):
        block_start = None
        gap = ""
        struck = False
        for run in draft.runs:
            is_tidy = run.text.isprintable() and "  " not in run.text
            raw = _composed(run.text if is_tidy else _INVISIBLE.sub("", run.text))
            words = raw.strip() if is_tidy else " ".join(raw.split())
            if raw[:1].isspace():
                gap = " "
            if not words:
                continue
            if block_start is None:
                gap = "\n" if blocks else ""
                block_start = end + len(gap)
            opening = end + len(gap)
            if run.struck != struck:
                struck = run.struck
                gap = gap + _STRUCK_OUT if struck else "]" + gap
            start = end + len(gap)
            pieces += gap, words
            if run.italic or run.bold:
                last = emphases[-1] if emphases and start > block_start else None
                if last and last[1:] == (end, run.italic, run.bold):
                    emphases[-1] = last._replace(end=start + len(words))
                else:
                    emphases.append(Emphasis(start, start + len(words), run.italic, run.bold))
            end = start + len(words)
            gap = " " if raw[-1].isspace() else ""
            if run.note is not None:
                markers.append((start, end, run.note))
            if run.place:
                if not pages or pages[-1].page != run.place.page:
                    pages.append(PageStretch(opening if struck else start, run.place.page, run.place.printed))
                if run.place.box:
                    boxes.append(TextBox(start, end, run.place.page, *run.place.box))
        if struck:
            pieces.append("]")
            end += 1
        if block_start is not None:
            blocks.append(Block(block_start, end, draft.kind, draft.number, draft.level))
            if draft.note is not None:
                notes[draft.note] = Span(notes.get(draft.note, blocks[-1]).start, end)
    if not blocks:
        raise UnreadableFile("There is no text in it.")
    return Document(
        text="".join(pieces),
        blocks=tuple(blocks),
        format=format,
        title=title,
        emphases=tuple(emphases),
        note_references=tuple(NoteReference(s, e, notes[key]) for s, e, key in markers if key in notes),
        pages=tuple(pages),
        boxes=tuple(boxes),
        ocr_pages=ocr_pages,
    )
