"""Headings, quotations and table rows, told from the body by how they are set."""

import re
from collections.abc import Sequence

from lexreader.core.document import BlockKind
from lexreader.ingest.pdf.structure.paragraphs import Paragraph, is_centred

_ENUMERATOR = re.compile(
    r"(?:(?P<roman>[IVX]{1,5})|(?P<letter>[A-H])|(?P<digits>\d{1,2}(?:\.\d{1,2})*))(?:[.)]|\s?[-–—]|$)(?:\s|$)"
)
# Courts set their ruling and their names in bold too, and a heading's label cannot be changed by the model.
_NO_HEADING = re.compile(
    r"(?i)\b(?:affirmed|reversed|remanded|vacated|dismissed|allowed|granted|denied|ordered|v|vs|judge|justice"
    r"|lord|lady|j)\b|\d{3}|[,;]$"
)
_COUNTER = re.compile(r"(?!V\.)[IVX]{1,5}\.?|[A-H]\.?|[a-h]|\d\.?")
_OPENING_QUOTES = "\"“„«»‘‚'「『"
_PROSE_CHARACTERS = 120


def kinds_of(paragraphs: Sequence[Paragraph], body_size: float) -> list[tuple[BlockKind, int]]:
    """Each paragraph's kind, and its level if it is a heading."""
    kinds = [(BlockKind.PARAGRAPH, 0)] * len(paragraphs)
    prose = [_is_prose(paragraph) for paragraph in paragraphs]
    first_prose = prose.index(True) if any(prose) else len(prose)
    for at in reversed(range(len(paragraphs) - 1)):
        introduces = (
            prose[at + 1] or kinds[at + 1][0] is BlockKind.HEADING or _is_lone_counter(paragraphs[at])
        )
        if introduces and (level := _heading_level(paragraphs[at], body_size, in_caption=at < first_prose)):
            kinds[at] = BlockKind.HEADING, level
    for at, paragraph in enumerate(paragraphs):
        if paragraph.lines[0].row:
            kinds[at] = BlockKind.TABLE_ROW, 0
        elif at > first_prose and kinds[at][0] is BlockKind.PARAGRAPH:
            quoting = kinds[at - 1][0] is BlockKind.QUOTATION
            if _is_quotation(paragraph, paragraphs[at - 1], quoting, body_size):
                kinds[at] = BlockKind.QUOTATION, 0
    return kinds


def _is_prose(paragraph: Paragraph) -> bool:
    lines = paragraph.lines
    long = sum(len(line.text) for line in lines) > _PROSE_CHARACTERS
    reads_on = len(lines) > 2 or (lines[-1].finished and (long or bool(lines[0].number)))
    return reads_on and not lines[0].bold and not lines[0].text.isupper() and not lines[0].row


def _is_lone_counter(paragraph: Paragraph) -> bool:
    """A section's numeral or letter, centred on a line of its own."""
    line = paragraph.lines[0]
    return (
        len(line.text) < 7 and bool(_COUNTER.fullmatch(line.text)) and is_centred(line, paragraph.columns[0])
    )


def _heading_level(paragraph: Paragraph, body_size: float, in_caption: bool) -> int:
    lines, first = paragraph.lines, paragraph.lines[0]
    if len(lines) > 2 or first.row:
        return 0
    text = " ".join(line.text for line in lines)
    enumerator = _ENUMERATOR.match(text)
    title = text[enumerator.end() :] if enumerator else text
    level = 3 if enumerator and enumerator["digits"] else 2 if enumerator and enumerator["letter"] else 1
    if _is_lone_counter(paragraph):
        return 4 if text.islower() else level
    if not title:
        return 0 if text[0].isdigit() or (in_caption and text[0] == "V") else level
    words = len(re.findall(r"\w\w+", title))
    ends_as_sentence = lines[-1].finished and not (
        title.endswith("?") or (title.endswith(":") and words <= 2)
    )
    if (
        ends_as_sentence
        or words > 14
        or not title[0].isalpha()
        or title[0].islower()
        or _NO_HEADING.search(title)
    ):
        return 0
    emphatic = all(line.bold for line in lines) or (
        first.size > 1.15 * body_size and not paragraph.columns[0].page.ocr
    )
    if enumerator and not enumerator["digits"] and len(enumerator[0]) > 1:
        named = enumerator["letter"] or enumerator[0][0] == "V"  # may be a judge's initial
        return level if emphatic or (title.isupper() and not named) else 0
    return level if emphatic and (not in_caption or bool(enumerator)) else 0


def _is_quotation(paragraph: Paragraph, before: Paragraph, quoting: bool, body_size: float) -> bool:
    placed = list(zip(paragraph.lines, paragraph.columns, strict=True))
    first, column = placed[0]
    indent = min(line.left - its.left for line, its in placed)
    opens_with_quote = first.text[0] in _OPENING_QUOTES
    if (
        indent < 0.8 * first.size
        or first.number
        or first.bold
        or _is_capitals(first.text)
        or indent > 0.3 * (column.right - column.left)
    ):
        return False
    if quoting:
        same_indent = abs(indent - (before.lines[-1].left - before.columns[-1].left)) < 0.5 * first.size
        if same_indent and len(placed) > 1:
            return True
    introduced = before.lines[-1].text.endswith(":")
    if len(placed) == 1:
        return opens_with_quote and (introduced or quoting)
    narrow = min(its.right - line.right for line, its in placed) > 0.8 * first.size
    set_apart = first.size < 0.94 * body_size or (narrow and (len(placed) > 3 or column.justified))
    follows_prose = introduced or quoting or (_is_prose(before) and not _ENUMERATOR.match(first.text))
    return opens_with_quote or (set_apart and follows_prose)


def _is_capitals(text: str) -> bool:
    return 2 * sum(map(str.isupper, text)) > len(text)
