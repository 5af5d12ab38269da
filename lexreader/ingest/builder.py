"""What the readers of structured formats write into: paragraphs, labels, tables and notes."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from lexreader.core.document import REDACTED, BlockKind, DeclaredMetadata, Document
from lexreader.ingest.draft import DraftBlock, Run, assemble
from lexreader.ingest.limits import check_characters
from lexreader.ingest.prose.paragraph_numbers import number_paragraphs
from lexreader.ingest.prose.raised import levelled, lowered, raised
from lexreader.ingest.prose.reflow import real_title, reflow, vet_headings
from lexreader.ingest.prose.running_heads import notices
from lexreader.ingest.prose.star_pages import lift_star_pages
from lexreader.ingest.tables import Cell, Row, TableDraft, blocks_of

_TYPED_MARKER = re.compile(r"(?:[*†‡]{1,4}\)?|[⁰¹²³⁴⁵⁶⁷⁸⁹]{1,3}|\d{1,3}|\S)$")
_WIDEST_GAP = 3
_LEAST_SHIFT = 5  # half points
_UNDECLARED = DeclaredMetadata()

_Content = list[DraftBlock | TableDraft]


class Effect(Enum):
    """Formatting that changes what the text says."""

    RAISED = auto()
    LOWERED = auto()
    BLACKED_OUT = auto()


def shifted_by(half_points: int) -> Effect | None:
    """Converters nudge whole lines by a point or so, which raises nothing."""
    if abs(half_points) < _LEAST_SHIFT:
        return None
    return Effect.RAISED if half_points > 0 else Effect.LOWERED


@dataclass
class _Shared:
    """What a builder shares with those of its notes, text boxes and page headers."""

    notes: _Content = field(default_factory=list)
    note_numbers: dict[str, str] = field(default_factory=dict)
    headers: _Content = field(default_factory=list)
    footers: _Content = field(default_factory=list)
    characters: int = 0
    has_redactions: bool = False


class DocumentBuilder:
    """Collects the text of a structured format as its reader meets it, and makes the Document.

    A line feed in written text is a line break. Empty paragraphs are kept, as they show the layout.
    """

    def __init__(self, shared: _Shared | None = None, note: str | None = None) -> None:
        self.story = "body" if note is None else "notes"  # each story counts its lists for itself
        self._shared = shared or _Shared()
        self._note = note
        self._blocks: _Content = [] if note is None else self._shared.notes
        self._runs: list[Run] = []
        self._labels: list[Run] = []
        self._list_key: Hashable = None
        self._empty_paragraphs = 0
        self.has_text = False  # in the paragraph that is being written
        self._rows: list[tuple[int, list[Cell]]] = []  # where each open row begins, and its cells so far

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
        effect: Effect | None = None,
    ) -> None:
        """Add to the open paragraph. With `note`, the text is the marker of the note with that key."""
        if effect and note is None:
            text = self._as_shown(text, effect)
        if not text:
            return
        if not text.isspace():
            self.has_text = True
            self._count(text)
        last = self._runs[-1] if self._runs else None
        # Editors cut runs anywhere, even between a letter and its accent.
        if last and last[1:6] == (italic, bold, note, None, struck) and 0 < len(last.text) < 1000:
            text = self._runs.pop().text + text
        self._runs.append(Run(text, italic, bold, note, None, struck))

    def _as_shown(self, text: str, effect: Effect) -> str:
        if effect is Effect.BLACKED_OUT:
            if not (words := text.strip()):
                return text
            self._shared.has_redactions = True
            before, _, after = text.partition(words)
            written = "".join(run.text for run in self._runs[-3:])
            if not written.rstrip().endswith(REDACTED):
                return before + REDACTED + after
            while not self._runs[-1].text.strip():
                self._runs.pop()
            self._runs[-1] = self._runs[-1]._replace(text=self._runs[-1].text.rstrip())
            return after
        if self._note is not None and not self.has_text:
            return text  # the note's own number
        return raised(text) if effect is Effect.RAISED else lowered(text)

    def begin_report_page(self, page: str) -> None:
        """A page of the printed law report begins with the next word."""
        if self._note is None:
            self._runs.append(Run("", report_page=page))

    def _count(self, text: str) -> None:
        self._shared.characters += len(text)
        check_characters(self._shared.characters)

    def label(self, text: str, list_key: Hashable = None) -> None:
        """Put a number or bullet before the next paragraph that has text. The key names its list."""
        self._count(text)
        if text.strip():
            if not self._labels:
                self._list_key = list_key
            self._labels.append(Run(text.strip() + " "))

    def end_paragraph(
        self,
        kind: BlockKind = BlockKind.PARAGRAPH,
        level: int = 0,
        label: str = "",
        list_key: Hashable = None,
    ) -> None:
        runs, key = self._runs, None
        if self.has_text or any(map(str.isalnum, label)):
            if label:
                self.label(label, list_key)
            runs, key = self._labels + runs, self._list_key
            self._runs, self._labels, self._list_key, self._empty_paragraphs = [], [], None, 0
        else:
            self._drop_blank_runs()
            runs = []
            self._empty_paragraphs += 1
        self.has_text = False
        if self._empty_paragraphs > _WIDEST_GAP:
            return
        if self._note is None:
            self._blocks.append(DraftBlock(runs, kind, level=level, list_key=key))
        else:
            self._blocks.append(DraftBlock(runs, BlockKind.FOOTNOTE, note=self._note))

    def end_open_paragraph(self, kind: BlockKind = BlockKind.PARAGRAPH, level: int = 0) -> None:
        if self.has_text:
            self.end_paragraph(kind, level)
        elif self._runs:
            self._drop_blank_runs()

    def _drop_blank_runs(self) -> None:
        self._runs = [run for run in self._runs if run.report_page][-1:]

    def text_box(self) -> "DocumentBuilder":
        """A builder whose paragraphs stand before the one that is being written."""
        return self._writing_into(self._blocks, self._note, "boxes")

    def margin(self, is_header: bool) -> "DocumentBuilder":
        """The builder of a page header or footer."""
        return self._writing_into(
            self._shared.headers if is_header else self._shared.footers, None, "margins"
        )

    def _writing_into(self, blocks: _Content, note: str | None, story: str) -> "DocumentBuilder":
        builder = DocumentBuilder(self._shared, note)
        builder._blocks, builder.story = blocks, story
        return builder

    def note(self, key: str, marker: str) -> "DocumentBuilder":
        """The builder of a note. Its marker in the body is text written with `note=key`."""
        self._shared.note_numbers[key] = marker.strip("[]().^ ")
        return DocumentBuilder(self._shared, key)

    def note_here(self, marker: str) -> "DocumentBuilder":
        """Write a marker, and give the builder of its note, which opens with the marker too."""
        key = f"#{len(self._shared.note_numbers)}"
        self.write(marker, note=key)
        note = self.note(key, marker)
        note.label(marker)
        return note

    def note_at_last_sign(self) -> "DocumentBuilder":
        """The builder of a note whose marker, such as "*", its author typed just before it."""
        key, marker = f"#{len(self._shared.note_numbers)}", ""
        if self._runs and (sign := _TYPED_MARKER.search(last := self._runs[-1].text)):
            marker = levelled(sign[0])
            self._runs[-1:] = self._runs[-1]._replace(text=last[: sign.start()]), Run(marker, note=key)
        return self.note(key, marker)

    def begin_table(self) -> None:
        """Needed only to part two tables with nothing between them."""
        self._blocks.append(TableDraft())

    def begin_row(self) -> None:
        self._rows.append((len(self._blocks), []))

    def end_cell(self, columns: int = 1, rows: int = 1) -> None:
        if self._rows:
            start, cells = self._rows[-1]
            cells.append(Cell(self._blocks[start:], columns, rows))
            del self._blocks[start:]

    def end_row(self, edges: Sequence[int] = ()) -> None:
        """`edges` are the cells' right edges in twips, where the format has no columns."""
        if not self._rows:
            return
        if len(self._blocks) > self._rows[-1][0]:
            self.end_cell()
        _, cells = self._rows.pop()
        cell_start = self._rows[-1][0] if self._rows else 0
        table = self._blocks[-1] if len(self._blocks) > cell_start else None
        if not isinstance(table, TableDraft):
            self._blocks.append(table := TableDraft())
        table.rows.append(Row(cells, edges))

    def close(self) -> None:
        """End whatever the file left open."""
        self.end_open_paragraph()
        while self._rows:
            self.end_row()

    def document(
        self, format: str, title: str | None = None, declared: DeclaredMetadata = _UNDECLARED
    ) -> Document:
        self.close()
        shared = self._shared
        body = blocks_of(self._blocks)
        lift_star_pages(body)
        body = reflow(body)
        vet_headings(body)
        number_paragraphs(body)
        notes = reflow(blocks_of(shared.notes))
        for block in notes:
            block.number = shared.note_numbers.pop(block.note or "", None) or None
        heads = notices(blocks_of(shared.headers), blocks_of(shared.footers), body)
        # The file's properties may still hold the name that is blacked out in its text.
        title = None if shared.has_redactions else real_title(title, body)
        return replace(assemble(heads + body + notes, format, title), declared=declared)
