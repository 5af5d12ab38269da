"""Finding words in a decision, with the matcher of the library's search."""

from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

from lexreader.core.document import Span
from lexreader.gui.state.offsets import index_at

if TYPE_CHECKING:
    from lexreader.app.library.search import Matcher

MOST_HITS = 10_000


class Finder:
    """Searches one text, which it normalises on the first search."""

    def __init__(self, text: str) -> None:
        self.text = text

    def find(self, query: str, within: Sequence[Span]) -> list[Span]:
        """The first `MOST_HITS` hits that start in the ordered spans."""
        if not (within and query.strip()):
            return []

        def wanted(hit: Span) -> bool:
            start, end = within[index_at(within, hit.start)]
            return start <= hit.start < end

        return list(islice(filter(wanted, self._matcher.find(query.strip())), MOST_HITS))

    @cached_property
    def _matcher(self) -> "Matcher":
        from lexreader.app.library.search import matcher_for

        return matcher_for(self.text)
