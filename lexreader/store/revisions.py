"""Recognising a decision whose text has changed, and moving the user's work onto the new text."""

import json
import os
import re
from collections.abc import Container, Sequence
from dataclasses import replace
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple
from uuid import uuid4

from lexreader.core.annotations import Annotations, Mending, Unplaced
from lexreader.core.document import CELL_SEPARATOR, REDACTED, SO_FAR, Document
from lexreader.core.metadata import Metadata
from lexreader.store import catalogue, decisions
from lexreader.store.anchoring import Revision, combined
from lexreader.store.annotations import read_annotations, replace_annotations
from lexreader.store.duplicates import Likeness, bare, is_moved_revision, likeness
from lexreader.store.search import index

_HAS_WORK = """SELECT 1 FROM decisions WHERE id = ?
    AND (edited != '' OR EXISTS (SELECT 1 FROM marks WHERE decision = id))"""
_WORD = re.compile(r"\w+")


class Recognition(NamedTuple):
    """What the store makes of a document."""

    decision: str | None = None  # the one that it is, or is a new version of
    predecessor: str | None = None  # another, which it may be a new version of


class Predecessor(NamedTuple):
    """A decision with work, whose file now holds a text that may or may not be a new version of it."""

    id: str
    title: str


def recognise(db: Connection, document: Document, fingerprint: str, source: Path | None) -> Recognition:
    """By its text, else by its file's bytes, else by its likeness to what its file held before."""
    known = decisions.with_text(db, fingerprint) or with_digest(db, document.file_digest)
    earlier = decisions.at_path(db, source) if source else None
    from_format_1 = bool(earlier and document.file_digest and _lacks_digest(db, earlier))
    if known:
        # Read better, a file may give the very text of another entry, such as its Word original.
        return Recognition(known, earlier if from_format_1 and earlier != known else None)
    found = Likeness.ANOTHER
    if earlier and source and from_format_1 and _is_untouched(db, earlier, source):
        found = Likeness.REVISION
    elif earlier and (old := _text(db, earlier)):
        found = likeness(old, document.text, document.format)
    if found is Likeness.REVISION:
        return Recognition(earlier)
    elsewhere = _under_another_name(db, document.text, from_a_file=source is not None)
    # What format 1 stored may have been read wrongly from first to last.
    if not elsewhere.decision and (found is Likeness.UNCLEAR or from_format_1):
        return Recognition(None, earlier)
    return elsewhere


def with_digest(db: Connection, digest: str) -> str | None:
    """The decision that has been read from a file of these bytes."""
    row = db.execute("SELECT decision FROM files WHERE digest = ?", (digest,)).fetchone()
    return str(row[0]) if row else None


def _lacks_digest(db: Connection, decision: str) -> bool:
    return db.execute("SELECT 1 FROM files WHERE decision = ?", (decision,)).fetchone() is None


def _is_untouched(db: Connection, decision: str, source: Path) -> bool:
    """Format 1 kept no digests. There, a file that is older than its last opening is the same file."""
    (opened,) = db.execute("SELECT opened FROM decisions WHERE id = ?", (decision,)).fetchone()
    if not (opened and decisions.last_source(db, decision) == source):
        return False
    try:
        status = source.stat()
    except OSError:
        return False
    return bool(max(status.st_mtime, status.st_ctime) < opened - 2)  # some disks round a time by 2 s


def _under_another_name(db: Connection, text: str, from_a_file: bool) -> Recognition:
    """Only a decision that has work is worth a look.

    Its file may have been moved and changed at once. Or format 1 stored it, and this is a copy of its file
    that today's readers give differently.
    """
    candidates = db.execute(
        """SELECT id, id NOT IN (SELECT decision FROM files) FROM decisions
        WHERE abs(length - :length) <= :length / 10 AND id IN (SELECT DISTINCT decision FROM marks)
        ORDER BY abs(length - :length) LIMIT 20""",
        {"length": len(text)},
    ).fetchall()
    closed_up, unclear = bare(text) if candidates else "", None
    for decision, without_digest in candidates:
        path = decisions.last_source(db, decision)
        # Unlike Path.exists, this takes a folder that may not be read for a missing one.
        moved = from_a_file and path and not os.access(path, os.F_OK)
        if not (moved or (path and without_digest)):
            continue
        old = _text(db, decision)
        if bare(old) == closed_up:
            return Recognition(decision)
        if from_a_file and is_moved_revision(old, text):
            if moved:
                return Recognition(decision)
            unclear = unclear or decision
    return Recognition(None, unclear)


def other_copy(
    db: Connection, text: str, known_as: Sequence[str], but_for: Container[str | None]
) -> str | None:
    """The decision that a text from elsewhere is another copy of. `known_as` are its number and citation."""
    candidates = db.execute(
        """SELECT id FROM decisions WHERE abs(length - :length) <= :length / 8
        ORDER BY number NOT IN (SELECT value FROM json_each(:known))
            AND citation NOT IN (SELECT value FROM json_each(:known)), abs(length - :length) LIMIT 20""",
        {"length": len(text), "known": json.dumps(list(filter(None, known_as)))},
    ).fetchall()
    ids = (decision for (decision,) in candidates if decision not in but_for)
    return next((id for id in ids if is_moved_revision(_text(db, id), text)), None)


def find_or_add(db: Connection, document: Document, fingerprint: str, source: Path | None, title: str) -> str:
    """The id of the decision that this document is, added if new, with its work fitted to this text.

    The caller gives a new text to `keep_text` or to the index.
    """
    if document.is_preview:
        return _find_or_add_preview(db, document, fingerprint, source, title)
    decision, earlier = recognise(db, document, fingerprint, source)
    if decision is None:
        decision = uuid4().hex
        decisions.add(db, decision, fingerprint, title, len(document.text))
        if earlier:
            # A question that was never answered passes on to the next version.
            asked = earlier if has_work(db, earlier) else (predecessor_of(db, earlier) or (None,))[0]
            set_predecessor(db, decision, asked)
    else:
        adopt_text(db, decision, document, fingerprint)
        if earlier and has_work(db, earlier):
            set_predecessor(db, decision, earlier)
            if bare(_text(db, earlier)) == bare(document.text) or (
                source and _is_untouched(db, earlier, source)
            ):
                decisions.keep_text(db, decision, document)
                absorb_predecessor(db, decision, document, fingerprint)
    if (preview := with_digest(db, document.file_digest + SO_FAR)) and preview != decision:
        decisions.keep_text(db, decision, document)
        _absorb(db, decision, preview, document, fingerprint)
    db.execute("DELETE FROM files WHERE decision = ? AND instr(digest, ?)", (decision, SO_FAR))
    catalogue.save_read_details(db, decision, {"title": title})
    if source:
        db.execute("INSERT OR REPLACE INTO sources VALUES (?, ?)", (os.fsencode(source), decision))
    if document.file_digest:
        db.execute("INSERT OR IGNORE INTO files VALUES (?, ?)", (document.file_digest, decision))
    return decision


def _find_or_add_preview(
    db: Connection, document: Document, fingerprint: str, source: Path | None, title: str
) -> str:
    """Work on a scan's first pages is a decision of its own, until the whole text absorbs it.

    Only its file's bytes tell it, so a text that is cut short never takes the place of a whole one.
    """
    if not (decision := with_digest(db, document.file_digest)):
        decision = uuid4().hex
        # Forgetting finds it in a backup by a fingerprint, and that of its text may be another's.
        decisions.add(db, decision, decision, title, 0)
        db.execute("INSERT INTO files VALUES (?, ?)", (document.file_digest, decision))
    adopt_text(db, decision, document, fingerprint)
    if source:
        db.execute("INSERT OR IGNORE INTO sources VALUES (?, ?)", (os.fsencode(source), decision))
    return decision


def adopt_text(db: Connection, decision: str, document: Document, fingerprint: str) -> None:
    """Make this the decision's text, and move its work onto it."""
    if decisions.row_of(db, decision).fingerprint == fingerprint:
        return
    old, position = _text(db, decision), 0
    if decisions.has_own_text(db, decision):
        annotations, position = reanchored(db, decision, document)
        _flag_changed_words(db, decision, old, document.text, annotations)
        replace_annotations(db, decision, annotations)
        decisions.keep_text(db, decision, document)
    if _redacts(old, document.text):
        db.execute("INSERT OR IGNORE INTO redacted VALUES (?)", (decision,))
        db.execute("DELETE FROM changed_words WHERE decision = ?", (decision,))
        catalogue.save_read_details(db, decision, dict.fromkeys(Metadata._fields[1:], ""))
    db.execute("DELETE FROM scans WHERE decision = ?", (decision,))
    db.execute(
        """UPDATE decisions SET fingerprint = ?, length = ?, position = ?, model = NULL, parts = x'',
        result = NULL, opinions = '[]', voices = NULL WHERE id = ?""",
        (fingerprint, len(document.text), position, decision),
    )
    db.execute("INSERT OR IGNORE INTO fingerprints VALUES (?, ?)", (fingerprint, decision))


def reanchored(db: Connection, decision: str, document: Document) -> tuple[Annotations, int]:
    """The decision's work and its reading position in another version of its text."""
    old, new = _text(db, decision), document.text
    (position,) = db.execute("SELECT position FROM decisions WHERE id = ?", (decision,)).fetchone()
    return carried(read_annotations(db, decision), old, new), Revision(old, new).carry_position(position)


def carried(annotations: Annotations, old: str, new: str) -> Annotations:
    """Work on one version of a text, moved onto another."""
    annotations = Revision(old, new).carry_annotations(annotations)
    return _without_redacted_words(annotations, old, new) if _redacts(old, new) else annotations


def newly_redacted(db: Connection) -> list[str]:
    """The decisions whose earlier text is still to be cleared from the index and the backups."""
    return [decision for (decision,) in db.execute("SELECT decision FROM redacted")]


def _redacts(old: str, new: str) -> bool:
    return bool(old) and new.count(REDACTED) > old.count(REDACTED)


def _without_redacted_words(annotations: Annotations, old: str, new: str) -> Annotations:
    """An unplaced item quotes the old text, and must not give away what the new one hides."""

    def hide(word: re.Match[str]) -> str:
        return REDACTED if word[0] in old and word[0] not in new else word[0]

    def hidden(entry: Unplaced) -> Unplaced:
        before, after = (words if words in closed_up else "" for words in (entry.before, entry.after))
        return replace(entry, quote=_WORD.sub(hide, entry.quote), before=before, after=after)

    closed_up = bare(new)
    # A mending may spell a hidden word as the old text never did.
    of_brief = (entry for entry in annotations.unplaced_in_brief if not isinstance(entry.item, Mending))
    return replace(
        annotations,
        unplaced=tuple(map(hidden, annotations.unplaced)),
        unplaced_in_brief=tuple(map(hidden, of_brief)),
    )


# Highlights whose words have changed


def changed_words(db: Connection, decision: str) -> dict[str, str]:
    """By a highlight's id, the words that it marked before they changed."""
    return dict(db.execute("SELECT highlight, words FROM changed_words WHERE decision = ?", (decision,)))


def accept_changed_words(db: Connection, decision: str, highlight: str | None) -> None:
    """Take the flag off one highlight, or off all."""
    query = "DELETE FROM changed_words WHERE decision = ? AND highlight = coalesce(?, highlight)"
    db.execute(query, (decision, highlight))


def _flag_changed_words(db: Connection, decision: str, old: str, new: str, carried: Annotations) -> None:
    before = read_annotations(db, decision).highlights
    marked = {one.id: old[one.start : one.end] for one in before} | changed_words(db, decision)
    accept_changed_words(db, decision, None)
    db.executemany(
        "INSERT INTO changed_words VALUES (?, ?, ?)",
        [
            (decision, one.id, marked[one.id])
            for one in carried.highlights
            if one.id in marked and _wording(marked[one.id]) != _wording(new[one.start : one.end])
        ],
    )


def _wording(text: str) -> str:
    return "".join(text.replace("-", "").replace(CELL_SEPARATOR, "").split())


# Two decisions that may be one


def has_work(db: Connection, decision: str) -> bool:
    return db.execute(_HAS_WORK, (decision,)).fetchone() is not None


def predecessor_of(db: Connection, decision: str) -> Predecessor | None:
    query = "SELECT id, title FROM decisions WHERE id = (SELECT predecessor FROM decisions WHERE id = ?)"
    row = db.execute(query, (decision,)).fetchone()
    return Predecessor(*row) if row else None


def set_predecessor(db: Connection, decision: str, predecessor: str | None) -> None:
    db.execute("UPDATE decisions SET predecessor = ? WHERE id = ?", (predecessor, decision))


def absorb_predecessor(db: Connection, decision: str, document: Document, fingerprint: str) -> None:
    """The two are one: the predecessor's work, names and collections pass to this decision."""
    if found := predecessor_of(db, decision):
        next_question = predecessor_of(db, found.id)
        _absorb(db, decision, found.id, document, fingerprint)
        if next_question and next_question.id != decision:
            set_predecessor(db, decision, next_question.id)


def _absorb(db: Connection, decision: str, earlier: str, document: Document, fingerprint: str) -> None:
    for one in (earlier, decision):
        adopt_text(db, one, document, fingerprint)
    add_work(db, decision, document.text, read_annotations(db, earlier))
    catalogue.save_typed_details(
        db, decision, catalogue.typed_details(db, earlier) | catalogue.typed_details(db, decision)
    )
    for table in (
        "fingerprints",
        "files",
        "sources",
        "shelved",
        "changed_words",
        "redacted",
        "file_highlights",
    ):
        db.execute(f"UPDATE OR IGNORE {table} SET decision = ? WHERE decision = ?", (decision, earlier))
    db.execute("DELETE FROM decisions WHERE id = ?", (earlier,))
    index.drop(db, earlier)


def add_work(db: Connection, decision: str, text: str, other: Annotations) -> None:
    """Lay other work on the same text under the decision's own."""
    replace_annotations(db, decision, combined(text, read_annotations(db, decision), other))


def _text(db: Connection, decision: str) -> str:
    copy = index.copy_of(db, decision)
    return copy[0] if copy else ""
