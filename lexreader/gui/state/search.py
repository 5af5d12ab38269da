"""Finding words in a decision, with the matcher of the library's search."""

from collections.abc import Sequence
from itertools import islice
from typing import TYPE_CHECKING

from lexreader.core.document import Span
from lexreader.gui.state.offsets import index_at

if TYPE_CHECKING:
    from lexreader.app.library.search import Matcher

MOST_HITS = 10_000


class Finder:
    """Searches one text, which it normalises on the first search unless it is given a matcher."""

    def __init__(self, text: str, matcher: "Matcher | None" = None) -> None:
        self.text, self.matcher = text, matcher

    def find(self, query: str, within: Sequence[Span]) -> list[Span]:
        """The first `MOST_HITS` hits that start in the ordered spans."""
        if not (within and query.strip()):
            return []

        def wanted(hit: Span) -> bool:
            start, end = within[index_at(within, hit.start)]
            return start <= hit.start < end

        self.matcher = self.matcher or prepared_matcher(self.text)
        return list(islice(filter(wanted, self.matcher.find(query.strip())), MOST_HITS))


def prepared_matcher(text: str) -> "Matcher":
    """A matcher that has done its slow work on the text. Any thread may make it."""
    from lexreader.app.library.search import matcher_for

    matcher = matcher_for(text)
    matcher.find("word")
    return matcher
