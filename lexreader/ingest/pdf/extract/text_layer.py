"""A page's text layer as lines."""

import numpy as np
import pypdfium2 as pdfium
from numpy.typing import NDArray

from lexreader.ingest.pdf.extract import right_to_left
from lexreader.ingest.pdf.extract.artwork import Artwork
from lexreader.ingest.pdf.extract.frame import Array, Frame
from lexreader.ingest.pdf.extract.glyphs import BOLD, ITALIC, STRUCK, Glyphs, read_glyphs
from lexreader.ingest.pdf.extract.layout import SUPERSCRIPTS, WIDE_GAP, Page, Piece, Rule, lines_of

Flags = NDArray[np.bool_]

_NO_BREAK_SPACE = 0xA0
_MAX_SKEW = 8  # degrees; text at a steeper slant is a watermark
_SIDEWAYS_TEXT_LINES = 4  # fewer lines across the page's direction are a stamp in the margin
_SHORTEST_RULE = 25  # points
_HIGHEST_STROKE = 10  # points above the baseline
_FULLEST_LINE = 1000  # glyphs
_NOTE_SIGNS = np.isin(np.arange(0x2100), [ord(sign) for sign in SUPERSCRIPTS + "*†‡"])


def read_text_layer(page: pdfium.PdfPage, number: int, artwork: Artwork) -> Page:
    shown = Frame.as_shown(page)
    glyphs = read_glyphs(page)
    if glyphs is None or not (seen := _can_be_seen(glyphs, artwork)).any():
        return Page(number, *shown.size, [])
    glyphs = _select(glyphs, seen)
    turns = _quarter_turns(glyphs, shown)
    counts = np.bincount(turns, minlength=5)[:4]
    upright = Frame(shown.crop, int(counts.argmax()))
    level = _select(glyphs, turns == upright.turns)
    rules = [
        rule
        for rule in _strike(level, artwork.rules(upright), upright)
        if rule.right - rule.left > _SHORTEST_RULE
    ]
    read = Page(number, *upright.size, lines_of(_pieces(level, upright, shown)), rules)
    for turn in np.flatnonzero(counts).tolist():
        if turn != upright.turns:
            sideways = lines_of(_pieces(_select(glyphs, turns == turn), Frame(shown.crop, turn), shown))
            if len(sideways) >= _SIDEWAYS_TEXT_LINES:
                read.asides.append(" ".join(line.text for line in sideways))
    return read


def _can_be_seen(glyphs: Glyphs, artwork: Artwork) -> Flags:
    """Words that the page does not show are not the court's."""
    geometry = np.column_stack([glyphs.boxes, glyphs.origins, glyphs.angles, glyphs.sizes])
    seen: Flags = np.asarray(np.isfinite(geometry).all(axis=1))
    seen[glyphs.inkless] &= artwork.lies_behind(glyphs.boxes[glyphs.inkless])
    return seen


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


def _select(glyphs: Glyphs, chosen: Flags) -> Glyphs:
    if chosen.all():
        return glyphs
    codes = glyphs.codes.copy()
    codes[glyphs.places[~chosen]] = 0
    return Glyphs(codes, *(column[chosen] for column in glyphs[1:]))  # type: ignore[arg-type]


def _pieces(glyphs: Glyphs, upright: Frame, shown: Frame) -> list[Piece]:
    if not len(glyphs.places):
        return []
    glyphs = _without_doubled_glyphs(glyphs)
    left, _, right, _ = upright.boxes(glyphs.boxes)
    _, baselines = upright.points(*glyphs.origins.T)
    cuts, spaced = _seams(glyphs, left, right, baselines)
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
    codes[places[1:][digits[1:] & digits[:-1] & ~cuts & (gaps < 0.15) & (steps == 2)] - 1] = 0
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
    text = codes.astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")
    texts = [text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]
    if codes.max() >= 0xD800 or codes.min() == 0 or "\n" in "".join(texts):
        texts = list(map(_clean, texts))
    return list(map(str.strip, texts))


def _clean(text: str) -> str:
    paired = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    return paired.replace("\0", "").replace("\r\n", "")


def _without_doubled_glyphs(glyphs: Glyphs) -> Glyphs:
    """Some printers make bold by striking each letter twice. The letters of a ligature coincide exactly."""
    codes = glyphs.codes[glyphs.places]
    twins = np.flatnonzero(codes[1:] == codes[:-1]) + 1
    shifts = np.abs(glyphs.boxes[twins, :2] - glyphs.boxes[twins - 1, :2]).max(axis=1)
    doubled = twins[(shifts > 0) & (shifts < 0.1 * glyphs.sizes[twins])]
    if not len(doubled):
        return glyphs
    glyphs.styles[doubled - 1] |= BOLD
    single = np.ones(len(codes), bool)
    single[doubled] = False
    return _select(glyphs, single)
