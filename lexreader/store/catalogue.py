"""What the library lists: each decision's details, labels and collections."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from sqlite3 import Connection
from typing import NamedTuple

from lexreader.core.errors import StoreError
from lexreader.core.metadata import Metadata
from lexreader.core.opinion import Opinion
from lexreader.core.result import Result, describe
from lexreader.core.segmentation import Segment, Segmentation
from lexreader.i18n import _
from lexreader.store.serialise import (
    VoiceRun,
    opinions_from,
    packed,
    packed_voices,
    result_from,
    unpacked,
    voices_from,
)

DETAILS = ", ".join(Metadata._fields)  # each field is a column


class LibraryRow(NamedTuple):
    """A decision as the library's list shows it."""

    id: str
    details: Metadata
    collections: tuple[str, ...]
    duplicate_group: int | None  # shared with its duplicates; None if it has none
    runs: bytes
    length: int
    stored_result: str | None  # like `runs`, it is unpacked only for the rows that are drawn

    @property
    def segments(self) -> list[Segment]:
        return unpacked(self.runs, self.length)

    @property
    def result(self) -> Result | None:
        return result_from(self.stored_result)

    @property
    def result_in_words(self) -> str:
        """Such as "Appeal allowed". It is empty unless the result is known."""
        result = self.result
        return describe(result).removesuffix(".") if result and result.kind else ""


class Labels(NamedTuple):
    """What is saved of a decision's segmentation."""

    model: str | None  # None until it is labelled, and again after a correction or a change of text
    segments: list[Segment]
    result: Result | None
    opinions: tuple[Opinion, ...]
    voices: list[VoiceRun] | None  # None until they have been worked out
    language: str = ""


def library_rows(db: Connection) -> list[LibraryRow]:
    """The last added first. The index must be attached."""
    member_of = defaultdict(list)
    for collection, decision in db.execute("SELECT collection, decision FROM shelved"):
        member_of[decision].append(collection)
    group = dict(db.execute("SELECT decision, kin FROM indexed"))
    # A result that a correction has overtaken is not shown.
    rows = db.execute(
        f"""SELECT id, parts, length, CASE WHEN model NOT NULL THEN result END, {DETAILS}
        FROM decisions ORDER BY rowid DESC"""
    ).fetchall()
    sizes = Counter(group.get(row[0]) for row in rows)
    return [
        LibraryRow(
            id,
            Metadata.of(*details),
            tuple(member_of.get(id, ())),
            group.get(id) if sizes[group.get(id)] > 1 else None,
            parts,
            length,
            result,
        )
        for id, parts, length, result, *details in rows
    ]


def labels_of(db: Connection, decision: str) -> Labels:
    query = "SELECT model, parts, length, result, opinions, voices, language FROM decisions WHERE id = ?"
    if not (row := db.execute(query, (decision,)).fetchone()):
        return Labels(None, [], None, (), None)
    model, parts, length, result, opinions, voices, language = row
    runs = None if voices is None else voices_from(voices, length)
    return Labels(
        model, unpacked(parts, length), result_from(result), opinions_from(opinions), runs, language
    )


def save_labels(db: Connection, decision: str, segmentation: Segmentation, model: str) -> None:
    """New labels drop the stored voices, unless they bring their own."""
    db.execute(
        """UPDATE decisions SET model = :model, language = :language, parts = :parts, result = :result,
        opinions = :opinions, voices = :voices, stamp = random() WHERE id = :id
        AND (model, parts, result, opinions, voices)
            IS NOT (:model, :parts, :result, :opinions, coalesce(:voices, voices))""",
        {
            "model": model,
            "language": segmentation.language,
            "parts": packed(segmentation.segments),
            "result": segmentation.result and json.dumps(segmentation.result._asdict()),
            "opinions": json.dumps([opinion._asdict() for opinion in segmentation.opinions]),
            "voices": packed_voices(segmentation.sentences),
            "id": decision,
        },
    )


def unlabelled(db: Connection) -> list[str]:
    return [decision for (decision,) in db.execute("SELECT id FROM decisions WHERE model IS NULL")]


def voiceless(db: Connection) -> list[str]:
    return [decision for (decision,) in db.execute("SELECT id FROM decisions WHERE voices IS NULL")]


def save_read_details(db: Connection, decision: str, read: Mapping[str, str | None]) -> None:
    """Save details that were read from the text. A field that the user has written is left alone."""
    for field in read.keys() & Metadata._fields:
        db.execute(
            f"""UPDATE decisions SET {field} = :value
            WHERE id = :id AND {field} != :value AND NOT instr(edited, :field)""",
            {"value": read[field] or "", "id": decision, "field": field},
        )


def save_typed_details(db: Connection, decision: str, typed: Mapping[str, str | None]) -> None:
    """A field that differs from the saved one is the user's from now on."""
    for field in typed.keys() & Metadata._fields:
        db.execute(
            f"""UPDATE decisions SET {field} = :value, edited = replace(edited, :field, '') || :field
            WHERE id = :id AND {field} != :value""",
            {"value": typed[field] or "", "id": decision, "field": field},
        )


def typed_details(db: Connection, decision: str) -> dict[str, str]:
    """The fields that the user has written. It reads any format."""
    (edited,) = db.execute("SELECT edited FROM decisions WHERE id = ?", (decision,)).fetchone()
    return {
        field: db.execute(f"SELECT {field} FROM decisions WHERE id = ?", (decision,)).fetchone()[0]
        for field in Metadata._fields
        if field in edited
    }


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
        raise StoreError(_("There is already a collection called “{new}”.").format(new=new))
    db.execute("UPDATE collections SET name = ? WHERE name = ?", (new, old))


def delete_collection(db: Connection, name: str) -> None:
    db.execute("DELETE FROM collections WHERE name = ?", (name,))
