"""Reading a decision's own details."""

from lexreader.core.document import Document
from lexreader.core.metadata import Metadata
from lexreader.text.metadata.caption import caption_lines
from lexreader.text.metadata.particulars import particulars_of
from lexreader.text.metadata.title import title_from


def read_details(document: Document, language: str) -> Metadata:
    """The title, court, date, number and citation. In doubt, a field stays empty."""
    lines = caption_lines(document)
    details = particulars_of(document, lines, language)
    return details._replace(title=title_from(document, lines, details, document.source))
