"""Taking the highlights that a file itself carries into the user's work, each of them once."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from hashlib import sha256
from sqlite3 import Connection

from lexreader.core.annotations import FILE_CATEGORY, Highlight
from lexreader.core.document import Document
from lexreader.i18n import N_
from lexreader.store.annotations import read_annotations, record_edit
from lexreader.store.duplicates import bare

_LONGEST_NAME = 100


def take_file_highlights(db: Connection, decision: str, document: Document) -> None:
    """One undo step. A highlight that was taken before stays away, even if the user has removed it."""
    if not document.highlights:
        return
    query = "INSERT OR IGNORE INTO file_highlights VALUES (?, ?)"
    new = [one for one in _highlights(document) if db.execute(query, (decision, one.id)).rowcount]
    work = read_annotations(db, decision)
    # An export that is opened again brings the highlights that it was made from.
    held = {(one.start, one.end, one.note) for one in work.highlights}
    if new := [one for one in new if (one.start, one.end, one.note) not in held]:
        record_edit(db, decision, N_("Import Highlights"), replace(work, highlights=(*work.highlights, *new)))


def _highlights(document: Document) -> Iterator[Highlight]:
    """An id comes from the words and the note, since offsets change with the file and with its reader."""
    counts: Counter[tuple[str, str]] = Counter()
    for one in document.highlights:
        if words := bare(document.text[one.start : one.end]):
            note = one.note.encode(errors="replace").decode()
            counts[words, note] += 1
            id = sha256(f"{counts[words, note]} {words} {note}".encode()).hexdigest()[:32]
            yield Highlight(
                id, one.start, one.end, _name(one.category) or FILE_CATEGORY, note, _name(one.author)
            )


def _name(given: str | None) -> str:
    name = (given or "")[:_LONGEST_NAME].encode(errors="replace").decode()
    return " ".join(name.replace("\0", " ").split())
