"""A decision as a table with a row for each sentence."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterable, Sequence

from lexreader.core.annotations import Highlight
from lexreader.core.metadata import Metadata
from lexreader.export.characters import printable
from lexreader.export.content import ExportContent

BYTE_ORDER_MARK = "\ufeff".encode()  # without it, Excel takes UTF-8 for the machine's old code page
_COLUMNS = "source language model sentence start end page paragraph label part confidence by text".split()  # noqa: SIM905
_LAST_COLUMNS = ["voice", "opinion", "author", "result", *Metadata._fields]
_OPENS_A_FORMULA = tuple("=+-@＝＋－＠")


def header(with_highlights: bool) -> bytes:
    return BYTE_ORDER_MARK + encoded(
        [[*_COLUMNS, *(["highlights", "notes"] if with_highlights else []), *_LAST_COLUMNS]]
    )


def write(content: ExportContent) -> bytes:
    segmentation, document = content.segmentation, content.segmentation.document
    decision = inert(document.source or ""), segmentation.language, inert(segmentation.model)
    touching: dict[int, list[Highlight]] = defaultdict(list)
    for highlight in content.chosen_highlights:
        first, last = map(segmentation.sentence_index_at, (highlight.start, highlight.end - 1))
        for index in range(first, last + 1):
            touching[index].append(highlight)
    result = segmentation.result.kind if segmentation.result else None
    whole = [result, *(inert(value or "") for value in content.metadata)]
    rows = []
    for index, sentence in enumerate(segmentation.sentences):
        start, end, label, part, confidence, by, page, *_ = sentence
        if content.includes(part):
            paragraph = inert(sentence.paragraph or "")
            text = inert(document.text[start:end])
            row = [*decision, index + 1, start, end, page, paragraph, label, part, confidence, by, text]
            if content.highlights is not None:
                row.append(inert("; ".join(dict.fromkeys(found.category for found in touching[index]))))
                row.append(inert("\n".join(found.signed_note for found in touching[index] if found.note)))
            opinion = segmentation.opinion_at(start)
            whose = (opinion.kind, inert(opinion.author or "")) if opinion else ("", "")
            rows.append([*row, sentence.voice, *whose, *whole])
    return encoded(rows)


def inert(cell: str) -> str:
    """The cell as text. A spreadsheet would run it as a formula, even in quotation marks."""
    cell = printable(cell)
    return "'" + cell if cell.lstrip().startswith(_OPENS_A_FORMULA) else cell


def encoded(rows: Iterable[Sequence[object]]) -> bytes:
    table = io.StringIO()
    csv.writer(table, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return table.getvalue().encode()
