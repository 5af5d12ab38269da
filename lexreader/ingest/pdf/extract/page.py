"""One page of a PDF as a reader sees it: its text layer with the fields filled in and nothing hidden."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from lexreader.ingest.pdf.extract.annotations import Annotation, annotations_on
from lexreader.ingest.pdf.extract.artwork import Artwork
from lexreader.ingest.pdf.extract.covered import blackouts, may_cover, without_covered_text
from lexreader.ingest.pdf.extract.file import open_page
from lexreader.ingest.pdf.extract.forms import Fields, fields_on, flatten
from lexreader.ingest.pdf.extract.frame import Area, Array, Frame, centres, holds, holds_any
from lexreader.ingest.pdf.extract.glyphs import Glyphs, read_glyphs
from lexreader.ingest.pdf.extract.layout import Box, Omission, Page, PageHighlight, Reason
from lexreader.ingest.pdf.extract.text_layer import read_text_layer
from lexreader.ingest.pdf.extract.ticks import read_ticks

_OWN_AUTHOR = "LexReader"
_ECLI = re.compile(r"ECLI:[\w:.]{9,60}")
_WITH_WORDS = (pdfium_c.FPDF_ANNOT_FREETEXT, pdfium_c.FPDF_ANNOT_STAMP)


@contextmanager
def read_page(pdf: pdfium.PdfDocument, number: int) -> Iterator[tuple[Page, pdfium.PdfPage, Artwork]]:
    """The page as read, and while it is open, the page itself and its artwork. It is changed in memory."""
    with open_page(pdf, number) as opened:
        annotations, fields = annotations_on(opened), fields_on(opened)
        black = blackouts(opened, annotations)
        if not fields.drawn:
            artwork = Artwork(opened)
            yield _read(opened, number, artwork, annotations, black, fields), opened, artwork
            return
        flatten(opened, fields.drawn)
    with open_page(pdf, number) as opened:
        artwork = Artwork(opened)
        yield _read(opened, number, artwork, annotations, black, fields), opened, artwork


def _read(
    opened: pdfium.PdfPage,
    number: int,
    artwork: Artwork,
    annotations: list[Annotation],
    black: list[Area],
    fields: Fields,
) -> Page:
    shown = Frame.as_shown(opened)
    page, covered = Page(number, *shown.size, []), list[Area]()
    if glyphs := read_glyphs(opened):
        glyphs = _finite(glyphs)
        glyphs, notices, covered = without_covered_text(opened, glyphs, artwork, annotations, black)
        unseen = glyphs.inkless.copy()
        if unseen.any():  # words that the page does not show are not the court's
            unseen[unseen] = ~artwork.lies_behind(glyphs.boxes[unseen])
        shown_fields = [
            it for it in fields.insets if not holds_any(_rows(black), centres(_rows([it.area])))[0]
        ]
        seen, boxes = read_ticks(glyphs.where(~unseen), artwork, annotations, shown_fields)
        page = read_text_layer(seen, notices + boxes, artwork, shown, number)
        if unseen.any():
            page.omitted.append(Omission(number, Reason.INVISIBLE, glyphs.where(unseen).text))
    if covered or black:
        page.covered, page.blackouts = _boxes(covered, shown), _boxes(black, shown)
        page.omitted += (Omission(number, Reason.COVERED, "", box) for box in page.covered)
    if laid_over := fields.unread + [mark.areas[0] for mark in annotations if mark.kind in _WITH_WORDS]:
        page.omitted += (Omission(number, Reason.COMMENT, "", box) for box in _boxes(laid_over, shown))
    # A registry may stamp the decision's identifier on it as a comment.
    page.asides += (mark.note for mark in annotations if _ECLI.fullmatch(mark.note))
    page.highlights = [_highlight(mark, glyphs, shown) for mark in annotations if _is_a_readers(mark)]
    return page


@np.errstate(all="ignore")
def _finite(glyphs: Glyphs) -> Glyphs:
    """Without those whose matrix overflowed."""
    geometry = glyphs.boxes, glyphs.origins, glyphs.angles, glyphs.sizes
    if np.isfinite(sum(column.sum() for column in geometry)):
        return glyphs
    return glyphs.where(np.asarray(np.isfinite(np.column_stack(geometry)).all(axis=1)))


def _rows(areas: list[Area]) -> Array:
    rows: Array = np.nan_to_num(np.array(areas).reshape(-1, 4))
    return rows


def _boxes(areas: list[Area], shown: Frame) -> list[Box]:
    return list(map(tuple, shown.fractions(_rows(areas)).tolist()))


def _is_a_readers(mark: Annotation) -> bool:
    """In LexReader's own copies, a label's author is LexReader, and a highlight's is its subject."""
    is_own = mark.author == _OWN_AUTHOR or (bool(mark.author) and mark.author == mark.subject)
    return mark.is_highlight and not is_own and not may_cover(mark)


def _highlight(mark: Annotation, glyphs: Glyphs | None, shown: Frame) -> PageHighlight:
    words = [""] * len(mark.areas)
    if glyphs:
        middles = centres(glyphs.boxes)
        words = ["".join(glyphs.where(holds(area, middles)).text.split()) for area in mark.areas]
    colour = "#" + bytes(mark.colour).hex() if mark.colour else None
    lines = list(zip(_boxes(mark.areas, shown), words, strict=True))
    return PageHighlight(
        lines, colour, mark.author.strip() or None, "\n".join(mark.note.splitlines()).strip()
    )
