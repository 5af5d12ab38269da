"""What a paragraph's style says about its function."""

import re

from lexreader.core.document import BlockKind

BODY_LEVEL = 9
_HEADING = re.compile(r"heading[ _]?(\d)|^ju_?h_?", re.IGNORECASE)  # Strasbourg's are Ju_H_...
_QUOTATION = re.compile(r"quot|zitat|citation|block text", re.IGNORECASE)


def paragraph_kind(style: str, outline: int) -> tuple[BlockKind, int]:
    """The kind and heading level, from the style's name and the outline level, which counts from 0."""
    if _QUOTATION.search(style):
        return BlockKind.QUOTATION, 0
    if 0 <= outline < BODY_LEVEL:
        return BlockKind.HEADING, outline + 1
    if named := _HEADING.search(style):
        return BlockKind.HEADING, int(named[1] or 1)
    return BlockKind.PARAGRAPH, 0
