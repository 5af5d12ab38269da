"""The American law reports and journals, from the Free Law Project's reporters-db, read on first use."""

import re
from collections import defaultdict
from functools import cache

_NOMINATIVE = re.compile(r"\(\d{1,2} [^)]*\)")  # 83 Mass. (1 Allen) 456
_PUNCTUATION = re.compile(r"[\W_]")


def reporter_key(written: str) -> str:
    """The same for "Me." and "Maine". A reporter that is not listed only loses its punctuation."""
    bare = _bare(written)
    return _editions().get(bare, bare)


def is_reporter(written: str) -> bool:
    return _bare(written) in _editions()


def is_journal(written: str) -> bool:
    return _bare(written) in _journals() and not is_reporter(written)


@cache
def party_abbreviations() -> frozenset[str]:
    """The Bluebook's shortened words and states, in lower case and without their stop."""
    from reporters_db import CASE_NAME_ABBREVIATIONS, STATE_ABBREVIATIONS

    listed = (*CASE_NAME_ABBREVIATIONS, *STATE_ABBREVIATIONS)
    return frozenset(word[:-1].lower() for word in listed if word.endswith("."))


def _bare(written: str) -> str:
    return _PUNCTUATION.sub("", _NOMINATIVE.sub("", written)).casefold()


@cache
def _editions() -> dict[str, str]:
    from reporters_db import EDITIONS, VARIATIONS_ONLY

    meanings: dict[str, set[str]] = defaultdict(set)
    for variation, editions in VARIATIONS_ONLY.items():
        meanings[_bare(variation)].update(map(_bare, editions))
    # A spelling that two reporters share stands for neither.
    known = {bare: found.pop() if len(found) == 1 else bare for bare, found in meanings.items()}
    return known | {bare: bare for bare in map(_bare, EDITIONS)}


@cache
def _journals() -> frozenset[str]:
    from reporters_db import JOURNALS

    return frozenset(map(_bare, JOURNALS))
