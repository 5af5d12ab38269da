import re
from collections import Counter

import pypdfium2 as pdfium

from benchmarks.pdf_import import bare_text
from lexreader.ingest.options import ReadOptions
from lexreader.ingest.pdf.reader import read_pdf


def letters(text):
    return Counter(re.findall(r"\w", text))


def test_text_pdfs_lose_no_more_than_their_furniture(corpus):
    files = {path.name: path.read_bytes() for path in (corpus / "files").glob("*.pdf")}
    bare = {name: letters(bare_text(data)) for name, data in files.items()}
    with_text = [name for name in files if bare[name].total() > 1000]
    assert with_text
    for name in with_text:
        document = read_pdf(files[name], ReadOptions())
        assert (letters(document.text) - bare[name]).total() < 300, name  # filled form fields
        assert (bare[name] - letters(document.text)).total() < 200 * len(pdfium.PdfDocument(files[name])), (
            name
        )
        assert not re.search(r"Page: \d+ Date Filed|Cite as: \d|Seite \d+ von \d", document.text), name
