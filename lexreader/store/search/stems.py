"""Which words are forms of one word: by their stems, their spellings and, in a compound, their parts."""

import re
import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple

from lexreader.core.normalise import accented_words, fold
from lexreader.paths import RESOURCES

SHORTEST_PART = 4  # letters in each part of a compound; shorter ones turn up by chance
_SHORTEST_STEM = 3
_LONGEST_WORD, _LONGEST_ENDING = 60, 2
_ANY_FIRST_PART = "babab"
_STEMMING = threading.Lock()  # a Snowball stemmer keeps its word in itself
_KNOWN: defaultdict[str, dict[str, "Form"]] = defaultdict(dict)  # by language, the words met lately
_MOST_KNOWN = 50_000


class Form(NamedTuple):
    """A word of a text, and its stem. Both are folded."""

    word: str
    stem: str


class Stem(NamedTuple):
    """A typed word as one language reads it."""

    stem: str
    as_last_part: str = ""  # stemmers take more from a long word. Empty where no compound is sought
    kernel: str = ""  # a compound has these letters too, or Kündigung would find fachkundig

    def weight(self, form: Form) -> float:
        """1 for a form of the word itself, less for a compound that begins or ends with it, and else 0."""
        if form.stem == self.stem:
            return 1.0
        if not (self.as_last_part and self.kernel in form.word):
            return 0.0
        first = form.stem.startswith(self.stem) and len(form.stem) - len(self.stem) >= SHORTEST_PART
        last = form.stem.endswith(self.as_last_part) and self.stem in form.word[SHORTEST_PART:]
        return 0.5 if first or last else 0.0


@lru_cache(4096)
def stem_of(word: str, language: str) -> Stem:
    """For a word as `accented_words` gives it."""
    stem = _stem(word, language)
    if not is_compounding(language) or len(word) <= SHORTEST_PART or len(stem) < SHORTEST_PART:
        return Stem(stem)
    lost = fold(word).removeprefix(stem) if fold(word).startswith(stem) else ""
    kernel = stem + lost[0] if len(lost) > _LONGEST_ENDING and lost[0] != stem[-1] else stem
    as_last_part = _stem(_ANY_FIRST_PART + word, language).removeprefix(_ANY_FIRST_PART)
    return Stem(stem, as_last_part if len(as_last_part) >= SHORTEST_PART else stem, kernel)


def count_forms(text: str, language: str) -> dict[Form, int]:
    """How often each word stands in a text."""
    words, counts = Counter(accented_words(text)), defaultdict[Form, int](int)
    with _STEMMING:
        if sum(map(len, _KNOWN.values())) > _MOST_KNOWN:
            _KNOWN.clear()
        known = _KNOWN[language]
        new = [word for word in words if word not in known and len(word) <= _LONGEST_WORD]
        known.update(zip(new, _forms(new, language), strict=False))
    for word, count in words.items():
        if (form := known.get(word)) and form.word:
            counts[form] += count
    return counts


def is_compounding(language: str) -> bool:
    return language in _rules()["compounding"]


def stemmer_version() -> str:
    import Stemmer

    return str(Stemmer.version())


def _forms(words: list[str], language: str) -> Iterator[Form]:
    """Folding them all at once is several times faster."""
    folded, stems = (fold(" ".join(some)).split(" ") for some in (words, map(_stemmer(language), words)))
    return (Form(word, stem or word) for word, stem in zip(folded, stems, strict=True))


def _stem(word: str, language: str) -> str:
    with _STEMMING:
        return next(_forms([word], language)).stem


@cache
def _stemmer(language: str) -> Callable[[str], str]:
    import Stemmer

    rules = _rules()
    if not (name := rules["stemmers"].get(language)):
        endings = "|".join(rules["endings"].get(language, "").split())
        ending = re.compile(f"(?<=.{{{_SHORTEST_STEM}}})(?:{endings})$")
        return lambda word: ending.sub("", word, 1)
    stem: Callable[[str], str] = Stemmer.Stemmer(name, 0).stemWord
    if not (spellings := [(re.compile(old), new) for old, new in rules["spellings"].get(language, ())]):
        return stem
    any_of_them = re.compile("|".join(old.pattern for old, _ in spellings))

    def respelt(word: str) -> str:
        for old, new in spellings if any_of_them.search(word) else ():
            word = old.sub(new, word)
        return stem(word)

    return respelt


@cache
def _rules() -> dict[str, Any]:
    import tomllib

    return tomllib.loads((RESOURCES / "search" / "words.toml").read_text("utf-8"))
