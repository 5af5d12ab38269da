"""A decision's title, court, date and number."""

from typing import NamedTuple


class Metadata(NamedTuple):
    """What is not known is empty."""

    title: str = ""
    court: str = ""
    date: str = ""  # as 2031-05-20
    number: str = ""

    @property
    def caption(self) -> str:
        """All but the title, on one line."""
        return " · ".join(filter(None, (self.court, self.date, self.number)))
