"""Whether a full stop ends a sentence, judged by the words on either side."""

import re

from lexreader.text.wordlists import OPENING_MARKS, Vocabulary

# These languages write an ordinal as a number and a stop; in some, the noun after it has a capital.
_CAPITAL_AFTER_ORDINAL = {"bs", "de", "hr", "sr", "tr"}
_DOTTED_ORDINALS = {"cs", "da", "et", "fi", "hu", "is", "lv", "no", "pl", "sk", "sl"}
_DOTTED_ORDINALS |= _CAPITAL_AFTER_ORDINAL

_JOINERS = re.compile(r"[(\[/\-–—'’\"“„«,;:§]|\d(?=[A-Z]\D)")
_ROMAN = re.compile(r"[IVX]{1,5}")
_ORDINAL = re.compile(r"\d{1,3}(?:\.\d{1,2})?")
_SPACED_DATE = re.compile(r"\d\d?\. 0\d\.|0\d\. \d|1[0-2]\. (?:19|20)\d\d\b")
_NO_VOWEL = re.compile(r"[b-df-hj-np-tv-xzB-DF-HJ-NP-TV-XZ][b-df-hj-np-tv-xz]{1,3}")
_DOTTED = re.compile(r"(?:[^\W\d_]{1,5}\.)+[^\W\d_]{1,4}")
_FIRST_IDEOGRAPH = "\u2e80"


def ends_sentence(before: list[str], following: str, language: str, words: Vocabulary) -> bool:
    """`before` holds the three words up to the stop; `following`, the word after it, is not in lower case."""
    if all(len(word) == 1 and word.isalpha() for word in before):  # z a m í t á.
        return True
    word = whole = before[-1]
    if not word.isalnum():
        whole = word.lstrip(OPENING_MARKS).replace("’", "'")
        word = _JOINERS.split(word)[-1]
    if word.lower() in words.leading and (len(word) == 2 or not word.isupper()):
        return False
    if word[-1:].isdigit():
        return _ends_after_number(before[-2], word, following, language, words)
    if _is_abbreviation(word, words) or whole.lower() in words.abbreviations:
        return words.opens_sentence(following)
    if language in _DOTTED_ORDINALS and _ROMAN.fullmatch(word):
        return words.opens_sentence(following)
    if word.istitle() and following.rstrip(",").replace("’", "'").lower() in words.trailing:  # Indemn. Co.
        return False
    # An unlisted abbreviation gives itself away by the number or abbreviation after it.
    if word.isalpha() and following[0].isdigit() and (language == "hu" or following[-1] not in ".)"):
        return not (
            (word.istitle() and len(word) <= 4) or (word.islower() and len(word) <= 3 and language != "en")
        )
    if word.istitle() and len(word) <= 4 and following.endswith(".") and following[0].isalpha():
        return len(following) > 6 or words.opens_sentence(following)
    return True


def _is_abbreviation(word: str, words: Vocabulary) -> bool:
    if len(word) == 1:
        return word.isalpha() and word < _FIRST_IDEOGRAPH
    if word.lower() in words.abbreviations:
        return True
    return bool(_NO_VOWEL.fullmatch(word) or ("." in word and _DOTTED.fullmatch(word)))


def _ends_after_number(earlier: str, number: str, following: str, language: str, words: Vocabulary) -> bool:
    if language == "ko" or following[0] == "§":  # 2020. 1. 2. 선고; 12. §
        return False
    if _SPACED_DATE.match(f"{number}. {following}"):
        return False
    if language not in _DOTTED_ORDINALS or not _ORDINAL.fullmatch(number):
        return True
    if following[0].isdigit() or following.lower().rstrip(",.") in words.months:
        return False
    if language not in _CAPITAL_AFTER_ORDINAL or words.opens_sentence(following):
        return True
    # "Rn. 12." is a reference and may end a sentence; "der 3. Senat" is an ordinal.
    earlier = earlier.lstrip(OPENING_MARKS).rstrip(".").lower()
    return language == "de" and (earlier.endswith("§") or earlier in words.abbreviations)
