"""Reading a decision's court, date and case number from its caption. In doubt, a field stays blank."""

from lexreader.core.document import Document
from lexreader.core.metadata import Metadata
from lexreader.text.metadata.caption import caption_lines, court_that_numbers
from lexreader.text.metadata.court import court_in
from lexreader.text.metadata.dates import date_of
from lexreader.text.metadata.number import number_in
from lexreader.text.metadata.title import title_of


def read_details(document: Document, language: str) -> Metadata:
    lines, declared = caption_lines(document), document.declared
    number = declared.number or number_in(lines)
    court = declared.court or court_in(lines, language) or court_that_numbers(number)
    date = declared.date or date_of(document, lines, language)
    return Metadata.of(title_of(document), court, date, number, declared.citation or declared.ecli)
