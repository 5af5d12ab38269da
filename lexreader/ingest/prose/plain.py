"""Plain text, however its lines were laid out."""

import re
from itertools import chain, pairwise

from lexreader.core.document import Document
from lexreader.ingest.draft import DraftBlock, Run, assemble
from lexreader.ingest.limits import check_characters
from lexreader.ingest.prose.hyphenation import Vocabulary
from lexreader.ingest.prose.paragraph_numbers import number_paragraphs
from lexreader.ingest.prose.star_pages import lift_star_pages
from lexreader.ingest.prose.wrapping import group_lines

_IGNORED = "\x00\x1a\u200b\ufeff"
_LINE_ENDS = ("\r\r\n", "\r\n", "\r", "\v", "\u2028", "\u2029")
# "- 3 -", "Page 3 of 9", or a bare number before a form feed. The line feed comes first for speed.
_PAGE_NUMBER = re.compile(
    r"\n[ \t]*+(?:[-–] ?(\d{1,4}) ?[-–]|Page (\d{1,4})(?: of \d{1,4})?|(\d{1,4})(?=\s{1,9}\f))"
    r"[ \t]*(?=[\r\n\f]|\Z)"
)
_WITHIN_A_SENTENCE = re.compile(r"[^\n]{25}[^\W\d]\s*\Z")


def read_pages(text: str) -> Document:
    """Text that may have been taken from pages, with their numbers in the middle of its sentences."""
    check_characters(len(text))
    found = list(_PAGE_NUMBER.finditer(text))
    values = [int(number[number.lastindex or 0]) for number in found]
    counts_up = len(values) > 1 and all(after == before + 1 for before, after in pairwise(values))
    # Sections are numbered like this too, but never begin within a sentence.
    if counts_up and any(_WITHIN_A_SENTENCE.search(text[max(n.start() - 60, 0) : n.start()]) for n in found):
        text = _PAGE_NUMBER.sub("\f", text)
    drafts = paragraphs_of(text)
    lift_star_pages(drafts)
    number_paragraphs(drafts)
    return assemble(drafts, "txt")


def read_text(text: str) -> Document:
    """Only white space and line-end hyphens change, so that offsets into the text can be carried over."""
    drafts = paragraphs_of(text)
    number_paragraphs(drafts)
    return assemble(drafts, "txt")


def paragraphs_of(text: str) -> list[DraftBlock]:
    """The text's paragraphs, with their wrapped lines joined."""
    check_characters(len(text))
    for character in _IGNORED:
        text = text.replace(character, "")
    for line_end in _LINE_ENDS:
        if line_end[0] in text:
            text = text.replace(line_end, "\n")
    # A page ends where it is full, so the blank lines around a form feed say nothing.
    pages = (page.strip("\n") for page in text.split("\f"))
    groups = group_lines("\n".join(filter(None, pages)).split("\n"))
    vocabulary = Vocabulary(chain.from_iterable(groups))
    return [DraftBlock([Run(vocabulary.unwrap(group))]) for group in groups]
