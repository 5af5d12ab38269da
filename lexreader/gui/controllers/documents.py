"""Opening and closing decisions. The text is shown as soon as there is any; the labels follow."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from lexreader.app.library.files import stored_copy_of
from lexreader.app.library.library import DecisionSummary
from lexreader.app.library.readonly import read_stored_scan
from lexreader.app.library.saved import Storing
from lexreader.app.sharing import is_share
from lexreader.core.document import Document
from lexreader.core.errors import Cancelled, LexReaderError, PasswordRequired, UnreadableFile
from lexreader.core.progress import Progress
from lexreader.gui.controllers.briefs import BriefController
from lexreader.gui.controllers.jobs import Job, MainThreadQueue, WorkerQueue
from lexreader.gui.controllers.labelling import LabellingController
from lexreader.gui.controllers.previews import PreviewController
from lexreader.gui.controllers.storage import StorageController
from lexreader.gui.controllers.watching import FileWatcher
from lexreader.gui.state.decision import Activity, Change, OpenDecision, ViewMode
from lexreader.gui.state.events import Event
from lexreader.gui.state.origin import version_of
from lexreader.gui.state.session import Session
from lexreader.i18n import _
from lexreader.ingest.options import ReadOptions
from lexreader.ingest.sandbox.client import IsolatedReader
from lexreader.text.metadata.title import title_of


class _Parsed(NamedTuple):
    document: Document
    scan_language: str | None  # the one that was asked for


class DocumentController:
    """Reads files, pasted text and stored decisions into the session."""

    def __init__(
        self,
        session: Session,
        main_thread: MainThreadQueue,
        storage: StorageController,
        labelling: LabellingController,
        briefs: BriefController,
        parser: IsolatedReader,
    ) -> None:
        self._session, self._main_thread = session, main_thread
        self._storage, self._labelling = storage, labelling
        self._briefs = briefs
        # The second parser starts only when the first is busy, as it is for minutes with a long scan.
        self._parsers = (IsolatedReader(), parser)
        self._free = list(self._parsers)
        self._queue = WorkerQueue(
            "parsing", main_thread, threads=len(self._parsers), cleanup=self._close_parsers
        )
        self.watcher = FileWatcher(session, main_thread, self._reload)
        self.may_reload: Callable[[], bool] = lambda: True  # not under an open dialog
        self.previews = PreviewController(storage, self._show, lambda: self.may_reload())
        self.share_opened: Event[Path, Storing] = Event()
        self._reloading: set[OpenDecision] = set()

    def open_files(self, paths: Iterable[str | Path], storing: Storing = Storing.ALWAYS) -> None:
        for path in paths:
            self.open_file(path, storing=storing)

    def open_file(
        self, path: str | Path, password: str | None = None, storing: Storing = Storing.ALWAYS
    ) -> None:
        """Open a file. One that is open already comes to the front, and is read again if it has changed."""
        path = Path(path)
        if is_share(path):
            self.share_opened.emit(path, storing)
            return
        if other := self._open_from(path):
            failed = other.origin.unreadable or (other.problem and not other.document)
            changed = other.origin.version != version_of(path) and not other.origin.unread
            if (
                storing is Storing.NEVER is not other.origin.storing
                or failed
                or (changed and not other.complete)
            ):
                storing = Storing.NEVER if other.origin.storing is Storing.NEVER else storing
                self.close(other)
            else:
                self._session.add(other)
                if changed:
                    self._reload(other)
                return
        decision = self._add(path.name.encode(errors="replace").decode() or str(path), path)
        decision.origin.storing = storing
        self.read(decision, password)

    def read(self, decision: OpenDecision, password: str | None = None, keep: bool = False) -> None:
        """Parse the decision's file, showing its progress and its first pages meanwhile.

        What needs a password stays out of the library, unless the user asks to `keep` it there.
        """
        path, origin = decision.path, decision.origin
        assert path

        def preview(document: Document) -> None:
            self._main_thread.post(lambda: self.previews.arrived(decision, document))

        def loaded(read: _Parsed) -> None:
            then = partial(self._on_loaded, decision, read.document, scan_language=read.scan_language)
            self.previews.ended(decision, then)

        def failed(error: LexReaderError) -> None:
            self.previews.ended(decision, partial(self._fall_back_on_stored_copy, decision, path, error))

        if password and origin.storing is not Storing.NEVER:
            origin.storing = Storing.ALWAYS if keep else Storing.IF_KNOWN
        origin.version = version_of(path)
        decision.password, decision.wants_password, decision.problem = password, False, ""
        _report(decision, Activity(_("Opening…")))
        self._parse(decision, path, preview).success(loaded).failure(failed)

    def read_scans_again(self) -> None:
        """Read the scans, and the files that failed, with the language that has just been chosen."""
        for decision in list(self._session.decisions):
            scanned = decision.document.ocr_pages if decision.document else decision.problem
            if scanned and decision.path:
                self.read(self._renew(decision, decision.path), decision.password)

    def open_pasted(self, text: str, markup: str = "") -> None:
        decision = self._add(_("Pasted text"), None)
        job = self._queue.run(lambda: _pasted(text, markup), decision)
        job.success(partial(self._on_loaded, decision)).failure(partial(_fail, decision))

    def reopen(self, entry: DecisionSummary) -> None:
        """Open a stored decision: from its file if that is still there, else from the library's copy."""
        other = next((d for d in self._session.decisions if d.library_id == entry.id), None)
        # It may be open from another copy than the one that the library saw last.
        sources = (other.origin.file if other else None, entry.source)
        if source := next((one for one in sources if one and version_of(one)), None):
            if (private := self._open_from(source)) and private.origin.storing is Storing.NEVER:
                self.close(private)
            self.open_file(source)
        elif other:
            self._session.add(other)
        else:
            self._load_copy(self._add(entry.title, None), entry.id)

    def reopen_privately(self, entry: DecisionSummary) -> None:
        """Show a decision that is held in memory. Its file is left alone, as opening that would store it."""
        if other := next((d for d in self._session.decisions if d.library_id == entry.id), None):
            self._session.add(other)
            self._storage.reload()
        else:
            decision = self._add(entry.title, None)
            decision.origin.storing = Storing.NEVER
            self._load_copy(decision, entry.id)

    def read_restored(self, decision: OpenDecision) -> None:
        """Read a tab from before the restart: its file if that is still there, else the library's copy."""
        origin = decision.origin
        origin.unread = False
        if origin.file and version_of(origin.file):
            self.read(decision)
        elif origin.restores:
            decision.path = origin.file = None
            self._load_copy(decision, origin.restores)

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
        self._session.remove(decision)

    def close_all(self) -> None:
        for decision in sorted(self._session.decisions, key=lambda d: d is self._session.current):
            self.close(decision)

    def _load_copy(self, decision: OpenDecision, stored_as: str) -> None:
        job = self._storage.run(lambda library: replace(library.load(stored_as).document, source=None))
        job.success(lambda document: self._on_loaded(decision, document, stored_as))
        job.failure(partial(_fail, decision))

    def _close_parsers(self) -> None:
        for parser in self._parsers:
            parser.close()

    def _add(self, title: str, path: Path | None) -> OpenDecision:
        decision = OpenDecision(title, path, self._session.categories)
        self._session.add(decision)
        return decision

    def _open_from(self, path: Path) -> OpenDecision | None:
        """Of two tabs on one file, the one on show."""
        files = ((one, one.origin.file) for one in (*self._session.shown, *self._session.decisions))
        return next(
            (decision for decision, file in files if file and file.absolute() == path.absolute()), None
        )

    def _parse(
        self, decision: OpenDecision, path: Path, preview: Callable[[Document], None] | None = None
    ) -> Job[_Parsed]:
        """Read a file for a decision, whose tab shows the progress. A known scan comes from the library."""
        password, progress = decision.password, self._progress_of(decision)

        def work() -> _Parsed:
            language = self._storage.scan_language()
            if scan := read_stored_scan(path, language):
                return _Parsed(scan, language)
            parser = self._free.pop()
            try:
                return _Parsed(
                    parser.read(path, ReadOptions(password, language, progress, preview)), language
                )
            finally:
                self._free.append(parser)

        return self._queue.run(work, decision)

    def _progress_of(self, decision: OpenDecision) -> Progress:
        last = Activity()

        def progress(activity: str, done: int, total: int) -> None:
            nonlocal last
            if decision.closed:
                raise Cancelled
            now = Activity(
                _("{activity}: {done} of {total}").format(activity=activity, done=done, total=total),
                done,
                total,
            )
            if total and now != last:
                last = now
                self._main_thread.post(report_latest)

        def report_latest() -> None:
            if decision.activity != last:  # reports pile up while the window is being built
                _report(decision, last)

        return progress

    def _fall_back_on_stored_copy(self, decision: OpenDecision, path: Path, error: LexReaderError) -> None:
        """A file that has been cut short or damaged must not hide the work that is stored on it."""

        def found(copy: tuple[str, Document] | None) -> None:
            if copy and not decision.closed:
                self._stand_in(decision, copy[1], copy[0], error)
            else:
                _fail(decision, error)

        if isinstance(error, PasswordRequired) or decision.origin.storing is Storing.NEVER:
            _fail(decision, error)
        else:
            job = self._storage.run(lambda library: stored_copy_of(library, path))
            job.success(found).failure(lambda __: _fail(decision, error))

    def _reload(self, old: OpenDecision) -> None:
        """Read a changed file again. The old text stays in view until the new one takes its tab."""
        path = old.origin.file
        if not path or old in self._reloading or not self.may_reload():
            return
        version = version_of(path)

        def is_due() -> bool:
            """If not, the watcher comes back to it."""
            _report(old, Activity())
            if due := self.may_reload() and version == version_of(path):
                old.origin.version = version
            return due

        def parsed(read: _Parsed) -> None:
            # A PDF's pages may have changed under the same words.
            if is_due() and (read.document != old.document or old.has_pages):
                new = self._renew(old, path)
                if old.stored and read.document.text != old.text:
                    new.origin.replaces = old.stored.id
                self._on_loaded(new, read.document, scan_language=read.scan_language)
                if new.has_pages and old.has_pages:
                    new.show(old.view_mode)

        def failed(error: LexReaderError) -> None:
            if is_due() and old.document:
                self._stand_in(
                    old, replace(old.document, source=None), old.stored.id if old.stored else None, error
                )

        self._reloading.add(old)
        _report(old, Activity(_("The file has changed. Reading it again…")))
        self._parse(old, path).success(parsed).failure(failed).always(lambda: self._reloading.discard(old))

    def _stand_in(
        self, old: OpenDecision, document: Document, stored_as: str | None, error: Exception
    ) -> None:
        """Show the text that a file had before, without the pages that it has now."""
        new = self._renew(old, None)
        new.origin.unreadable = str(error)
        self._on_loaded(new, document, stored_as)

    def _renew(self, old: OpenDecision, path: Path | None) -> OpenDecision:
        """Put an empty decision on the same file into a decision's tab."""
        new = OpenDecision(old.title, path, self._session.categories)
        new.origin, new.password = (
            replace(old.origin, unreadable="", replaces=None, restores=None),
            old.password,
        )
        if old.password and old.origin.storing is Storing.ALWAYS:
            new.origin.storing = Storing.IF_KNOWN  # the file may now hold another decision
        self._storage.save_positions()
        self._session.substitute(old, new)
        return new

    def _show(self, decision: OpenDecision, document: Document) -> None:
        self._take(decision, document)
        decision.notify(Change.TEXT | Change.STATUS)

    def _take(self, decision: OpenDecision, document: Document) -> None:
        first = decision.document is None
        decision.take_text(document)
        if first and decision.has_pages:
            decision.view_mode = ViewMode(self._session.preferences.value.showing)

    def _on_loaded(
        self,
        decision: OpenDecision,
        document: Document,
        stored_as: str | None = None,
        scan_language: str | None = None,
    ) -> None:
        if decision.closed:
            return
        self._take(decision, document)
        decision.complete = True
        decision.title = decision.title if stored_as else title_of(document)
        self._storage.load_annotations(decision, stored_as, scan_language)
        self._labelling.begin(decision)
        self._briefs.follow(decision)
        decision.notify(Change.TEXT | Change.STATUS)
        self._session.tabs_changed.emit()


def _pasted(text: str, markup: str) -> Document:
    from lexreader.ingest.html.reader import read_html
    from lexreader.ingest.prose.plain import read_pages

    with suppress(UnreadableFile):
        if markup:
            return read_html(markup)
    return read_pages(text)


def _report(decision: OpenDecision, activity: Activity) -> None:
    decision.activity = activity
    decision.notify(Change.STATUS)


def _fail(decision: OpenDecision, error: LexReaderError) -> None:
    # The opening pages of a file that then failed must not pass for the decision.
    decision.document, decision.problem = None, str(error)
    decision.wants_password = isinstance(error, PasswordRequired)
    _report(decision, Activity())
