"""Training and the user's models, off the window's thread. Nothing heavy is imported until it is used."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from lexreader.app.library import indexing
from lexreader.app.library.library import Library
from lexreader.core.errors import Cancelled, LexReaderError
from lexreader.core.progress import Progress
from lexreader.gui.flows.keeping import Keeping
from lexreader.gui.flows.labelling import Labelling
from lexreader.gui.jobs import Inbox, Lane
from lexreader.gui.library.flow import Shelves
from lexreader.gui.state.desk import Desk
from lexreader.gui.state.events import Event, Observed

if TYPE_CHECKING:
    from lexreader.app.models.info import ModelInfo
    from lexreader.app.models.store import ModelStore
    from lexreader.app.training.examples import CorrectionStats
    from lexreader.app.training.suggest import Suggestion
    from lexreader.app.training.train import Report, Step, TrainOptions
    from lexreader.model.model import Model

T = TypeVar("T")
_UNFINISHED = "relabelling"  # a setting, so that the next start finishes what closing cut short


class Stock(NamedTuple):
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


class Training:
    def __init__(
        self, desk: Desk, inbox: Inbox, keeping: Keeping, labelling: Labelling, shelves: Shelves
    ) -> None:
        self._desk, self._inbox, self._keeping = desk, inbox, keeping
        self._labelling, self._shelves = labelling, shelves
        # Apart, so that a click on a model waits for neither of the long jobs.
        self.lanes = self._teaching, self._errands, self._studying = (
            Lane("training", inbox),
            Lane("models", inbox),
            Lane("studying", inbox),
        )
        self._store: ModelStore | None = None
        self._ranker, self._errand = Job(), Job()
        self.job: Observed[Job | None] = Observed(None)
        self.stepped: Event[Step] = Event()
        self.report: Observed[Report | None] = Observed(None)
        self.material: Observed[Sequence[CorrectionStats] | None] = Observed(None)
        self.suggested: Observed[Sequence[Suggestion] | None] = Observed(None)
        self.stock: Observed[Stock | None] = Observed(None)
        self._in_use: Model | None = None
        desk.private.changed.subscribe(self._start_afresh)
        desk.model.changed.subscribe(self._follow_model)

    @property
    def store(self) -> "ModelStore":
        from lexreader.app.models.store import ModelStore

        self._store = self._store or ModelStore(private=self._desk.private.value)
        return self._store

    def refresh(self) -> None:
        from lexreader.app.training.examples import correction_stats

        self.run(lambda library, _, progress: correction_stats(library, progress), self.material.set)
        self._take_stock()
        self._rank()

    def run(
        self,
        work: Callable[[Library, "ModelStore", Progress], T],
        done: Callable[[T], object] = lambda _: None,
    ) -> None:
        self._run(self._errands, self._errand, work, done)

    def study(
        self, work: Callable[[Library, "ModelStore", Progress], T], done: Callable[[T], object]
    ) -> None:
        """For a job that goes through many decisions."""
        self._run(self._studying, self._errand, work, done)

    def change_models(self, change: Callable[["ModelStore"], object]) -> None:
        self.run(lambda _, store, __: change(store))
        self._take_stock()

    def train(self, ids: Sequence[str], plan: "TrainOptions", afresh: bool = False) -> None:
        """With `afresh` it goes on from the shipped model, not from the one in use."""
        from lexreader.app.models.info import SHIPPED
        from lexreader.app.training.examples import from_library
        from lexreader.app.training.train import train

        job = Job(ids)
        plan = replace(plan, on_hand=frozenset(one.digest for one in self.material.value or ()))

        def watch(step: "Step") -> None:
            job.check()
            self._inbox.post(lambda: None if job.cancelled else self.stepped.emit(step))

        def work(library: Library, store: "ModelStore", progress: Progress) -> "Report":
            parent = store.load(SHIPPED) if afresh else store.in_use()
            return train(store, parent, from_library(library, ids, parent.encoder, progress), plan, watch)

        def ended() -> None:
            if self.job.value is job:
                self.job.set(None)
            self._take_stock()

        def done(report: "Report") -> None:
            self.report.set(report)
            self._desk.tell(f"{report.comparison.headline} {report.status_message}")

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
        for lane in self.lanes:
            lane.close()

    def _run(
        self,
        lane: Lane,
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
                self._desk.alarm(error)
            ended()

        self._keeping.run(lambda it: it, lambda it: lane.run(lambda: attempt(it), end, failed), failed)

    def _take_stock(self) -> None:
        """A command or another window may have changed the model in use, too."""

        def use(model: "Model") -> None:
            present = self._desk.model.value
            if not present or indexing.model_identity(present) != indexing.model_identity(model):
                self._labelling.use_model(model)

        self.run(lambda _, store, __: Stock(store.infos(), store.active(), store.previous()), self.stock.set)
        self.run(lambda _, store, __: store.in_use(), use)

    def _rank(self) -> None:
        from lexreader.app.training.suggest import what_to_correct

        self._ranker.cancelled, self._ranker = True, Job()
        self._run(
            self._studying,
            self._ranker,
            lambda library, store, progress: what_to_correct(library, store.in_use(), progress=progress),
            self.suggested.set,
        )

    def _follow_model(self) -> None:
        changed, self._in_use = self._in_use is not None, self._desk.model.value
        if changed:
            self._keeping.run(lambda library: library.save_setting(_UNFINISHED, True), failed=lambda _: None)
            self._relabel()
        else:
            self._keeping.run(
                lambda library: library.setting(_UNFINISHED),
                lambda due: self._relabel() if due else None,
                lambda _: None,
            )
        if self.material.value is not None:
            self._rank()

    def _relabel(self) -> None:
        model = self._in_use

        def finished(_: int) -> None:
            if model is self._in_use:
                self._keeping.run(lambda library: library.save_setting(_UNFINISHED, False))

        self._shelves.run(
            lambda library, progress, choose: indexing.relabel_all(library, choose, progress),
            finished,
            self._shelves.changed.emit,
        )

    def _clear_lists(self) -> None:
        self._ranker.cancelled = True
        self.material.set(None)
        self.suggested.set(None)

    def _start_afresh(self) -> None:
        """Nothing crosses into or out of private mode: a model taught there ends with it."""
        if self._store:
            self.cancel()
            self._errand.cancelled, self._errand, self._store = True, Job(), None
            self.report.set(None)
            self._clear_lists()
            self._inbox.post(self._take_stock)  # once the library has been switched
