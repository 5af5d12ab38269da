"""The rows and columns that a table's borders mark out."""

from itertools import pairwise

import numpy as np

from lexreader.ingest.pdf.extract.artwork import THIN, Artwork
from lexreader.ingest.pdf.extract.frame import Array, Frame
from lexreader.ingest.pdf.extract.layout import GridRow

_MOST_LINES = 4000
_LOWEST_ROW = 6  # points


def grid_of(artwork: Artwork, frame: Frame) -> list[GridRow]:
    """From top to bottom, each row that has borders all round and at least two cells."""
    if not 3 < artwork.is_path.sum() < _MOST_LINES:
        return []
    across, down = _borders(artwork, frame)
    if len(down) < 3:
        return []
    # An underline within a cell does not reach the cell's sides.
    across = across[[_is_held(line, down) for line in across]] if len(across) else across
    rows = []
    for top, bottom in pairwise(_distinct(across[:, 0])):
        ends = across[np.abs(across[:, 0] - bottom) < 2 * THIN, 1:]
        spanning = down[(down[:, 1] < top + 2 * THIN) & (down[:, 2] > bottom - 2 * THIN), 0]
        edges = _distinct(spanning[(spanning > ends.min() - THIN) & (spanning < ends.max() + THIN)])
        if len(edges) > 2 and bottom - top > _LOWEST_ROW:
            rows.append(GridRow(top, bottom, tuple(edges)))
    return rows if len(rows) > 1 else []


def _borders(artwork: Artwork, frame: Frame) -> tuple[Array, Array]:
    """The level lines as y, left and right; the upright ones as x, top and bottom."""
    left, top, right, bottom = frame.boxes(artwork.areas)
    framed = artwork.paint[1].copy()
    framed[framed] = np.isin(artwork.corner_counts(framed), (4, 5))
    level = artwork.is_path & (bottom - top < THIN) & (right - left > _LOWEST_ROW)
    upright = artwork.is_path & (right - left < THIN) & (bottom - top > _LOWEST_ROW)
    across = [np.stack([y, left, right], axis=1)[it] for y, it in ((top, level | framed), (bottom, framed))]
    down = [np.stack([x, top, bottom], axis=1)[it] for x, it in ((left, upright | framed), (right, framed))]
    return np.vstack(across), np.vstack(down)


def _is_held(line: Array, down: Array) -> bool:
    y, left, right = line
    xs = down[(down[:, 1] - THIN < y) & (y < down[:, 2] + THIN), 0]
    return bool(len(xs) and max(np.abs(xs - left).min(), np.abs(xs - right).min()) < THIN + 1)


def _distinct(places: Array) -> list[float]:
    """In order, with a double line counted once."""
    places = np.sort(places)
    return list(places[np.diff(places, prepend=-np.inf) > THIN + 1].tolist())
