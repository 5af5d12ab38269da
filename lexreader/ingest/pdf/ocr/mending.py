"""Errors of OCR that only the rest of the document can show up."""

import re
from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches
from functools import partial
from statistics import median

from lexreader.ingest.pdf.extract.layout import Line, Page, usual_size

# Tesseract stumbles over small capitals, in which a report names the judge who is about to speak.
_MISREAD_TITLE = re.compile(r"\bL[oO][rRkx][pPD]\b(?:(\s)([A-Z][^\W\d_]+))?")
_WELL_READ_NAME = re.compile(r"\bLord ([A-Z][a-z]{2,})")


def steady_sizes(pages: Sequence[Page]) -> None:
    """Tesseract's measure of the type varies from line to line. Only a lasting change is a real one."""
    body = usual_size(line for page in pages for line in page.lines)
    for page in pages:
        sizes = [line.size if len(line.text) > 20 else None for line in page.lines]
        for at, line in enumerate(page.lines):
            around = [size for size in sizes[max(at - 1, 0) : at + 2] if size]
            above = page.lines[at - 1]
            is_close = 0 < line.baseline - above.baseline < 1.5 * above.size
            size = median([*around, line.size]) if around else above.size if is_close else body
            size = body if 0.88 < size / body < 1.2 else size
            page.lines[at] = Line(
                [piece._replace(size=size, baseline=line.baseline) for piece in line.pieces]
            )


def mend_judges_names(pages: Sequence[Page]) -> None:
    """Turn "Lorp Oakcs" into "Lord Oakes", if OCR doubted the name and the text settles on one like it."""
    names = Counter(
        name
        for page in pages
        for name in _WELL_READ_NAME.findall(" ".join(line.text for line in page.lines))
        if name not in page.unsure
    )
    for page in pages if names else ():
        mend = partial(_MISREAD_TITLE.sub, partial(_title_and_name, names, page.unsure))
        for at, line in enumerate(page.lines):
            if _MISREAD_TITLE.search(line.text):
                texts = mend("\n".join(piece.text for piece in line.pieces)).split("\n")
                page.lines[at] = Line(
                    [it._replace(text=text) for it, text in zip(line.pieces, texts, strict=False)]
                )


def _title_and_name(names: Counter[str], unsure: frozenset[str], found: re.Match[str]) -> str:
    space, name = found.groups("")
    if name in unsure:
        alike = [it for it in get_close_matches(name.title(), names, 9, 0.6) if it[0] == name[0]]
        usual = [it for it in alike if names[it] > 0.7 * sum(map(names.__getitem__, alike))]
        name = usual[0] if usual else name
    return f"Lord{space}{name}"
