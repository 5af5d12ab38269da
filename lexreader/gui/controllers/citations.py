"""Jobs that need a decision's citations."""

from collections.abc import Callable, Sequence
from threading import Lock
from typing import TypeVar
from weakref import WeakKeyDictionary

from lexreader.app.library.library import Library
from lexreader.core.citation import Citation
from lexreader.core.segmentation import Segmentation
from lexreader.gui.controllers.jobs import Job, MainThreadQueue, WorkerQueue
from lexreader.gui.controllers.storage import StorageController
from lexreader.gui.state.decision import OpenDecision
from lexreader.gui.state.session import Session

T = TypeVar("T")


class _Search:
    """One decision's citations. The first thread to ask finds them, and any other waits for it."""

    def __init__(self, segmentation: Segmentation) -> None:
        self._segmentation, self._turn = segmentation, Lock()
        self._found: list[Citation] | None = None

    def __call__(self) -> list[Citation]:
        from lexreader.app.citations import citations_in

        with self._turn:
            if self._found is None:
                self._found = citations_in(self._segmentation)
            return self._found


class CitationController:
    """Finds each decision's citations once, and only when a job asks for them."""

    def __init__(self, session: Session, main_thread: MainThreadQueue) -> None:
        self._session = session
        self._queue = WorkerQueue("citations", main_thread)
        self._searches: WeakKeyDictionary[OpenDecision, _Search] = WeakKeyDictionary()

    def run(self, decision: OpenDecision, work: Callable[[Segmentation, Sequence[Citation]], T]) -> Job[T]:
        """Run a job on a labelled decision and its citations."""
        assert decision.view_model
        segmentation, search = decision.view_model.segmentation, self._search_of(decision)
        return self._queue.run(lambda: work(segmentation, search()), decision).failure(
            self._session.show_error
        )

    def run_on_library(
        self,
        storage: StorageController,
        decision: OpenDecision,
        work: Callable[[Library, Sequence[Citation]], T],
    ) -> Job[T]:
        """Run a job on the library and a labelled decision's citations."""
        search = self._search_of(decision)
        return storage.run_library_job(self._queue, lambda library, _check: work(library, search()))

    def by_fingerprint(self) -> dict[str, Callable[[], list[Citation]]]:
        """What gives the citations of each open text, on any thread."""
        labelled = (decision for decision in self._session.decisions if decision.view_model)
        return {one.stored.fingerprint: self._search_of(one) for one in labelled if one.stored}

    def _search_of(self, decision: OpenDecision) -> _Search:
        assert decision.view_model
        twins = (search for other, search in self._searches.items() if other.document is decision.document)
        search = next(twins, None) or _Search(decision.view_model.segmentation)
        return self._searches.setdefault(decision, search)
