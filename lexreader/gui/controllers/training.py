"""Training and the user's models, off the window's thread. Nothing heavy is imported until it is used."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from lexreader.app.library import indexing
from lexreader.app.library.library import Library
from lexreader.core.errors import Cancelled, LexReaderError
from lexreader.core.progress import Progress
from lexreader.gui.controllers.jobs import MainThreadQueue, WorkerQueue
from lexreader.gui.controllers.labelling import LabellingController
from lexreader.gui.controllers.library import LibraryController
from lexreader.gui.controllers.storage import StorageController
from lexreader.gui.state.events import Event, Observed
from lexreader.gui.state.session import Session

if TYPE_CHECKING:
    from lexreader.app.models.info import ModelInfo
    from lexreader.app.models.store import ModelStore
    from lexreader.app.training.examples import CorrectionStats
    from lexreader.app.training.suggest import Suggestion
    from lexreader.app.training.train import Report, Step, TrainOptions
    from lexreader.model.model import Model

T = TypeVar("T")
_UNFINISHED = "relabelling"  # a setting, so that the next start finishes what closing cut short


class ModelList(NamedTuple):
    infos: "Sequence[ModelInfo]"
    active: "ModelInfo"
    previous: "ModelInfo | None"


class Job:
    """Stops at its next report once it is cancelled."""

    def __init__(self, ids: Sequence[str] = ()) -> None:
        self.ids, self.cancelled = ids, False

    def check(self, *_: object) -> None:
        if self.cancelled:
            raise Cancelled


class TrainingController:
    def __init__(
        self,
        session: Session,
        main_thread: MainThreadQueue,
        storage: StorageController,
        labelling: LabellingController,
        library_jobs: LibraryController,
    ) -> None:
        self._session, self._main_thread, self._storage = session, main_thread, storage
        self._labelling, self._library_jobs = labelling, library_jobs
        # Apart, so that a click on a model waits for neither of the long jobs.
        self.queues = self._teaching, self._quick, self._slow = (
            WorkerQueue("training", main_thread),
            WorkerQueue("models", main_thread),
            WorkerQueue("studying", main_thread),
        )
        self._store: ModelStore | None = None
        self._ranker, self._errand = Job(), Job()
        self.job: Observed[Job | None] = Observed(None)
        self.stepped: Event[Step] = Event()
        self.report: Observed[Report | None] = Observed(None)
        self.stats: Observed[Sequence[CorrectionStats] | None] = Observed(None)
        self.suggested: Observed[Sequence[Suggestion] | None] = Observed(None)
        self.model_list: Observed[ModelList | None] = Observed(None)
        self._in_use: Model | None = None
        session.private.changed.subscribe(self._start_afresh)
        session.model.changed.subscribe(self._follow_model)

    @property
    def store(self) -> "ModelStore":
        from lexreader.app.models.store import ModelStore

        self._store = self._store or ModelStore(private=self._session.private.value)
        return self._store

    def refresh(self) -> None:
        from lexreader.app.training.examples import correction_stats

        self.run(lambda library, _, progress: correction_stats(library, progress), self.stats.set)
        self._list_models()
        self._rank()

    def run(
        self,
        work: Callable[[Library, "ModelStore", Progress], T],
        done: Callable[[T], object] = lambda _: None,
    ) -> None:
        self._run(self._quick, self._errand, work, done)

    def study(
        self, work: Callable[[Library, "ModelStore", Progress], T], done: Callable[[T], object]
    ) -> None:
        """For a job that goes through many decisions."""
        self._run(self._slow, self._errand, work, done)

    def change_models(self, change: Callable[["ModelStore"], object]) -> None:
        self.run(lambda _, store, __: change(store))
        self._list_models()

    def train(self, ids: Sequence[str], plan: "TrainOptions", afresh: bool = False) -> None:
        """With `afresh` it goes on from the shipped model, not from the one in use."""
        from lexreader.app.models.info import SHIPPED
        from lexreader.app.training.examples import from_library
        from lexreader.app.training.train import train

        job = Job(ids)
        plan = replace(plan, on_hand=frozenset(one.digest for one in self.stats.value or ()))

        def watch(step: "Step") -> None:
            job.check()
            self._main_thread.post(lambda: None if job.cancelled else self.stepped.emit(step))

        def work(library: Library, store: "ModelStore", progress: Progress) -> "Report":
            parent = store.load(SHIPPED) if afresh else store.in_use()
            return train(store, parent, from_library(library, ids, parent.encoder, progress), plan, watch)

        def ended() -> None:
            if self.job.value is job:
                self.job.set(None)
            self._list_models()

        def done(report: "Report") -> None:
            self.report.set(report)
            self._session.show_status(f"{report.comparison.headline} {report.status_message}")

        self.report.set(None)
        self.job.set(job)
        self._run(self._teaching, job, work, done, ended)

    def cancel(self) -> None:
        if job := self.job.value:
            job.cancelled = True
            self.job.set(None)

    def warn_of_forgetting(self, ids: Sequence[str], then: Callable[[str], object]) -> None:
        from lexreader.app.training.forgetting import models_taught_by, warning_for

        self.run(lambda library, store, _: warning_for(models_taught_by(library, store, ids)), then)

    def forget(self, ids: Collection[str]) -> None:
        """No model goes on learning from these decisions, and none of their words stays on show."""
        if self.job.value and any(id in ids for id in self.job.value.ids):
            self.cancel()
        if report := self.report.value:
            report.comparison.changes[:] = [
                one for one in report.comparison.changes if one.decision_id not in ids
            ]
        self._clear_lists()

    def close(self) -> None:
        self.cancel()
        self._ranker.cancelled = self._errand.cancelled = True
        for queue in self.queues:
            queue.close()

    def _run(
        self,
        queue: WorkerQueue,
        job: Job,
        work: Callable[[Library, "ModelStore", Progress], T],
        done: Callable[[T], object],
        ended: Callable[[], object] = lambda: None,
    ) -> None:
        """The library's own thread only hands it over, so that saving goes on."""
        store = self.store

        def attempt(library: Library) -> list[T]:
            try:
                job.check()
                return [work(library, store, job.check)]
            except Cancelled:
                return []

        def end(results: Sequence[T]) -> None:
            if results and not job.cancelled:
                done(results[0])
            ended()

        def failed(error: LexReaderError) -> None:
            if not job.cancelled:
                self._session.show_error(error)
            ended()

        self._storage.run(lambda it: it, lambda it: queue.run(lambda: attempt(it), end, failed), failed)

    def _list_models(self) -> None:
        """A command or another window may have changed the model in use, too."""

        def use(model: "Model") -> None:
            present = self._session.model.value
            if not present or present.fingerprint != model.fingerprint:
                self._labelling.use_model(model)

        self.run(
            lambda _, store, __: ModelList(store.infos(), store.active(), store.previous()),
            self.model_list.set,
        )
        self.run(lambda _, store, __: store.in_use(), use)

    def _rank(self) -> None:
        from lexreader.app.training.suggest import what_to_correct

        self._ranker.cancelled, self._ranker = True, Job()
        self._run(
            self._slow,
            self._ranker,
            lambda library, store, progress: what_to_correct(library, store.in_use(), progress=progress),
            self.suggested.set,
        )

    def _follow_model(self) -> None:
        changed, self._in_use = self._in_use is not None, self._session.model.value
        if changed:
            self._storage.run(lambda library: library.save_setting(_UNFINISHED, True), failed=lambda _: None)
            self._relabel()
        else:
            self._storage.run(
                lambda library: library.setting(_UNFINISHED),
                lambda due: self._relabel() if due else None,
                lambda _: None,
            )
        if self.stats.value is not None:
            self._rank()

    def _relabel(self) -> None:
        model = self._in_use

        def finished(_: int) -> None:
            if model is self._in_use:
                self._storage.run(lambda library: library.save_setting(_UNFINISHED, False))

        self._library_jobs.run(
            lambda library, progress, model: indexing.relabel_all(library, model, progress),
            finished,
            self._library_jobs.changed.emit,
        )

    def _clear_lists(self) -> None:
        self._ranker.cancelled = True
        self.stats.set(None)
        self.suggested.set(None)

    def _start_afresh(self) -> None:
        """Nothing crosses into or out of private mode: a model taught there ends with it."""
        if self._store:
            self.cancel()
            self._errand.cancelled, self._errand, self._store = True, Job(), None
            self.report.set(None)
            self._clear_lists()
            self._main_thread.post(self._list_models)  # once the library has been switched
