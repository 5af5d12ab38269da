"""Text that is in the file but that the page hides, as under a black box.

Geometry says where to look, and a picture of the page decides: white type on a black band can be read.
"""

from collections.abc import Sequence

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from lexreader.core.document import REDACTED
from lexreader.ingest.pdf.extract.annotations import Annotation
from lexreader.ingest.pdf.extract.artwork import Artwork
from lexreader.ingest.pdf.extract.frame import (
    Area,
    Array,
    Flags,
    Frame,
    Indices,
    area_around,
    centres,
    holds,
    holds_any,
)
from lexreader.ingest.pdf.extract.glyphs import Glyphs, Inset
from lexreader.ingest.pdf.extract.picture import BLACK, Picture, black_bars, grey_picture

_SCALE = 2  # pixels a point
_HIGHEST_PATCH = 40  # points
_MOST_SHAPES = 1000  # with more, looking at every glyph is quicker


def blackouts(page: pdfium.PdfPage, annotations: Sequence[Annotation]) -> list[Area]:
    """The areas that annotations black out, or mark to be blacked out."""
    marked = [area for mark in annotations if mark.kind == pdfium_c.FPDF_ANNOT_REDACT for area in mark.areas]
    others = [area for mark in annotations if may_cover(mark) for area in mark.areas]
    if others:
        picture = grey_picture(page, _SCALE)
        parts = (picture[t:b, l:r] for l, t, r, b in _pixels(np.array(others), page, picture))  # noqa: E741
        marked += (a for a, it in zip(others, parts, strict=True) if it.size and np.mean(it < BLACK) > 0.9)
    return marked


def without_covered_text(
    page: pdfium.PdfPage,
    glyphs: Glyphs,
    artwork: Artwork,
    annotations: Sequence[Annotation],
    black: list[Area],
) -> tuple[Glyphs, list[Inset], list[Area]]:
    """The glyphs that show, a notice for each gap in them, and where the others lie."""
    if not (black or annotations or artwork.is_broad.any()):
        return glyphs, [], []
    middles = centres(glyphs.boxes)
    hidden = holds_any(np.array(black).reshape(-1, 4), middles)
    redacted = hidden.copy()
    suspects = _under_shapes(glyphs, middles, artwork, annotations)
    in_scan = _under_bars_of_scan(page, glyphs, artwork)
    if suspects.any() or in_scan.any():
        dark, blank = _look_at(page, glyphs, suspects | in_scan)
        redacted |= dark
        # The text layer of a scan is invisible by design, and seldom lies just where the print does.
        hidden = redacted | (blank & suspects & ~(glyphs.inkless & artwork.is_large_picture.any()))
        hidden |= _overwritten(glyphs, middles, artwork, suspects & ~hidden)
    runs = _runs(glyphs, hidden) if hidden.any() else []
    areas = [area_around(glyphs.boxes[run]) for run in runs]
    insets = [
        Inset(REDACTED, area, needs_text=not redacted[run].any())
        for run, area in zip(runs, areas, strict=True)
        if redacted[run].any() or not glyphs.inkless[run].all()
    ]
    insets += (Inset(REDACTED, bar, needs_text=True) for bar in _emptied_bars(artwork, middles))
    return glyphs.where(~hidden), insets, areas


def may_cover(mark: Annotation) -> bool:
    """Whether an annotation of this kind and colour can hide what is under it."""
    if mark.is_highlight:
        return mark.kind == pdfium_c.FPDF_ANNOT_HIGHLIGHT and max(mark.colour or (0,)) < BLACK
    return mark.kind not in (pdfium_c.FPDF_ANNOT_REDACT, pdfium_c.FPDF_ANNOT_TEXT)


def _under_shapes(
    glyphs: Glyphs, middles: Array, artwork: Artwork, annotations: Sequence[Annotation]
) -> Flags:
    """Glyphs that something is drawn over, or that stand on a ground of much their own colour."""
    drawn = [area for mark in annotations if may_cover(mark) for area in mark.areas]
    suspects = holds_any(np.array(drawn).reshape(-1, 4), middles)
    filled, stroked, colours = artwork.paint
    is_solid = filled | ~artwork.is_path
    is_solid[stroked] |= artwork.corner_counts(stroked) < 4  # a thick line, and not a frame
    shapes = np.flatnonzero(is_solid & artwork.is_broad & ~artwork.is_large_picture)
    if len(shapes) > _MOST_SHAPES:
        return np.ones(len(middles), bool)
    order = artwork.order_of(glyphs.objects) if len(shapes) else shapes
    is_pale = artwork.is_path & (colours.min(axis=1) > 150)
    by_height = np.argsort(middles[:, 1]) if len(shapes) else shapes
    bands = np.searchsorted(middles[by_height, 1], artwork.areas[shapes][:, [1, 3]]).tolist()
    for shape, (first, last) in zip(shapes.tolist(), bands, strict=True):
        level = by_height[first:last]
        if is_pale[shape]:
            level = level[(order[level] < artwork.order[shape]) | glyphs.inkless[level]]
        if len(level):
            suspects[level] |= holds(artwork.areas[shape], middles[level])
    return suspects


def _overwritten(glyphs: Glyphs, middles: Array, artwork: Artwork, suspects: Flags) -> Flags:
    """Glyphs under a patch that has new words on it, so that the picture shows ink in their place."""
    filled, _, _ = artwork.paint
    patches = filled & (artwork.sides.min(axis=1) < _HIGHEST_PATCH)
    patches[patches] = artwork.corner_counts(patches) <= 5
    order, hidden = artwork.order_of(glyphs.objects), np.zeros(len(middles), bool)
    for patch in np.flatnonzero(patches)[:_MOST_SHAPES].tolist():
        inside, earlier = holds(artwork.areas[patch], middles), order < artwork.order[patch]
        if (inside & earlier & suspects).any() and (inside & ~earlier).any() and artwork.is_opaque(patch):
            hidden |= inside & earlier
    return hidden


def _under_bars_of_scan(page: pdfium.PdfPage, glyphs: Glyphs, artwork: Artwork) -> Flags:
    """A name may have been blacked out in a scan's picture and left in its text layer."""
    pictures = np.flatnonzero(artwork.is_large_picture)
    # A text layer is invisible, or lies under the scan. A watermark is coarser than any scan.
    is_layer = len(pictures) and (
        glyphs.inkless.any()
        or (
            (artwork.order_of(glyphs.objects) < artwork.order[pictures[-1]]).any()
            and artwork.is_fine(pictures[-1])
        )
    )
    bars = black_bars(grey_picture(page, 1, annotations=False), 1) if is_layer else []
    if not bars:
        return np.zeros(len(glyphs.boxes), bool)
    return holds_any(np.array(bars), centres(Frame.as_shown(page).fractions(glyphs.boxes)))


def _look_at(page: pdfium.PdfPage, glyphs: Glyphs, chosen: Flags) -> tuple[Flags, Flags]:
    """For each glyph: whether the page is black where it should stand, and whether it is of one colour."""
    picture = grey_picture(page, _SCALE)
    indices = np.flatnonzero(chosen)
    dark, blank = np.zeros((2, len(chosen)), bool)
    for index, box in zip(indices.tolist(), _pixels(_cores(glyphs, indices), page, picture), strict=True):
        left, top, right, bottom = box
        if (part := picture[top:bottom, left:right]).size:
            darkest, lightest = int(part.min()), int(part.max())
            blank[index] = lightest - darkest < 12
            # A box that was drawn by hand may stop short of a letter's edge.
            dark[index] = darkest < BLACK and (lightest < BLACK or np.mean(part < darkest + 12) > 0.9)
    # A comma or a quotation mark has no ink in its core, so it goes with the letter beside it.
    is_sign = np.array([not chr(code).isalnum() for code in glyphs.codes[glyphs.places[indices]].tolist()])
    letters, signs = indices[~is_sign], indices[is_sign]
    after = np.searchsorted(letters, signs)
    for flags in (dark, blank) if len(letters) else ():
        flags[signs] &= flags[letters.take(after, mode="clip")] | flags[letters.take(after - 1, mode="clip")]
    return dark, blank


def _cores(glyphs: Glyphs, indices: Indices) -> Array:
    """The part of each glyph's box that a small letter fills."""
    boxes = glyphs.boxes[indices]
    halves = np.abs(boxes[:, 2:] - boxes[:, :2]) / 2
    is_level = np.abs(np.cos(np.radians(glyphs.angles[indices]))) > 0.7
    reach = np.minimum(0.26 * glyphs.sizes[indices], halves.max(axis=1))
    halves = np.where(np.column_stack([is_level, ~is_level]), halves, reach[:, None])
    return np.hstack([centres(boxes) - halves, centres(boxes) + halves])


def _pixels(areas: Array, page: pdfium.PdfPage, picture: Picture) -> list[list[int]]:
    """Left, top, right and bottom of the pixels that lie wholly within each area."""
    edges = Frame.as_shown(page).fractions(np.nan_to_num(areas)) * (picture.shape[::-1] * 2)
    return np.hstack([np.ceil(edges[:, :2]), edges[:, 2:]]).astype(int).tolist()  # type: ignore[no-any-return]


def _runs(glyphs: Glyphs, hidden: Flags) -> list[Indices]:
    """The hidden glyphs, grouped where they follow one another on a line."""
    indices = np.flatnonzero(hidden)
    strides = np.abs(np.diff(centres(glyphs.boxes[indices]), axis=0)) / glyphs.sizes[indices[1:], None]
    breaks = (np.diff(indices) > 1) | (strides.min(axis=1) > 0.6) | (strides.max(axis=1) > 3)
    return np.split(indices, np.flatnonzero(breaks) + 1)


def _emptied_bars(artwork: Artwork, middles: Array) -> list[Area]:
    """Black boxes of the height of a line, from under which the words have been taken."""
    filled, _, colours = artwork.paint
    shorter, longer = np.sort(artwork.sides, axis=1).T
    bars = filled & (colours.max(axis=1) < BLACK) & (shorter > 7) & (shorter < 25) & (longer > 1.3 * shorter)
    areas = artwork.areas[bars][artwork.corner_counts(bars) <= 6][:_MOST_SHAPES]
    return [area_around(area[None]) for area in areas if not holds(area, middles).any()]
