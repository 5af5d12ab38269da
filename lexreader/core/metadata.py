"""A decision's own details: its title, court, date, number and citation."""

from collections.abc import Mapping
from typing import NamedTuple


class Metadata(NamedTuple):
    """A decision's own details. What is not known is None."""

    title: str = ""
    court: str | None = None
    date: str | None = None  # as 2031-05-20; the user may give the year alone
    number: str | None = None
    citation: str | None = None  # the neutral citation or the law report's, else the ECLI

    @classmethod
    def of(cls, title: str, *others: str | None) -> "Metadata":
        """From fields in which an empty string stands for what is not known."""
        return cls(title, *(value or None for value in others))

    def with_edits(self, edited: Mapping[str, str]) -> "Metadata":
        """What the user has written wins, even where they emptied a field."""
        return Metadata.of(*self._replace(**edited))

    @property
    def caption(self) -> str:
        """All but the title, on one line."""
        return " · ".join(dict.fromkeys(filter(None, self[1:])))
