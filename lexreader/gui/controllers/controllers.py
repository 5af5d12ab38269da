"""Everything behind one window. It needs no Qt, so it gets to work while Qt is still being imported."""

from lexreader.gui.controllers.citations import CitationController
from lexreader.gui.controllers.documents import DocumentController
from lexreader.gui.controllers.edits import EditController
from lexreader.gui.controllers.jobs import MainThreadQueue, WorkerQueue
from lexreader.gui.controllers.labelling import LabellingController
from lexreader.gui.controllers.library import LibraryController
from lexreader.gui.controllers.pages import PageRenderer
from lexreader.gui.controllers.storage import StorageController
from lexreader.gui.controllers.training import TrainingController
from lexreader.gui.platform.memory import share_one_heap
from lexreader.gui.state.session import Session
from lexreader.ingest.sandbox.client import IsolatedReader


class Controllers:
    def __init__(self, parser: IsolatedReader | None = None) -> None:
        share_one_heap()
        self.session, self.main_thread = Session(), MainThreadQueue()
        self.storage = StorageController(self.session, self.main_thread)
        self.labelling = LabellingController(self.session, self.main_thread)
        self.documents = DocumentController(
            self.session, self.main_thread, self.storage, self.labelling, parser or IsolatedReader()
        )
        self.edits = EditController(self.session, self.storage)
        self.pages = PageRenderer(self.main_thread)
        self.exporting = WorkerQueue("export", self.main_thread)
        self.library = LibraryController(self.session, self.main_thread, self.storage)
        self.citations = CitationController(self.session, self.main_thread)
        self.training = TrainingController(
            self.session, self.main_thread, self.storage, self.labelling, self.library
        )
        self._closed = False

    @property
    def idle(self) -> bool:
        queues = (self.storage.queue, self.labelling.scoring, self.labelling.decoding, self.pages.queue)
        more = (
            self.documents.queue,
            self.exporting,
            self.library.queue,
            self.citations.queue,
            *self.training.queues,
        )
        return not any(queue.unfinished for queue in (*queues, *more))

    def close(self) -> None:
        """Saves and exports are finished; everything else is dropped."""
        if self._closed:
            return
        self._closed = True
        for decision in self.session.decisions:
            decision.close()
        self.training.close()
        self.library.close()
        self.storage.close()
        self.citations.queue.close()
        self.exporting.close(finish_queue=True)
        self.documents.stop()
        self.pages.close()
        self.labelling.close()
