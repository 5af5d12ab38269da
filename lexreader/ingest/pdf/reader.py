"""Read a PDF as a Document."""

from lexreader.core.document import Document
from lexreader.ingest.draft import DraftBlock, Place, Run, assemble
from lexreader.ingest.hyphenation import Vocabulary
from lexreader.ingest.options import ReadOptions
from lexreader.ingest.pdf.file import open_page, open_pdf


def read_pdf(data: bytes, options: ReadOptions) -> Document:
    drafts = []
    with open_pdf(data, options.password) as pdf:
        for number in range(1, len(pdf) + 1):
            options.progress("Reading pages", number - 1, len(pdf))
            with open_page(pdf, number) as page:
                text = page.get_textpage().get_text_range().replace("\ufffe", "-\n")
            lines = [line.strip() for line in text.splitlines()]
            drafts.append(DraftBlock([Run(Vocabulary(lines).unwrap(lines), place=Place(number))]))
    return assemble(drafts, "pdf")
