"""Where the store lives: in the user's folder, shared between processes, or in memory."""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from lexreader.core.errors import StoreError
from lexreader.i18n import _
from lexreader.store import decisions, orphans, revisions, schema, spares
from lexreader.store.backups import Backup, dated_path, list_backups, make_backup, prune, put_back
from lexreader.store.connections import (
    Damaged,
    as_store_error,
    atomically,
    attach_index,
    connect,
    deferred,
    exclusively,
    is_damage,
    journal_of,
    read_only_uri,
    remove,
    verify,
)
from lexreader.store.erase import (
    Traces,
    erase,
    erase_from_copies,
    erase_from_damaged,
    erase_from_index,
    erase_from_index_file,
    redact_backups,
    traces_of,
)
from lexreader.store.search import index

STORE_FILE = Path("library", "library.sqlite")
_SPARES_AT_ONCE = 200  # an edit must not wait long for its turn
_CHECKED_AT_START = 1 << 20  # bytes; a larger store is checked by each backup, and as it is read


class Recovered(StoreError):
    """The store was damaged. It has been set aside, and a sound one is in its place."""


class IndexDiscarded(StoreError):
    """The index was damaged, and the store is sound. What failed can be tried again."""


class MemoryDatabase:
    """A store in memory. It starts with the user's settings and categories, and writes nothing."""

    def __init__(self, home: Path) -> None:
        self._db, self._turn = connect(None), threading.Lock()
        self._has_index = False
        with self.transaction() as db, suppress(sqlite3.Error):
            read_only = read_only_uri(home / STORE_FILE)
            with closing(sqlite3.connect(read_only, timeout=0.5, uri=True)) as stored:
                for table in ("settings", "categories"):
                    rows = stored.execute(f"SELECT * FROM {table}")
                    db.executemany(f"INSERT OR REPLACE INTO {table} VALUES (?, ?)", rows)

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        with self._turn, as_store_error(), atomically(self._db):
            yield self._db

    @contextmanager
    def with_index(self) -> Iterator[sqlite3.Connection]:
        with self._turn, as_store_error():
            if not self._has_index:
                attach_index(self._db, None)
                self._has_index = True
            with deferred(self._db):
                yield self._db

    def forget(self, ids: Sequence[str]) -> None:
        with self._turn, as_store_error():
            traces = _traces(self._db, ids)
            if ids and not traces:
                raise StoreError(_("Nothing was forgotten: leave private mode to forget a stored decision."))
            if self._has_index:
                erase_from_index(self._db, traces)
            erase(self._db, traces)

    def tidy(self) -> None:
        """There are no files."""

    def clear_redacted(self) -> None:
        """There are no copies."""

    def backups(self) -> list[Backup]:
        return []

    def back_up(self, unless_within: timedelta | None = None) -> None:
        """There is nothing to keep."""

    def restore(self, backup: Backup) -> None:
        raise StoreError(_("A backup cannot be restored in private mode."))

    def close(self) -> None:
        with self._turn:
            self._db.close()


class Snapshot(MemoryDatabase):
    """A copy in memory of a store that can be read but not written."""

    def __init__(self, store: Path, index_file: Path) -> None:
        self._db, self._turn, self._has_index = connect(None), threading.Lock(), True
        with as_store_error():
            with closing(sqlite3.connect(read_only_uri(store), uri=True)) as stored:
                stored.backup(self._db)
            attach_index(self._db, None)
            if index_file.exists() and (content := index_file.read_bytes()):
                self._db.deserialize(content, name="search")
            with atomically(self._db):
                index.prepare(self._db)


class FolderDatabase:
    """The store in the user's folder.

    No file stays open between calls, so any process may replace the store while it holds the lock.
    """

    def __init__(self, home: Path) -> None:
        self._home = home
        self.path = home / STORE_FILE
        self._turn = threading.Lock()  # threads queue here, where they would poll for the file's lock
        self._index = self.path.with_name("search.sqlite")
        self._backups = self.path.with_name("backups")
        self._damaged = self.path.with_name("damaged")
        self._spares = self.path.with_name("texts")
        self._snapshot: tuple[int, Snapshot] | None = None  # with the store's time when it was taken

    def check(self) -> None:
        with self._connection() as db:
            if self.path.stat().st_size <= _CHECKED_AT_START:
                verify(db)

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        with self._connection() as db, atomically(db):
            yield db

    @contextmanager
    def with_index(self) -> Iterator[sqlite3.Connection]:
        with self._connection() as db:
            try:
                is_new = not self._index.exists()
                attach_index(db, self._index)
                if is_new:
                    with deferred(db):
                        spares.refill_index(db, self._spares)
                with deferred(db):
                    yield db
            except sqlite3.DatabaseError as error:
                if not is_damage(error):
                    raise
                db.close()
                with closing(self._connect()) as alone:  # SQLite does not say which of the two it was
                    verify(alone)
                    self._discard_index(alone)
                raise IndexDiscarded(
                    _("Your library's search index was damaged, and will be made again.")
                ) from error

    def forget(self, ids: Sequence[str]) -> None:
        with self._connection() as db:
            if traces := _traces(db, ids):
                self._write_spares(db)  # the index goes if it proves to be damaged
                # The store comes last: after a failure the decision is still there to be forgotten again.
                for name in ("partial", *(name for one in traces for name in one.fingerprints)):
                    (self._spares / name).unlink(missing_ok=True)
                erase_from_index_file(self._index, traces)
                erase_from_copies(traces, self._backups, self._damaged, self.path.with_suffix(".partial"))
                erase(db, traces)

    def tidy(self) -> None:
        """See that every stored text is listed, and that each has a second copy."""
        with self.with_index() as db:
            orphans.relist_from_index(db)
            spares.refill_index(db, self._spares)
            spares.prune(db, self._spares)
            wanted = spares.missing(db, self._spares)
        for first in range(0, len(wanted), _SPARES_AT_ONCE):
            with self._locked():
                spares.write(wanted[first : first + _SPARES_AT_ONCE], self._index, self._spares)

    def clear_redacted(self) -> None:
        """Clear the earlier texts of newly redacted decisions from the store, the index and every copy."""
        with self.with_index() as db:
            ids = revisions.newly_redacted(db)
            for decision in ids:
                if copy := index.copy_of(db, decision):
                    index.keep_copy(db, decision, decisions.row_of(db, decision).fingerprint, *copy)
                redact_backups(db, decision, self._backups)
        if ids:
            with self._connection() as db:
                spares.prune(db, self._spares)
                self._write_spares(db)
                erase_from_index_file(self._index, [])
                erase_from_damaged(_traces(db, ids), self._damaged)
                db.execute("VACUUM")
                db.executemany("DELETE FROM redacted WHERE decision = ?", [(one,) for one in ids])

    def snapshot(self) -> Snapshot:
        """The store as it is now, for reading when nothing can be written."""
        with self._turn, as_store_error():
            changed = self.path.stat().st_mtime_ns
            if not self._snapshot or self._snapshot[0] != changed:
                self._snapshot = changed, Snapshot(self.path, self._index)
            return self._snapshot[1]

    def backups(self) -> list[Backup]:
        with as_store_error():
            return list_backups(self._backups)

    def back_up(self, unless_within: timedelta | None = None) -> None:
        now = datetime.now(UTC)
        if unless_within and any(abs(now - backup.made) < unless_within for backup in self.backups()):
            return
        with self._connection() as db:
            make_backup(db, self._backups)
            prune(self._backups)

    def restore(self, backup: Backup) -> None:
        """What it replaces becomes a backup first. Decisions that came later stay listed, without work."""
        with self._locked():
            replaced = None
            try:
                with closing(self._connect()) as db:
                    replaced = make_backup(db, self._backups)
            except sqlite3.DatabaseError as error:
                if not is_damage(error):
                    raise
                self._recover()
            if not self._put_back(backup):
                raise StoreError(_("That backup is damaged, missing or too new, so it was not restored."))
            if replaced:
                with closing(self._connect()) as db:
                    with atomically(db):
                        pass  # which upgrades it
                    orphans.relist_from_backup(db, replaced)

    def close(self) -> None:
        """Nothing is held."""

    @contextmanager
    def _locked(self) -> Iterator[None]:
        with self._turn, as_store_error():
            self._home.mkdir(0o700, parents=True, exist_ok=True)
            self.path.parent.mkdir(0o700, exist_ok=True)
            with exclusively(self.path.with_name("lock")):
                yield

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        with self._locked():
            try:
                with closing(self._connect()) as db:
                    self._upgrade(db)
                    yield db
            except sqlite3.DatabaseError as error:
                if is_damage(error):
                    raise Recovered(self._recover()) from error
                raise

    def _connect(self) -> sqlite3.Connection:
        # SQLite takes an emptied file for a new one.
        if not (self.path.exists() and self.path.stat().st_size) and list_backups(self._backups):
            raise Damaged
        return connect(self.path)

    def _upgrade(self, db: sqlite3.Connection) -> None:
        version = schema.version_of(db)
        if version < len(schema.MIGRATIONS):
            if version:
                make_backup(db, self._backups)
            with atomically(db):
                pass

    def _write_spares(self, db: sqlite3.Connection) -> None:
        spares.write(spares.missing(db, self._spares), self._index, self._spares)

    def _discard_index(self, db: sqlite3.Connection) -> None:
        """One that may hold the only copy of a text is set aside, not deleted."""
        self._write_spares(db)
        if spares.missing(db, self._spares) and self._index.exists():
            self._index.rename(dated_path(self._damaged))
        remove(self._index)

    def _recover(self) -> str:
        """Set the store aside, bring back the newest sound backup, and say what happened."""
        happened = _("Your library was missing.")
        if self.path.exists():
            aside = dated_path(self._damaged)
            if journal_of(self.path).exists():
                journal_of(self.path).rename(journal_of(aside))
            self.path.rename(aside)
            happened = _("Your library was damaged and has been set aside in {folder}.").format(
                folder=self._damaged
            )
        journal_of(self.path).unlink(missing_ok=True)  # SQLite would play it into the restored file
        for backup in list_backups(self._backups):
            if self._put_back(backup):
                remedy = _("The backup of {time} is now in use.").format(time=f"{backup.made:%Y-%m-%d %H:%M}")
                return f"{happened} {remedy}"
        with closing(connect(self.path)) as db, atomically(db):
            return " ".join((happened, _("There was no sound backup, so a new library has been started.")))

    def _put_back(self, backup: Backup) -> bool:
        try:
            put_back(backup, self.path)
        except (sqlite3.DatabaseError, schema.NewerFormat) as error:
            if is_damage(error) or isinstance(error, schema.NewerFormat):
                return False
            raise
        return True


Database = MemoryDatabase | FolderDatabase


def _traces(db: sqlite3.Connection, ids: Sequence[str]) -> list[Traces]:
    return [traces for decision in ids if (traces := traces_of(db, decision))]
