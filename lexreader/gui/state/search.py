"""Finding words in a decision."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from itertools import islice

from lexreader.core.document import Span

MOST_HITS = 10_000
# What a keyboard types, and what a typesetter prints for it.
_PRINTED_AS = {"'": "’‘ʼ", '"': "“”„«»", "-": "‐‑–—", "l": "ł", "o": "ø", "d": "đ", "i": "ı"}


def find(text: str, query: str, within: Iterable[Span]) -> list[Span]:
    """Case is ignored, a plain letter also finds its accented forms, and a word its letter-spaced form."""
    words = [[_pattern(c) for c in word] for word in unicodedata.normalize("NFC", query).split()]
    if not words:
        return []
    forms = ("".join(word) + ("|" + " ".join(word) if len(word) > 3 else "") for word in words)
    pattern = re.compile(r"\s".join(f"(?:{form})" for form in forms), re.IGNORECASE)
    hits = (Span(*hit.span()) for span in within for hit in pattern.finditer(text, *span))
    return list(islice(hits, MOST_HITS))


def _pattern(character: str) -> str:
    plain = character.lower()
    return f"[{re.escape(character + _accented().get(plain, '') + _PRINTED_AS.get(plain, ''))}]"


@cache
def _accented() -> dict[str, str]:
    forms: dict[str, str] = {}
    for character in map(chr, (*range(0xC0, 0x460), *range(0x1E00, 0x1F00))):
        if (plain := unicodedata.normalize("NFD", character)[0]) != character:
            forms[plain] = forms.get(plain, "") + character
    return forms
