"""Which of Tesseract's languages a scan is in, from a first reading in the wrong one."""

import re
import unicodedata
from collections import Counter
from typing import NamedTuple

from lexreader.i18n import N_


class Language(NamedTuple):
    """A language that Tesseract can read, and how to know it."""

    name: str
    script: str  # as Tesseract's orientation report names it
    common_words: str = ""  # without accents, which the first reading gets wrong


LANGUAGES = {
    "eng": Language(N_("English"), "Latin", "the of and that to is was for with not court by this"),
    "deu": Language(N_("German"), "Latin", "der die und das nicht ist von mit auf dem des eine wird"),
    "fra": Language(N_("French"), "Latin", "le les des du et est dans pour une qui par sur cour que la de"),
    "spa": Language(N_("Spanish"), "Latin", "el los las del y por con una para que la de se en"),
    "ita": Language(N_("Italian"), "Latin", "il di che della per non con dell del nel alla la sono"),
    "por": Language(N_("Portuguese"), "Latin", "do da dos nao em com uma os ao para que de pelo no"),
    "nld": Language(N_("Dutch"), "Latin", "het van een dat niet op voor zijn heeft de en is"),
    "pol": Language(N_("Polish"), "Latin", "w sie nie przez jest oraz dnia ze na z do sad"),
    "ces": Language(N_("Czech"), "Latin", "se soud podle ktery nebo byl pro jako ze na v je"),
    "slk": Language(N_("Slovak"), "Latin", "sa sud podla ktory alebo bol pre ako ze na v je"),
    "slv": Language(N_("Slovenian"), "Latin", "sodisce ki tudi ker pa ni bi da za na v je in"),
    "hrv": Language(N_("Croatian"), "Latin", "sud koji nije od su kao ili da za na u je"),
    "ron": Language(N_("Romanian"), "Latin", "si din prin care cu pentru nu fost este de la"),
    "hun": Language(N_("Hungarian"), "Latin", "az hogy nem es egy szerint birosag meg vagy"),
    "swe": Language(N_("Swedish"), "Latin", "och att som inte av ar till ett har det"),
    "dan": Language(N_("Danish"), "Latin", "og at som ikke af er til efter har det blev"),
    "nor": Language(N_("Norwegian"), "Latin", "og at som ikke av er til etter har det ble"),
    "fin": Language(N_("Finnish"), "Latin", "ja on etta ei ole oli mukaan tai ollut seka"),
    "est": Language(N_("Estonian"), "Latin", "ja on et ei ole kohus ning kui voi selle"),
    "lav": Language(N_("Latvian"), "Latin", "un ka par ar tiesa nav kas vai ari ir"),
    "lit": Language(N_("Lithuanian"), "Latin", "ir kad del teismas buvo pagal su yra arba"),
    "tur": Language(N_("Turkish"), "Latin", "ve bir bu ile icin karar olarak gore dava"),
    "ind": Language(N_("Indonesian"), "Latin", "yang dan dengan bahwa untuk tidak dalam dari pada"),
    "vie": Language(N_("Vietnamese"), "Latin", "cua va khong toa cac theo cho nguoi tai"),
    "rus": Language(N_("Russian"), "Cyrillic", "и что по от с к из года суда или"),
    "ukr": Language(N_("Ukrainian"), "Cyrillic", "та що від з до року суду або про"),
    "bul": Language(N_("Bulgarian"), "Cyrillic", "и че от се е да съд са като"),
    "srp": Language(N_("Serbian"), "Cyrillic", "и је да у се од су као"),
    "ell": Language(N_("Greek"), "Greek"),
    "ara": Language(N_("Arabic"), "Arabic"),
    "heb": Language(N_("Hebrew"), "Hebrew"),
    "chi_sim": Language(N_("Simplified Chinese"), "Han"),
    "chi_tra": Language(N_("Traditional Chinese"), "Han"),
    "jpn": Language(N_("Japanese"), "Japanese"),
    "kor": Language(N_("Korean"), "Korean"),
    "tha": Language(N_("Thai"), "Thai"),
    "hin": Language(N_("Hindi"), "Devanagari"),
}
_SCRIPT_ALIASES = {"Hangul": "Korean", "Katakana": "Japanese", "Hiragana": "Japanese", "Fraktur": "Latin"}


def language_of(text: str) -> str | None:
    """None unless several of one language's common words occur, and often."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text.lower()))
    words = Counter(re.findall(r"\w+", plain))
    found = {
        code: [words[word] for word in language.common_words.split()] for code, language in LANGUAGES.items()
    }
    # Roots keep one frequent word, which many languages may share, from deciding.
    best = max(found, key=lambda code: sum(count**0.5 for count in found[code]))
    long_hits = sum(words[word] > 0 for word in LANGUAGES[best].common_words.split() if len(word) > 1)
    return best if long_hits >= 4 and sum(found[best]) > 0.06 * words.total() else None


def languages_written_in(script: str) -> list[str]:
    script = _SCRIPT_ALIASES.get(script, script)
    return [code for code, language in LANGUAGES.items() if language.script == script]


def name_of(code: str) -> str:
    """In English, because it may go into a decision's text. It is translated where it is shown."""
    return LANGUAGES[code].name if code in LANGUAGES else f"“{code}”"
