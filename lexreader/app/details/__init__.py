"""Reading a decision's court, date and case number from its caption. In doubt, a field stays blank."""

from lexreader.app.details.caption import caption_lines, court_that_numbers
from lexreader.app.details.court import court_in
from lexreader.app.details.dates import date_of
from lexreader.app.details.number import number_in
from lexreader.core.document import Document


def read_details(document: Document, language: str) -> dict[str, str]:
    """By the fields of Details. The title is read when the decision is opened."""
    lines = caption_lines(document)
    number = number_in(lines)
    return {
        "court": court_in(lines, language) or court_that_numbers(number),
        "date": date_of(document, lines, language),
        "number": number,
    }
