"""A decision's annotations, and the log of edits that undo and redo walk along."""

import json
from collections.abc import Iterable
from sqlite3 import Connection

from lexreader.core.annotations import Annotations, Choice
from lexreader.core.key_sentences import Feedback, KeyRole
from lexreader.store.serialise import Mark, annotations_from, marks_of
from lexreader.store.settings import ensure_category

UNDO_STEPS = 200
_MOST_FEEDBACK = 500


def read_annotations(db: Connection, decision: str) -> Annotations:
    return annotations_from(_marks(db, decision))


def read_feedback(db: Connection, but_for: str) -> tuple[Feedback, ...]:
    """The suggestions that the user last accepted and rejected in all decisions but one, oldest first."""
    rows = db.execute(
        """SELECT json_extract(record, '$.section'), json_extract(record, '$.choice'),
            json_extract(record, '$.evidence') AS evidence
        FROM marks WHERE kind = 'brief_edits' AND decision != ? AND evidence != ''
        ORDER BY rowid DESC LIMIT ?""",
        (but_for, _MOST_FEEDBACK),
    ).fetchall()
    return tuple(
        Feedback(KeyRole(section), choice == Choice.ADDED, evidence)
        for section, choice, evidence in reversed(rows)
        if section in tuple(KeyRole)
    )


def record_edit(db: Connection, decision: str, name: str, annotations: Annotations) -> None:
    """Save the work as one undo step, unless nothing changed."""
    removed, added = _save(db, decision, annotations)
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


def replace_annotations(db: Connection, decision: str, annotations: Annotations) -> None:
    """For a changed text, in which the log's offsets mean nothing."""
    _save(db, decision, annotations)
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


def _marks(db: Connection, decision: str) -> set[Mark]:
    return set(db.execute("SELECT kind, record FROM marks WHERE decision = ?", (decision,)))


def _save(db: Connection, decision: str, annotations: Annotations) -> tuple[list[Mark], list[Mark]]:
    before, after = _marks(db, decision), marks_of(annotations)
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
