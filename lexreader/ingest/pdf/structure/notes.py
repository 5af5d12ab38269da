"""The footnotes and endnotes that have been lifted out of a PDF's columns."""

from dataclasses import dataclass, field, replace

from lexreader.ingest.pdf.extract.layout import Line, Piece
from lexreader.ingest.pdf.structure.columns import Column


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
