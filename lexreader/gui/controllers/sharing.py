"""Writing shared files, and importing those that are opened."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from lexreader.app.library.library import DecisionSummary, Library
from lexreader.app.library.saved import Storing
from lexreader.core.errors import LexReaderError, UnreadableFile
from lexreader.gui.controllers.documents import DocumentController
from lexreader.gui.controllers.library import LibraryController
from lexreader.gui.controllers.storage import StorageController
from lexreader.gui.state.events import Event
from lexreader.gui.state.session import Session
from lexreader.i18n import _

if TYPE_CHECKING:
    from lexreader.app.sharing.receiving import Received
    from lexreader.app.sharing.sending import Included


class SharingController:
    """Runs sharing and importing among the library's jobs, and shows what has arrived."""

    def __init__(
        self,
        session: Session,
        storage: StorageController,
        library: LibraryController,
        documents: DocumentController,
    ) -> None:
        self._session, self._storage, self._library, self._documents = session, storage, library, documents
        self.arrived: Event[()] = Event()  # several decisions, which the library lists
        documents.share_opened.subscribe(lambda path, storing: self.receive(path, storing=storing))
        library.share_added.subscribe(self.receive)

    def send(self, ids: Sequence[str], path: str, included: "Included", sender: str, collection: str) -> None:
        from lexreader.app.sharing.sending import send

        self._session.show_status(_("Sharing…"))
        self._library.export(
            lambda library, progress, _model: send(
                library, ids, Path(path), included, sender, collection, progress
            )
        ).success(
            lambda _none: self._session.show_status(
                _("Saved as {path}. Send that file as you would any other.").format(path=path)
            )
        )

    def receive(self, path: Path, own: bool = False, storing: Storing = Storing.ALWAYS) -> None:
        from lexreader.app.sharing.receiving import receive

        privately = storing is Storing.NEVER

        def failed(error: LexReaderError) -> None:
            self._session.show_error(f"{path.name}: {error}" if isinstance(error, UnreadableFile) else error)

        self._session.show_status(_("Importing…"))
        job = self._library.run(
            lambda library, progress, _model: receive(library, path, own, privately, progress)
        )
        job.success(lambda received: self._show(received, privately)).failure(failed).always(self._refresh)

    def _show(self, received: "Received", privately: bool) -> None:
        opened = received.ids if privately or len(received.ids) == 1 else []

        def open_them(entries: list[DecisionSummary]) -> None:
            reopen = self._documents.reopen_privately if privately else self._documents.reopen
            for entry in entries:
                reopen(entry)
            self._session.show_status(received.summary)

        if not opened:
            self.arrived.emit()
        self._storage.run(lambda library: [library.entry(id) for id in opened]).success(open_them)

    def _refresh(self) -> None:
        """Even an import that was stopped may have changed what is open."""
        self._storage.run(Library.categories).success(self._session.categories.set)
        self._storage.reload()
        self._library.changed.emit()
