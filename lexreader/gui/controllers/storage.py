"""The library, used from its one thread: decisions, settings, recent files, backups and private mode."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from lexreader.app.library import privacy
from lexreader.app.library.library import Library, SavedDecision
from lexreader.core.errors import LexReaderError, StoreError
from lexreader.gui.controllers.jobs import MainThreadQueue, WorkerQueue
from lexreader.gui.state.decision import Change, OpenDecision
from lexreader.gui.state.events import Event
from lexreader.gui.state.preferences import Preferences
from lexreader.gui.state.session import Session

T = TypeVar("T")


class StorageController:
    def __init__(self, session: Session, main_thread: MainThreadQueue) -> None:
        self._session, self._main_thread = session, main_thread
        self.queue = WorkerQueue("library", main_thread)
        self.library_changed: Event[()] = Event()  # decisions may have come or gone
        self._opened: Library | None = None  # belongs to the lane's thread
        self._first_settings = self.queue.start(self._read_settings)
        self._adopted = False
        self.run(lambda library: library.categories(), session.categories.set)
        self.list_recent()

    def adopt_settings(self) -> None:
        """Called once, before the window is built, so that it never flashes in the wrong theme."""
        preferences, private = self._first_settings.result()
        self._session.preferences.set(preferences)
        self._session.private.set(private)
        self._session.preferences.changed.subscribe(self._save_preferences)
        self._adopted = True

    def scan_language(self) -> str | None:
        """For any thread. A file named at launch is being read before the window has its settings."""
        preferences = self._session.preferences.value if self._adopted else self._first_settings.result()[0]
        return preferences.scan_language or None

    def run(
        self,
        work: Callable[[Library], T],
        done: Callable[[T], object] = lambda _: None,
        failed: Callable[[LexReaderError], object] | None = None,
    ) -> None:
        """A failure is shown to the user unless `failed` takes it."""

        def job() -> T:
            library = self._library()
            try:
                return work(library)
            finally:
                if notices := " ".join(library.take_notices()):
                    self._main_thread.post(lambda: self._session.show_error(notices))

        self.queue.run(job, done, failed or self._session.show_error)

    def load_annotations(self, decision: OpenDecision, stored_as: str | None) -> None:
        """Find the work saved on a decision that has just been read, and return to where reading stopped."""
        document = decision.document
        assert document

        def admitted(stored: SavedDecision) -> None:
            self.apply_saved(decision, stored)
            if stored.position and not decision.in_view.start:
                decision.turn_to(stored.position)

        self.run(lambda library: library.reopen(stored_as) if stored_as else library.open(document), admitted)
        self.list_recent()

    def apply_saved(self, decision: OpenDecision, stored: SavedDecision) -> None:
        old, drawn, decision.stored = decision.stored, decision.annotations.highlights, stored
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
        """With what another window, or another tab of the same decision, has saved."""
        decision = self._session.current
        if decision and (stored := decision.stored):
            self.run(
                lambda library: library.refresh(stored),
                lambda new: self.apply_saved(decision, new),
                _unimportant,
            )
            self.run(lambda library: library.categories(), self._session.categories.set, _unimportant)

    def save_positions(self) -> None:
        for decision in self._session.decisions:
            self._save_position(decision)

    def list_recent(self) -> None:
        self.run(lambda library: tuple(library.recent()), self._session.recent.set, _unimportant)
        self.library_changed.emit()

    def switch_private(self, private: bool) -> None:
        """The choice is kept, so that a restart cannot end private mode unnoticed."""

        def switch() -> None:
            old, self._opened = self._opened, Library(private=True)  # which stays if the switch fails
            self._opened = privacy.switch_private(old, private)

        def failed(error: LexReaderError) -> None:
            self._session.private.set(True)
            self._session.show_error(error)

        self._session.private.set(private)
        self.queue.run(switch, failed=failed)
        self.run(lambda library: library.categories(), self._session.categories.set)
        self.list_recent()

    def close(self) -> None:
        self.save_positions()
        self.queue.run(lambda: self._opened.close() if self._opened else None)
        self.queue.close(finish_queue=True)

    def _library(self) -> Library:
        """One that would not open is tried again each time, so every edit meets the reason."""
        if self._opened is None:
            self._opened = privacy.open_library()
            if self._opened.private:
                self._main_thread.post(lambda: self._session.private.set(True))
        return self._opened

    def _read_settings(self) -> tuple[Preferences, bool]:
        # A private library reads the settings without a write or a long wait for the lock.
        with suppress(StoreError), Library(private=True) as unwritten:
            return Preferences.from_stored(unwritten.setting("preferences")), privacy.is_private()
        return Preferences(), False

    def _save_preferences(self) -> None:
        stored = self._session.preferences.value.to_stored()
        self.run(lambda library: library.save_setting("preferences", stored))

    def _save_position(self, decision: OpenDecision) -> None:
        stored, offset = decision.stored, decision.in_view.start
        if stored and stored.position != offset:
            decision.stored = replace(stored, position=offset)
            self.run(lambda library: library.save_position(stored, offset), failed=_unimportant)


def _unimportant(error: LexReaderError) -> None:
    """No work of the user's depends on it, and the next edit will report the cause."""
