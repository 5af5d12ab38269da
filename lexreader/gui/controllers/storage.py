"""The library, used from its one thread: decisions, settings, recent files, backups and private mode."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from lexreader.app.library import files, privacy
from lexreader.app.library.library import Library
from lexreader.app.library.saved import SavedDecision
from lexreader.core.annotations import Annotations, Category
from lexreader.core.errors import LexReaderError, StoreError
from lexreader.core.progress import Progress
from lexreader.gui.controllers.jobs import Job, MainThreadQueue, WorkerQueue, ignore
from lexreader.gui.state.decision import Change, OpenDecision
from lexreader.gui.state.events import Event
from lexreader.gui.state.preferences import Preferences
from lexreader.gui.state.session import Session

T = TypeVar("T")


class StorageController:
    """Opens the library, and runs the quick jobs on it in order, such as saves."""

    def __init__(self, session: Session, main_thread: MainThreadQueue) -> None:
        self._session, self._main_thread = session, main_thread
        self._queue = WorkerQueue("storage", main_thread, must_finish=True, cleanup=self._close_library)
        self.library_changed: Event[()] = Event()  # decisions may have come or gone
        self._opened: Library | None = None  # belongs to the queue's thread
        self._first_settings = self._queue.prepare(self._read_settings)
        self._adopted = False
        self.run(lambda library: library.categories()).success(session.categories.set)
        self.list_recent()

    def adopt_settings(self) -> None:
        """Put the stored settings in the session. Called before the window is built, or the theme flashes."""
        preferences, private, categories = self._first_settings.result()
        self._session.categories.set(categories)
        self._session.preferences.set(preferences)
        self._session.private.set(private)
        self._session.preferences.changed.subscribe(self._save_preferences)
        self._adopted = True

    def scan_language(self) -> str | None:
        """The language chosen for scans. For any thread, even before the window has its settings."""
        preferences = self._session.preferences.value if self._adopted else self._first_settings.result()[0]
        return preferences.scan_language or None

    def run(self, work: Callable[[Library], T]) -> Job[T]:
        """Run a quick job on the library. A failure is shown to the user, unless the caller takes it."""
        return self._queue.run(lambda: self._with_library(work)).failure(self._session.show_error)

    def run_library_job(self, queue: WorkerQueue, work: Callable[[Library, Progress], T]) -> Job[T]:
        """Run a long job on another queue, so that saving goes on meanwhile.

        It starts after the saves that were asked for before it. Its progress callback stops it once it is
        cancelled.
        """
        opened = self._queue.prepare(lambda: self._with_library(lambda library: library))
        job: Job[T] = Job(lambda: work(opened.result(), job.check))
        return queue.submit(job).failure(self._session.show_error)

    def load_annotations(
        self, decision: OpenDecision, stored_as: str | None, scan_language: str | None
    ) -> None:
        """Find the annotations of a decision that has just been read, and return to where reading stopped."""
        document, storing, encrypted = decision.document, decision.origin.storing, bool(decision.password)
        assert document

        def loaded(stored: SavedDecision) -> None:
            self.apply_saved(decision, stored)
            if stored.position and not decision.in_view.start:
                decision.turn_to(stored.position)
            if document.ocr_pages and not encrypted:  # what is stored opens without the password
                self.run(lambda library: files.keep_scan(library, stored, scan_language)).failure(ignore)

        self.run(
            lambda library: library.reopen(stored_as) if stored_as else library.open(document, None, storing)
        ).success(loaded)
        self.list_recent()

    def apply_saved(self, decision: OpenDecision, stored: SavedDecision) -> None:
        """Show what the library now holds of an open decision."""
        if stored.document.is_preview and stored.document is not decision.document:
            return  # more pages have come since
        old, drawn, decision.stored = decision.stored, decision.annotations.highlights, stored
        if not decision.origin.practice:
            self._note_private_work(stored)
        if old is None or replace(old, position=stored.position, document=stored.document) != stored:
            decision.notify(
                Change.ANNOTATIONS
                if drawn == stored.annotations.highlights
                else Change.ANNOTATIONS | Change.HIGHLIGHTS
            )
        if decision.title != stored.title and not decision.closed:
            decision.title = stored.title
            self._session.tabs_changed.emit()

    def reload(self) -> None:
        """Load what another window, or another tab of the same decision, has saved."""
        decision = self._session.current
        if decision and (stored := decision.stored):
            self.run(lambda library: library.refresh(stored)).success(
                lambda new: self.apply_saved(decision, new)
            ).failure(ignore)
            self.run(lambda library: library.categories()).success(self._session.categories.set).failure(
                ignore
            )

    def save_positions(self) -> None:
        for decision in self._session.decisions:
            self._save_position(decision)

    def list_recent(self) -> None:
        self.run(lambda library: tuple(library.recent())).success(self._session.recent.set).failure(ignore)
        self.library_changed.emit()

    def switch_private(self, private: bool) -> None:
        """Start or end private mode. The choice is kept, so that a restart cannot end it unnoticed."""

        def switch() -> None:
            old, self._opened = self._opened, Library(private=True)  # which stays if the switch fails
            self._opened = privacy.switch_private(old, private)

        def failed(error: LexReaderError) -> None:
            self._session.private.set(True)
            self._session.show_error(error)

        self._session.private.set(private)
        self._queue.run(switch).always(self._session.private_work.clear).failure(failed)
        self.run(lambda library: library.categories()).success(self._session.categories.set)
        self.list_recent()

    def _note_private_work(self, stored: SavedDecision) -> None:
        in_memory = stored.private or self._session.private.value
        if in_memory and stored.annotations != Annotations():
            self._session.private_work.add(stored.id)
        else:
            self._session.private_work.discard(stored.id)

    def _close_library(self) -> None:
        if self._opened:
            self._opened.close()

    def _with_library(self, work: Callable[[Library], T]) -> T:
        library = self._library()
        try:
            return work(library)
        finally:
            if notices := " ".join(library.take_notices()):
                self._main_thread.post(lambda: self._session.show_error(notices))

    def _library(self) -> Library:
        """One that would not open is tried again each time, so every edit meets the reason."""
        if self._opened is None:
            self._opened = privacy.open_library()
            if self._opened.private:
                self._main_thread.post(lambda: self._session.private.set(True))
        return self._opened

    def _read_settings(self) -> tuple[Preferences, bool, tuple[Category, ...]]:
        # A private library reads the settings without a write or a long wait for the lock.
        with suppress(StoreError), Library(private=True) as unwritten:
            preferences = Preferences.from_stored(unwritten.setting("preferences"))
            return preferences, privacy.is_private(), unwritten.categories()
        return Preferences(), False, ()

    def _save_preferences(self) -> None:
        stored = self._session.preferences.value.to_stored()
        self.run(lambda library: library.save_setting("preferences", stored))

    def _save_position(self, decision: OpenDecision) -> None:
        stored, offset = decision.stored, decision.in_view.start
        if stored and stored.position != offset:
            decision.stored = replace(stored, position=offset)
            self.run(lambda library: library.save_position(stored, offset)).failure(ignore)
