"""Letters that a typesetter made from parts or set apart: doubled, accented, or dropped into the text."""

import re
import unicodedata

import numpy as np

from lexreader.ingest.pdf.extract.frame import Indices, centres
from lexreader.ingest.pdf.extract.glyphs import BOLD, Glyphs
from lexreader.ingest.pdf.extract.layout import Piece

# Each accent that stands alone, and the same as a combining mark.
_ACCENTS = dict(
    zip(
        "`´^ˆ~˜¯ˉ˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_ACCENT = re.compile(f"[{re.escape(''.join(_ACCENTS))}]")
_DOTLESS = {"ı": "i", "ȷ": "j"}
_MOST_ACCENTS = 2000
_INITIAL = re.compile(r"[\"“„«‘']?[^\W\d_]['’]?")


def without_doubled_glyphs(glyphs: Glyphs) -> Glyphs:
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
    return glyphs.where(single)


def with_accents_joined(glyphs: Glyphs) -> Glyphs:
    """TeX and typewriters draw an accent by itself, on top of its letter."""
    accents = [int(found[0]) for found in glyphs.find(_ACCENT)][:_MOST_ACCENTS]
    if not accents:
        return glyphs
    middles, kept = centres(glyphs.boxes), np.ones(len(glyphs.places), bool)
    targets = middles.copy()
    targets[accents] = np.inf
    codes, places = glyphs.codes, glyphs.places
    for accent in accents:
        distances = np.abs(targets - middles[accent]) / glyphs.sizes[accent]
        across = distances[:, int(abs(np.sin(np.radians(glyphs.angles[accent]))) > 0.7)]
        letter = int((distances.sum(axis=1) + across).argmin())
        base = chr(codes[places[letter]])
        joined = unicodedata.normalize("NFC", _DOTLESS.get(base, base) + _ACCENTS[chr(codes[places[accent]])])
        if across[letter] < 0.2 and distances[letter].max() < 0.6 and len(joined) == 1:
            codes[places[letter]], kept[accent] = ord(joined), False
    if kept.all():
        return glyphs
    glyphs = glyphs.where(kept)
    _close_up(glyphs, np.searchsorted(glyphs.places, places[~kept]))
    return glyphs


def _close_up(glyphs: Glyphs, seams: Indices) -> None:
    """PDFium sees spaces and line ends where the pen went back for an accent."""
    for after in {at + step for at in seams.tolist() for step in (0, 1)} & set(range(1, len(glyphs.places))):
        before, box = glyphs.boxes[after - 1], glyphs.boxes[after]
        between = slice(glyphs.places[after - 1] + 1, glyphs.places[after])
        glyphs.codes[between] = 0
        gap = max(box[0] - before[2], before[0] - box[2], box[3] - before[1], before[3] - box[1])
        if gap > 0.12 * glyphs.sizes[after] and between.stop > between.start:
            glyphs.codes[between.stop - 1] = ord(" ")


def with_drop_capitals_in_line(pieces: list[Piece]) -> list[Piece]:
    """Put a capital that is several lines high before the first of those lines."""
    for at in [at for at, piece in enumerate(pieces) if len(piece.text) < 4 and piece.size > 15][:20]:
        capital = pieces[at]
        beside = [
            index
            for index, piece in enumerate(pieces)
            if piece.size < 0.6 * capital.size
            and -0.4 * piece.size < piece.left - capital.right < 1.2 * piece.size
            and -0.6 * piece.size < capital.baseline - piece.baseline < 0.75 * capital.size
        ]
        if not beside or not capital.text.isupper() or not _INITIAL.fullmatch(capital.text):
            continue
        top = min(beside, key=lambda index: pieces[index].baseline)
        first = pieces[top]
        if capital.baseline - first.baseline < 0.5 * first.size:
            continue
        for index in beside:  # these lines are not indented
            piece = pieces[index]
            word_right = piece.first_word_right - piece.left + capital.left
            pieces[index] = piece._replace(left=capital.left, first_word_right=word_right, spaced=False)
        pieces[at] = capital._replace(
            baseline=first.baseline, size=first.size, right=first.left, bold=first.bold
        )
        pieces[top] = first._replace(spaced=_is_a_word(capital.text, first.text, pieces))
    return pieces


def _is_a_word(capital: str, rest: str, pieces: list[Piece]) -> bool:
    """The setting does not tell "A claim" from "After", but the page may use "claim" again."""
    word, *_ = rest.split()
    words = [each.strip(".,;:") for piece in pieces for each in piece.text.lower().split()]
    is_known = words.count(word.lower().strip(".,;:")) > 1
    return capital[-1] in "AI" and is_known and (capital[-1] + word).lower() not in words
