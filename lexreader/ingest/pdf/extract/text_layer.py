"""A page's text layer as lines."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lexreader.ingest.pdf.extract import right_to_left
from lexreader.ingest.pdf.extract.artwork import Artwork
from lexreader.ingest.pdf.extract.frame import Array, Flags, Frame
from lexreader.ingest.pdf.extract.glyphs import BOLD, ITALIC, STRUCK, Glyphs, Inset, decoded
from lexreader.ingest.pdf.extract.grid import grid_of
from lexreader.ingest.pdf.extract.layout import (
    SUPERSCRIPTS,
    WIDE_GAP,
    GridRow,
    Omission,
    Page,
    Piece,
    Reason,
    Rule,
    lines_of,
    with_insets,
)
from lexreader.ingest.pdf.extract.letters import (
    with_accents_joined,
    with_drop_capitals_in_line,
    without_doubled_glyphs,
)

_NO_BREAK_SPACE = 0xA0
_MAX_SKEW = 8  # degrees; text at a steeper slant is a watermark
_SIDEWAYS_TEXT_LINES = 4  # fewer lines across the page's direction are a stamp in the margin
_SHORTEST_RULE = 25  # points
_HIGHEST_STROKE = 10  # points above the baseline
_FULLEST_LINE = 1000  # glyphs
_NOTE_SIGNS = np.isin(np.arange(0x2100), [ord(sign) for sign in SUPERSCRIPTS + "*†‡"])


def read_text_layer(
    glyphs: Glyphs, insets: Sequence[Inset], artwork: Artwork, shown: Frame, number: int
) -> Page:
    """The page is turned so that most of its text is upright."""
    if not len(glyphs.places):
        return Page(number, *shown.size, lines_of(with_insets([], _inset_pieces(insets, shown, shown))))
    turns = _quarter_turns(glyphs, shown)
    counts = np.bincount(turns, minlength=5)
    upright = Frame(shown.crop, int(counts[:4].argmax()))
    level = glyphs.where(turns == upright.turns)
    rules = [
        rule
        for rule in _strike(level, artwork.rules(upright), upright)
        if rule.right - rule.left > _SHORTEST_RULE
    ]
    grid = grid_of(artwork, upright)
    pieces = _pieces(level, upright, shown, _inset_pieces(insets, upright, shown), grid)
    page = Page(number, *upright.size, lines_of(with_drop_capitals_in_line(pieces)), rules, grid)
    for turn in np.flatnonzero(counts).tolist():
        if turn == 4:
            page.omitted.append(Omission(number, Reason.WATERMARK, glyphs.where(turns == turn).text))
        elif turn != upright.turns:
            sideways = lines_of(_pieces(glyphs.where(turns == turn), Frame(shown.crop, turn), shown))
            text = " ".join(line.text for line in sideways)
            if len(sideways) >= _SIDEWAYS_TEXT_LINES:
                page.asides.append(text)
            else:
                page.omitted.append(Omission(number, Reason.SIDEWAYS, text))
    return page


def _inset_pieces(insets: Sequence[Inset], upright: Frame, shown: Frame) -> list[tuple[Piece, bool]]:
    """Each as `with_insets` takes it."""
    if not insets:
        return []
    areas = np.nan_to_num(np.array([inset.area for inset in insets]))
    places = np.stack(upright.boxes(areas), axis=1).tolist()
    return [
        (Piece.filling(inset.text, place, tuple(box)), inset.needs_text)
        for inset, place, box in zip(insets, places, shown.fractions(areas).tolist(), strict=True)
    ]


def _strike(glyphs: Glyphs, rules: list[Rule], frame: Frame) -> list[Rule]:
    """Mark the glyphs that a rule strikes through, and give the other rules."""
    if not rules:
        return rules
    _, baselines = frame.points(*glyphs.origins.T)
    left, _, right, _ = frame.boxes(glyphs.boxes)
    order = np.argsort(baselines, kind="stable")
    heights = np.array([rule.y for rule in rules])
    reach = np.searchsorted(baselines[order], [heights + 1, heights + _HIGHEST_STROKE]).T.tolist()
    others = []
    for rule, (first, last) in zip(rules, reach, strict=True):
        near = order[first : min(last, first + _FULLEST_LINE)]
        if len(near):
            rise, middles = (baselines[near] - rule.y) / glyphs.sizes[near], (left[near] + right[near]) / 2
            near = near[(rise > 0.15) & (rise < 0.5) & (middles > rule.left) & (middles < rule.right)]
        # A table's border or a form's line may cross words too, but does not begin and end with them.
        bare = rule.right - rule.left - (right[near].max() - left[near].min()) if len(near) else np.inf
        if len(near) and bare < 2 * glyphs.sizes[near[0]] and not glyphs.inkless[near].any():
            glyphs.styles[near] |= STRUCK
        else:
            others.append(rule)
    return others


def _quarter_turns(glyphs: Glyphs, shown: Frame) -> NDArray[np.int64]:
    """For each glyph, the turns that bring it upright; 4 if it is slanted or off the page."""
    turns = np.rint(glyphs.angles / 90).astype(np.int64)
    left, bottom, right, top = shown.crop
    boxes = glyphs.boxes
    visible = (boxes[:, 2] >= left) & (boxes[:, 0] <= right) & (boxes[:, 1] >= bottom) & (boxes[:, 3] <= top)
    level = np.abs(glyphs.angles - 90 * turns) < _MAX_SKEW
    if _is_set_vertically(glyphs):
        turns[turns == 0] = -1
        glyphs.origins[:, 0] = (boxes[:, 0] + boxes[:, 2] - glyphs.sizes) / 2
    return np.where(visible & level, turns % 4, 4)


def _is_set_vertically(glyphs: Glyphs) -> bool:
    """Upright Chinese or Japanese glyphs, each below the last."""
    if len(glyphs.places) < 10 or 2 * np.count_nonzero(glyphs.codes >= 0x2E80) < len(glyphs.places):
        return False
    across, down = np.abs(np.diff(glyphs.boxes[:, :2], axis=0)).T
    return bool(np.mean((down > 2 * across) & (np.abs(glyphs.angles[1:]) < _MAX_SKEW)) > 0.7)


def _pieces(
    glyphs: Glyphs,
    upright: Frame,
    shown: Frame,
    insets: Sequence[tuple[Piece, bool]] = (),
    grid: Sequence[GridRow] = (),
) -> list[Piece]:
    if not len(glyphs.places):
        return []
    glyphs = with_accents_joined(without_doubled_glyphs(glyphs))
    left, _, right, _ = upright.boxes(glyphs.boxes)
    _, baselines = upright.points(*glyphs.origins.T)
    cuts, spaced = _seams(glyphs, left, right, baselines)
    barriers = [
        GridRow(it.baseline - it.size, it.baseline + it.size, ((it.left + it.right) / 2,)) for it, _ in insets
    ]
    for top, bottom, edges in (*barriers, *grid):
        cells = np.searchsorted(edges, (left + right) / 2)
        cuts |= (np.diff(cells) != 0) & (baselines[1:] > top) & (baselines[1:] < bottom)
    has_right_to_left = right_to_left.occurs_in(glyphs.codes)
    if has_right_to_left:
        cuts = (glyphs.boxes[1:] != glyphs.boxes[:-1]).any(axis=1)  # a ligature's letters share a box
    starts = np.append(0, np.flatnonzero(cuts) + 1)
    lasts = np.append(starts[1:], len(left)) - 1
    breakable = spaced & (glyphs.codes[glyphs.places[1:] - 1] != _NO_BREAK_SPACE)
    word_lasts = np.flatnonzero(np.append(cuts | breakable, True))
    lowest, highest = np.minimum.reduceat(glyphs.boxes, starts), np.maximum.reduceat(glyphs.boxes, starts)
    columns = (
        _texts(glyphs.codes, glyphs.places[starts], glyphs.places[lasts] + 1),
        left[starts].tolist(),
        right[lasts].tolist(),
        baselines[starts].tolist(),
        glyphs.sizes[starts].tolist(),
        right[word_lasts[np.searchsorted(word_lasts, starts)]].tolist(),
        np.append(False, spaced)[starts].tolist(),
        (glyphs.styles[starts] & ITALIC > 0).tolist(),
        (glyphs.styles[starts] & BOLD > 0).tolist(),
        map(tuple, shown.fractions(np.hstack([lowest[:, [0, 3]], highest[:, [2, 1]]])).tolist()),
        (glyphs.styles[starts] & STRUCK > 0).tolist(),
    )
    pieces = [Piece._make(values) for values in zip(*columns, strict=True) if values[0]]
    pieces = with_insets(pieces, insets)
    return right_to_left.in_reading_order(pieces, upright.size[0]) if has_right_to_left else pieces


def _seams(glyphs: Glyphs, left: Array, right: Array, baselines: Array) -> tuple[Flags, Flags]:
    """Between each glyph and the next: whether a new piece starts, and whether there is a space."""
    codes, places, sizes = glyphs.codes, glyphs.places, glyphs.sizes
    letters, between, steps = codes[places], codes[places[1:] - 1], np.diff(places)
    gaps = (left[1:] - right[:-1]) / sizes[1:]
    drops = np.abs(np.diff(baselines)) / sizes[1:]
    jumps = (drops > 0.5) | (np.diff(left) < -0.5 * sizes[1:])
    cuts = jumps | (gaps > WIDE_GAP) | (drops > 0.1) | (np.diff(glyphs.styles) != 0)
    cuts |= (np.abs(np.diff(sizes)) > 0.04 * sizes[1:]) | np.diff(_NOTE_SIGNS.take(letters, mode="clip"))
    # Text layers made by OCR have spaces too narrow to see within numbers.
    digits = (letters >= ord("0")) & (letters <= ord("9"))
    is_narrow = gaps < 0.15
    if glyphs.inkless[0]:  # and a wider one after the thin 1 that opens a paragraph's number
        is_narrow |= (gaps < 0.5) & (letters[:-1] == ord("1")) & np.append(True, jumps)[:-1]
    codes[places[1:][digits[1:] & digits[:-1] & ~cuts & is_narrow & (steps == 2)] - 1] = 0
    # PDFium overlooks a narrow space that the file does not spell out, and sees one after slanting type.
    small = (letters >= ord("a")) & (letters < 0x590)
    overlooked = (gaps > 0.15) & (steps == 1) & small[1:] & small[:-1] & ~cuts
    loose = np.pad(np.abs(gaps) > 0.03, 1) & np.pad(steps == 1, 1)
    overlooked &= ~loose[:-2] & ~loose[2:]
    overlooked |= (gaps > 0.2) & (between == ord("\n")) & ~jumps & (letters[1:] < 0x2E80)
    imagined = (gaps < 0.2) & ((letters[1:] == ord(".")) | (letters[1:] == ord(",")))
    spaced = ((between == ord(" ")) | (between == _NO_BREAK_SPACE)) & ~jumps & ~imagined
    return cuts | overlooked, spaced | overlooked


def _texts(codes: NDArray[np.int64], starts: NDArray[np.intp], ends: NDArray[np.intp]) -> list[str]:
    text = decoded(codes)
    texts = [text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]
    if codes.max() >= 0xD800 or codes.min() == 0 or "\n" in "".join(texts):
        texts = list(map(_clean, texts))
    return list(map(str.strip, texts))


def _clean(text: str) -> str:
    paired = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    return paired.replace("\0", "").replace("\r\n", "")
