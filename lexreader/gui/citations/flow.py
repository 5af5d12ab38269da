"""Work that needs a decision's citations. They are sought once, and only when something asks."""

from collections.abc import Callable, Sequence
from typing import TypeVar
from weakref import WeakKeyDictionary

from lexreader.core.citation import Citation
from lexreader.core.errors import Cancelled
from lexreader.core.segmentation import Segmentation
from lexreader.gui.jobs import Inbox, Lane
from lexreader.gui.state.decision import OpenDecision
from lexreader.gui.state.desk import Desk

T = TypeVar("T")


class Citing:
    def __init__(self, desk: Desk, inbox: Inbox) -> None:
        self._desk = desk
        self.lane = Lane("citations", inbox)
        self._found: WeakKeyDictionary[OpenDecision, list[Citation]] = WeakKeyDictionary()  # the lane's

    def run(
        self,
        decision: OpenDecision,
        work: Callable[[Segmentation, Sequence[Citation]], T],
        done: Callable[[T], object],
    ) -> None:
        """It does nothing for a decision that is not labelled yet, or is closed before the end."""
        if not (reading := decision.reading):
            return

        def job() -> T:
            from lexreader.app.citations import citations_in

            if decision.closed:
                raise Cancelled
            if decision not in self._found:
                self._found[decision] = citations_in(reading.segmentation)
            return work(reading.segmentation, self._found[decision])

        self.lane.run(job, lambda result: None if decision.closed else done(result), self._desk.alarm)
