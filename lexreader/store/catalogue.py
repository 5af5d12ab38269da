"""What the library lists: each decision's details, parts and collections."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from sqlite3 import Connection
from typing import NamedTuple

from lexreader.core.errors import StoreError
from lexreader.core.metadata import Metadata
from lexreader.core.segmentation import Segment, Segmentation
from lexreader.store.serialise import packed, unpacked


class LibraryRow(NamedTuple):
    id: str
    details: Metadata
    collections: tuple[str, ...]
    duplicate_group: int | None  # shared with its duplicates; None if it has none
    runs: bytes
    length: int

    @property
    def segments(self) -> list[Segment]:
        return unpacked(self.runs, self.length)


class Labels(NamedTuple):
    """The parts that are saved for a decision."""

    model: str | None  # None until it is labelled, and again after a correction or a change of text
    segments: list[Segment]


def cards(db: Connection) -> list[LibraryRow]:
    """The last added first. The index must be attached."""
    shelves = defaultdict(list)
    for collection, decision in db.execute("SELECT collection, decision FROM shelved"):
        shelves[decision].append(collection)
    duplicate_group = dict(db.execute("SELECT decision, kin FROM indexed"))
    rows = db.execute(
        "SELECT id, title, court, date, number, parts, length FROM decisions ORDER BY rowid DESC"
    ).fetchall()
    family = Counter(duplicate_group.get(row[0]) for row in rows)
    return [
        LibraryRow(
            id,
            Metadata(title, court, date, number),
            tuple(shelves.get(id, ())),
            duplicate_group.get(id) if family[duplicate_group.get(id)] > 1 else None,
            parts,
            length,
        )
        for id, title, court, date, number, parts, length in rows
    ]


def labels_of(db: Connection, decision: str) -> Labels:
    query = "SELECT model, parts, length FROM decisions WHERE id = ?"
    model, parts, length = db.execute(query, (decision,)).fetchone() or (None, b"", 0)
    return Labels(model, unpacked(parts, length))


def save_labels(db: Connection, decision: str, segmentation: Segmentation, model: str) -> None:
    db.execute(
        """UPDATE decisions SET model = :model, language = :language, parts = :parts
        WHERE id = :id AND (model, parts) IS NOT (:model, :parts)""",
        {
            "model": model,
            "language": segmentation.language,
            "parts": packed(segmentation.segments),
            "id": decision,
        },
    )


def unlabelled(db: Connection) -> list[str]:
    return [decision for (decision,) in db.execute("SELECT id FROM decisions WHERE model IS NULL")]


def save_read_details(db: Connection, decision: str, read: Mapping[str, str]) -> None:
    """A field that the user has written is left alone."""
    for field in read.keys() & Metadata._fields:
        db.execute(
            f"""UPDATE decisions SET {field} = :value
            WHERE id = :id AND {field} != :value AND NOT instr(edited, :field)""",
            {"value": read[field], "id": decision, "field": field},
        )


def save_typed_details(db: Connection, decision: str, typed: Metadata) -> None:
    for field, value in typed._asdict().items():
        db.execute(
            f"""UPDATE decisions SET {field} = :value, edited = replace(edited, :field, '') || :field
            WHERE id = :id AND {field} != :value""",
            {"value": value, "id": decision, "field": field},
        )


def collections(db: Connection) -> list[str]:
    return sorted((name for (name,) in db.execute("SELECT name FROM collections")), key=str.casefold)


def add_to_collection(db: Connection, collection: str, decisions: Iterable[str]) -> None:
    db.execute("INSERT OR IGNORE INTO collections VALUES (?)", (collection,))
    db.executemany(
        "INSERT OR IGNORE INTO shelved SELECT id, ? FROM decisions WHERE id = ?",
        [(collection, decision) for decision in decisions],
    )


def remove_from_collection(db: Connection, collection: str, decisions: Iterable[str]) -> None:
    query = "DELETE FROM shelved WHERE collection = ? AND decision = ?"
    db.executemany(query, [(collection, decision) for decision in decisions])


def rename_collection(db: Connection, old: str, new: str) -> None:
    if new != old and new in collections(db):
        raise StoreError(f"There is already a collection called “{new}”.")
    db.execute("UPDATE collections SET name = ? WHERE name = ?", (new, old))


def delete_collection(db: Connection, name: str) -> None:
    db.execute("DELETE FROM collections WHERE name = ?", (name,))
