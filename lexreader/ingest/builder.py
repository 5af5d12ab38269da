"""What the readers of structured formats write into: paragraphs, labels, tables and notes."""

import re
from dataclasses import dataclass, field
from itertools import chain

from lexreader.core.document import BlockKind, Document
from lexreader.ingest.draft import DraftBlock, Run, assemble
from lexreader.ingest.limits import check_characters
from lexreader.ingest.prose.paragraph_numbers import number_paragraphs
from lexreader.ingest.prose.reflow import real_title, reflow, text_of, vet_headings

_CELL_LABEL = re.compile(r"[\"'“‘„«»(\[ ]*(?:\d[\d.]{0,7}[a-z]?[.)\]°]?|\w{1,5}[.)\]]|[-–—•·*])\.?")
_TYPED_MARKER = re.compile(r"(?:[*†‡]{1,4}\)?|\d{1,3}|\S)$")
_LONGEST_ROW = 600
_WIDEST_GAP = 3


@dataclass
class _Pages:
    """What a flow shares with its notes and text boxes."""

    notes: list[DraftBlock] = field(default_factory=list)
    note_numbers: dict[str, str] = field(default_factory=dict)
    characters: int = 0


class DocumentBuilder:
    """A line feed in written text is a line break. Empty paragraphs are kept, as they show the layout."""

    def __init__(self, shared: _Pages | None = None, note: str | None = None) -> None:
        self._shared = shared or _Pages()
        self._note = note
        self._blocks: list[DraftBlock] = [] if note is None else self._shared.notes
        self._runs: list[Run] = []
        self._labels: list[Run] = []
        self._empty_paragraphs = 0
        self.has_text = False  # in the paragraph that is being written
        self._rows: list[list[int]] = []  # where each cell of each open row begins

    @property
    def in_row(self) -> bool:
        return bool(self._rows)

    def write(
        self,
        text: str,
        italic: bool = False,
        bold: bool = False,
        struck: bool = False,
        note: str | None = None,
    ) -> None:
        if not text:
            return
        if not text.isspace():
            self.has_text = True
            self._count(text)
        last = self._runs[-1] if self._runs else None
        # Editors cut runs anywhere, even between a letter and its accent.
        if last and last[1:6] == (italic, bold, note, None, struck) and len(last.text) < 1000:
            text = self._runs.pop().text + text
        self._runs.append(Run(text, italic, bold, note, None, struck))

    def _count(self, text: str) -> None:
        self._shared.characters += len(text)
        check_characters(self._shared.characters)

    def label(self, text: str) -> None:
        """Put a number or bullet before the next paragraph that has text."""
        self._count(text)
        if text.strip():
            self._labels.append(Run(text.strip() + " "))

    def end_paragraph(self, kind: BlockKind = BlockKind.PARAGRAPH, level: int = 0, label: str = "") -> None:
        runs = self._runs
        if self.has_text or any(map(str.isalnum, label)):
            self.label(label)
            runs, self._labels = self._labels + runs, []
            self._empty_paragraphs = 0
        else:
            self._empty_paragraphs += 1
        self._runs, self.has_text = [], False
        if self._empty_paragraphs > _WIDEST_GAP:
            return
        if self._note is None:
            self._blocks.append(DraftBlock(runs, kind, level=level))
        else:
            self._blocks.append(DraftBlock(runs, BlockKind.FOOTNOTE, note=self._note))

    def end_open_paragraph(self, kind: BlockKind = BlockKind.PARAGRAPH, level: int = 0) -> None:
        if self.has_text:
            self.end_paragraph(kind, level)
        self._runs = []

    def text_box(self) -> "DocumentBuilder":
        """A flow whose paragraphs stand before the one that is being written."""
        box = DocumentBuilder(self._shared, self._note)
        box._blocks = self._blocks
        return box

    def note(self, key: str, marker: str) -> "DocumentBuilder":
        """The flow of a note. Its marker in the body is text written with `note=key`."""
        self._shared.note_numbers[key] = marker.strip("[]().^ ")
        return DocumentBuilder(self._shared, key)

    def note_here(self, marker: str) -> "DocumentBuilder":
        """Write a marker, and give the flow of its note, which opens with the marker too."""
        key = f"#{len(self._shared.note_numbers)}"
        self.write(marker, note=key)
        note = self.note(key, marker)
        note.label(marker)
        return note

    def note_at_last_sign(self) -> "DocumentBuilder":
        """The flow of a note whose marker, such as "*", its author typed just before it."""
        key, marker = f"#{len(self._shared.note_numbers)}", ""
        if self._runs and (sign := _TYPED_MARKER.search(last := self._runs[-1].text)):
            marker = sign[0]
            self._runs[-1:] = self._runs[-1]._replace(text=last[: sign.start()]), Run(marker, note=key)
        return self.note(key, marker)

    def begin_row(self) -> None:
        self._rows.append([len(self._blocks)])

    def end_cell(self) -> None:
        if self._rows:
            self._rows[-1].append(len(self._blocks))

    def end_row(self) -> None:
        if not self._rows:
            return
        edges = self._rows.pop()
        cells = [self._blocks[start:end] for start, end in zip(edges, [*edges[1:], None], strict=True)]
        self._blocks[edges[0] :] = _row(cells)

    def document(self, format: str, title: str | None = None) -> Document:
        self.end_open_paragraph()
        body = reflow(self._blocks)
        vet_headings(body)
        number_paragraphs(body)
        notes = reflow(self._shared.notes)
        for block in notes:
            block.number = self._shared.note_numbers.pop(block.note or "", None) or None
        return assemble(body + notes, format, real_title(title, body))


def _row(cells: list[list[DraftBlock]]) -> list[DraftBlock]:
    """Courts use tables for data, for numbered paragraphs, and to lay out whole pages."""
    filled = [kept for cell in cells if (kept := [block for block in cell if text_of(block).strip()])]
    if len(filled) < 2:
        return list(chain.from_iterable(cells)) if filled else []
    label = text_of(filled[0][0]).strip()
    if len(filled) == 2 and len(filled[0]) == 1 and _CELL_LABEL.fullmatch(label):
        filled[1][0].runs[:0] = [*filled[0][0].runs, Run(" ")]
        return filled[1]
    blocks = list(chain.from_iterable(filled))
    if len(blocks) > len(filled) or sum(len(text_of(block)) for block in blocks) > _LONGEST_ROW:
        return blocks
    if any("\n" in text_of(block).strip() for block in blocks):
        return blocks
    runs = [run for block in blocks for run in (*block.runs, Run(" "))]
    note = blocks[0].note
    return [DraftBlock(runs, BlockKind.TABLE_ROW if note is None else BlockKind.FOOTNOTE, note=note)]
