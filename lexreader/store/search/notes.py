"""The user's own words on each decision. They are few and change often, so they are read and not indexed."""

from collections import defaultdict
from sqlite3 import Connection
from typing import NamedTuple

from lexreader.core.document import Span

_START, _END = "json_extract(record, '$.start')", "json_extract(record, '$.end')"
_NOTES = f"""SELECT decision, {_START}, {_END}, coalesce(json_extract(record, '$.note'),
        json_extract(record, '$.text'), json_extract(record, '$.item.note'),
        json_extract(record, '$.item.text')) AS words
    FROM marks WHERE kind NOT IN ('corrections', 'confirmed') AND words != ''"""
_HIGHLIGHTED = f"""SELECT decision, {_START}, {_END}, substr(text, 1 + {_START}, {_END} - {_START})
    FROM marks JOIN documents USING (decision) WHERE kind = 'highlights'"""


class Note(NamedTuple):
    """A note, a brief's own text or the words of a highlight."""

    span: Span  # the passage that it is about; empty where there is none
    text: str
    is_quotation: bool = False


def notes_by_decision(db: Connection, highlights: bool, decision: str | None = None) -> dict[str, list[Note]]:
    """Of one decision, or of all. The highlighted words are included only if asked for."""
    notes = defaultdict(list)
    for query in (_NOTES, _HIGHLIGHTED)[: 1 + highlights]:
        rows = db.execute(f"{query} AND decision = ?", (decision,)) if decision else db.execute(query)
        for id, start, end, text in rows:
            notes[id].append(Note(Span(start or 0, end or 0), str(text), query is _HIGHLIGHTED))
    return dict(notes)
