"""From pages of lines to the blocks of a decision."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from lexreader.core.document import BlockKind
from lexreader.ingest.draft import DraftBlock, Place, Run
from lexreader.ingest.pdf.extract.layout import Page, usual_size
from lexreader.ingest.pdf.structure.columns import columns_of
from lexreader.ingest.pdf.structure.footnotes import lift_notes
from lexreader.ingest.pdf.structure.furniture import remove_furniture
from lexreader.ingest.pdf.structure.kinds import kinds_of
from lexreader.ingest.pdf.structure.line_numbers import remove_line_numbers
from lexreader.ingest.pdf.structure.margin_numbers import lift_margin_numbers
from lexreader.ingest.pdf.structure.measure import measure
from lexreader.ingest.pdf.structure.paragraphs import Paragraph, paragraphs_of
from lexreader.ingest.pdf.structure.tables import with_rows_in_order
from lexreader.ingest.prose.hyphenation import Vocabulary
from lexreader.ingest.prose.paragraph_numbers import number_paragraphs


def blocks_of(pages: Sequence[Page]) -> list[DraftBlock]:
    """Each step takes what it recognises out of the pages."""
    remove_line_numbers(pages)
    remove_furniture(pages)
    columns = columns_of(pages)
    footnotes = lift_notes(columns, usual_size(line for page in pages for line in page.lines))
    lift_margin_numbers(columns)
    columns = [
        replace(column, lines=with_rows_in_order(column.lines, column.page.rules))
        for column in columns
        if column.lines
    ]
    metrics = measure(columns)
    note_columns = [part for note in footnotes.notes for part in note.parts]
    note_setting = measure(note_columns)
    vocabulary = Vocabulary(line.text for column in columns + note_columns for line in column.lines)

    paragraphs = paragraphs_of(columns, metrics)
    blocks: list[DraftBlock] = []
    asides = deque((page, aside) for page in pages for aside in page.asides)
    for paragraph, (kind, level) in zip(paragraphs, kinds_of(paragraphs, metrics.size), strict=True):
        while asides and asides[0][0].number <= paragraph.columns[0].page.number:
            blocks.append(_aside(*asides.popleft()))
        blocks.append(DraftBlock(_runs(paragraph, vocabulary, footnotes.markers), kind, level=level))
    blocks += [_aside(*aside) for aside in asides]
    number_paragraphs(blocks)
    for note in footnotes.notes:
        for at, paragraph in enumerate(paragraphs_of(note.parts, note_setting)):
            runs = _runs(paragraph, vocabulary, {}, opens_note=not at)
            blocks.append(DraftBlock(runs, BlockKind.FOOTNOTE, None if at else note.mark, note=note.key))
    return blocks


def _aside(page: Page, text: str) -> DraftBlock:
    return DraftBlock([Run(text, place=Place(page.number, page.printed))], BlockKind.FURNITURE)


def _runs(
    paragraph: Paragraph, vocabulary: Vocabulary, markers: dict[int, str], opens_note: bool = False
) -> list[Run]:
    runs: list[Run] = []
    lines = paragraph.lines
    for at, (line, column) in enumerate(zip(lines, paragraph.columns, strict=True)):
        number, printed = column.page.number, column.page.printed
        texts = line.texts.copy()
        if at + 1 < len(lines):
            texts[-1] = vocabulary.join(line.text, lines[at + 1].text).close(texts[-1])
        if not at and line.number:
            runs.append(Run(line.number.text + " ", place=Place(number, printed, line.number.box)))
        elif not at and opens_note and line.is_raised(line.pieces[0]):
            texts[0] += " "
        runs += [
            Run(
                text,
                piece.italic,
                piece.bold,
                markers.get(id(piece)),
                Place(number, printed, piece.box),
                piece.struck,
            )
            for text, piece in zip(texts, line.pieces, strict=True)
        ]
    return runs
