"""Arabic and Hebrew, from the order on the page to the order in which they are read.

PDFium's own reordering goes word by word, and depends on how the file happens to be written.
"""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from lexreader.ingest.pdf.extract.layout import WIDE_GAP, Piece

_SPACE = 0.14  # ems
_CLASSES = {"L": "L", "R": "R", "AL": "R", "EN": "9", "AN": "9", "CS": ",", "ES": ",", "ET": "%"}
_WHOLE_LIGATURE = re.compile(
    "\u0644[\u0622\u0623\u0625\u0627]\\W?|\u0627\u0644\u0644\u0647"
)  # lam-alef, Allah
_BRACKETS = (("(", ")"), ("[", "]"), ("{", "}"), ("«", "»"))
_NUMBER = r"%*9(?:,?9)*%*"
_LEFT_TO_RIGHT_RUN = re.compile(rf"L(?:[^R]*[L9])?|{_NUMBER}")
_RIGHT_TO_LEFT_RUN = re.compile("R(?:[^L]*R)?")


def occurs_in(codes: NDArray[np.int64]) -> bool:
    if codes.max() < 0x590:
        return False
    presentation_forms = (codes >= 0xFB1D) & (codes <= 0xFEFC) & ((codes < 0xFE00) | (codes >= 0xFE70))
    return bool((((codes >= 0x590) & (codes <= 0x8FF)) | presentation_forms).any())


def in_reading_order(glyphs: list[Piece], page_width: float) -> list[Piece]:
    """Join pieces of one glyph each. A page that is mostly right-to-left is mirrored."""
    glyphs = [
        glyph._replace(text=_ligature_in_order(glyph.text)) if len(glyph.text) > 1 else glyph
        for glyph in glyphs
    ]
    classes = [_class_of(glyph.text) for glyph in glyphs]
    mirrored = classes.count("R") > classes.count("L")
    if mirrored:
        glyphs = [mirror(glyph, page_width) for glyph in glyphs]
    return [_joined(run, mirrored) for row in _rows(glyphs) for run in _runs(row)]


def is_right_to_left(text: str) -> bool:
    classes = [_class_of(character) for character in text]
    return classes.count("R") > classes.count("L")


def mirror(piece: Piece, page_width: float) -> Piece:
    right = page_width - piece.left
    return piece._replace(left=page_width - piece.right, right=right, first_word_right=right)


def _ligature_in_order(letters: str) -> str:
    """PDFium reverses a ligature's letters along with the word, unless it took them apart itself."""
    return letters[::-1] if is_right_to_left(letters) and not _WHOLE_LIGATURE.fullmatch(letters) else letters


def _class_of(text: str) -> str:
    return _CLASSES.get(unicodedata.bidirectional(text[0]), " ")


def _is_mark(glyph: Piece) -> bool:
    return all(unicodedata.category(character) == "Mn" for character in glyph.text)


def _rows(glyphs: list[Piece]) -> Iterator[list[Piece]]:
    """Glyphs by baseline, with each vowel mark on the letter nearest to it."""
    letters = [glyph for glyph in glyphs if not _is_mark(glyph)]
    centres = np.array([((letter.left + letter.right) / 2, letter.baseline) for letter in letters])
    for mark in filter(_is_mark, glyphs if letters else ()):
        nearest = int(np.abs(centres - ((mark.left + mark.right) / 2, mark.baseline)).sum(axis=1).argmin())
        letters[nearest] = letters[nearest]._replace(text=letters[nearest].text + mark.text)
    row: list[Piece] = []
    for letter in sorted(letters, key=lambda letter: letter.baseline):
        if row and letter.baseline - row[-1].baseline > 0.4 * max(letter.size, row[-1].size):
            yield row
            row = []
        row.append(letter)
    yield row


def _runs(row: list[Piece]) -> Iterator[list[Piece]]:
    """Stretches of a row between wide gaps and changes of size, each glyph marked if a space precedes it."""
    run: list[Piece] = []
    reach = -1e9
    for glyph in sorted(row, key=lambda glyph: glyph.left + glyph.right):
        gap = (glyph.left - reach) / glyph.size
        if run and (
            gap > WIDE_GAP
            or abs(glyph.size - run[-1].size) > 0.25 * glyph.size
            or glyph.struck != run[-1].struck
        ):
            yield run
            run = []
        run.append(glyph._replace(spaced=gap > _SPACE))
        reach = max(reach, glyph.right)
    if run:
        yield run


def _joined(run: list[Piece], mirrored: bool) -> Piece:
    units = [unit for glyph in run for unit in ([" "] if glyph.spaced else []) + [glyph.text]][
        run[0].spaced :
    ]
    if mirrored:
        _reverse(units, _LEFT_TO_RIGHT_RUN)
        _turn_brackets(units)
    else:
        for start, end in _reverse(units, _RIGHT_TO_LEFT_RUN):
            numbers = units[start:end]
            _reverse(numbers, _LEFT_TO_RIGHT_RUN)
            units[start:end] = numbers
    lefts, tops, rights, bottoms = zip(*(glyph.box for glyph in run), strict=True)
    first_word = next(groupby(run[1:], lambda glyph: glyph.spaced), (True, run))
    return run[len(run) // 2]._replace(
        text="".join(units),
        left=run[0].left,
        right=run[-1].right,
        first_word_right=run[0].right if first_word[0] else list(first_word[1])[-1].right,
        spaced=run[0].spaced,
        bold=all(glyph.bold for glyph in run),
        box=(min(lefts), min(tops), max(rights), max(bottoms)),
    )


def _turn_brackets(units: list[str]) -> None:
    """Files differ in whether a bracket is named for its shape or its meaning, so its neighbours decide."""
    depth = 0
    for at, unit in enumerate(units):
        if pair := next((pair for pair in _BRACKETS if unit in pair), None):
            word_before, word_after = (
                any(map(str.isalnum, side)) for side in (units[max(at - 1, 0) : at], units[at + 1 : at + 2])
            )
            opens = word_after if word_before != word_after else not depth and at < len(units) - 2
            units[at] = pair[not opens]
            depth = max(depth + (1 if opens else -1), 0)


def _reverse(units: list[str], runs: re.Pattern[str]) -> list[tuple[int, int]]:
    spans = [match.span() for match in runs.finditer("".join(map(_class_of, units)))]
    for start, end in spans:
        units[start:end] = units[start:end][::-1]
    return spans
