"""Showing a long file's pages as they arrive, without disturbing the work that is being done on a scan's."""

from collections.abc import Callable
from functools import partial
from weakref import WeakKeyDictionary

from lexreader.app.library.files import work_on_preview
from lexreader.app.library.saved import SavedDecision
from lexreader.core.document import Document
from lexreader.gui.controllers.storage import StorageController
from lexreader.gui.state.decision import OpenDecision

Step = Callable[[], object]


class PreviewController:
    """Puts each longer text in place of the last, with the user's highlights moved onto it.

    An open note or an unsaved edit has offsets into the text on show, so the next waits for them.
    """

    def __init__(
        self,
        storage: StorageController,
        show: Callable[[OpenDecision, Document], object],
        no_dialog: Callable[[], bool],
    ) -> None:
        self._storage, self._show, self._no_dialog = storage, show, no_dialog
        self._waiting: dict[OpenDecision, Step] = {}
        self._latest: WeakKeyDictionary[OpenDecision, Document] = WeakKeyDictionary()

    def arrived(self, decision: OpenDecision, preview: Document) -> None:
        self._latest[decision] = preview
        self._in_turn(decision, partial(self._move_work, decision, preview))

    def ended(self, decision: OpenDecision, then: Step) -> None:
        """Call `then` in place of any preview that is still to be shown."""

        def end() -> None:
            decision.stored = None
            then()

        self._latest.pop(decision, None)
        self._in_turn(decision, end)

    def check(self) -> None:
        """Go on with whatever has had to wait. The window calls it twice a second."""
        for decision in list(self._waiting):
            if decision.closed:
                del self._waiting[decision]
            elif not self._is_in_use(decision):
                self._waiting.pop(decision)()

    def _in_turn(self, decision: OpenDecision, step: Step) -> None:
        self._waiting[decision] = step
        self.check()

    def _is_in_use(self, decision: OpenDecision) -> bool:
        return decision.editable and bool(decision.unsaved_edits or not self._no_dialog())

    def _move_work(self, decision: OpenDecision, preview: Document) -> None:
        storing, begun = decision.origin.storing, decision.stored is not None

        def moved(stored: SavedDecision | None) -> None:
            if self._latest.get(decision) is not preview or decision.closed:
                return
            if self._is_in_use(decision):
                self.arrived(decision, preview)
                return
            decision.stored = None
            self._show(decision, preview)
            if stored:
                self._storage.apply_saved(decision, stored)

        if preview.ocr_pages:
            job = self._storage.run(lambda library: work_on_preview(library, preview, storing, begun))
            job.success(moved).failure(lambda __: moved(None))
        else:
            moved(None)
