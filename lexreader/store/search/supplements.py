"""Bookkeeping for what the index holds of a decision beside its words, such as its citations.

Finding those takes the layers above the store, so `app.library.indexing` does it and this module says for
which decisions. A supplement's tables refer to `indexed` and cascade from it, so forgetting covers them.
"""

from sqlite3 import Connection

TABLES = (
    """supplied (row INTEGER REFERENCES indexed ON DELETE CASCADE, name TEXT, stamp INTEGER,
        PRIMARY KEY (row, name)) WITHOUT ROWID""",
)


def lacking(db: Connection, name: str, follows_labels: bool) -> list[tuple[str, int]]:
    """The id and stamp of each indexed decision that lacks this supplement, or has an older state's."""
    return db.execute(
        """SELECT id, stamp FROM decisions JOIN indexed USING (stamp) WHERE NOT EXISTS (
            SELECT 1 FROM supplied WHERE row = indexed.row AND name = ?
            AND (stamp = indexed.stamp OR NOT ?))""",
        (name, follows_labels),
    ).fetchall()


def claim_as_indexed(db: Connection, name: str, decision: str) -> int | None:
    """Like `claim`, for a supplement that was made from the text that has just been indexed."""
    return claim(db, name, db.execute("SELECT stamp FROM decisions WHERE id = ?", (decision,)).fetchone()[0])


def claim(db: Connection, name: str, stamp: int) -> int | None:
    """Note the supplement as made, and give its decision's row. None if that has changed since `lacking`."""
    found = db.execute("SELECT row FROM indexed WHERE stamp = ?", (stamp,)).fetchone()
    if found:
        db.execute("INSERT OR REPLACE INTO supplied VALUES (?, ?, ?)", (found[0], name, stamp))
    return found[0] if found else None
