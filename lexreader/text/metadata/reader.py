"""Reading a decision's court, date and case number from its caption. In doubt, a field stays blank."""

from lexreader.core.document import Document
from lexreader.text.metadata.caption import caption_lines, court_that_numbers
from lexreader.text.metadata.court import court_in
from lexreader.text.metadata.dates import date_of
from lexreader.text.metadata.number import number_in


def read_details(document: Document, language: str) -> dict[str, str]:
    """By the fields of Details. The title is read when the decision is opened."""
    lines = caption_lines(document)
    number = number_in(lines)
    return {
        "court": court_in(lines, language) or court_that_numbers(number),
        "date": date_of(document, lines, language),
        "number": number,
    }
