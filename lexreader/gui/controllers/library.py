"""The library's long jobs: adding files, indexing and exporting briefs."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from lexreader.app.library import indexing
from lexreader.app.library.library import Library
from lexreader.app.sharing import is_share
from lexreader.core.progress import Progress
from lexreader.gui.controllers.jobs import Job, MainThreadQueue, WorkerQueue, ignore
from lexreader.gui.controllers.storage import StorageController
from lexreader.gui.state.decision import Activity
from lexreader.gui.state.events import Event, Observed
from lexreader.gui.state.session import Session
from lexreader.i18n import N_
from lexreader.ingest.options import ReadOptions

if TYPE_CHECKING:
    from lexreader.app.library.importing import ImportResult
    from lexreader.model.model import Model

T = TypeVar("T")
LibraryWork = Callable[[Library, Progress, "Model | None"], T]


class LibraryController:
    """Runs the library's long jobs on a queue of their own, so that saving never waits for them."""

    def __init__(self, session: Session, main_thread: MainThreadQueue, storage: StorageController) -> None:
        self._session, self._main_thread, self._storage = session, main_thread, storage
        self._queue = WorkerQueue("library", main_thread)
        self._voices = WorkerQueue("library voices", main_thread)  # slow, and nothing waits for it
        self.activity = Observed(Activity())
        self.imported: Observed[ImportResult | None] = Observed(None)  # of the last files that were added
        self.exports = 0  # among the jobs; the window waits for these before it closes
        self.changed: Event[()] = storage.library_changed
        self.caught_up: Event[()] = Event()  # searches can see more: vectors, citations or voices
        self.share_added: Event[Path] = Event()
        session.private.changed.subscribe(self._reset)
        session.model.changed.subscribe(self._voices.cancel_all)  # it would store the old model's labels

    def run(self, work: LibraryWork[T]) -> Job[T]:
        """Run a job with the model in use. Its progress shows as `activity`."""
        reported, model = Activity(), self._session.model.value

        def with_progress(library: Library, check: Progress) -> T:
            def progress(words: str, done: int, total: int) -> None:
                nonlocal reported
                check(words, done, total)
                activity = Activity(words, done, total)
                if activity != reported:
                    reported = activity
                    self._main_thread.post(partial(self.activity.set, activity))

            return work(library, progress, model)

        job = self._storage.run_library_job(self._queue, with_progress)
        return job.always(lambda: self.activity.set(Activity()))

    def export(self, work: LibraryWork[T]) -> Job[T]:
        """Run a job that writes a file."""

        def ended() -> None:
            self.exports -= 1

        self.exports += 1
        return self.run(work).always(ended)

    def add(self, paths: Sequence[str], collection: str | None) -> None:
        """Add files and folders to the library."""
        from lexreader.app.library.importing import ImportResult, add

        for shared in filter(is_share, paths):
            self.share_added.emit(Path(shared))
        if paths and not (paths := [path for path in paths if not is_share(path)]):
            return
        imported, private = ImportResult(), self._session.private.value

        def ended() -> None:
            if private == self._session.private.value:
                self.imported.set(imported)
                self._session.show_status(imported.summary)
            self.changed.emit()

        read_options = ReadOptions(ocr_language=self._storage.scan_language())
        self.imported.set(None)
        self.activity.set(Activity(N_("Adding")))
        self.run(
            lambda library, progress, model: add(
                library, paths, imported, collection, model, read_options, progress
            )
        ).always(ended)

    def update_index(self) -> None:
        """Index what has changed, unless a job is running: each ends by doing so."""

        def work(library: Library, progress: Progress, model: "Model | None") -> bool:
            from lexreader.app.library.importing import repair

            return repair(library, model, progress) | indexing.update_index(library, model, progress)

        if not self._queue.unfinished:
            self.run(work).success(self._indexed)

    def edit(self, work: Callable[[Library], T], done: Callable[[T], object] = lambda _: None) -> None:
        """Make a quick change, such as to a collection, and list the library again."""

        def saved(result: T) -> None:
            done(result)
            self.changed.emit()

        self._storage.run(work).success(saved)

    def cancel(self) -> None:
        self._queue.cancel_all()

    def _indexed(self, changed: bool) -> None:
        if changed:
            self.changed.emit()
        if not self._voices.unfinished:
            model = self._session.model.value
            self._catch_up(indexing.update_vectors)
            self._catch_up(lambda library, check: indexing.update_supplements(library, progress=check))
            self._catch_up(lambda library, check: indexing.update_voices(library, model, check))
            self._catch_up(lambda library, check: indexing.update_supplements(library, progress=check))

    def _catch_up(self, work: Callable[[Library, Progress], int]) -> None:
        """Do slow work that nothing waits for. After a failure, the next update tries again."""
        job = self._storage.run_library_job(self._voices, work)
        job.success(lambda count: self.caught_up.emit() if count else None).failure(ignore)

    def _reset(self) -> None:
        self.cancel()
        self._voices.cancel_all()
        self.imported.set(None)
