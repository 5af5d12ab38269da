"""Plain text, however its lines were laid out. Only white space and line-end hyphens change."""

from lexreader.core.document import Document
from lexreader.ingest.draft import DraftBlock, Run, assemble
from lexreader.ingest.limits import check_characters
from lexreader.ingest.paragraph_numbers import number_paragraphs
from lexreader.ingest.wrapping import paragraphs_of


def read_text(text: str) -> Document:
    check_characters(len(text))
    drafts = [DraftBlock([Run(paragraph)]) for paragraph in paragraphs_of(text)]
    number_paragraphs(drafts)
    return assemble(drafts, "txt")
