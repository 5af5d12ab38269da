"""A decision's annotations, and the log of edits that undo and redo walk along."""

import json
from collections.abc import Iterable
from sqlite3 import Connection

from lexreader.core.annotations import Annotations
from lexreader.store.serialise import Mark, annotations_from, marks_of
from lexreader.store.settings import ensure_category

UNDO_STEPS = 200

# The passages put into the brief, or taken out, are a second layer of highlights. Its kinds have a prefix.
TEXT, BRIEF = LAYERS = "", "brief."


def read_annotations(db: Connection, decision: str, layer: str = TEXT) -> Annotations:
    return annotations_from(
        (kind.removeprefix(layer), record) for kind, record in _marks(db, decision, layer)
    )


def record_edit(
    db: Connection, decision: str, name: str, annotations: Annotations, layer: str = TEXT
) -> None:
    """Save the work as one undo step, unless nothing changed."""
    removed, added = _save(db, decision, annotations, layer)
    if removed or added:
        step = _step(db, decision) + 1
        db.execute(
            "DELETE FROM history WHERE decision = ? AND (step >= ? OR step <= ?)",
            (decision, step, step - UNDO_STEPS),
        )
        db.execute(
            "INSERT INTO history VALUES (?, ?, ?, ?, ?)",
            (decision, step, name, json.dumps(removed), json.dumps(added)),
        )
        _set_step(db, decision, step)


def replace_annotations(db: Connection, decision: str, annotations: Annotations, layer: str) -> None:
    """For a changed text, in which the log's offsets mean nothing."""
    _save(db, decision, annotations, layer)
    db.execute("DELETE FROM history WHERE decision = ?", (decision,))


def undo(db: Connection, decision: str) -> None:
    step = _step(db, decision)
    if entry := _entry(db, decision, step):
        removed, added = entry
        _exchange(db, decision, added, removed)
        _set_step(db, decision, step - 1)


def redo(db: Connection, decision: str) -> None:
    step = _step(db, decision) + 1
    if entry := _entry(db, decision, step):
        _exchange(db, decision, *entry)
        _set_step(db, decision, step)


def undo_and_redo_names(db: Connection, decision: str) -> tuple[str | None, str | None]:
    step = _step(db, decision)
    query = "SELECT step, name FROM history WHERE decision = ? AND step IN (?, ?)"
    names = dict(db.execute(query, (decision, step, step + 1)))
    return names.get(step), names.get(step + 1)


def _marks(db: Connection, decision: str, layer: str) -> set[Mark]:
    query = "SELECT kind, record FROM marks WHERE decision = ? AND substr(kind, 1, instr(kind, '.')) = ?"
    return set(db.execute(query, (decision, layer)))


def _save(
    db: Connection, decision: str, annotations: Annotations, layer: str
) -> tuple[list[Mark], list[Mark]]:
    before, after = (
        _marks(db, decision, layer),
        {(layer + kind, record) for kind, record in marks_of(annotations)},
    )
    removed, added = sorted(before - after), sorted(after - before)
    _exchange(db, decision, removed, added)
    return removed, added


def _exchange(db: Connection, decision: str, removed: Iterable[Mark], added: Iterable[Mark]) -> None:
    query = "SELECT kind, record, rowid FROM marks WHERE decision = ?"
    rows = {(kind, record): row for kind, record, row in db.execute(query, (decision,))}
    db.executemany(
        "DELETE FROM marks WHERE rowid = ?", [(rows.get((kind, record)),) for kind, record in removed]
    )
    for kind, record in added:
        db.execute("INSERT INTO marks VALUES (?, ?, ?)", (decision, kind, record))
        if kind == "highlights":
            ensure_category(db, json.loads(record)["category"])


def _entry(db: Connection, decision: str, step: int) -> tuple[list[Mark], list[Mark]] | None:
    query = "SELECT removed, added FROM history WHERE decision = ? AND step = ?"
    row = db.execute(query, (decision, step)).fetchone()
    return (json.loads(row[0]), json.loads(row[1])) if row else None


def _step(db: Connection, decision: str) -> int:
    return int(db.execute("SELECT step FROM decisions WHERE id = ?", (decision,)).fetchone()[0])


def _set_step(db: Connection, decision: str, step: int) -> None:
    db.execute("UPDATE decisions SET step = ? WHERE id = ?", (step, decision))
