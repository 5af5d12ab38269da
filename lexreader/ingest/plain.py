"""Plain text, however its lines were laid out. Only white space and line-end hyphens change."""

import re
from itertools import chain

from lexreader.core.document import Document
from lexreader.ingest.draft import DraftBlock, Run, assemble
from lexreader.ingest.hyphenation import Vocabulary
from lexreader.ingest.limits import check_characters
from lexreader.ingest.paragraph_numbers import number_paragraphs
from lexreader.ingest.wrapping import group_lines

# One class of characters comes first, which lets `re` skip ahead. Some files end their lines in CR CR LF.
_LINE_END = re.compile("[\n\r\v\u2028\u2029](?:(?<=\r)\r?\n)?")
_IGNORED = re.compile("[\x00\x1a\u200b\ufeff]")


def read_text(text: str) -> Document:
    check_characters(len(text))
    # A page ends where it is full, so the blank lines around a form feed say nothing.
    text = "\n".join(page.strip("\r\n") for page in _IGNORED.sub("", text).split("\f"))
    groups = group_lines(_LINE_END.split(text))
    vocabulary = Vocabulary(chain.from_iterable(groups))
    drafts = [DraftBlock([Run(vocabulary.unwrap(group))]) for group in groups]
    number_paragraphs(drafts)
    return assemble(drafts, "txt")
