"""Which pages say something that their text layer does not."""

import re
import unicodedata
from collections import Counter
from enum import Enum, auto

import numpy as np
import pypdfium2 as pdfium
from numpy.typing import NDArray

from lexreader.ingest.pdf.extract.artwork import Artwork
from lexreader.ingest.pdf.extract.layout import Page
from lexreader.ingest.pdf.extract.picture import Picture, blank_out, grey_picture
from lexreader.ingest.pdf.structure.furniture import is_docket_stamp

_LONGEST_STAMP = 900  # characters
_MARGIN = 0.08  # of the page
_STROKES_IN_A_LINE = 250  # dark runs that a line of print makes, at a pixel a point
_SAMPLE = 600  # characters
_LATIN_WORD = re.compile(r"[a-z\xdf-\u024f\u1e00-\u1eff]{4,}")
_CONSONANTS = re.compile("[bcdfghjklmnpqrstvwxz]")
_WORD = re.compile(r"(?<!\S)[!-~]{3,20}(?!\S)")
_REFERENCE = re.compile(
    r"[A-Z]{3}_|_[A-Z]{3}|[A-Z]{3}\d\d|\d\d\d|\d[.,:/-]\d|^[^A-Za-z]*$|\(\w{1,4}\)|@\w+\."
)
_SYLLABLES = re.compile("(?:[b-df-hj-np-tv-z]{1,3}[aeiou]){2,}[a-z]*")
_VOWEL = re.compile("[aeiouyr]")  # in Czech and Croatian, r is one
_SHAPELY = re.compile(
    r"[\"'(\[*]*+(?:(?:[A-Z]++[a-z]*+|[a-z]++|\d++[a-z]*+)(?:[-'./]++|(?=[^\w])|$))++[\"')\].,;:!?*\d]*+"
)
_MIXED_UP = re.compile(
    r"[a-z][A-Z]|[A-Za-z][#$%&*+<=>@\\^_`{|}~]|[A-Za-z]\d[A-Za-z]"
    r"|([!-&*+<-@\\^`{-~])(?!\1)[!-&*+<-@\\^`{-~]"
)


class Pictured(Enum):
    """What a page shows beyond its text layer."""

    NOTHING = auto()
    DRAWING = auto()  # a map or a photograph, or print too unusual to be told from one
    PRINT = auto()


def pictured_on(page: pdfium.PdfPage, read: Page, artwork: Artwork) -> Pictured:
    """What the page shows where its text layer has nothing. A logo or a blank sheet shows too little."""
    if not artwork.may_hold_print or sum(len(line.text) for line in read.lines) > _LONGEST_STAMP:
        return Pictured.NOTHING
    picture = grey_picture(page, min(1.0, 1000 / max(page.get_size())))
    with_text = _strokes(picture)
    blank_out(picture, [piece.box for line in read.lines for piece in line.pieces])
    rest = _strokes(picture)
    inner = (line for line in read.lines if line.main.box[3] > _MARGIN and line.main.box[1] < 1 - _MARGIN)
    has_own_text = not all(is_docket_stamp(line.text) for line in inner)
    if rest < (max(4 * _STROKES_IN_A_LINE, with_text - rest) if has_own_text else _STROKES_IN_A_LINE / 3):
        return Pictured.NOTHING
    return Pictured.PRINT if max(map(_share_in_lines, (picture, picture.T))) > 0.45 else Pictured.DRAWING


def is_nonsense(read: Page) -> bool:
    """Whether the text layer decodes to something other than language, as when a font has no Unicode map."""
    text = " ".join(line.text for line in read.lines if len(line.text) > 3)
    text = text[max(len(text) - _SAMPLE, 0) // 2 :][:_SAMPLE]
    counts = Counter(text)
    visible = len(text) - counts[" "]
    if visible < 20:
        return False
    unmapped = sum(
        n for c, n in counts.items() if c == "\ufffd" or unicodedata.category(c) in ("Cc", "Co", "Cn")
    )
    # Cyrillic, Greek or Hebrew taken for Western European.
    accented = sum(n for c, n in counts.items() if "\xc0" <= c <= "\xff")
    if unmapped > 0.1 * visible or accented > 0.5 * visible or counts["?"] > 0.5 * visible:
        return True
    # No swap of codes leaves so many vowels.
    if visible < 100 or sum(counts[vowel] for vowel in "aeiou") > 0.29 * visible:
        return False
    if len(_MIXED_UP.findall(text)) > 0.1 * visible and len(counts) > 15 and "http" not in text:
        return True
    if _has_shapeless_words(text):
        return True
    letters = "".join(_LATIN_WORD.findall(text.lower()))
    if len(letters) < max(100, 0.4 * visible) or len(set(letters)) < 12:
        return False
    consonants = len(_CONSONANTS.findall(letters)) / len(letters)
    rare = sum(map(letters.count, "qxzj")) / len(letters)
    return consonants > 0.76 or (consonants > 0.69 and rare > 0.08 and letters.isascii())


def _has_shapeless_words(text: str) -> bool:
    """Whatever a font's codes are swapped for, words end up with signs in them, or without vowels."""
    words = [word for word in _WORD.findall(text) if not _REFERENCE.search(word)]
    if len(words) < 12:
        return False
    small = [word for word in words if word.isalpha() and word.islower() and len(word) > 3]
    if len(small) >= 12 and sum(not _VOWEL.search(word) for word in small) > 0.2 * len(small):
        return True
    if sum(map(len, _SYLLABLES.findall(text))) > 0.2 * len(text):  # as in quoted program code
        return False
    return sum(not _SHAPELY.fullmatch(word) for word in words) > 0.45 * len(words)


def _strokes(picture: Picture) -> int:
    return int(np.count_nonzero(_stroke_edges(picture)))


def _stroke_edges(picture: Picture) -> NDArray[np.bool_]:
    dark = picture < np.median(picture[::4, ::4]) - 45
    return dark[:, 1:] & ~dark[:, :-1]


def _share_in_lines(picture: Picture) -> float:
    """How much of the ink lies in low bands with clear rows between, as in print and not in a map."""
    edges = _stroke_edges(picture)
    in_lines = 0
    # The strips are narrow in case the sheet lay askew.
    for strip in np.array_split(edges, min(8, edges.shape[1] or 1), axis=1):
        counts = strip.sum(axis=1)
        busy = counts > np.percentile(counts, 20) + 0.25 * np.percentile(counts, 99)
        starts, ends = np.flatnonzero(np.diff(busy, prepend=False, append=False)).reshape(-1, 2).T
        totals = np.append(0, counts.cumsum())
        ink, heights = totals[ends] - totals[starts], ends - starts
        in_lines += int(ink[(heights >= 3) & (heights < 25) & (ink > heights * strip.shape[1] / 11)].sum())
    return in_lines / max(int(edges.sum()), 1)
