"""A copy of a PDF from which the words under its black boxes are really gone."""

import pypdfium2 as pdfium

from lexreader.ingest.pdf.extract.file import open_page, open_pdf
from lexreader.ingest.pdf.extract.layout import Box
from lexreader.ingest.pdf.extract.page import read_page
from lexreader.ingest.pdf.extract.picture import affordable_scale

_SCALE = 200 / 72


def pages_to_redact(data: bytes, password: str | None) -> dict[int, list[Box]]:
    """The pages that hold hidden words, each with the parts that must be painted black."""
    found: dict[int, list[Box]] = {}
    may_be_shared = False
    with open_pdf(data, password) as pdf:  # by itself, since reading changes the pages in memory
        pdf.init_forms()
        for number in range(1, len(pdf) + 1):
            with read_page(pdf, number) as (page, _, artwork):
                if page.covered or page.blackouts:
                    found[number] = page.blackouts
                    may_be_shared = may_be_shared or artwork.is_nested
        # Another page may bring along the embedded drawing that holds the words.
        return {number: [] for number in range(1, len(pdf) + 1)} | found if may_be_shared else found


def redacted_copy(pdf: pdfium.PdfDocument, pictured: dict[int, list[Box]]) -> pdfium.PdfDocument:
    """A new file, with these pages as pictures. Editing the old one would leave the words somewhere in it."""
    copy = pdfium.PdfDocument.new()
    if kept := [index for index in range(len(pdf)) if index + 1 not in pictured]:
        copy.import_pages(pdf, kept)
    for number, blackouts in sorted(pictured.items()):
        with open_page(pdf, number) as page:
            _add_picture(copy, number, page, blackouts)
    return copy


def _add_picture(copy: pdfium.PdfDocument, number: int, page: pdfium.PdfPage, blackouts: list[Box]) -> None:
    bitmap = page.render(scale=affordable_scale(page, _SCALE))
    pixels = bitmap.to_numpy()
    for left, top, right, bottom in blackouts:
        rows = slice(int(top * bitmap.height), int(bottom * bitmap.height) + 1)
        pixels[rows, int(left * bitmap.width) : int(right * bitmap.width) + 1] = 0
    width, height = page.get_size()
    image = pdfium.PdfImage.new(copy)
    image.set_bitmap(bitmap)
    image.set_matrix(pdfium.PdfMatrix().scale(width, height))
    new = copy.new_page(width, height, number - 1)
    new.insert_obj(image)
    new.gen_content()
    new.close()
