"""Opening and closing decisions. The text is shown as soon as there is any; the labels follow."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from lexreader.app.library.library import DecisionSummary
from lexreader.core.document import Document
from lexreader.core.errors import Cancelled, LexReaderError, PasswordRequired, UnreadableFile
from lexreader.gui.controllers.jobs import MainThreadQueue, WorkerQueue
from lexreader.gui.controllers.labelling import LabellingController
from lexreader.gui.controllers.storage import StorageController
from lexreader.gui.state.decision import Activity, Change, OpenDecision, ViewMode
from lexreader.gui.state.session import Session
from lexreader.ingest.options import ReadOptions
from lexreader.ingest.sandbox.client import IsolatedReader
from lexreader.text.metadata.title import title_of


class DocumentController:
    """Reads files, pasted text and stored decisions into the session."""

    def __init__(
        self,
        session: Session,
        main_thread: MainThreadQueue,
        storage: StorageController,
        labelling: LabellingController,
        parser: IsolatedReader,
    ) -> None:
        self._session, self._main_thread = session, main_thread
        self._storage, self._labelling = storage, labelling
        # The second parser starts only when the first is busy, as it is for minutes with a long scan.
        self._parsers = (IsolatedReader(), parser)
        self._free = list(self._parsers)
        self._queue = WorkerQueue(
            "parsing", main_thread, threads=len(self._parsers), cleanup=self._close_parsers
        )
        self._versions: dict[OpenDecision, object] = {}

    def open_files(self, paths: Iterable[str | Path]) -> None:
        for path in paths:
            self.open_file(path)

    def open_file(self, path: str | Path, password: str | None = None) -> None:
        """Open a file. One that is open already comes to the front, unless it has changed or had failed."""
        path = Path(path)
        version = _version_of(path)
        for other in [d for d in self._session.decisions if d.path and d.path.absolute() == path.absolute()]:
            if self._versions[other] == version and (other.document or not other.problem):
                self._session.add(other)
                return
            self.close(other)
        decision = self._add(path.name.encode(errors="replace").decode() or str(path), path)
        self._versions[decision] = version
        self.read(decision, password)

    def read(self, decision: OpenDecision, password: str | None = None) -> None:
        """Parse the decision's file, showing its progress and its first pages meanwhile."""
        path, last = decision.path, Activity()
        assert path

        def progress(activity: str, done: int, total: int) -> None:
            nonlocal last
            if decision.closed:
                raise Cancelled
            now = Activity(f"{activity}: {done} of {total}", done, total)
            if total and now != last:
                last = now
                self._main_thread.post(report_latest)

        def report_latest() -> None:
            if decision.activity != last:  # reports pile up while the window is being built
                _report(decision, last)

        def preview(document: Document) -> None:
            self._main_thread.post(lambda: self._show(decision, document))

        def read(parser: IsolatedReader) -> Document:
            return parser.read(path, ReadOptions(password, self._storage.scan_language(), progress, preview))

        decision.password, decision.wants_password, decision.problem = password, False, ""
        _report(decision, Activity("Opening…"))
        self._read(decision, read)

    def read_scans_again(self) -> None:
        """Reopen the scans, and the files that failed, with the language that has just been chosen."""
        current = self._session.current
        for decision in list(self._session.decisions):
            scanned = decision.document.ocr_pages if decision.document else decision.problem
            if scanned and decision.path:
                self.close(decision)
                self.open_file(decision.path, decision.password)
        if current and not current.closed:
            self._session.turn_to(current)

    def open_pasted(self, text: str, markup: str = "") -> None:
        self._read(self._add("Pasted text", None), lambda _: _pasted(text, markup))

    def reopen(self, entry: DecisionSummary) -> None:
        """Open a stored decision: from its file if that is still there, else from the library's copy."""
        other = next((d for d in self._session.decisions if d.stored and d.stored.id == entry.id), None)
        # It may be open from another copy than the one that the library saw last.
        if source := next(
            (s for s in (other.path if other else None, entry.source) if s and _version_of(s)), None
        ):
            self.open_file(source)
        elif other:
            self._session.add(other)
        else:
            decision = self._add(entry.title, None)
            self._storage.run(lambda library: replace(library.load(entry.id).document, source=None)).success(
                lambda document: self._on_loaded(decision, document, entry.id)
            ).failure(lambda error: _fail(decision, error))

    def when_ready(self, decision: OpenDecision, then: Callable[[], object]) -> None:
        """Call `then` once the decision is labelled, and has returned to where reading stopped."""
        waiting = True

        def check() -> None:
            nonlocal waiting
            if waiting and decision.view_model and decision.stored and not decision.closed:
                waiting = False
                then()

        decision.watch(Change.LABELS | Change.ANNOTATIONS, lambda: self._main_thread.post(check))
        self._main_thread.post(check)

    def close(self, decision: OpenDecision) -> None:
        self._storage.save_positions()
        self._versions.pop(decision, None)
        self._session.remove(decision)

    def close_all(self) -> None:
        for decision in sorted(self._session.decisions, key=lambda d: d is self._session.current):
            self.close(decision)

    def _close_parsers(self) -> None:
        for parser in self._parsers:
            parser.close()

    def _add(self, title: str, path: Path | None) -> OpenDecision:
        decision = OpenDecision(title, path, self._session.categories)
        self._session.add(decision)
        return decision

    def _read(self, decision: OpenDecision, read: Callable[[IsolatedReader], Document]) -> None:
        def work() -> Document:
            parser = self._free.pop()
            try:
                return read(parser)
            finally:
                self._free.append(parser)

        self._queue.run(work, decision).success(lambda document: self._on_loaded(decision, document)).failure(
            lambda error: _fail(decision, error)
        )

    def _show(self, decision: OpenDecision, document: Document) -> None:
        self._take(decision, document)
        decision.notify(Change.TEXT | Change.STATUS)

    def _take(self, decision: OpenDecision, document: Document) -> None:
        first, decision.document = decision.document is None, document
        if first and decision.has_pages:
            decision.view_mode = ViewMode(self._session.preferences.value.showing)

    def _on_loaded(self, decision: OpenDecision, document: Document, stored_as: str | None = None) -> None:
        if decision.closed:
            return
        self._take(decision, document)
        decision.complete = True
        decision.title = decision.title if stored_as else title_of(document)
        self._storage.load_annotations(decision, stored_as)
        self._labelling.begin(decision)
        decision.notify(Change.TEXT | Change.STATUS)
        self._session.tabs_changed.emit()


def _pasted(text: str, markup: str) -> Document:
    from lexreader.ingest.html.reader import read_html
    from lexreader.ingest.prose.plain import read_pages

    with suppress(UnreadableFile):
        if markup:
            return read_html(markup)
    return read_pages(text)


def _version_of(path: Path) -> tuple[int, int] | None:
    with suppress(OSError, ValueError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size
    return None


def _report(decision: OpenDecision, activity: Activity) -> None:
    decision.activity = activity
    decision.notify(Change.STATUS)


def _fail(decision: OpenDecision, error: LexReaderError) -> None:
    # The opening pages of a file that then failed must not pass for the decision.
    decision.document, decision.problem = None, str(error)
    decision.wants_password = isinstance(error, PasswordRequired)
    _report(decision, Activity())
