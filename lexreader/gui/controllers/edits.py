"""Saving the user's edits. Nothing is shown, and nothing is called saved, until the library has it."""

from collections.abc import Callable

from lexreader.app import annotate
from lexreader.app.library.library import Library, SavedDecision
from lexreader.core.errors import LexReaderError
from lexreader.gui.controllers.storage import StorageController
from lexreader.gui.state.decision import Change, OpenDecision
from lexreader.gui.state.session import Session


class EditController:
    """Saves edits to an open decision, and counts those still on their way."""

    def __init__(self, session: Session, storage: StorageController) -> None:
        self._session, self._storage = session, storage
        self.unsaved = 0

    def apply(
        self,
        decision: OpenDecision,
        edit: Callable[[Library, SavedDecision], SavedDecision],
        done: Callable[[], object] = lambda: None,
        failed: Callable[[LexReaderError], object] | None = None,
    ) -> None:
        """Save an edit, and then show it. `done` follows that, and `failed` takes the error."""
        stored, document = decision.stored, decision.document
        assert document

        def settle(words: str) -> None:
            self.unsaved -= 1
            decision.unsaved_edits -= 1
            if not decision.unsaved_edits:
                decision.saving = words
            decision.notify(Change.STATUS)

        def saved(result: SavedDecision) -> None:
            try:
                self._storage.apply_saved(decision, result)
            finally:  # or a bug in a view would keep the window waiting for this edit for ever
                settle("Kept until you close" if self._session.private.value else "Saved")
                done()

        def not_saved(error: LexReaderError) -> None:
            settle("Not saved")
            (failed or self._session.show_error)(error)

        self.unsaved += 1
        decision.unsaved_edits += 1
        decision.saving = "Saving…"
        decision.notify(Change.STATUS)
        self._storage.run(lambda library: edit(library, stored or library.open(document))).success(
            saved
        ).failure(not_saved)

    def move_boundary(self, decision: OpenDecision, old: int, new: int) -> None:
        if view_model := decision.view_model:
            shown, detailed = view_model.segmentation, self._session.preferences.value.detailed
            self.apply(
                decision, lambda library, d: annotate.move_boundary(library, d, shown, old, new, detailed)
            )
