"""Work that needs a decision's citations. They are sought once, and only when something asks."""

from collections.abc import Callable, Sequence
from typing import TypeVar
from weakref import WeakKeyDictionary

from lexreader.core.citation import Citation
from lexreader.core.errors import Cancelled
from lexreader.core.segmentation import Segmentation
from lexreader.gui.controllers.jobs import MainThreadQueue, WorkerQueue
from lexreader.gui.state.decision import OpenDecision
from lexreader.gui.state.session import Session

T = TypeVar("T")


class CitationController:
    def __init__(self, session: Session, main_thread: MainThreadQueue) -> None:
        self._session = session
        self.queue = WorkerQueue("citations", main_thread)
        self._found: WeakKeyDictionary[OpenDecision, list[Citation]] = WeakKeyDictionary()  # the lane's

    def run(
        self,
        decision: OpenDecision,
        work: Callable[[Segmentation, Sequence[Citation]], T],
        done: Callable[[T], object],
    ) -> None:
        """It does nothing for a decision that is not labelled yet, or is closed before the end."""
        if not (view_model := decision.view_model):
            return

        def job() -> T:
            from lexreader.app.citations import citations_in

            if decision.closed:
                raise Cancelled
            if decision not in self._found:
                self._found[decision] = citations_in(view_model.segmentation)
            return work(view_model.segmentation, self._found[decision])

        self.queue.run(
            job, lambda result: None if decision.closed else done(result), self._session.show_error
        )
