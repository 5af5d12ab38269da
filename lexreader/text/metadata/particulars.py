"""A decision's court, date, number and citation, from its markup, caption and close."""

from lexreader.core.document import Document
from lexreader.core.metadata import Metadata
from lexreader.text.metadata.citation import citation_in
from lexreader.text.metadata.court import court_in, court_that_numbers
from lexreader.text.metadata.dates import dates_in
from lexreader.text.metadata.mentions import choose, ends_of
from lexreader.text.metadata.number import own_number
from lexreader.text.metadata.own_date import date_mentions


def particulars_of(document: Document, lines: list[str], language: str) -> Metadata:
    """All but the title. What the file's markup declares comes before what is read from its words."""
    declared, ends = document.declared, ends_of(document)
    dates = dates_in(ends.text, language)
    citation = declared.citation or citation_in(lines) or declared.ecli
    number = declared.number or own_number(ends, dates, citation)
    date = declared.date or choose("date", date_mentions(ends, dates, citation, number))
    court = court_that_numbers(citation, number) or declared.court or court_in(lines, language, document.text)
    return Metadata.of("", court, date, number, citation)
