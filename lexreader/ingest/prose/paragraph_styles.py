"""What a paragraph's style says about its function."""

import re

from lexreader.core.document import BlockKind

BODY_LEVEL = 9
_HEADING = re.compile(r"heading[ _]?([1-9])", re.IGNORECASE)
_STRASBOURG_HEADINGS = ("Ju_H_Head", "Ju_H_I_Roman", "Ju_H_A", "Ju_H_1.", "Ju_H_a", "Ju_H_i", "Ju_H_alpha")
_QUOTATION = re.compile(r"quot|zitat|citation|block text", re.IGNORECASE)


def paragraph_kind(style: str, outline: int) -> tuple[BlockKind, int]:
    """The kind and heading level, from the style's name and the outline level, which counts from 0."""
    if _QUOTATION.search(style):
        return BlockKind.QUOTATION, 0
    if named := _HEADING.search(style):
        return BlockKind.HEADING, int(named[1])
    if style in _STRASBOURG_HEADINGS:
        return BlockKind.HEADING, _STRASBOURG_HEADINGS.index(style) + 1
    if 0 <= outline < BODY_LEVEL:
        return BlockKind.HEADING, outline + 1
    return BlockKind.PARAGRAPH, 0
