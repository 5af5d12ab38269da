"""The index of stems: which decisions have a word in any of its forms, and how often.

A decision gives one token for each of its distinct words, made of the stem, the language, the rest of the
word and its count. All the forms of a stem therefore lie side by side, and one range reads them. A word that
may be a compound gives a second token, with its stem backward, by which its last part is found.
"""

from collections.abc import Collection, Iterator
from sqlite3 import Connection
from typing import NamedTuple

from lexreader.store.search.stems import SHORTEST_PART, Form, Stem, count_forms, is_compounding, stem_of

TABLES = (
    "stems USING fts5(tokens, content='', tokenize='ascii', detail=none, columnsize=0)",
    "postings USING fts5vocab(stems, instance)",
)
_AND, _OTHERWISE, _LAST = "·", "¦", "\U0010ffff"  # no folded word has any of them
# Counts are rounded down to these, so that decisions share tokens. Ranking hardly tells more apart.
_LEVELS = (1, 2, 3, 4, 6, 10, 20, 50)
_LEVEL_OF = [str(max((level for level in _LEVELS if level <= count), default=0)) for count in range(51)]


class Posting(NamedTuple):
    """The decisions that have one form of a word equally often."""

    word: str
    times: float  # less where the form is a compound
    rows: str  # with commas between them


def tokens_of(text: str, language: str) -> str:
    counts, compounding = count_forms(text, language), is_compounding(language)
    tokens = []
    for (word, stem), count in counts.items():
        rest = word[len(stem) :] if word.startswith(stem) else _OTHERWISE + word
        tail = f"{_AND}{language}{_AND}{rest}{_AND}{_LEVEL_OF[count if count < 50 else 50]}"
        tokens.append(stem + tail)
        if compounding and len(stem) >= 2 * SHORTEST_PART:
            tokens.append(_OTHERWISE + stem[::-1] + tail)
    return " ".join(tokens)


def postings_of(db: Connection, word: str, languages: Collection[str]) -> Iterator[Posting]:
    """Each decision is asked for the word as its own language reads it."""
    stems = {language: stem_of(word, language) for language in languages}
    seen: set[tuple[Form, str, str]] = set()
    query = "SELECT term, group_concat(doc) FROM postings WHERE term >= ? AND term <= ? GROUP BY term"
    for prefix in _prefixes(stems.values()):
        for token, rows in db.execute(query, (prefix, prefix + _LAST)):
            stem, language, rest, count = token.split(_AND)
            stem = stem[:0:-1] if stem[0] == _OTHERWISE else stem
            form = Form(rest[1:] if rest.startswith(_OTHERWISE) else stem + rest, stem)
            weight = stems[language].weight(form) if language in stems else 0
            if weight and (form, language, count) not in seen:
                seen.add((form, language, count))
                yield Posting(form.word, weight * int(count), rows)


def _prefixes(stems: Collection[Stem]) -> list[str]:
    """What the wanted tokens begin with. None of these begins with another."""
    wanted = set()
    for stem, as_last_part, _ in stems:
        wanted |= {stem, _OTHERWISE + as_last_part[::-1]} if as_last_part else {stem + _AND}
    return [prefix for prefix in wanted if not prefix.startswith(tuple(wanted - {prefix}))]
