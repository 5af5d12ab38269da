"""The user's library: decisions and the work done on them. Any call may raise StoreError.

Calls are synchronous and wait for the disk, so the window makes them from one background thread.
Calls from several threads take turns.
The edits themselves are in `app.annotate`; the other modules of this package hold the other use cases.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from datetime import timedelta
from pathlib import Path
from typing import Any, Self, TypeVar

from lexreader.core.annotations import Annotations, Category, Correction, Highlight, Unplaced
from lexreader.core.document import Document
from lexreader.core.errors import StoreError
from lexreader.core.metadata import Metadata
from lexreader.paths import user_home
from lexreader.store import decisions, settings
from lexreader.store.annotations import (
    BRIEF,
    TEXT,
    read_annotations,
    record_edit,
    redo,
    undo,
    undo_and_redo_names,
)
from lexreader.store.backups import Backup
from lexreader.store.connections import Transaction
from lexreader.store.database import FolderDatabase, IndexDiscarded, MemoryDatabase, Recovered
from lexreader.store.decisions import DecisionSummary
from lexreader.text.metadata.title import title_of

__all__ = ["Backup", "DecisionSummary", "Library", "SavedDecision"]

BACKUP_INTERVAL = timedelta(hours=1)
PRIVATE_SETTING = "private"  # where format 1 kept private mode

T = TypeVar("T")


@dataclass(frozen=True)
class SavedDecision:
    """A decision and its work as they are saved."""

    id: str
    document: Document = field(repr=False)
    fingerprint: str  # of the document's text
    details: Metadata
    source: Path | None
    annotations: Annotations
    position: int  # the offset at which reading stopped
    undo_name: str | None  # the edit that undo would take back, such as "Relabel"
    redo_name: str | None
    brief: Annotations  # its highlights are the passages put into the brief or taken out: see `app.brief`

    @property
    def title(self) -> str:
        return self.details.title

    @property
    def corrections(self) -> tuple[Correction, ...]:
        """What to label with: once reviewed, all the confirmed labels."""
        return self.annotations.effective_corrections

    @property
    def highlights(self) -> tuple[Highlight, ...]:
        return self.annotations.highlights

    @property
    def unplaced(self) -> tuple[Unplaced, ...]:
        return self.annotations.unplaced

    @property
    def reviewed(self) -> bool:
        return bool(self.annotations.confirmed)

    @property
    def can_undo(self) -> bool:
        return self.undo_name is not None

    @property
    def can_redo(self) -> bool:
        return self.redo_name is not None


class Library:
    def __init__(self, home: Path | None = None, *, private: bool = False) -> None:
        """A private library starts with the user's settings but no decisions, and writes nothing to disk."""
        home = home or user_home()
        self.private = private
        self._database = MemoryDatabase(home) if private else FolderDatabase(home)
        self._notices: list[str] = []
        self._edited = False
        self._backups_fail = False
        if isinstance(self._database, FolderDatabase):
            try:
                self._database.check()
            except Recovered as recovery:
                self._notices.append(str(recovery))

    def take_notices(self) -> list[str]:
        """What the user must be told though no call failed: a store recovered at start, a failed backup."""
        notices, self._notices = self._notices, []
        return notices

    def close(self) -> None:
        if self._edited:
            self._edited = False
            if recovery := self._back_up_quietly(unless_within=None):
                self._notices.append(str(recovery))
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def transaction(self, work: Callable[[Transaction], T], edits: bool = False) -> T:
        """One transaction over the store and its index, for the modules of this package alone.

        With `edits`, closing makes a backup.
        """
        self._edited |= edits
        try:
            with self._database.with_index() as db:
                return work(db)
        except IndexDiscarded as news:
            self._notices.append(str(news))
        with self._database.with_index() as db:
            return work(db)

    # Decisions

    def open(self, document: Document, source: Path | str | None = None) -> SavedDecision:
        """Add or recognise a decision, and put it first among the recent. `source` defaults to its own."""
        source = source or document.source
        path = Path(source).resolve() if source else None
        fingerprint, title = decisions.fingerprint_of(document), title_of(document, path)
        return self.transaction(
            lambda db: _opened(db, decisions.find_or_add(db, document, fingerprint, path, title), document)
        )

    def reopen(self, decision_id: str) -> SavedDecision:
        """Open the stored copy, for when the file is gone. It has no text boxes."""
        return self.transaction(
            lambda db: _opened(db, decision_id, decisions.stored_document(db, decision_id))
        )

    def load(self, decision_id: str) -> SavedDecision:
        """The stored copy, without counting as opened."""
        return self.transaction(lambda db: _read(db, decision_id, decisions.stored_document(db, decision_id)))

    def refresh(self, decision: SavedDecision) -> SavedDecision:
        """With whatever other windows have saved since."""
        with self._database.transaction() as db:
            if decisions.row_of(db, decision.id).fingerprint == decision.fingerprint:
                return _read(db, decision.id, decision.document)
            layers, position = decisions.reanchored(db, decision.id, decision.document)
            annotations, brief = layers[TEXT], layers[BRIEF]
            return replace(
                decision,
                annotations=annotations,
                brief=brief,
                position=position,
                undo_name=None,
                redo_name=None,
            )

    def entries(self) -> list[DecisionSummary]:
        """Every decision, the last opened first."""
        with self._database.transaction() as db:
            return decisions.entries(db)

    def recent(self, most: int = 15) -> list[DecisionSummary]:
        with self._database.transaction() as db:
            return decisions.recent(db, most)

    def entry(self, decision_id: str) -> DecisionSummary:
        with self._database.transaction() as db:
            return decisions.entry_of(db, decision_id)

    def clear_recent(self) -> None:
        """The work on those decisions is kept."""
        with self._database.transaction() as db:
            decisions.clear_recent(db)

    def corrected_ids(self) -> list[str]:
        """Of the decisions that have corrections or are reviewed."""
        return [entry.id for entry in self.entries() if entry.corrected or entry.reviewed]

    def corrected(self) -> Iterator[SavedDecision]:
        """Loaded one at a time."""
        return map(self.load, self.corrected_ids())

    def save_position(self, decision: SavedDecision, offset: int) -> SavedDecision:
        with self._database.transaction() as db:
            decisions.save_position(db, decision.id, decision.fingerprint, offset)
        return replace(decision, position=offset)

    def forget(self, *decision_ids: str) -> None:
        """Erase decisions and their work, also from the index and backups. A damaged copy is deleted."""
        self._database.forget(decision_ids)

    # Edits

    def edit(
        self,
        decision: SavedDecision,
        name: str,
        change: Callable[[Annotations], Annotations],
        layer: str = TEXT,
    ) -> SavedDecision:
        """One transaction and one undo step. `change` gets the work as saved now, not as last shown."""
        return self._write(
            decision,
            lambda db: record_edit(
                db, decision.id, name, change(read_annotations(db, decision.id, layer)), layer
            ),
        )

    def undo(self, decision: SavedDecision) -> SavedDecision:
        return self._write(decision, lambda db: undo(db, decision.id))

    def redo(self, decision: SavedDecision) -> SavedDecision:
        return self._write(decision, lambda db: redo(db, decision.id))

    def _write(self, decision: SavedDecision, write: Callable[[Transaction], None]) -> SavedDecision:
        with self._database.transaction() as db:
            # Another window may have opened another version of the text, and the edit's offsets are ours.
            decisions.adopt_text(db, decision.id, decision.document, decision.fingerprint)
            if not decisions.has_own_text(db, decision.id):
                decisions.keep_text(db, decision.id, decision.document)
            write(db)
            saved = _read(db, decision.id, decision.document)
        self._edited = True
        if not self._backups_fail and (recovery := self._back_up_quietly(BACKUP_INTERVAL)):
            raise recovery  # the edit went aside with the damaged store
        return saved

    # Categories and settings

    def categories(self) -> tuple[Category, ...]:
        with self._database.transaction() as db:
            return settings.categories(db)

    def save_category(self, name: str, colour: str | None = None) -> tuple[Category, ...]:
        """Add a category, or change its colour."""
        name = category_name(name)
        with self._database.transaction() as db:
            settings.ensure_category(db, name)
            if colour:
                settings.recolour_category(db, name, colour)
            return settings.categories(db)

    def remove_category(self, name: str) -> tuple[Category, ...]:
        """Refused while a highlight uses it."""
        with self._database.transaction() as db:
            settings.remove_category(db, name)
            return settings.categories(db)

    def setting(self, key: str, default: Any = None) -> Any:
        with self._database.transaction() as db:
            return settings.read_setting(db, key, default)

    def save_setting(self, key: str, value: object) -> None:
        """The value is anything that JSON can hold."""
        with self._database.transaction() as db:
            settings.write_setting(db, key, value)

    # Backups

    def backups(self) -> list[Backup]:
        """Newest first."""
        return self._database.backups()

    def back_up(self) -> None:
        self._database.back_up()

    def restore(self, backup: Backup) -> None:
        """The present state becomes a backup first. Open decisions must be opened again afterwards."""
        self._database.restore(backup)
        self.save_setting(PRIVATE_SETTING, False)  # it is off, whatever it was when the backup was made

    def _back_up_quietly(self, unless_within: timedelta | None) -> Recovered | None:
        try:
            self._database.back_up(unless_within)
        except Recovered as recovery:
            return recovery
        except StoreError:
            self._backups_fail = True
            self._notices.append("Your edits are saved, but a backup could not be made: is the disk full?")
        return None


def one_line(typed: str) -> str:
    """As it can be stored."""
    return " ".join(typed.encode(errors="replace").decode().replace("\0", " ").split())


def category_name(typed: str) -> str:
    if not (name := one_line(typed)):
        raise StoreError("A category needs a name.")
    return name


def _opened(db: Transaction, decision: str, document: Document) -> SavedDecision:
    decisions.keep_text(db, decision, document)
    decisions.note_opened(db, decision)
    return _read(db, decision, document)


def _read(db: Transaction, decision: str, document: Document) -> SavedDecision:
    fingerprint, details, source, position = decisions.row_of(db, decision)
    annotations, names = read_annotations(db, decision), undo_and_redo_names(db, decision)
    brief = read_annotations(db, decision, BRIEF)
    return SavedDecision(
        decision, document, fingerprint, details, source, annotations, position, *names, brief
    )
