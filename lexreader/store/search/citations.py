"""What each decision cites and what it is known by, in the search index.

An entry is one case or provision as one decision cites it. Its facts and mentions are JSON that only
`app.links` reads. Entries and identities are found by keys.
"""

import json
from collections.abc import Collection, Iterable
from sqlite3 import Connection
from typing import NamedTuple

from lexreader.core.metadata import Metadata
from lexreader.store.catalogue import DETAILS

_ROW = "row INTEGER REFERENCES indexed ON DELETE CASCADE"
TABLES = (
    f"""cited ({_ROW}, entry INTEGER, weight REAL, facts TEXT, mentions TEXT, PRIMARY KEY (row, entry))
        WITHOUT ROWID""",
    f"""cited_keys ({_ROW}, entry INTEGER, key TEXT, weight REAL,
        PRIMARY KEY (key, row, entry), UNIQUE (row, key, entry)) WITHOUT ROWID""",
    f"identities ({_ROW} PRIMARY KEY, facts TEXT)",
    f"identity_keys ({_ROW}, key TEXT, PRIMARY KEY (key, row), UNIQUE (row, key)) WITHOUT ROWID",
)
# Offsets hold for as long as the text does, so a link outlasts a correction until it is indexed again.
_CURRENT = """CROSS JOIN indexed USING (row) CROSS JOIN decisions
    ON id = indexed.decision AND decisions.fingerprint = indexed.fingerprint"""
_AMONG_KEYS = "key IN (SELECT value FROM json_each(?))"


class Entry(NamedTuple):
    """A case or provision that a decision cites."""

    keys: Collection[str]
    weight: float  # 0 for a provision
    facts: str
    mentions: str


class Citing(NamedTuple):
    """An entry, with the decision that has it."""

    decision: str
    duplicate_group: int
    day: str
    weight: float
    facts: str
    mentions: str


class Held(NamedTuple):
    """A decision that a citation may mean."""

    decision: str
    duplicate_group: int
    title: str
    facts: str


def save(db: Connection, row: int, keys: Iterable[str], identity: str, entries: Iterable[Entry]) -> None:
    for table in TABLES:
        db.execute(f"DELETE FROM {table.split()[0]} WHERE row = ?", (row,))
    db.execute("INSERT INTO identities VALUES (?, ?)", (row, identity))
    db.executemany("INSERT INTO identity_keys VALUES (?, ?)", [(row, key) for key in keys])
    for number, entry in enumerate(entries):
        db.execute("INSERT INTO cited VALUES (?, ?, ?, ?, ?)", (row, number, *entry[1:]))
        keyed = [(row, number, key, entry.weight) for key in entry.keys]
        db.executemany("INSERT INTO cited_keys VALUES (?, ?, ?, ?)", keyed)


def held_under(db: Connection, keys: Collection[str]) -> dict[str, list[Held]]:
    """By key, the first added first."""
    held: dict[str, list[Held]] = {}
    query = f"""SELECT key, id, coalesce(kin, row), title, facts FROM identity_keys
        CROSS JOIN identities USING (row) {_CURRENT} WHERE {_AMONG_KEYS} ORDER BY row"""
    for key, *found in db.execute(query, (json.dumps(list(keys)),)):
        held.setdefault(key, []).append(Held(*found))
    return held


def citing_under(db: Connection, keys: Collection[str], collection: str | None = None) -> list[Citing]:
    query = f"""SELECT id, coalesce(kin, row), date, weight, facts, mentions
        FROM (SELECT DISTINCT row, entry FROM cited_keys WHERE {_AMONG_KEYS})
        CROSS JOIN cited USING (row, entry) {_CURRENT}
        WHERE ?2 IS NULL OR EXISTS (SELECT 1 FROM shelved WHERE collection = ?2 AND shelved.decision = id)"""
    return list(map(Citing._make, db.execute(query, (json.dumps(list(keys)), collection))))


def weightiest_keys(db: Connection, collection: str | None, most: int) -> list[str]:
    """The keys of the cases that are cited most, by at least two decisions."""
    among = (
        "AND row IN (SELECT row FROM shelved JOIN indexed USING (decision) WHERE collection = :collection)"
    )
    query = f"""SELECT key FROM cited_keys WHERE weight > 0 {among if collection else ""} GROUP BY key
        HAVING min(row) < max(row) ORDER BY sum(weight) DESC LIMIT :most"""
    return [key for (key,) in db.execute(query, {"collection": collection, "most": most})]


def details_and_text(db: Connection, decision: str) -> tuple[Metadata, str] | None:
    query = f"""SELECT text, {DETAILS} FROM decisions JOIN indexed ON id = decision JOIN texts USING (row)
        WHERE id = ?"""
    found = db.execute(query, (decision,)).fetchone()
    return (Metadata.of(*found[1:]), found[0]) if found else None


def duplicate_group_of(db: Connection, decision: str) -> int | None:
    found = db.execute("SELECT coalesce(kin, row) FROM indexed WHERE decision = ?", (decision,)).fetchone()
    return found[0] if found else None
