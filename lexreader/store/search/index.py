"""The search index: a second file, attached as `search`, that holds only what can be made again.

It is never backed up, and no edit waits for it. A decision's `stamp` changes with anything that is indexed,
so after a crash, an undo or a restore, comparing stamps tells what is to be done.
"""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice
from sqlite3 import Connection
from typing import NamedTuple
from zlib import crc32

from lexreader.core.normalise import RULES, indexed_words
from lexreader.store import catalogue
from lexreader.store.duplicates import is_moved_revision
from lexreader.store.search import citations, postings, supplements, vectors, zones
from lexreader.store.search.stems import stemmer_version
from lexreader.store.search.zones import Stretch

GAP_WORD = "¦"  # no query has it
DETAILS_WEIGHT = 20  # of the first column of `words`

_TABLES = (
    """indexed (row INTEGER PRIMARY KEY AUTOINCREMENT, decision TEXT NOT NULL UNIQUE,
        fingerprint TEXT NOT NULL, kin INTEGER, stamp INTEGER UNIQUE, parts BLOB, details TEXT)""",
    "texts (row INTEGER PRIMARY KEY REFERENCES indexed ON DELETE CASCADE, text TEXT NOT NULL, layout TEXT)",
    """landmarks (row INTEGER REFERENCES indexed ON DELETE CASCADE, hash INTEGER,
        PRIMARY KEY (row, hash), UNIQUE (hash, row)) WITHOUT ROWID""",
)
# These are emptied whenever the index is made again, which any change to them brings about.
_DERIVED = (
    "measures (row INTEGER PRIMARY KEY REFERENCES indexed ON DELETE CASCADE, language TEXT, length INTEGER)",
    *supplements.TABLES,
    *citations.TABLES,
    *vectors.TABLES,
)
_VIRTUAL = (
    f"words USING fts5(details, {', '.join(zones.COLUMNS.values())}, content='', tokenize='ascii')",
    *postings.TABLES,
)
_BEHIND = "stamp NOT IN (SELECT stamp FROM indexed WHERE stamp NOT NULL)"
_HAS_COPY = """(EXISTS (SELECT 1 FROM documents WHERE decision = id)
    OR EXISTS (SELECT 1 FROM indexed WHERE decision = id AND fingerprint = decisions.fingerprint))"""
_GAP = f" {GAP_WORD}" * 11 + " "  # ends each stretch, so that no phrase or usual nearness bridges two
_DETAILS_COUNT = 5  # among the stems, a word of the title, court or number counts as so many
_LANDMARKS, _LANDMARK_WORDS = 8, 6


class _Entry(NamedTuple):
    """All that a decision's words in the index are made from."""

    text: str
    stretches: list[Stretch]
    details: str
    language: str


def prepare(db: Connection) -> None:
    version = crc32(repr((RULES, stemmer_version(), _DERIVED, _VIRTUAL)).encode()) >> 1
    if db.execute("PRAGMA search.user_version").fetchone()[0] == version:
        return
    for table in _TABLES:
        db.execute(f"CREATE TABLE IF NOT EXISTS search.{table}")
    for table in (*_DERIVED, *_VIRTUAL):
        db.execute(f"DROP TABLE IF EXISTS search.{table.split()[0]}")
        db.execute(f"CREATE {'VIRTUAL' * (table in _VIRTUAL)} TABLE search.{table}")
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


def reindex(db: Connection, decision: str, tokens: str | None = None) -> None:
    """It does nothing for a decision that is gone, is not labelled, or has no text.

    `tokens` are `postings.tokens_of` its text, where a worker has made them already.
    """
    found = db.execute(
        """SELECT fingerprint, stamp, title || char(10) || court || char(10) || number
            || rtrim(char(10) || citation, char(10)) FROM decisions
        WHERE id = ? AND model NOT NULL
        AND NOT EXISTS (SELECT 1 FROM indexed WHERE stamp = decisions.stamp)""",
        (decision,),
    ).fetchone()
    if not (found and (copy := copy_of(db, decision))):
        return
    (fingerprint, stamp, details), labels = found, catalogue.labels_of(db, decision)
    row = keep_copy(db, decision, fingerprint, *copy)
    old, new = _entry_of(db, row), _Entry(copy[0], zones.stretches_of(labels), details, labels.language)
    words = _write(db, row, old, new, tokens)
    runs = zones.packed(new.stretches)
    db.execute(
        "UPDATE indexed SET stamp = ?, parts = ?, details = ? WHERE row = ?", (stamp, runs, details, row)
    )
    db.execute("INSERT OR REPLACE INTO measures VALUES (?, ?, ?)", (row, new.language, len(new.text)))
    if db.execute("SELECT kin FROM indexed WHERE row = ?", (row,)).fetchone()[0] is None:
        _find_duplicates(db, row, new.text, words)


def ids_of(db: Connection, rows: Sequence[int]) -> list[str]:
    """In the same order. What the index holds in an older state, or from before a restore, is left out."""
    query = """SELECT decisions.id FROM json_each(?) CROSS JOIN indexed ON row = value
        CROSS JOIN decisions USING (stamp)"""
    return [decision for (decision,) in db.execute(query, (str(list(rows)),))]


def stretches_of(db: Connection, decision: str) -> list[Stretch]:
    """The zones of a decision that is indexed."""
    query = "SELECT parts, length FROM indexed JOIN measures USING (row) WHERE decision = ?"
    return zones.unpacked(*db.execute(query, (decision,)).fetchone())


def rows_of(db: Connection) -> dict[int, str]:
    """The decision of each row that is up to date."""
    return dict(db.execute("SELECT row, id FROM decisions JOIN indexed USING (stamp)"))


def erase(db: Connection, decisions: Iterable[str], fingerprints: Iterable[str]) -> None:
    """Their words stay in the file until it is rewritten."""
    doomed = {*decisions, *fingerprints}
    rows = db.execute("SELECT row, decision, fingerprint FROM indexed")
    _remove(db, [(row,) for row, *names in rows if doomed.intersection(names)])
    # A deletion is a note that repeats the words. Merging drops both.
    for table in ("words", "stems"):
        db.execute(f"INSERT INTO {table} ({table}) VALUES ('optimize')")


def _remove(db: Connection, rows: list[tuple[int]]) -> None:
    for (row,) in rows:
        _write(db, row, _entry_of(db, row), None)
    db.executemany("DELETE FROM indexed WHERE row = ?", rows)


def _entry_of(db: Connection, row: int) -> _Entry | None:
    query = """SELECT text, parts, details, language FROM indexed JOIN texts USING (row)
        JOIN measures USING (row) WHERE row = ?"""
    held = db.execute(query, (row,)).fetchone()
    return _Entry(held[0], zones.unpacked(held[1], len(held[0])), *held[2:]) if held else None


def _write(
    db: Connection, row: int, old: _Entry | None, new: _Entry | None, tokens: str | None = None
) -> list[str]:
    """Put one entry in place of another, and give its words.

    An index without a copy of its content deletes a row only when told the words that it was given.
    """
    if old == new:
        return []
    same_stems = old and new and (old.details, old.language) == (new.details, new.language)
    words: list[str] = []
    for entry, command in ((old, "delete"), (new, None)):
        if entry:
            columns, words = _columns(entry)
            _insert(db, "words", command, row, columns)
            if not same_stems:
                of_text = (entry is new and tokens) or postings.tokens_of(entry.text, entry.language)
                of_details = postings.tokens_of(f"{entry.details} " * _DETAILS_COUNT, entry.language)
                _insert(db, "stems", command, row, {"tokens": f"{of_text} {of_details}"})
    return words


def _insert(db: Connection, table: str, command: str | None, row: int, columns: dict[str, str]) -> None:
    query = f"INSERT INTO {table} ({table}, rowid, {', '.join(columns)}) VALUES (?, ?{', ?' * len(columns)})"
    db.execute(query, (command, row, *columns.values()))


def _columns(entry: _Entry) -> tuple[dict[str, str], list[str]]:
    """What goes into each column of `words`, and the text's words in order."""
    columns, in_order = defaultdict(list), []
    columns["details"] = [" ".join(indexed_words(line)) for line in entry.details.split("\n")]
    for start, end, zone in entry.stretches:
        if words := indexed_words(entry.text[start:end]):
            columns[zones.COLUMNS[zone]].append(" ".join(words))
            in_order += words
    return {name: _GAP.join((*pieces, "")) for name, pieces in columns.items()}, in_order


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
