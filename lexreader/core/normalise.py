"""Text as the search sees it: without case, accents or punctuation, and cut into words in any script."""

import re
import unicodedata
from bisect import bisect_right
from itertools import accumulate

from lexreader.core.document import Span

# An index that was made by other rules is made again. Raise the first number whenever they change.
RULES = 3 * 1000 + int(unicodedata.unidata_version.split(".")[0])

SPACED = "·"  # marks a letter of a letter-spaced word, which keeps such letters rare and quick to find
SHORTEST_SPACED = 3

_STROKED = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th", "ς": "σ"}
    | {"ى": "ي", "ی": "ي", "ک": "ك", "ـ": "", "ʼ": ".", "ʻ": "."}
)
# Thai, Lao, Myanmar, Khmer, Japanese and Chinese have no spaces, and Korean joins its particles to the word.
# Ranges, because a pattern of so many characters takes milliseconds to compile.
_UNSPACED = (
    (0xA7, 0xA7),
    (0x0E00, 0x0EFF),
    (0x1000, 0x109F),
    (0x1780, 0x17FF),
    (0x3005, 0x9FFF),
    (0xAC00, 0xD7A3),
    (0x20000, 0x3FFFF),
)
_VOWEL_SIGNS = range(0x0900, 0x1AB0)  # in the scripts of India and South-East Asia a mark is no accent
_NUMBER = re.compile("([0-9]+)")
_LETTER = r"[\0-\x1f!-\-/:-\xa6\xa8-\u0dff\u1e00-\u2fff]"  # of a spaced script: no space, stop, digit or §
_SPACED_OUT = re.compile(rf"[ .](?:{_LETTER} +){{{SHORTEST_SPACED - 1},}}{_LETTER}(?=[ .0-9])")
_SLICE = 128


class _Folding(dict[int, str]):
    def __missing__(self, code: int) -> str:
        character = chr(code)
        if unicodedata.category(character)[0] in "PS" and character != "§":
            return self.setdefault(code, ".")
        plain = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", character).casefold())
        kept = "".join(c for c in plain.translate(_STROKED) if not _is_accent(c))
        return self.setdefault(code, "".join(map(_as_word, unicodedata.normalize("NFC", kept))))


def _is_accent(character: str) -> bool:
    voices_a_kana = character in "\u3099\u309a"
    return unicodedata.category(character) in ("Mn", "Cf") and not (
        voices_a_kana or ord(character) in _VOWEL_SIGNS
    )


def _as_word(character: str) -> str:
    if character.isdecimal():
        return str(int(character))
    if character == "§" or unicodedata.category(character)[0] in "LMN":
        unspaced = any(first <= ord(character) <= last for first, last in _UNSPACED)
        return f" {character} " if unspaced else character
    return " " if character.isspace() else "."


class _Cutting(dict[int, str]):
    def __missing__(self, code: int) -> str:
        character, folded = chr(code), _FOLDING[code]
        lower = unicodedata.normalize("NFKC", character).lower()
        if unicodedata.category(character) == "Cf":  # such as a soft hyphen
            return self.setdefault(code, "")
        return self.setdefault(code, " " if re.search("[ .0-9]", folded) else lower)


_FOLDING, _CUTTING = _Folding(), _Cutting()


def fold(text: str) -> str:
    """White space becomes a space, and whatever else parts two words a full stop."""
    return text.translate(_FOLDING)


def words_of(folded: str) -> list[str]:
    """A number is a word of its own, so that a footnote's marker does not hide the word before it."""
    return " ".join(_NUMBER.split(folded)).replace(".", " ").split()


def accented_words(text: str) -> list[str]:
    """The words as a stemmer needs them: in lower case, with their accents. Only those of spaced scripts."""
    return unicodedata.normalize("NFC", text).translate(_CUTTING).split()


def indexed_words(text: str) -> list[str]:
    return words_of(_SPACED_OUT.sub(lambda run: " " + spaced(closed_up(run[0])), f" {fold(text)} "))


def with_spacing_closed_up(folded: str) -> str:
    return _SPACED_OUT.sub(lambda run: run[0][0] + closed_up(run[0]), f" {folded} ")


def closed_up(run: str) -> str:
    return run[1:].replace(" ", "")


def spaced(word: str) -> str:
    return " ".join(SPACED + letter for letter in word)


def may_be_spaced(word: str) -> bool:
    return re.fullmatch(f"{_LETTER}+", word) is not None


class Folded:
    """A text folded, with the way back to its own offsets."""

    def __init__(self, text: str) -> None:
        self._text = text
        slices = [fold(text[start : start + _SLICE]) for start in range(0, len(text), _SLICE)]
        self._starts = [0, *accumulate(map(len, slices))]
        self.text = "".join(slices)
        self._last: tuple[int, list[int]] = (-1, [])  # hits come in order, and often share a slice

    def origin_of(self, start: int, end: int) -> Span:
        return Span(self._origin(start), self._origin(end - 1) + 1)

    def _origin(self, offset: int) -> int:
        """The offset of the character that gave this one."""
        index = bisect_right(self._starts, offset) - 1
        if self._last[0] != index:
            characters = self._text[index * _SLICE : (index + 1) * _SLICE]
            self._last = index, list(accumulate(map(len, map(_FOLDING.__getitem__, map(ord, characters)))))
        return index * _SLICE + bisect_right(self._last[1], offset - self._starts[index])
