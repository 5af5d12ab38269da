"""From pages of lines to the blocks of a decision."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from lexreader.core.document import REDACTED, BlockKind
from lexreader.ingest.draft import DraftBlock, Place, Run, table_row
from lexreader.ingest.pdf.extract.layout import Line, Page, Piece, Reason, usual_size
from lexreader.ingest.pdf.structure.bracketed_notes import lift_bracketed_notes
from lexreader.ingest.pdf.structure.columns import columns_of
from lexreader.ingest.pdf.structure.footnotes import lift_notes
from lexreader.ingest.pdf.structure.furniture import remove_furniture
from lexreader.ingest.pdf.structure.kinds import kinds_of
from lexreader.ingest.pdf.structure.line_numbers import remove_line_numbers
from lexreader.ingest.pdf.structure.margin_notes import lift_margin_notes
from lexreader.ingest.pdf.structure.margin_numbers import lift_margin_numbers
from lexreader.ingest.pdf.structure.measure import PageMetrics, measure
from lexreader.ingest.pdf.structure.neighbours import set_neighbours_apart
from lexreader.ingest.pdf.structure.notes import Note, Notes
from lexreader.ingest.pdf.structure.paragraphs import Paragraph, paragraphs_of
from lexreader.ingest.pdf.structure.tables import column_numbers, mark_evident_rows, with_rows_in_order
from lexreader.ingest.prose.hyphenation import Vocabulary
from lexreader.ingest.prose.paragraph_numbers import number_paragraphs
from lexreader.ingest.prose.raised import lowered, raised
from lexreader.ingest.prose.star_pages import lift_star_pages


def blocks_of(pages: Sequence[Page]) -> list[DraftBlock]:
    """Each step takes what it recognises out of the pages."""
    notes = Notes()
    remove_line_numbers(pages)
    lift_margin_notes(pages)
    remove_furniture(pages)
    lift_bracketed_notes(pages, notes)
    for page in pages:
        mark_evident_rows(page)
    columns = columns_of(pages)
    lift_notes(columns, usual_size(line for page in pages for line in page.lines), notes)
    lift_margin_numbers(columns)
    columns = [
        replace(column, lines=with_rows_in_order(column.lines, column.page.rules))
        for column in columns
        if column.lines
    ]
    metrics = measure(columns)
    note_columns = [part for note in notes.notes for part in note.parts]
    note_metrics = measure(note_columns)
    writer = _Writer(
        Vocabulary(line.text for column in columns + note_columns for line in column.lines), notes
    )
    blocks = _with_asides(writer.body(paragraphs_of(columns, metrics), metrics.size), pages)
    set_neighbours_apart(blocks, pages)
    lift_star_pages(blocks)
    number_paragraphs(blocks)
    for note in sorted(notes.notes, key=lambda note: note.parts[0].page.number):
        blocks += writer.note(note, note_metrics)
    return blocks


def _with_asides(body: Iterator[tuple[Page, DraftBlock]], pages: Sequence[Page]) -> list[DraftBlock]:
    """Each aside stands before the first block that begins on its page or later."""
    blocks: list[DraftBlock] = []
    asides = deque((page, aside) for page in pages for aside in page.asides)
    for page, block in body:
        while asides and asides[0][0].number <= page.number:
            blocks.append(_aside(*asides.popleft()))
        blocks.append(block)
    return blocks + [_aside(*aside) for aside in asides]


def _aside(page: Page, text: str) -> DraftBlock:
    return DraftBlock([Run(text, place=Place(page.number, page.printed))], BlockKind.FURNITURE)


class _Writer:
    """Turns lines into runs: words mended at the lines' ends, markers linked, and figures raised."""

    def __init__(self, vocabulary: Vocabulary, notes: Notes) -> None:
        self._vocabulary, self._markers = vocabulary, notes.markers

    def body(self, paragraphs: list[Paragraph], size: float) -> Iterator[tuple[Page, DraftBlock]]:
        """Each block with the page that it begins on."""
        width = 0  # of the table just before, which may go on in the next column or page
        kinds = zip(paragraphs, kinds_of(paragraphs, size), strict=True)
        for table, group in groupby(kinds, lambda entry: _table_of(entry[0])):
            entries = list(group)
            rows = [paragraph for paragraph, _ in entries]
            if table and not _are_labels(rows):
                cells = self._cells(rows, size)
                for at, row in enumerate(rows):
                    yield row.columns[0].page, table_row(cells[at], not at and width != len(cells[0]))
                width = len(cells[0])
                continue
            width = 0
            for paragraph, (kind, level) in entries:
                yield paragraph.columns[0].page, DraftBlock(self._runs(paragraph), kind, level=level)

    def note(self, note: Note, metrics: PageMetrics) -> Iterator[DraftBlock]:
        whole = Paragraph(note.parts[0].lines, note.parts[:1] * len(note.parts[0].lines))
        for at, paragraph in enumerate(
            [whole] if note.is_one_paragraph else paragraphs_of(note.parts, metrics)
        ):
            runs, first = self._runs(paragraph), paragraph.lines[0]
            if not at and first.is_raised(first.pieces[0]):
                runs[0] = runs[0]._replace(text=first.pieces[0].text + " ")
            yield DraftBlock(runs, BlockKind.FOOTNOTE, None if at else note.mark, note=note.key)

    def _cells(self, rows: list[Paragraph], size: float) -> list[list[list[Run]]]:
        """Each row's runs, by column."""
        numbers = column_numbers([row for paragraph in rows if (row := paragraph.lines[0].row)], size)
        table: list[list[list[Run]]] = [[[] for _ in range(max(map(max, numbers)) + 1)] for _ in rows]
        for paragraph, columns, cells in zip(rows, numbers, table, strict=True):
            for cell, group in groupby(paragraph.lines, lambda line: line.cell):
                lines = list(group)
                cells[columns[cell]] += (
                    *self._runs(Paragraph(lines, paragraph.columns[: len(lines)])),
                    Run(" "),
                )
        return table

    def _runs(self, paragraph: Paragraph) -> list[Run]:
        runs: list[Run] = []
        lines = paragraph.lines
        # A number in the right margin may stand a line too low.
        numbered = next((line for line in lines[:2] if line.number), None)
        for at, (line, column) in enumerate(zip(lines, paragraph.columns, strict=True)):
            number, printed = column.page.number, column.page.printed
            texts = line.texts.copy()
            if at + 1 < len(lines):
                texts[-1] = self._vocabulary.join(line.text, lines[at + 1].text).close(texts[-1])
            if line.number and line is numbered:
                runs.insert(0, Run(line.number.text + " ", place=Place(number, printed, line.number.box)))
            elif line.number:
                column.page.omit(Reason.LINE_NUMBER, line.number.text)
            for text, piece in zip(texts, line.pieces, strict=True):
                note = self._markers.get(id(piece))
                if piece.size < 0.9 * line.size and not note and (runs or not _is_number(line)):
                    text = _shifted(text, piece, line)
                elif piece.text == REDACTED and runs and runs[-1].text.strip() == REDACTED:
                    text = runs.pop().text.rstrip() + text.partition(REDACTED)[2]  # one gap over two lines
                runs.append(
                    Run(text, piece.italic, piece.bold, note, Place(number, printed, piece.box), piece.struck)
                )
        return runs


def _is_number(line: Line) -> bool:
    """Whether a small figure that opens the line stands apart, as a paragraph's number does."""
    return len(line.pieces) > 1 and line.pieces[1].left - line.pieces[0].right > 0.45 * line.size


def _shifted(text: str, piece: Piece, line: Line) -> str:
    return raised(text) if line.is_raised(piece) else lowered(text) if line.is_lowered(piece) else text


def _table_of(paragraph: Paragraph) -> tuple[int, bool] | None:
    """The same for rows that follow one another in one table."""
    row = paragraph.lines[0].row
    return (id(paragraph.columns[0]), row.is_ruled) if row and row.spans else None


def _are_labels(rows: list[Paragraph]) -> bool:
    """A caption's "Date:" and "Before:", each with its value, read best as lines of text."""
    if any(line.cell > 1 for row in rows for line in row.lines):
        return False
    labelled = sum(any(not line.cell and line.text.endswith(":") for line in row.lines) for row in rows)
    return 2 * labelled > len(rows)
