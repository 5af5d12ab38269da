"""Checking what a stranger's file says of a decision. Whatever is amiss raises ValueError."""

import datetime
import re
from collections.abc import Sequence
from dataclasses import is_dataclass
from enum import Enum
from functools import cache
from itertools import pairwise
from types import NoneType, UnionType
from typing import Any, Protocol, get_args, get_origin, get_type_hints

from lexreader.app.library.names import one_line
from lexreader.core.annotations import Annotations
from lexreader.core.document import Document, Span
from lexreader.ingest.limits import MAX_CHARACTERS

MOST_ITEMS = 20_000  # corrections, highlights and passages of one decision
LONGEST_NAME = 400
LONGEST_NOTE = 1_000_000
_LARGEST_NUMBER = 2**31
_DEEPEST_HEADING = 99
_MAY_OVERLAP = ("highlights", "brief_edits")
_NAMES = ("id", "category", "author", "sender", "section", "title")
_hints = cache(get_type_hints)


class _Stretch(Protocol):
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


def require(condition: object) -> None:
    if not condition:
        raise ValueError("not as a shared file should be")


def typed(value: Any, kind: Any) -> Any:
    """JSON as a value of this type: a dataclass from an object, and a tuple, named or not, from an array."""
    if kind in (int, str, bool):
        require(type(value) is kind)
        require(kind is not int or 0 <= value < _LARGEST_NUMBER)
        return value.encode().decode() if kind is str else value  # which half a surrogate pair fails
    if get_origin(kind) is UnionType:
        inner, none = get_args(kind)
        require(none is NoneType)
        return None if value is None else typed(value, inner)
    if get_origin(kind) is tuple:
        require(type(value) is list)
        return tuple(typed(item, get_args(kind)[0]) for item in value)
    if issubclass(kind, Enum):
        return kind(value)
    hints = _hints(kind)
    if is_dataclass(kind):
        require(type(value) is dict and value.keys() <= hints.keys())
        return kind(**{name: typed(item, hints[name]) for name, item in value.items()})  # type: ignore[operator]
    require(type(value) is list and len(value) <= len(hints))
    return kind(*map(typed, value, hints.values()))


def check_name(name: str | None) -> None:
    require(not name or (len(name) <= LONGEST_NAME and name == one_line(name)))


def check_document(document: Document) -> None:
    """It must be as a reader would have made it, since every later step trusts its offsets."""
    text, blocks = document.text, document.blocks
    require(0 < len(text) <= MAX_CHARACTERS and "\0" not in text)
    require(re.fullmatch("[a-z0-9]{1,12}", document.format))
    require(not (document.source or document.boxes or document.highlights or document.file_digest))
    lines, start = text.split("\n"), 0
    for block, line in zip(blocks, lines, strict=True):
        require(block[:2] == (start, start + len(line)) and line.strip() and block.level <= _DEEPEST_HEADING)
        edges = [block.start, *(edge for cell in block.cells for edge in cell), block.end]
        require(edges == sorted(edges))
        check_name(block.number)
        start = block.end + 1
    for stretches in (document.emphases, document.note_references):
        _check_stretches(stretches, len(text))
    starts = {block.start for block in blocks}
    require(
        all(start in starts and start < end <= len(text) for *_, (start, end) in document.note_references)
    )
    for pages in (document.pages, document.report_pages):
        offsets = [*(page.start for page in pages), len(text)]
        require(offsets == sorted(offsets))
    require(all(page.page for page in document.pages))
    printed = (*(page.printed for page in document.pages), *(page.page for page in document.report_pages))
    for name in (document.title, *document.declared, *printed):
        check_name(name)
    check_date(document.declared.date)


def check_date(date: str | None) -> None:
    if date:
        require(re.fullmatch(r"[0-9]{4}(-[0-9]{2}-[0-9]{2})?", date))
        datetime.date.fromisoformat(f"{date}-01-01"[:10])


def check_work(work: Annotations, text: str) -> None:
    require(sum(map(len, vars(work).values())) <= MOST_ITEMS and len(work.results) <= 1)
    for layer, items in vars(work).items():
        if layer != "sections":
            _check_stretches(items, len(text), may_overlap=layer in _MAY_OVERLAP)
            require(all(not text[item.start : item.end].isspace() for item in items))
        for name, value in (field for item in items for field in vars(item).items()):
            if name in _NAMES:
                check_name(value)
            require(not isinstance(value, str) or len(value) <= LONGEST_NOTE)
    require(all(set(one.parts) <= set(one.label.parts) for one in (*work.corrections, *work.confirmed)))
    require(all(one.id and one.category for one in work.highlights))
    require(len({one.id for one in work.highlights}) == len(work.highlights))
    require(len({one.section for one in work.sections if one.section}) == len(work.sections))


def _check_stretches(stretches: Sequence[_Stretch], length: int, may_overlap: bool = False) -> None:
    spans = [Span(one.start, one.end) for one in stretches]
    require(all(start < end <= length for start, end in spans))
    require(all((a.start if may_overlap else a.end) <= b.start for a, b in pairwise(spans)))
