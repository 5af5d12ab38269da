"""Training on the user's corrections. Nothing heavy is imported until it is used."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from lexreader.app.library.library import Library
from lexreader.core.progress import Progress
from lexreader.gui.controllers.jobs import Job, MainThreadQueue, WorkerQueue
from lexreader.gui.controllers.models import ModelController, ModelWork
from lexreader.gui.state.events import Event, Observed
from lexreader.gui.state.session import Session

if TYPE_CHECKING:
    from lexreader.app.models.store import ModelStore
    from lexreader.app.training.examples import CorrectionStats
    from lexreader.app.training.suggest import Suggestion
    from lexreader.app.training.train import Report, Step, TrainOptions

T = TypeVar("T")


class TrainingController:
    """Trains a model, and lists what it can learn from and what to correct next."""

    def __init__(self, session: Session, main_thread: MainThreadQueue, models: ModelController) -> None:
        self._session, self._main_thread, self._models = session, main_thread, models
        # Apart from the models' queue, so that a click on a model waits for neither.
        self._training_queue = WorkerQueue("training", main_thread)
        self._evaluation_queue = WorkerQueue("evaluation", main_thread)
        self._suggesting: Job[Sequence[Suggestion]] | None = None
        self._training_on: Sequence[str] = ()
        self.job: Observed[Job[Report] | None] = Observed(None)
        self.stepped: Event[Step] = Event()
        self.report: Observed[Report | None] = Observed(None)
        self.stats: Observed[Sequence[CorrectionStats] | None] = Observed(None)
        self.suggested: Observed[Sequence[Suggestion] | None] = Observed(None)
        session.private.changed.subscribe(self._reset)
        session.model.changed.subscribe(self._follow_model)

    def refresh(self) -> None:
        """Bring all that the Training tab shows up to date."""
        from lexreader.app.training.examples import correction_stats

        counting = self._models.run(lambda library, _, progress: correction_stats(library, progress))
        counting.success(self.stats.set)
        self._models.refresh()
        self._suggest()

    def run_long(self, work: ModelWork[T]) -> Job[T]:
        """Run a job that goes through many decisions."""
        return self._models.run(work, self._evaluation_queue)

    def train(self, ids: Sequence[str], options: "TrainOptions", afresh: bool = False) -> None:
        """Train on these decisions, from the model in use or, with `afresh`, from the shipped one."""
        from lexreader.app.models.info import SHIPPED
        from lexreader.app.training.examples import from_library
        from lexreader.app.training.train import train

        options = replace(options, on_hand=frozenset(one.digest for one in self.stats.value or ()))

        def work(library: Library, store: "ModelStore", progress: Progress) -> "Report":
            def watch(step: "Step") -> None:
                progress("", 0, 0)
                self._main_thread.post(lambda: None if job.cancelled else self.stepped.emit(step))

            parent = store.load(SHIPPED) if afresh else store.in_use()
            return train(store, parent, from_library(library, ids, parent.encoder, progress), options, watch)

        def trained(report: "Report") -> None:
            self.report.set(report)
            self._session.show_status(f"{report.comparison.headline} {report.status_message}")

        def ended() -> None:
            if self.job.value is job:
                self.job.set(None)
            self._models.refresh()

        job = self._models.run(work, self._training_queue).success(trained).always(ended)
        self._training_on = ids
        self.report.set(None)
        self.job.set(job)

    def cancel(self) -> None:
        if job := self.job.value:
            job.cancel()
            self.job.set(None)

    def forgetting_warning(self, ids: Sequence[str]) -> Job[str]:
        """Find what to tell the user of the models that have learned from these decisions."""
        from lexreader.app.training.provenance import models_trained_on, warning_for

        return self._models.run(lambda library, store, _: warning_for(models_trained_on(library, store, ids)))

    def forget(self, ids: Collection[str]) -> None:
        """Stop learning from these decisions, and take their words off the screen."""
        if any(id in ids for id in self._training_on):
            self.cancel()
        if report := self.report.value:
            changes = report.comparison.changes
            changes[:] = [change for change in changes if change.decision_id not in ids]
        self._clear_lists()

    def _suggest(self) -> None:
        from lexreader.app.training.suggest import what_to_correct

        def work(library: Library, store: "ModelStore", progress: Progress) -> "Sequence[Suggestion]":
            return what_to_correct(library, store.in_use(), progress=progress)

        self._stop_suggesting()
        self._suggesting = self.run_long(work).success(self.suggested.set)

    def _stop_suggesting(self) -> None:
        if self._suggesting:
            self._suggesting.cancel()

    def _follow_model(self) -> None:
        if self.stats.value is not None:
            self._suggest()

    def _clear_lists(self) -> None:
        self._stop_suggesting()
        self.stats.set(None)
        self.suggested.set(None)

    def _reset(self) -> None:
        """Nothing crosses into or out of private mode."""
        self.cancel()
        self._evaluation_queue.cancel_all()
        self.report.set(None)
        self._clear_lists()
