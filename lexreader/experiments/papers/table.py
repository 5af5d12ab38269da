"""A table of the report, with its figures already written out."""

from collections.abc import Sequence
from typing import NamedTuple

from lexreader.experiments.papers.published import CONTEXTS

PUBLISHED = "Published"


class Table(NamedTuple):
    """A table of the report, with its cells as text."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""


def figure(value: float | None, digits: int = 3) -> str:
    return "-" if value is None else f"{value:.{digits}f}".removeprefix("0")


def short_name(context: str) -> str:
    return CONTEXTS.get(context) or context.removesuffix("-1").replace("_", " ")
