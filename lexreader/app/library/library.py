"""The user's library: decisions and the work done on them. Any call may raise StoreError.

Calls are synchronous and wait for the disk, so the window makes them from one background thread.
Calls from several threads take turns.
The edits themselves are in `app.annotate`; the other modules of this package hold the other use cases.
"""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from typing import Any, Self, TypeVar

from lexreader.app.library.names import category_name
from lexreader.app.library.saved import SavedDecision, Storing, open_decision, read_decision
from lexreader.core.annotations import Annotations, Category
from lexreader.core.document import REDACTED, Document
from lexreader.core.errors import StoreError
from lexreader.core.key_sentences import Feedback
from lexreader.i18n import _
from lexreader.paths import user_home
from lexreader.store import decisions, revisions, settings
from lexreader.store.annotations import (
    read_annotations,
    read_feedback,
    record_edit,
    redo,
    undo,
)
from lexreader.store.backups import Backup
from lexreader.store.connections import Transaction, Unwritable
from lexreader.store.database import Database, FolderDatabase, IndexDiscarded, MemoryDatabase, Recovered
from lexreader.store.decisions import DecisionSummary
from lexreader.text.metadata.title import title_of

__all__ = ["Backup", "DecisionSummary", "Library"]

BACKUP_INTERVAL = timedelta(hours=1)
PRIVATE_SETTING = "private"  # where format 1 kept private mode

T = TypeVar("T")


class Library:
    """The user's decisions, with their annotations, settings and backups.

    A decision that is opened privately lives in a second store, in memory. Calls about it go there.
    """

    def __init__(self, home: Path | None = None, *, private: bool = False) -> None:
        """A private library starts with the user's settings but no decisions, and writes nothing to disk."""
        home = home or user_home()
        self.private = private
        self._database = MemoryDatabase(home) if private else FolderDatabase(home)
        self._home = home
        self._aside: MemoryDatabase | None = None
        self._private_ids: set[str] = set()
        self._notices: list[str] = []
        self._edited = False
        self._backups_fail = self._writes_fail = False
        if isinstance(self._database, FolderDatabase):
            try:
                self._database.check()
            except Recovered as recovery:
                self._notices.append(str(recovery))
            except Unwritable:
                if not os.access(self._database.path, os.R_OK):
                    raise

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
        if self._aside:
            self._aside.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def transaction(self, work: Callable[[Transaction], T], edits: bool = False, about: str = "") -> T:
        """One transaction over the store and its index, for the modules of this package alone.

        With `edits` it must reach the disk, and closing makes a backup. `about` is a decision's id.
        """
        database = self._database_of(about)
        self._edited |= edits and database is self._database
        try:
            return self._run(database, work, with_index=True, must_save=edits)
        except IndexDiscarded as news:
            self._notices.append(str(news))
        return self._run(database, work, with_index=True, must_save=edits)

    def tidy(self) -> None:
        """See that every stored text is listed and has a second copy, and that no redacted word is left."""
        for step in (self._database.tidy, self._database.clear_redacted):
            try:
                step()
            except IndexDiscarded as news:
                self._notices.append(str(news))
                step()
            except Unwritable:
                return

    def _database_of(self, decision_id: str) -> Database:
        return self._aside if self._aside and decision_id in self._private_ids else self._database

    def _look_up(self, work: Callable[[Transaction], T], about: str = "") -> T:
        return self._run(self._database_of(about), work, with_index=False, must_save=False)

    def _run(
        self, database: Database, work: Callable[[Transaction], T], with_index: bool, must_save: bool
    ) -> T:
        """A disk that is full or read-only must not hide what is stored, so a copy in memory stands in."""
        try:
            with database.with_index() if with_index else database.transaction() as db:
                return work(db)
        except Unwritable:
            if must_save or not isinstance(database, FolderDatabase):
                raise
            snapshot = database.snapshot()
        if not self._writes_fail:
            self._writes_fail = True
            self._notices.append(
                _(
                    "Your library cannot be written to: its disk is full or read-only. Your work is "
                    "shown, but changes to it cannot be saved."
                )
            )
        return self._run(snapshot, work, with_index, must_save)

    # Decisions

    def open(
        self, document: Document, source: Path | str | None = None, storing: Storing = Storing.ALWAYS
    ) -> SavedDecision:
        """Add or recognise a decision, and put it first among the recent. `source` defaults to its own."""
        source = source or document.source
        path = Path(source).resolve() if source else None
        fingerprint, title = decisions.fingerprint_of(document), title_of(document, path)

        def find_or_add(db: Transaction) -> SavedDecision:
            return open_decision(db, revisions.find_or_add(db, document, fingerprint, path, title), document)

        def is_known(db: Transaction) -> bool:
            return revisions.recognise(db, document, fingerprint, path).decision is not None

        if (
            self.private
            or storing is Storing.ALWAYS
            or (storing is Storing.IF_KNOWN and self.transaction(is_known))
        ):
            saved = self.transaction(find_or_add)
            if REDACTED in document.text and self._look_up(revisions.newly_redacted):
                self.tidy()
            return saved
        self._aside = self._aside or MemoryDatabase(self._home)
        with self._aside.with_index() as db:
            saved = find_or_add(db)
        self._private_ids.add(saved.id)
        return replace(saved, private=True)

    def reopen(self, decision_id: str) -> SavedDecision:
        """Open the stored copy, for when the file is gone. It has no text boxes."""
        return self._load(
            decision_id, lambda db: open_decision(db, decision_id, decisions.stored_document(db, decision_id))
        )

    def load(self, decision_id: str) -> SavedDecision:
        """The stored copy, without counting as opened."""
        return self._load(
            decision_id, lambda db: read_decision(db, decision_id, decisions.stored_document(db, decision_id))
        )

    def _load(self, decision_id: str, work: Callable[[Transaction], SavedDecision]) -> SavedDecision:
        return replace(self.transaction(work, about=decision_id), private=decision_id in self._private_ids)

    def refresh(self, decision: SavedDecision) -> SavedDecision:
        """The decision with whatever other windows have saved since."""

        def read(db: Transaction) -> SavedDecision:
            if decisions.row_of(db, decision.id).fingerprint == decision.fingerprint:
                return replace(read_decision(db, decision.id, decision.document), private=decision.private)
            annotations, position = revisions.reanchored(db, decision.id, decision.document)
            moved = replace(decision, annotations=annotations, position=position)
            return replace(moved, undo_name=None, redo_name=None)

        return self._look_up(read, decision.id)

    def entries(self) -> list[DecisionSummary]:
        """Every decision, the last opened first."""
        return self._look_up(decisions.entries)

    def recent(self, most: int = 15) -> list[DecisionSummary]:
        return self._look_up(lambda db: decisions.recent(db, most))

    def entry(self, decision_id: str) -> DecisionSummary:
        return self._look_up(lambda db: decisions.entry_of(db, decision_id), decision_id)

    def clear_recent(self) -> None:
        """Empty the recent list. The work on those decisions is kept."""
        with self._database.transaction() as db:
            decisions.clear_recent(db)

    def annotations_of(self, decision_id: str) -> Annotations:
        """The work on a decision, without the cost of loading its text."""
        return self._look_up(lambda db: read_annotations(db, decision_id), decision_id)

    def has_notes(self, decision_ids: Iterable[str]) -> bool:
        """Whether the user has written a note on any of these decisions."""
        return self._look_up(
            lambda db: any(one.note for id in decision_ids for one in read_annotations(db, id).highlights)
        )

    def feedback_for(self, decision_id: str) -> tuple[Feedback, ...]:
        """What the user has accepted and rejected in the briefs of all other decisions, oldest first."""
        return self._look_up(lambda db: read_feedback(db, but_for=decision_id))

    def corrected_ids(self) -> list[str]:
        """The ids of the decisions that have corrections or are reviewed."""
        return [entry.id for entry in self.entries() if entry.corrected or entry.reviewed]

    def corrected(self) -> Iterator[SavedDecision]:
        """Those decisions, loaded one at a time."""
        return map(self.load, self.corrected_ids())

    def save_position(self, decision: SavedDecision, offset: int) -> SavedDecision:
        with self._database_of(decision.id).transaction() as db:
            decisions.save_position(db, decision.id, decision.fingerprint, offset)
        return replace(decision, position=offset)

    def forget(self, *decision_ids: str) -> None:
        """Erase decisions and their work, also from the index and backups. A damaged copy is deleted."""
        private = self._private_ids.intersection(decision_ids)
        if self._aside and private:
            self._aside.forget(list(private))
        if stored := [one for one in decision_ids if one not in private]:
            self._database.forget(stored)

    # Edits

    def edit(
        self, decision: SavedDecision, name: str, change: Callable[[Annotations], Annotations]
    ) -> SavedDecision:
        """One transaction and one undo step. `change` gets the work as saved now, not as last shown."""
        return self._write(
            decision,
            lambda db: record_edit(db, decision.id, name, change(read_annotations(db, decision.id))),
        )

    def undo(self, decision: SavedDecision) -> SavedDecision:
        return self._write(decision, lambda db: undo(db, decision.id))

    def redo(self, decision: SavedDecision) -> SavedDecision:
        return self._write(decision, lambda db: redo(db, decision.id))

    def _write(self, decision: SavedDecision, write: Callable[[Transaction], None]) -> SavedDecision:
        with self._database_of(decision.id).transaction() as db:
            # Another window may have opened another version of the text, and the edit's offsets are ours.
            revisions.adopt_text(db, decision.id, decision.document, decision.fingerprint)
            if not decisions.has_own_text(db, decision.id):
                decisions.keep_text(db, decision.id, decision.document)
            write(db)
            saved = read_decision(db, decision.id, decision.document)
        if decision.private:
            return replace(saved, private=True)
        self._edited = True
        if not self._backups_fail and (recovery := self._back_up_quietly(BACKUP_INTERVAL)):
            raise recovery  # the edit went aside with the damaged store
        return saved

    # Categories and settings

    def categories(self) -> tuple[Category, ...]:
        return self._look_up(settings.categories)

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
        return self._look_up(lambda db: settings.read_setting(db, key, default))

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
        """Take the work back to a backup, after backing up the present. Open decisions must be reopened."""
        self._database.restore(backup)
        self.save_setting(PRIVATE_SETTING, False)  # it is off, whatever it was when the backup was made

    def _back_up_quietly(self, unless_within: timedelta | None) -> Recovered | None:
        try:
            self._database.back_up(unless_within)
        except Recovered as recovery:
            return recovery
        except StoreError:
            self._backups_fail = True
            self._notices.append(_("Your edits are saved, but a backup could not be made: is the disk full?"))
        return None
