"""Each decision's passages as vectors, for the search by meaning. `model.meaning` says what the bytes are."""

from collections.abc import Iterator
from sqlite3 import Connection

NAME = "vectors 1"  # of the supplement. Change it with the token table, the space or the passages
TABLES = (
    """vectors (row INTEGER PRIMARY KEY REFERENCES indexed ON DELETE CASCADE,
        centre BLOB NOT NULL, signs BLOB NOT NULL, spans BLOB NOT NULL)""",
)


def save(db: Connection, row: int, centre: bytes, signs: bytes, spans: bytes) -> None:
    db.execute("INSERT OR REPLACE INTO vectors VALUES (?, ?, ?, ?)", (row, centre, signs, spans))


def read_all(db: Connection) -> Iterator[tuple[int, str, bytes, bytes, bytes]]:
    return db.execute("SELECT row, language, centre, signs, spans FROM vectors JOIN measures USING (row)")
