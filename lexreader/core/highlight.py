"""The user's own layer over a decision."""

from dataclasses import dataclass
from typing import NamedTuple


class Category(NamedTuple):
    name: str
    colour: str  # "#RRGGBB"


@dataclass(frozen=True)
class Highlight:
    """Highlights may overlap."""

    id: str
    start: int
    end: int
    category: str
    note: str = ""
