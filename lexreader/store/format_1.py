"""Briefs as library format 1 kept them: a second layer of highlights, whose kinds had a prefix.

Such a highlight's category was the section's key, and its note was "added" or "removed".
"""

import json
from sqlite3 import Connection
from typing import Any

_KINDS = {"brief.highlights": "brief_edits", "brief.unplaced": "unplaced_in_brief"}
_UPGRADED = "upgraded_kind(kind), upgraded_record(kind, record)"


def upgrade_briefs(db: Connection) -> None:
    """Rewrite the marks, and the steps of undo that name them."""
    _define_functions(db)
    db.execute(f"UPDATE marks SET (kind, record) = ({_UPGRADED}) WHERE kind LIKE 'brief.%'")
    db.execute("UPDATE history SET removed = upgraded_marks(removed), added = upgraded_marks(added)")


def read_as_upgraded(db: Connection) -> None:
    """Let a connection that may not write see today's marks."""
    _define_functions(db)
    db.execute(
        f"CREATE TEMP VIEW marks (decision, kind, record) AS SELECT decision, {_UPGRADED} FROM main.marks"
    )


def _define_functions(db: Connection) -> None:
    db.create_function("upgraded_kind", 1, _kind, deterministic=True)
    db.create_function("upgraded_record", 2, _record, deterministic=True)
    db.create_function("upgraded_marks", 1, _marks, deterministic=True)


def _kind(kind: str) -> str:
    return _KINDS.get(kind, kind)


def _record(kind: str, record: str) -> str:
    if kind not in _KINDS:
        return record
    old = json.loads(record)
    return json.dumps(old | {"item": _edit(old["item"])} if "item" in old else _edit(old))


def _marks(marks: str) -> str:
    return json.dumps([(_kind(kind), _record(kind, record)) for kind, record in json.loads(marks)])


def _edit(old: dict[str, Any]) -> dict[str, Any]:
    """Undo finds a record by its very text, so the fields stand in the order in which they are saved."""
    start, end = old["start"], old["end"]
    return {"start": start, "end": end, "section": old["category"], "choice": old["note"], "evidence": ""}
