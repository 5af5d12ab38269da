"""Everything behind one window. It needs no Qt, so it gets to work while Qt is still being imported."""

from lexreader.gui.citations.flow import Citing
from lexreader.gui.flows.editing import Editing
from lexreader.gui.flows.keeping import Keeping
from lexreader.gui.flows.labelling import Labelling
from lexreader.gui.flows.opening import Opening
from lexreader.gui.flows.page_source import PageSource
from lexreader.gui.jobs import Inbox, Lane
from lexreader.gui.library.flow import Shelves
from lexreader.gui.memory import share_one_heap
from lexreader.gui.state.desk import Desk
from lexreader.gui.training.flow import Training
from lexreader.ingest.sandbox.client import IsolatedReader


class Backstage:
    def __init__(self, parser: IsolatedReader | None = None) -> None:
        share_one_heap()
        self.desk, self.inbox = Desk(), Inbox()
        self.keeping = Keeping(self.desk, self.inbox)
        self.labelling = Labelling(self.desk, self.inbox)
        self.opening = Opening(
            self.desk, self.inbox, self.keeping, self.labelling, parser or IsolatedReader()
        )
        self.editing = Editing(self.desk, self.keeping)
        self.page_source = PageSource(self.inbox)
        self.exporting = Lane("export", self.inbox)
        self.shelves = Shelves(self.desk, self.inbox, self.keeping)
        self.citing = Citing(self.desk, self.inbox)
        self.training = Training(self.desk, self.inbox, self.keeping, self.labelling, self.shelves)
        self._closed = False

    @property
    def idle(self) -> bool:
        lanes = (self.keeping.lane, self.labelling.scoring, self.labelling.decoding, self.page_source.lane)
        more = (self.opening.lane, self.exporting, self.shelves.lane, self.citing.lane, *self.training.lanes)
        return not any(lane.unfinished for lane in (*lanes, *more))

    def close(self) -> None:
        """Saves and exports are finished; everything else is dropped."""
        if self._closed:
            return
        self._closed = True
        for decision in self.desk.decisions:
            decision.close()
        self.training.close()
        self.shelves.close()
        self.keeping.close()
        self.citing.lane.close()
        self.exporting.close(finish_queue=True)
        self.opening.stop()
        self.page_source.close()
        self.labelling.close()
