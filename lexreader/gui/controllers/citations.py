"""Jobs that need a decision's citations."""

from collections.abc import Callable, Sequence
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


class CitationController:
    """Finds each decision's citations once, and only when a job asks for them."""

    def __init__(self, session: Session, main_thread: MainThreadQueue) -> None:
        self._session = session
        self._queue = WorkerQueue("citations", main_thread)
        # It belongs to the queue's thread.
        self._found: WeakKeyDictionary[OpenDecision, list[Citation]] = WeakKeyDictionary()

    def run(self, decision: OpenDecision, work: Callable[[Segmentation, Sequence[Citation]], T]) -> Job[T]:
        """Run a job on a labelled decision and its citations."""
        assert decision.view_model
        segmentation = decision.view_model.segmentation

        def with_citations() -> T:
            return work(segmentation, self._citations_of(decision, segmentation))

        return self._queue.run(with_citations, decision).failure(self._session.show_error)

    def run_on_library(
        self,
        storage: StorageController,
        decision: OpenDecision,
        work: Callable[[Library, Sequence[Citation]], T],
    ) -> Job[T]:
        """Run a job on the library and a labelled decision's citations."""
        assert decision.view_model
        segmentation = decision.view_model.segmentation
        return storage.run_library_job(
            self._queue, lambda library, _check: work(library, self._citations_of(decision, segmentation))
        )

    def _citations_of(self, decision: OpenDecision, segmentation: Segmentation) -> list[Citation]:
        from lexreader.app.citations import citations_in

        if decision not in self._found:
            self._found[decision] = citations_in(segmentation)
        return self._found[decision]
