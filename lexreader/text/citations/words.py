"""The word lists of resources/citations/words.toml, read on first use."""

import tomllib
from functools import cache
from typing import NamedTuple

from lexreader.paths import RESOURCES


class Words(NamedTuple):
    """The file explains each list."""

    joiners: frozenset[str]
    signals: frozenset[str]
    suffixes: frozenset[str]
    offices: frozenset[str]
    endings: frozenset[str]
    abbreviations: frozenset[str]
    courts: frozenset[str]
    spellings: dict[str, str]  # of a word in a statute's citation; empty for one that makes no difference


@cache
def words() -> Words:
    lists = tomllib.loads((RESOURCES / "citations" / "words.toml").read_text("utf-8"))
    spellings = dict.fromkeys(lists["statutes"]["fillers"].split(), "")
    for line in lists["statutes"]["same"]:
        usual, *others = line.split("|")
        spellings |= dict.fromkeys(others, usual)
    names = {name: frozenset(listed.split()) for name, listed in lists["names"].items()}
    return Words(**names, spellings=spellings)
