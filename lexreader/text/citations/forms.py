"""A way of citing, as a pattern.

Patterns see the text as `PlainText` gives it. Every repetition that could fail is bounded, so that time is
linear in the text.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from lexreader.core.citation import AuthorityKind

CAPITAL = "A-ZÀ-ÖØ-ÞĄĆČĎĘĚĞİŁŃŇŘŚŞŠŤŮŹŻŽ"
_AT_ONCE, _LONGEST = 40_000, 2_000  # characters; no citation is as long as the second
Check = Callable[[re.Match[str]], bool]


class Form(NamedTuple):
    """The pattern of one kind of citation, and the context in which a match is believed."""

    kind: AuthorityKind
    # A line break and the indent after it are left out. A group named `reference` is the part to show.
    pattern: str
    prefix: str = ""  # what the bare number needs in a list of authorities
    needs: str = ""  # a pattern that the text must hold somewhere
    after: str = ""  # a pattern that must stand shortly before, unless it continues a list of cases
    report: bool = False  # it may be a second citation of the case before it
    doubtful: bool = False  # it counts only after the parties' names, or as a second citation
    check: Check | None = None  # what a pattern cannot say, such as that a reporter is on a list
    reach: int = 70  # how far back `after` is sought

    def matches(self, text: str) -> Iterator[re.Match[str]]:
        if self.needs and not _search(compiled(self.needs), text, 0):
            return
        pattern, at = compiled(self.pattern), 0
        while match := _search(pattern, text, at):
            if self.check is None or self.check(match):
                yield match
                at = match.end()
            else:
                at = match.start() + 1


def case(
    pattern: str,
    prefix: str = "",
    needs: str = "",
    after: str = "",
    report: bool = False,
    doubtful: bool = False,
    check: Check | None = None,
) -> Form:
    return Form(AuthorityKind.CASE, pattern, prefix, needs, after, report, doubtful, check)


def statute(pattern: str, needs: str = "") -> Form:
    return Form(AuthorityKind.STATUTE, pattern, needs=needs)


def _search(pattern: re.Pattern[str], text: str, at: int) -> re.Match[str] | None:
    """As `pattern.search`, a stretch at a time, since no other thread runs during a search."""
    while at + _AT_ONCE + _LONGEST < len(text):
        match = pattern.search(text, at, at + _AT_ONCE + _LONGEST)
        if match and match.start() < at + _AT_ONCE:
            return match
        at += _AT_ONCE
    return pattern.search(text, at)


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"\n *", "", pattern))
