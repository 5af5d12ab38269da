"""Choosing decisions by their details, their result and their collection."""

from collections.abc import Collection
from functools import cache
from sqlite3 import Connection

from lexreader.core.normalise import fold, words_of
from lexreader.core.result import ResultKind


def decisions_with(
    db: Connection,
    collection: str | None,
    court: str,
    since: str,
    until: str,
    results: Collection[ResultKind],
) -> set[str]:
    """What is left empty does not narrow. A date or result that is unknown meets no filter on it."""
    rows = db.execute(
        """SELECT id, court FROM decisions
        WHERE (:collection IS NULL OR id IN (SELECT decision FROM shelved WHERE collection = :collection))
        AND date >= :since AND (:until = '' OR date != '' AND substr(date, 1, length(:until)) <= :until)
        AND (:results = '  ' OR model NOT NULL
            AND instr(:results, ' ' || json_extract(result, '$.kind') || ' '))""",
        {"collection": collection, "since": since, "until": until, "results": f" {' '.join(results)} "},
    )
    wanted = words_of(fold(court))

    @cache
    def is_the_court(name: str) -> bool:
        return " ".join(wanted) in " ".join(words_of(fold(name)))

    return {id for id, name in rows if not wanted or is_the_court(name)}
