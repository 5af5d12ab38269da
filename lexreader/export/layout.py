"""An export as sections, paragraphs and footnotes, for the formats that people read.

A paragraph is cut where its part changes. A heading goes with its text, and a footnote with its marker.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise
from typing import NamedTuple

from lexreader.core.annotations import Highlight
from lexreader.core.document import Block, BlockKind, Document, NoteReference
from lexreader.core.document import Table as SourceTable
from lexreader.core.labels import Part
from lexreader.core.opinion import Opinion
from lexreader.core.segmentation import Sentence
from lexreader.core.voice import Voice
from lexreader.export.characters import is_right_to_left, printable
from lexreader.export.content import OMISSION, ExportContent, Extract, colour_of_passage, heading_of

_DEEPEST_HEADING = 4


class Piece(NamedTuple):
    """A stretch that looks the same throughout."""

    start: int
    text: str
    sentence: Sentence
    italic: bool = False
    bold: bool = False
    highlights: tuple[Highlight, ...] = ()
    refers_to: int | None = None  # it is a footnote's marker, and the note starts at this offset
    new_voice: Voice | None = None  # who speaks from here on, where a reader could not assume it

    @property
    def end(self) -> int:
        return self.start + len(self.text)


@dataclass(frozen=True)
class Paragraph:
    """A block of the text, or as much of it as has one part."""

    block: Block
    part: Part
    pieces: list[Piece]
    level: int = 0  # of a heading, from 1
    opinion: Opinion | None = None

    @property
    def right_to_left(self) -> bool:
        return is_right_to_left("".join([piece.text for piece in self.pieces]))


class Table(NamedTuple):
    """Rows that follow one another, as a grid. A cell is a paragraph without the row's separators."""

    rows: list[list[Paragraph]]
    shares: tuple[float, ...]  # of the width, by column

    @classmethod
    def of(cls, rows: list[Paragraph]) -> "Table":
        shares = SourceTable(tuple(row.block for row in rows)).column_shares
        return cls([[_cell(row, column) for column in range(len(shares))] for row in rows], shares)


class Section(NamedTuple):
    """Paragraphs of one part and one opinion, with their headings."""

    part: Part
    paragraphs: list[Paragraph]
    opinion: Opinion | None = None

    @property
    def name(self) -> str:
        return heading_of(self.part, self.opinion)

    @property
    def colour(self) -> str:
        return colour_of_passage(self.part, self.opinion)


class Footnote(NamedTuple):
    """A note that the exported text refers to."""

    serial: int  # from 1; the court's own marks may repeat
    mark: str
    marker: Piece  # the first that refers to it
    paragraphs: list[Paragraph]  # without the mark


@dataclass(frozen=True)
class Layout:
    """The sections and footnotes of one export."""

    sections: list[Section] = field(default_factory=list)
    footnotes: dict[int, Footnote] = field(default_factory=dict)  # by where the note starts

    @property
    def parts(self) -> list[Part]:
        """For the legend."""
        shown = {section.part for section in self.sections} - {Part.HEADING}
        return [part for part in Part if part in shown]

    def paragraphs(self) -> Iterator[Paragraph]:
        for section in self.sections:
            yield from section.paragraphs
        for note in self.footnotes.values():
            yield from note.paragraphs

    def footnote_of(self, piece: Piece) -> Footnote | None:
        return None if piece.refers_to is None else self.footnotes.get(piece.refers_to)

    def highlights(self) -> dict[Highlight, tuple[Piece, Piece]]:
        """Each that shows, with its first and last piece."""
        found: dict[Highlight, tuple[Piece, Piece]] = {}
        for paragraph in self.paragraphs():
            for piece in paragraph.pieces:
                for highlight in piece.highlights:
                    found[highlight] = found.get(highlight, (piece,))[0], piece
        return found

    def categories(self) -> list[str]:
        return list(dict.fromkeys(highlight.category for highlight in self.highlights()))

    def remarks(self) -> dict[int, list[Highlight]]:
        """The highlights that have notes, by the start of the piece after which the note belongs."""
        found = defaultdict(list)
        for highlight, (_, last) in self.highlights().items():
            if highlight.note.strip():
                found[last.start].append(highlight)
        return dict(found)


def with_tables(paragraphs: list[Paragraph]) -> Iterator[Paragraph | Table]:
    """The paragraphs, with each table's rows gathered into one item."""
    rows: list[Paragraph] = []
    for paragraph in paragraphs:
        if rows and (paragraph.block.starts_table or not paragraph.block.cells):
            yield Table.of(rows)
            rows = []
        if paragraph.block.cells:
            rows.append(paragraph)
        else:
            yield paragraph
    if rows:
        yield Table.of(rows)


def voice_tag(piece: Piece) -> str:
    """The words that say who speaks from this piece on, or none."""
    return f"[{piece.new_voice.display_name}:] " if piece.new_voice else ""


def lay_out(content: ExportContent) -> Layout:
    document = content.segmentation.document
    body, notes = _lift_notes(document, _paragraphs(content))
    sections = [
        Section(part, paragraphs, opinion)
        if content.includes(part)
        else Section(Part.HEADING, [found for found in paragraphs if found.level])
        for part, paragraphs, opinion in _sections(body)
        if content.includes(part) or (content.includes(Part.HEADING) and paragraphs[0].level)
    ]
    footnotes: dict[int, Footnote] = {}
    for piece in (piece for section in sections for found in section.paragraphs for piece in found.pieces):
        if piece.refers_to is not None and piece.refers_to in notes:
            note = notes.pop(piece.refers_to)
            mark = note[0].block.number or piece.text.strip()
            note[0] = _without_mark(note[0], mark)
            footnotes[piece.refers_to] = Footnote(len(footnotes) + 1, mark, piece, note)
    unmarked = [found for note in notes.values() for found in note if content.includes(found.part)]
    return Layout(sections + list(_sections(unmarked)), footnotes)


def _paragraphs(content: ExportContent) -> list[Paragraph]:
    document = content.segmentation.document

    def place_of(piece: Piece) -> tuple[Block, Part, Opinion | None]:
        block = document.block_at(piece.start)
        if block.cells:  # a row is never cut
            opening = content.segmentation.sentences[content.segmentation.sentence_index_at(block.start)]
            return block, opening.part, content.opinion_at(block.start)
        return block, piece.sentence.part, content.opinion_at(piece.sentence.start)

    paragraphs = [
        Paragraph(block, part, list(pieces), opinion=opinion)
        for (block, part, opinion), pieces in groupby(_pieces(content), place_of)
    ]

    def is_heading(found: Paragraph) -> bool:
        return found.block.kind is BlockKind.HEADING if content.plain else found.part is Part.HEADING

    levels = sorted({found.block.level for found in paragraphs if is_heading(found)} - {0})

    def level_of(block: Block) -> int:
        # A heading that the file did not mark as one goes under those that it did.
        return min((levels.index(block.level) if block.level else len(levels)) + 1, _DEEPEST_HEADING)

    paragraphs = [
        replace(found, level=level_of(found.block)) if is_heading(found) and not found.block.cells else found
        for found in paragraphs
    ]
    if content.extract:
        paragraphs = _extracted(paragraphs, content.extract)
    for found in paragraphs:
        _mark_new_voices(found.pieces)
    return paragraphs


def _extracted(paragraphs: list[Paragraph], extract: Extract) -> list[Paragraph]:
    """Only what the extract holds. A mark takes its neighbour's part, so it tells nothing of what is gone."""
    kept: list[Paragraph] = []
    gap: Paragraph | None = None  # the first of those left out since the last that was kept
    for paragraph in paragraphs:
        if any(extract.holds(piece.start) and piece.text.strip() for piece in paragraph.pieces):
            if gap:
                kept.append(_omission(gap, kept[-1] if kept else paragraph))
            kept.append(replace(paragraph, pieces=list(_with_omissions(paragraph.pieces, extract))))
            gap = None
        elif not gap and paragraph.block.kind not in (BlockKind.FOOTNOTE, BlockKind.FURNITURE):
            gap = paragraph
    return [*kept, _omission(gap, kept[-1])] if gap and kept else kept


def _omission(first: Paragraph, neighbour: Paragraph) -> Paragraph:
    start = first.pieces[0].start
    mark = Piece(start, OMISSION, neighbour.pieces[0].sentence._replace(voice=None))
    return Paragraph(Block(start, start), neighbour.part, [mark], opinion=neighbour.opinion)


def _with_omissions(pieces: list[Piece], extract: Extract) -> Iterator[Piece]:
    sentence = next(piece.sentence for piece in pieces if extract.holds(piece.start))._replace(voice=None)
    for held, group in groupby(pieces, lambda piece: extract.holds(piece.start)):
        run = list(group)
        if held or not any(piece.text.strip() for piece in run):
            yield from run
        else:
            before, after = " " * (run[0] is not pieces[0]), " " * (run[-1] is not pieces[-1])
            yield Piece(run[0].start, before + OMISSION + after, sentence)


def _mark_new_voices(pieces: list[Piece]) -> None:
    """Each paragraph is taken to open in the court's voice."""
    voice = Voice.COURT
    for index, piece in enumerate(pieces):
        if piece.sentence.voice and piece.sentence.voice is not voice:
            voice = piece.sentence.voice
            pieces[index] = piece._replace(new_voice=voice)


def _cell(row: Paragraph, column: int) -> Paragraph:
    start, end = row.block.cells[column] if column < len(row.block.cells) else (0, 0)
    return replace(row, pieces=[piece for piece in row.pieces if start <= piece.start < end])


def _pieces(content: ExportContent) -> Iterator[Piece]:
    document, sentences = content.segmentation.document, content.segmentation.sentences
    markers: dict[int, NoteReference] = {marker.start: marker for marker in document.note_references}
    waiting = sorted(content.highlights or (), key=lambda highlight: -highlight.start)
    emphases = list(reversed(document.emphases))
    edges = {sentence.start for sentence in sentences}
    for spans in (document.blocks, emphases, document.note_references, waiting):
        edges.update(edge for span in spans for edge in (span.start, span.end))
    edges.update(edge for block in document.blocks for cell in block.cells for edge in cell)
    edges.update(edge for span in (content.extract.spans if content.extract else ()) for edge in span)
    edges.difference_update(inside for start, end, _ in markers.values() for inside in range(start + 1, end))

    lit: tuple[Highlight, ...] = ()
    for start, end in pairwise(sorted(edges)):
        text = document.text[start:end]
        if not text or text[0] == "\n":
            continue
        while waiting and waiting[-1].start < end:
            lit += (waiting.pop(),)
        lit = lit and tuple(highlight for highlight in lit if highlight.end > start)
        while emphases and emphases[-1].end <= start:
            emphases.pop()
        italic, bold = emphases[-1][2:] if emphases and emphases[-1].start <= start else (False, False)
        sentence = sentences[content.segmentation.sentence_index_at(start)]
        note = markers[start].note.start if start in markers else None
        yield Piece(start, printable(text), sentence, italic, bold, lit, note)


def _lift_notes(
    document: Document, paragraphs: list[Paragraph]
) -> tuple[list[Paragraph], dict[int, list[Paragraph]]]:
    body = []
    notes = defaultdict(list)
    ends = dict(reference.note for reference in document.note_references)
    current = -1
    for paragraph in paragraphs:
        start = paragraph.block.start
        if start in ends:
            current = start
        if start < ends.get(current, 0):
            notes[current].append(replace(paragraph, level=0))
        elif paragraph.block.kind is BlockKind.FOOTNOTE and notes:
            notes[start].append(paragraph)  # nothing refers to it
        else:
            body.append(paragraph)
    return body, dict(notes)


def _sections(paragraphs: list[Paragraph]) -> Iterator[Section]:
    governing, part = [], Part.HEADING
    for paragraph in reversed(paragraphs):
        part = part if paragraph.part is Part.HEADING else paragraph.part
        governing.append(part)
    governed = zip(reversed(governing), paragraphs, strict=True)
    for (part, opinion), members in groupby(governed, lambda pair: (pair[0], pair[1].opinion)):
        yield Section(part, [paragraph for _, paragraph in members], opinion)


def _without_mark(paragraph: Paragraph, mark: str) -> Paragraph:
    opening = "".join([piece.text for piece in paragraph.pieces[:6]])
    found = re.match(rf"[\[(]?\s?{re.escape(mark)}(?:\s?[\])]|\.(?!\S)|(?![.,]?\d))\s*", opening)
    cut = paragraph.pieces[0].start + (found.end() if found else 0)
    pieces = [
        piece if piece.start >= cut else piece._replace(start=cut, text=piece.text[cut - piece.start :])
        for piece in paragraph.pieces
        if piece.end > cut
    ]
    return replace(paragraph, pieces=pieces)
