"""The library, used from its one thread: decisions, settings, recent files, backups and private mode."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from lexreader.app.library.library import Library, SavedDecision
from lexreader.core.errors import LexReaderError, StoreError
from lexreader.gui.jobs import Inbox, Lane
from lexreader.gui.state.decision import Change, OpenDecision
from lexreader.gui.state.desk import Desk
from lexreader.gui.state.events import Event
from lexreader.gui.state.preferences import Preferences

T = TypeVar("T")


class Keeping:
    def __init__(self, desk: Desk, inbox: Inbox) -> None:
        self._desk, self._inbox = desk, inbox
        self.lane = Lane("library", inbox)
        self.restocked: Event[()] = Event()  # decisions may have come or gone
        self._opened: Library | None = None  # belongs to the lane's thread
        self._first_settings = self.lane.start(self._read_settings)
        self._adopted = False
        self.run(lambda library: library.categories(), desk.categories.set)
        self.list_recent()

    def adopt_settings(self) -> None:
        """Called once, before the window is built, so that it never flashes in the wrong theme."""
        preferences, private = self._first_settings.result()
        self._desk.preferences.set(preferences)
        self._desk.private.set(private)
        self._desk.preferences.changed.subscribe(self._save_preferences)
        self._adopted = True

    def scan_language(self) -> str | None:
        """For any thread. A file named at launch is being read before the window has its settings."""
        preferences = self._desk.preferences.value if self._adopted else self._first_settings.result()[0]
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
                    self._inbox.post(lambda: self._desk.alarm(notices))

        self.lane.run(job, done, failed or self._desk.alarm)

    def admit(self, decision: OpenDecision, stored_as: str | None) -> None:
        """Find the work saved on a decision that has just been read, and return to where reading stopped."""
        document = decision.document
        assert document

        def admitted(stored: SavedDecision) -> None:
            self.adopt(decision, stored)
            if stored.position and not decision.in_view.start:
                decision.turn_to(stored.position)

        self.run(lambda library: library.reopen(stored_as) if stored_as else library.open(document), admitted)
        self.list_recent()

    def adopt(self, decision: OpenDecision, stored: SavedDecision) -> None:
        old, drawn, decision.stored = decision.stored, decision.annotations.highlights, stored
        if old is None or replace(old, position=stored.position, document=stored.document) != stored:
            decision.notify(
                Change.WORK if drawn == stored.annotations.highlights else Change.WORK | Change.HIGHLIGHTS
            )
        if decision.title != stored.title and not decision.closed:
            decision.title = stored.title
            self._desk.rearranged.emit()

    def catch_up(self) -> None:
        """With what another window, or another tab of the same decision, has saved."""
        decision = self._desk.current
        if decision and (stored := decision.stored):
            self.run(
                lambda library: library.refresh(stored), lambda new: self.adopt(decision, new), _unimportant
            )
            self.run(lambda library: library.categories(), self._desk.categories.set, _unimportant)

    def save_positions(self) -> None:
        for decision in self._desk.decisions:
            self._save_position(decision)

    def list_recent(self) -> None:
        self.run(lambda library: tuple(library.recent()), self._desk.recent.set, _unimportant)
        self.restocked.emit()

    def switch_private(self, private: bool) -> None:
        """The choice is kept, so that a restart cannot end private mode unnoticed."""

        def switch() -> None:
            old, self._opened = self._opened, Library(private=True)
            if old:
                old.close()
            with Library() as on_disk:
                on_disk.save_setting("private", private)
            if not private:
                self._opened = Library()

        def failed(error: LexReaderError) -> None:
            self._desk.private.set(True)
            self._desk.alarm(error)

        self._desk.private.set(private)
        self.lane.run(switch, failed=failed)
        self.run(lambda library: library.categories(), self._desk.categories.set)
        self.list_recent()

    def close(self) -> None:
        self.save_positions()
        self.lane.run(lambda: self._opened.close() if self._opened else None)
        self.lane.close(finish_queue=True)

    def _library(self) -> Library:
        """One that would not open is tried again each time, so every edit meets the reason."""
        if self._opened is None:
            on_disk = Library()
            # The quick look at the settings gives up on a busy store, and must not end private mode.
            private = on_disk.setting("private") is True
            self._opened = Library(private=True) if private else on_disk
            if private:
                self._inbox.post(lambda: self._desk.private.set(True))
        return self._opened

    def _read_settings(self) -> tuple[Preferences, bool]:
        with suppress(StoreError):
            # A private library reads the settings without a write or a long wait for the lock.
            unwritten = Library(private=True)
            settings = (
                Preferences.from_stored(unwritten.setting("preferences")),
                unwritten.setting("private") is True,
            )
            if settings[1]:
                self._opened = unwritten
            else:
                unwritten.close()
            return settings
        return Preferences(), False

    def _save_preferences(self) -> None:
        stored = self._desk.preferences.value.to_stored()
        self.run(lambda library: library.save_setting("preferences", stored))

    def _save_position(self, decision: OpenDecision) -> None:
        stored, offset = decision.stored, decision.in_view.start
        if stored and stored.position != offset:
            decision.stored = replace(stored, position=offset)
            self.run(lambda library: library.save_position(stored, offset), failed=_unimportant)


def _unimportant(error: LexReaderError) -> None:
    """No work of the user's depends on it, and the next edit will report the cause."""
