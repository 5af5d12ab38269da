"""Listing again the decisions that an older store lacks, so that no stored text is beyond Forget."""

import os
from pathlib import Path
from sqlite3 import Connection

from lexreader.store import decisions
from lexreader.store.connections import deferred
from lexreader.store.search import index


def relist_from_backup(db: Connection, backup: Path) -> None:
    """After a restore: the decisions of the store that it replaced come over, without the work on them."""
    db.execute("ATTACH ? AS replaced", (os.fsencode(backup),))
    with deferred(db):
        later = db.execute(
            """SELECT id, fingerprint, title, length FROM replaced.decisions
            WHERE id NOT IN (SELECT id FROM main.decisions)
            AND fingerprint NOT IN (SELECT fingerprint FROM main.fingerprints)"""
        ).fetchall()
        for row in later:
            decisions.add(db, *row)
            for table in ("documents", "fingerprints", "sources"):
                query = (
                    f"INSERT OR IGNORE INTO main.{table} SELECT * FROM replaced.{table} WHERE decision = ?"
                )
                db.execute(query, row[:1])
    db.execute("DETACH replaced")


def relist_from_index(db: Connection) -> None:
    """After a recovery: what the attached index alone still holds is listed under its old title."""
    query = "SELECT decision FROM indexed WHERE decision NOT IN (SELECT id FROM decisions)"
    for (decision,) in db.execute(query).fetchall():
        fingerprint, details, text = db.execute(
            "SELECT fingerprint, details, text FROM indexed JOIN texts USING (row) WHERE decision = ?",
            (decision,),
        ).fetchone()
        if decisions.with_text(db, fingerprint):
            index.drop(db, decision)
        else:
            decisions.add(db, decision, fingerprint, (details or text).split("\n")[0][:200], len(text))
