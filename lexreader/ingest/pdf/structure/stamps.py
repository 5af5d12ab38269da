"""What a registry stamps on a decision after the court has written it."""

import re

from lexreader.ingest.pdf.extract.layout import Line, Page, Piece

_DOCKET_FIELDS = re.compile(
    r"\b(?:Case(?=:? ?\S*\d)|Doc(?:ument|\.)?(?=:? ?#?:? ?\d)|Filed(?=:? ?\d+/)|Entered(?= \d+/)"
    r"|Page(?=:? ?\d)|Page ?ID|Entry ID|DktEntry|ECF No|NYSCEF|INDEX NO)"
)
_FILED = re.compile(r"(?:ELECTRONICALLY |E-)?(?:F ?I ?L ?E ?D|RECEIVED|ENTERED)|Electronically Filed")


def is_docket_stamp(text: str) -> bool:
    """The line that electronic filing prints across each page."""
    fields = set(_DOCKET_FIELDS.findall(text))
    return len(fields) >= 3 and sum(map(str.islower, text.split())) <= 2


def set_filing_stamp_aside(page: Page) -> None:
    """The clerk's "FILED" with the date and court below it, in a corner beside the caption."""
    stamp: list[Piece] = []
    for line in page.lines:
        if line.baseline > page.height / 2 or (
            stamp and line.baseline - stamp[-1].baseline > 2.2 * line.size
        ):
            break
        cell = line.cells()[-1]
        if cell[0].left < 0.62 * page.width:
            continue
        if not stamp and not _FILED.fullmatch(Line(cell).text):
            continue
        if not stamp or abs(cell[0].left + cell[-1].right - stamp[0].left - stamp[0].right) < 40:
            stamp += cell
    if stamp:
        page.asides.append(" ".join(piece.text for piece in stamp))
        rests = ([piece for piece in line.pieces if piece not in stamp] for line in page.lines)
        page.lines = [Line(rest) for rest in rests if rest]
