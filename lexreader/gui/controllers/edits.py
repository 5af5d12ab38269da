"""Saving the user's edits. Nothing is shown, and nothing is called saved, until the library has it."""

import time
from collections.abc import Callable
from typing import NamedTuple

from lexreader.app import annotate
from lexreader.app.library.library import Library
from lexreader.app.library.saved import SavedDecision
from lexreader.core.annotations import Annotations, LayerCorrection
from lexreader.core.errors import LexReaderError
from lexreader.gui.controllers.storage import StorageController
from lexreader.gui.state.decision import Change, OpenDecision
from lexreader.gui.state.events import Observed
from lexreader.gui.state.session import Session
from lexreader.i18n import _, ngettext

_IN_A_ROW = 1.5  # seconds; edits that are closer may be the letters of a word


class LatestEdits(NamedTuple):
    """Edits that were made in quick succession, and can be taken back as one."""

    saved: SavedDecision  # after the last
    at: float
    steps: int
    corrections: int  # how many of the steps were corrections
    name: str  # of the last correction

    @property
    def words(self) -> str:
        """What to tell the user. Highlights alone need no word."""
        if self.steps > 1 and self.corrections:
            return ngettext(
                "{count} edit saved in a row. The last correction: {name}.",
                "{count} edits saved in a row. The last correction: {name}.",
                self.steps,
            ).format(count=self.steps, name=self.name)
        return _("Correction saved: {name}.").format(name=self.name) if self.corrections else ""

    def is_current_in(self, decision: OpenDecision) -> bool:
        return decision.stored is not None and _work_of(decision.stored) == _work_of(self.saved)


class EditController:
    """Saves edits to an open decision, and counts those still on their way."""

    def __init__(self, session: Session, storage: StorageController) -> None:
        self._session, self._storage = session, storage
        self.unsaved = 0
        self.latest: Observed[LatestEdits | None] = Observed(None)

    def apply(
        self,
        decision: OpenDecision,
        edit: Callable[[Library, SavedDecision], SavedDecision],
        done: Callable[[], object] = lambda: None,
        failed: Callable[[LexReaderError], object] | None = None,
        undoable: bool = True,
    ) -> None:
        """Save an edit, and then show it. `done` follows that, and `failed` takes the error."""
        stored, document, storing = decision.stored, decision.document, decision.origin.storing
        asked_at = time.monotonic()
        assert document

        def settle(words: str) -> None:
            self.unsaved -= 1
            decision.unsaved_edits -= 1
            if not decision.unsaved_edits:
                decision.saving = words
            decision.notify(Change.STATUS)

        def saved(result: SavedDecision) -> None:
            before = decision.stored
            try:
                self._storage.apply_saved(decision, result)
                is_step = undoable and edit not in (Library.undo, Library.redo)
                self._count(before if is_step else None, result, asked_at)
            finally:  # or a bug in a view would keep the window waiting for this edit for ever
                settle(
                    _("Kept until you close") if self._session.private.value or result.private else _("Saved")
                )
                done()

        def not_saved(error: LexReaderError) -> None:
            settle(_("Not saved"))
            (failed or self._session.show_error)(error)

        self.unsaved += 1
        decision.unsaved_edits += 1
        decision.saving = _("Saving…")
        decision.notify(Change.STATUS)
        self._storage.run(
            lambda library: edit(library, stored or library.open(document, None, storing))
        ).success(saved).failure(not_saved)

    def take_back_latest(self, decision: OpenDecision) -> None:
        """Undo the edits that were last made in a row."""
        if not (latest := self.latest.value):
            return

        def undo_them(library: Library, saved: SavedDecision) -> SavedDecision:
            saved = library.refresh(saved)
            if _work_of(saved) == _work_of(latest.saved):  # else other edits lie on top of them
                for __ in range(latest.steps):
                    saved = library.undo(saved)
            return saved

        self.latest.set(None)
        self.apply(decision, undo_them, undoable=False)

    def _count(self, before: SavedDecision | None, after: SavedDecision, at: float) -> None:
        latest = self.latest.value
        if before is None:
            self.latest.set(None)
        elif _work_of(before) != _work_of(after):
            if not (latest and at - latest.at < _IN_A_ROW and _work_of(latest.saved) == _work_of(before)):
                latest = LatestEdits(before, at, 0, 0, "")
            name = _name_of_correction(before, after)
            corrections = latest.corrections + bool(name)
            self.latest.set(LatestEdits(after, at, latest.steps + 1, corrections, name or latest.name))

    def move_boundary(self, decision: OpenDecision, old: int, new: int) -> None:
        if view_model := decision.view_model:
            shown, detailed = view_model.segmentation, self._session.preferences.value.detailed
            self.apply(
                decision, lambda library, d: annotate.move_boundary(library, d, shown, old, new, detailed)
            )


def _work_of(saved: SavedDecision) -> tuple[str, Annotations]:
    return saved.id, saved.annotations


def _name_of_correction(before: SavedDecision, after: SavedDecision) -> str:
    """What an edit corrected, such as "Outcome". It is empty for any other edit."""

    def corrections(work: Annotations) -> set[LayerCorrection]:
        return {*work.corrections, *work.opinions, *work.voices, *work.results}

    was, now = corrections(before.annotations), corrections(after.annotations)
    # What is left of a correction that the new one cut has its name, and lies within it.
    added = {
        new.display_name
        for new in now - was
        if not any(
            old.display_name == new.display_name and old.start <= new.start and new.end <= old.end
            for old in was - now
        )
    }
    if len(added) == 1:
        return added.pop()
    return _(after.undo_name) if after.undo_name and was != now else ""
