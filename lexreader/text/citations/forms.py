"""A way of citing, as a pattern.

The text that patterns see has single spaces for line breaks, and plain hyphens and apostrophes. Every
repetition that could fail is bounded, so that time is linear in the text.
"""

import re
from functools import cache
from typing import NamedTuple

from lexreader.core.citation import AuthorityKind

CAPITAL = "A-ZÀ-ÖØ-ÞĄĆČĎĘĚĞİŁŃŇŘŚŞŠŤŮŹŻŽ"


class Form(NamedTuple):
    kind: AuthorityKind
    # A line break and the indent after it are left out. A group named `reference` is the part to show.
    pattern: str
    prefix: str = ""  # what the bare number needs in a list of authorities
    needs: str = ""  # a pattern that the text must hold somewhere
    after: str = ""  # a pattern that must stand shortly before, unless it continues a list of cases
    report: bool = False  # it may be a second citation of the case before it


def case(pattern: str, prefix: str = "", needs: str = "", after: str = "", report: bool = False) -> Form:
    return Form(AuthorityKind.CASE, pattern, prefix, needs, after, report)


def statute(pattern: str) -> Form:
    return Form(AuthorityKind.STATUTE, pattern)


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"\n *", "", pattern))


def key_of(reference: str) -> str:
    """The same for "410 U. S. 113" and "410 US 113"."""
    return re.sub(r"(?<!\d)[ .,]+|[ .,]+(?!\d)", "", reference).casefold()
