"""All the controllers of one window. They need no Qt, so they get to work while it is being imported."""

from lexreader.gui.controllers.briefs import BriefController
from lexreader.gui.controllers.citations import CitationController
from lexreader.gui.controllers.documents import DocumentController
from lexreader.gui.controllers.edits import EditController
from lexreader.gui.controllers.jobs import MainThreadQueue, WorkerQueue
from lexreader.gui.controllers.labelling import LabellingController
from lexreader.gui.controllers.library import LibraryController
from lexreader.gui.controllers.links import LinkController
from lexreader.gui.controllers.models import ModelController
from lexreader.gui.controllers.pages import PageRenderer
from lexreader.gui.controllers.sharing import SharingController
from lexreader.gui.controllers.storage import StorageController
from lexreader.gui.controllers.tabs import TabController
from lexreader.gui.controllers.tour import TourController
from lexreader.gui.controllers.training import TrainingController
from lexreader.gui.platform.interpreter import share_one_heap
from lexreader.gui.state.session import Session
from lexreader.ingest.sandbox.client import IsolatedReader


class Controllers:
    """The session, and the controllers that change it."""

    def __init__(self, parser: IsolatedReader | None = None) -> None:
        share_one_heap()
        self.session = session = Session()
        self.main_thread = main_thread = MainThreadQueue()
        self.storage = storage = StorageController(session, main_thread)
        self.labelling = LabellingController(session, main_thread, storage)
        self.citations = CitationController(session, main_thread)
        self.briefs = BriefController(session, main_thread, storage, self.citations)
        self.documents = DocumentController(
            session, main_thread, storage, self.labelling, self.briefs, parser or IsolatedReader()
        )
        self.edits = EditController(session, storage)
        self.pages = PageRenderer(main_thread)
        self.exporting = WorkerQueue("export", main_thread, must_finish=True)
        self.finding = WorkerQueue("finding", main_thread)
        self.library = LibraryController(session, main_thread, storage)
        self.sharing = SharingController(session, storage, self.library, self.documents)
        self.links = LinkController(session, main_thread, storage, self.citations)
        self.tabs = TabController(session, storage, self.documents, self.labelling, self.briefs)
        self.tour = TourController(session, storage, self.documents)
        self.models = ModelController(session, main_thread, storage, self.labelling, self.library)
        self.training = TrainingController(session, main_thread, self.models)
        self._closed = False

    @property
    def idle(self) -> bool:
        return self.main_thread.idle

    def close(self) -> None:
        """Finish the saves and exports, and drop every other job."""
        if self._closed:
            return
        self._closed = True
        for decision in self.session.decisions:
            decision.close()
        self.storage.save_positions()
        self.main_thread.close_workers()
