"""The library's long jobs. They have a lane of their own, and take the store only to commit."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar
from weakref import WeakSet

from lexreader.app.library import indexing
from lexreader.app.library.library import Library
from lexreader.core.errors import Cancelled, LexReaderError
from lexreader.core.progress import Progress
from lexreader.gui.controllers.jobs import MainThreadQueue, WorkerQueue
from lexreader.gui.controllers.storage import StorageController
from lexreader.gui.state.decision import Activity, Change, OpenDecision
from lexreader.gui.state.events import Event, Observed
from lexreader.gui.state.session import Session
from lexreader.ingest.options import ReadOptions

if TYPE_CHECKING:
    from lexreader.app.library.importing import ImportResult
    from lexreader.model.model import Model

T = TypeVar("T")


class LibraryController:
    def __init__(self, session: Session, main_thread: MainThreadQueue, storage: StorageController) -> None:
        self._session, self._main_thread, self._storage = session, main_thread, storage
        self.queue = WorkerQueue("shelves", main_thread)
        self.activity = Observed(Activity())
        self.imported: Observed[ImportResult | None] = Observed(None)  # of the last files that were added
        self._round = 0  # a cancel ends it, and with it every job that was asked for in it
        self._running = 0
        self.exports = 0  # among the jobs; the window waits for these before it closes
        self._followed: WeakSet[OpenDecision] = WeakSet()
        self.changed: Event[()] = storage.library_changed
        session.opened.subscribe(self._follow_labels)
        session.private.changed.subscribe(self._start_afresh)

    def run(
        self,
        work: Callable[[Library, Progress, "Model | None"], T],
        done: Callable[[T], object] = lambda _: None,
        ended: Callable[[], object] = lambda: None,
    ) -> None:
        """`ended` is called after a cancel or a failure too."""
        asked_in, last, model = self._round, Activity(), self._session.model.value

        def progress(words: str, count: int, total: int) -> None:
            nonlocal last
            if asked_in != self._round:
                raise Cancelled
            if last != (last := Activity(words, count, total)):
                now = last
                self._main_thread.post(lambda: self.activity.set(now))

        def job(library: Library) -> list[T]:
            try:
                progress("", 0, 0)
                return [work(library, progress, model)]
            except Cancelled:
                return []

        def end(results: Sequence[T]) -> None:
            self._running -= 1
            self.activity.set(Activity())
            for result in results:
                done(result)
            ended()

        def failed(error: LexReaderError) -> None:
            if asked_in == self._round:
                self._session.show_error(error)
            end(())

        self._running += 1
        self._storage.run(
            lambda library: library, lambda it: self.queue.run(lambda: job(it), end, failed), failed
        )

    def export(
        self, work: Callable[[Library, Progress, "Model | None"], T], done: Callable[[T], object]
    ) -> None:
        def ended() -> None:
            self.exports -= 1

        self.exports += 1
        self.run(work, done, ended)

    def add(self, paths: Sequence[str], collection: str | None) -> None:
        from lexreader.app.library.importing import ImportResult, add

        imported, private = ImportResult(), self._session.private.value

        def ended() -> None:
            if private == self._session.private.value:
                self.imported.set(imported)
                self._session.show_status(imported.summary)
            self.changed.emit()

        read_options = ReadOptions(ocr_language=self._storage.scan_language())
        self.imported.set(None)
        self.activity.set(Activity("Adding"))
        self.run(
            lambda library, progress, model: add(
                library, paths, imported, collection, model, read_options, progress
            ),
            ended=ended,
        )

    def update_index(self) -> None:
        """A job that is running ends by doing so."""

        def work(library: Library, progress: Progress, model: "Model | None") -> bool:
            from lexreader.app.library.importing import repair

            return repair(library, model, progress) | indexing.update_index(library, model, progress)

        if not self._running:
            self.run(work, lambda changed: self.changed.emit() if changed else None)

    def edit(self, work: Callable[[Library], T], done: Callable[[T], object] = lambda _: None) -> None:
        def saved(result: T) -> None:
            done(result)
            self.changed.emit()

        self._storage.run(work, saved)

    def cancel(self) -> None:
        self._round += 1

    def close(self) -> None:
        self.cancel()
        self.queue.close()

    def _start_afresh(self) -> None:
        self.cancel()
        self.imported.set(None)

    def _follow_labels(self) -> None:
        decision = self._session.current
        if decision and decision not in self._followed:
            self._followed.add(decision)
            self._keep_labels_of(decision)

    def _keep_labels_of(self, decision: OpenDecision) -> None:
        """What the reader shows is what the library lists and searches."""
        kept = None

        def keep() -> None:
            nonlocal kept
            stored, view_model, labelled = decision.stored, decision.view_model, decision.labelled_with
            if (
                stored
                and view_model
                and labelled
                and labelled is not kept
                and labelled[1] == stored.corrections
            ):
                kept = labelled
                self._storage.run(
                    lambda library: indexing.keep_labels(
                        library, stored, view_model.segmentation, labelled[0].fingerprint
                    ),
                    lambda saved: self._storage.apply_saved(decision, saved),
                    lambda _: None,  # `update_index` labels it then
                )

        decision.watch(Change.LABELS | Change.ANNOTATIONS, keep)
