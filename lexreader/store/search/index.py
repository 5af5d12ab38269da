"""The search index: a second file, attached as `search`, that holds only what can be made again.

It is never backed up, and no edit waits for it. A decision's `stamp` changes with anything that is indexed,
so after a crash, an undo or a restore, comparing stamps tells what is to be done.
"""

import heapq
from collections.abc import Iterable, Sequence
from itertools import islice
from sqlite3 import Connection
from zlib import crc32

from lexreader.core.labels import PARTS, Part
from lexreader.core.normalise import RULES, indexed_words
from lexreader.store.duplicates import is_moved_revision
from lexreader.store.search import supplements
from lexreader.store.search.query import Query
from lexreader.store.serialise import unpacked

_COLUMNS = ", ".join((*PARTS, "details"))
_VALUES = ", ".join("?" * (len(PARTS) + 2))
_TABLES = (
    """indexed (row INTEGER PRIMARY KEY AUTOINCREMENT, decision TEXT NOT NULL UNIQUE,
        fingerprint TEXT NOT NULL, kin INTEGER, stamp INTEGER UNIQUE, parts BLOB, details TEXT)""",
    "texts (row INTEGER PRIMARY KEY REFERENCES indexed ON DELETE CASCADE, text TEXT NOT NULL, layout TEXT)",
    """landmarks (row INTEGER REFERENCES indexed ON DELETE CASCADE, hash INTEGER,
        PRIMARY KEY (row, hash), UNIQUE (hash, row)) WITHOUT ROWID""",
)
# These are emptied whenever the index is made again, which any change to them brings about.
_SUPPLEMENTS = (*supplements.TABLES,)
_BEHIND = "stamp NOT IN (SELECT stamp FROM indexed WHERE stamp NOT NULL)"
_HAS_COPY = """(EXISTS (SELECT 1 FROM documents WHERE decision = id)
    OR EXISTS (SELECT 1 FROM indexed WHERE decision = id AND fingerprint = decisions.fingerprint))"""
_GAP = " ¦ "  # a word that no query has, so that no phrase bridges two segments
_LANDMARKS, _LANDMARK_WORDS = 8, 6
_DETAILS_WEIGHT = 20
_RANKED_UP_TO = 2_000  # words that more decisions have say little about relevance, and are costly to count


def prepare(db: Connection) -> None:
    version = crc32(repr((RULES, _SUPPLEMENTS)).encode()) >> 1
    if db.execute("PRAGMA search.user_version").fetchone()[0] == version:
        return
    for table in _TABLES:
        db.execute(f"CREATE TABLE IF NOT EXISTS search.{table}")
    for table in _SUPPLEMENTS:
        db.execute(f"DROP TABLE IF EXISTS search.{table.split()[0]}")
        db.execute(f"CREATE TABLE search.{table}")
    db.execute("DROP TABLE IF EXISTS search.words")
    db.execute(f"CREATE VIRTUAL TABLE search.words USING fts5({_COLUMNS}, content='', tokenize='ascii')")
    db.execute("UPDATE indexed SET stamp = NULL")
    db.execute(f"PRAGMA search.user_version = {version}")


def copy_of(db: Connection, decision: str) -> tuple[str, str] | None:
    """The text and its layout: the store's, else the index's if that is attached."""
    row = db.execute("SELECT text, layout FROM documents WHERE decision = ?", (decision,)).fetchone()
    if not row and any(name == "search" for _, name, _ in db.execute("PRAGMA database_list")):
        row = db.execute(
            """SELECT text, layout FROM decisions JOIN indexed USING (fingerprint) JOIN texts USING (row)
            WHERE id = :id AND decision = :id""",
            {"id": decision},
        ).fetchone()
    return (row[0], row[1]) if row else None


def has_copy(db: Connection, decision: str) -> bool:
    return (
        db.execute(f"SELECT 1 FROM decisions WHERE id = ? AND {_HAS_COPY}", (decision,)).fetchone()
        is not None
    )


def without_copy(db: Connection) -> list[str]:
    """The decisions whose text is neither in the store nor in the index."""
    return [
        decision
        for (decision,) in db.execute(f"SELECT id FROM decisions WHERE {_BEHIND} AND NOT {_HAS_COPY}")
    ]


def keep_copy(db: Connection, decision: str, fingerprint: str, text: str, layout: str) -> int:
    query = "SELECT row FROM indexed WHERE decision = ? AND fingerprint = ?"
    if held := db.execute(query, (decision, fingerprint)).fetchone():
        return int(held[0])
    drop(db, decision)
    query = "INSERT INTO indexed (decision, fingerprint) VALUES (?, ?)"
    row = db.execute(query, (decision, fingerprint)).lastrowid or 0
    db.execute("INSERT INTO texts VALUES (?, ?, ?)", (row, text, layout))
    return row


def drop(db: Connection, decision: str) -> None:
    _remove(db, db.execute("SELECT row FROM indexed WHERE decision = ?", (decision,)).fetchall())


def stale(db: Connection) -> list[str]:
    return [
        decision for (decision,) in db.execute(f"SELECT id FROM decisions WHERE {_BEHIND} AND {_HAS_COPY}")
    ]


def reindex(db: Connection, decision: str) -> None:
    """It does nothing for a decision that is gone, is not labelled, or has no text."""
    found = db.execute(
        """SELECT fingerprint, stamp, parts, title || char(10) || court || char(10) || number
            || rtrim(char(10) || citation, char(10)) FROM decisions
        WHERE id = ? AND model NOT NULL
        AND NOT EXISTS (SELECT 1 FROM indexed WHERE stamp = decisions.stamp)""",
        (decision,),
    ).fetchone()
    if not (found and (copy := copy_of(db, decision))):
        return
    fingerprint, stamp, parts, details = found
    row = keep_copy(db, decision, fingerprint, *copy)
    _unindex(db, row)
    segments = _segments(copy[0], parts)
    db.execute(
        f"INSERT INTO words (rowid, {_COLUMNS}) VALUES ({_VALUES})", (row, *_columns(segments, details))
    )
    db.execute(
        "UPDATE indexed SET stamp = ?, parts = ?, details = ? WHERE row = ?", (stamp, parts, details, row)
    )
    if db.execute("SELECT kin FROM indexed WHERE row = ?", (row,)).fetchone()[0] is None:
        _find_duplicates(db, row, copy[0], [word for _, words in segments for word in words])


def matching(db: Connection, query: Query, parts: Sequence[Part], collection: str | None) -> list[str]:
    """The most relevant first, or among very many the last added. No parts means anywhere."""
    expression = f"{{{' '.join(parts)}}}: ({query.expression()})" if parts else query.expression()
    rows = [row for (row,) in db.execute("SELECT rowid FROM words(?)", (expression,))][::-1]
    if 1 < len(rows) <= _RANKED_UP_TO:
        rank = f"bm25(words, {'1, ' * len(PARTS)}{_DETAILS_WEIGHT})"
        rows = [row for (row,) in db.execute(f"SELECT rowid FROM words(?) ORDER BY {rank}", (expression,))]
    # What the index holds in an older state, or from before a restore, is left out.
    found = db.execute(
        """SELECT decisions.id FROM json_each(:rows) CROSS JOIN indexed ON row = value
        CROSS JOIN decisions USING (stamp) WHERE :collection IS NULL
        OR EXISTS (SELECT 1 FROM shelved WHERE collection = :collection AND decision = decisions.id)""",
        {"rows": str(rows), "collection": collection},
    )
    return [decision for (decision,) in found]


def erase(db: Connection, decisions: Iterable[str], fingerprints: Iterable[str]) -> None:
    """Their words stay in the file until it is rewritten."""
    doomed = {*decisions, *fingerprints}
    rows = db.execute("SELECT row, decision, fingerprint FROM indexed")
    _remove(db, [(row,) for row, *names in rows if doomed.intersection(names)])
    # A deletion is a note that repeats the words. Merging drops both.
    db.execute("INSERT INTO words (words) VALUES ('optimize')")


def _remove(db: Connection, rows: list[tuple[int]]) -> None:
    for (row,) in rows:
        _unindex(db, row)
    db.executemany("DELETE FROM indexed WHERE row = ?", rows)


def _unindex(db: Connection, row: int) -> None:
    """An index without a copy of its content must be told the words that it was given."""
    query = "SELECT text, parts, details FROM indexed JOIN texts USING (row) WHERE row = ? AND stamp NOT NULL"
    if held := db.execute(query, (row,)).fetchone():
        columns = _columns(_segments(held[0], held[1]), held[2])
        db.execute(
            f"INSERT INTO words (words, rowid, {_COLUMNS}) VALUES ('delete', {_VALUES})", (row, *columns)
        )


def _segments(text: str, parts: bytes) -> list[tuple[Part, list[str]]]:
    return [(part, indexed_words(text[start:end])) for start, end, _, part in unpacked(parts, len(text))]


def _columns(segments: list[tuple[Part, list[str]]], details: str) -> list[str]:
    by_part = [_GAP.join(" ".join(words) for found, words in segments if found is part) for part in PARTS]
    return [*by_part, _GAP.join(" ".join(indexed_words(line)) for line in details.split("\n"))]


def _find_duplicates(db: Connection, row: int, text: str, words: list[str]) -> None:
    """Copies of one decision share a group. The phrases with the lowest hashes say which texts to compare."""
    phrases = zip(*(islice(words, first, None) for first in range(_LANDMARK_WORDS)), strict=False)
    landmarks = heapq.nsmallest(_LANDMARKS, set(map(crc32, map(str.encode, map(" ".join, phrases)))))
    candidates = db.execute(
        """SELECT kin, text FROM (SELECT row FROM landmarks WHERE hash IN (SELECT value FROM json_each(?))
            GROUP BY row HAVING count(*) > ? ORDER BY count(*) DESC, row DESC LIMIT 3)
        JOIN indexed USING (row) JOIN texts USING (row)""",
        (str(landmarks), _LANDMARKS // 2),
    ).fetchall()
    group = next((group for group, other in candidates if is_moved_revision(other, text)), row)
    db.execute("UPDATE indexed SET kin = ? WHERE row = ?", (group, row))
    db.executemany("INSERT INTO landmarks VALUES (?, ?)", [(row, landmark) for landmark in landmarks])
