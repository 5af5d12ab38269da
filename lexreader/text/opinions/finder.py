"""Divides a decision into its opinions."""

from lexreader.core.document import BlockKind, Document
from lexreader.core.opinion import Opinion, OpinionKind


def find_opinions(document: Document, language: str) -> tuple[Opinion, ...]:
    """The opinions in text order, disjoint. A decision with one voice has one."""
    body = [block for block in document.blocks if block.kind is not BlockKind.FOOTNOTE]
    return (Opinion(0, body[-1].end if body else len(document.text), None, OpinionKind.MAJORITY, True),)
