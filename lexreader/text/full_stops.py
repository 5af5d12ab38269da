"""Whether a full stop ends a sentence, judged by the words on either side."""

import re

from lexreader.text.wordlists import vocabulary

# These languages write an ordinal as a number and a stop.
_DOTTED_ORDINALS = frozenset("bs cs da de et fi hr hu is lv no pl sk sl sr tr".split())
_OPENING = "([{\"'“‘„‚«»‹¿¡*_"
_LAST_PIECE = re.compile(r"[^(\[/\-–—'’\"“,;:§]*$")
_FIRST_WORD = re.compile(r"[^\W\d_]+")
_ROMAN = re.compile(r"[IVX]{1,5}")
_ORDINAL = re.compile(r"\d{1,3}(?:\.\d{1,2})?")
_NO_VOWEL = re.compile(r"[b-df-hj-np-tv-xzB-DF-HJ-NP-TV-XZ][b-df-hj-np-tv-xz]{1,3}")
_DOTTED = re.compile(r"(?:[^\W\d_]{1,5}\.)+[^\W\d_]{1,4}")


class FullStops:
    def __init__(self, language: str) -> None:
        self._words = vocabulary(language)
        self._dotted_ordinals = language in _DOTTED_ORDINALS
        self._capital_nouns = language == "de"

    def ends_sentence(self, earlier: str, word: str, following: str) -> bool:
        """`word` stands before the stop and `earlier` before that; `following` is not in lower case."""
        whole = word.lstrip(_OPENING).lower().replace("’", "'")
        if not word.isalnum():
            word = _LAST_PIECE.search(word)[0]  # type: ignore[index]
        lower = word.lower()
        if lower in self._words.leading and (len(word) > 1 or word.islower()):
            return False
        if word[-1:].isdigit():
            return self._ends_after_number(earlier, word, following)
        if self._is_abbreviation(word) or whole in self._words.abbreviations:
            return self._opens_sentence(following)
        if self._dotted_ordinals and _ROMAN.fullmatch(word):
            return self._opens_sentence(following)
        if word.isalpha() and len(word) <= 4 and not word.isupper():
            # An unlisted abbreviation gives itself away by the number or abbreviation after it.
            if following[0].isdigit():
                return word.islower() and len(word) == 4
            if word.istitle() and following.endswith(".") and len(following) <= 6:
                return self._opens_sentence(following)
        return True

    def _is_abbreviation(self, word: str) -> bool:
        if len(word) == 1:
            return word.lower() != word.upper()
        return word.lower() in self._words.abbreviations or bool(
            _NO_VOWEL.fullmatch(word) or ("." in word and _DOTTED.fullmatch(word))
        )

    def _ends_after_number(self, earlier: str, number: str, following: str) -> bool:
        if not (self._dotted_ordinals and _ORDINAL.fullmatch(number)):
            return True
        if following[0].isdigit() or following.lower().rstrip(",.") in self._words.months:
            return False
        if not self._capital_nouns or self._opens_sentence(following):
            return True
        # "Rn. 12." is a reference and may end a sentence; "der 3. Senat" is an ordinal.
        return earlier.endswith("§") or earlier.rstrip(".").lower() in self._words.abbreviations

    def _opens_sentence(self, following: str) -> bool:
        following = following.lstrip(_OPENING)
        match = _FIRST_WORD.match(following)
        if not match or not following[0].isupper():
            return False
        word = match[0]
        if following[match.end() : match.end() + 1] == ".":
            return word in ("Id", "Ibid")
        return word.lower() in self._words.openers and (len(word) == 1 or not word.isupper())
