"""A decision's language, from the script and the function words of a sample."""

import re
import unicodedata
from collections import Counter, defaultdict
from functools import cache

from lexreader.text.wordlists import function_words

UNKNOWN = "und"

_SLICES = 6
_SLICE_LENGTH = 500
_WORD = re.compile(r"(?:[^\W\d_]++|[\u0900-\u0963]++)++")  # Devanagari's vowel signs are not \w
_LEAST_SHARE_OF_FUNCTION_WORDS = 0.06

# Scripts by the first word of their letters' Unicode names. Latin and Cyrillic imply no language.
_LANGUAGE_OF_SCRIPT = {
    "ARABIC": "ar", "ARMENIAN": "hy", "BENGALI": "bn", "CJK": "zh", "DEVANAGARI": "hi", "ETHIOPIC": "am",
    "GEORGIAN": "ka", "GREEK": "el", "GUJARATI": "gu", "GURMUKHI": "pa", "HANGUL": "ko", "HEBREW": "he",
    "HIRAGANA": "ja", "KANNADA": "kn", "KATAKANA": "ja", "KHMER": "km", "LAO": "lo", "MALAYALAM": "ml",
    "MYANMAR": "my", "SINHALA": "si", "TAMIL": "ta", "TELUGU": "te", "THAANA": "dv", "THAI": "th",
}  # fmt: skip
_SHARED_SCRIPTS = ("ARABIC", "DEVANAGARI")


def detect_language(text: str) -> str:
    """The ISO 639-1 code of the text's main language, or "und"."""
    sample = _sample(text)
    scripts: Counter[str] = Counter()
    for character, count in Counter(sample).items():
        if script := _script(character):
            scripts[script] += count
    if not scripts:
        return UNKNOWN
    script = max(scripts, key=scripts.__getitem__)
    if script == "CJK" and scripts["HIRAGANA"] + scripts["KATAKANA"] > scripts["CJK"] / 10:
        return "ja"
    implied = _LANGUAGE_OF_SCRIPT.get(script)
    if implied and script not in _SHARED_SCRIPTS:
        return implied
    return _by_function_words(sample, script) or implied or UNKNOWN


def _sample(text: str) -> str:
    # Spread out, because a decision may open with a cover sheet or a quotation in another language.
    if len(text) <= _SLICES * _SLICE_LENGTH:
        return text
    step = len(text) // _SLICES
    first = (step - _SLICE_LENGTH) // 2
    return " ".join(text[start : start + _SLICE_LENGTH] for start in range(first, step * _SLICES, step))


def _by_function_words(sample: str, script: str) -> str | None:
    words = Counter(_WORD.findall(sample.lower()))
    languages_of = _languages_of_words()
    scores: dict[str, float] = defaultdict(float)
    known = 0
    for word in sorted(words.keys() & languages_of.keys()):
        if _script(word[0]) == script:
            known += words[word]
            # Roots: many different words prove more than one repeated, and a shared word proves less.
            weight = (words[word] / len(languages_of[word])) ** 0.5 * (0.5 if len(word) == 1 else 1)
            for language in languages_of[word]:
                scores[language] += weight
    if not scores or known < _LEAST_SHARE_OF_FUNCTION_WORDS * words.total():
        return None
    return max(scores, key=scores.__getitem__)


@cache
def _script(character: str) -> str:
    return unicodedata.name(character, "").partition(" ")[0] if character.isalpha() else ""


@cache
def _languages_of_words() -> dict[str, list[str]]:
    languages = defaultdict(list)
    for language, words in function_words().items():
        for word in set(words):
            languages[word].append(language)
    return dict(languages)
