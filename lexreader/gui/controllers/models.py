"""The user's models. Nothing heavy is imported until it is used."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from lexreader.app.library.library import Library
from lexreader.app.models.activate import activate_model, activation_is_unfinished
from lexreader.core.progress import Progress
from lexreader.gui.controllers.jobs import Job, MainThreadQueue, WorkerQueue, ignore
from lexreader.gui.controllers.labelling import LabellingController
from lexreader.gui.controllers.library import LibraryController
from lexreader.gui.controllers.storage import StorageController
from lexreader.gui.state.events import Observed
from lexreader.gui.state.session import Session

if TYPE_CHECKING:
    from lexreader.app.models.info import ModelInfo
    from lexreader.app.models.store import ModelStore
    from lexreader.model.model import Model

T = TypeVar("T")
ModelWork = Callable[[Library, "ModelStore", Progress], T]


class ModelList(NamedTuple):
    """The installed models, the one in use, and the one that rolling back would return to."""

    infos: "Sequence[ModelInfo]"
    active: "ModelInfo"
    previous: "ModelInfo | None"


class ModelController:
    """Lists and changes the models, and labels the library again when the one in use changes."""

    def __init__(
        self,
        session: Session,
        main_thread: MainThreadQueue,
        storage: StorageController,
        labelling: LabellingController,
        library: LibraryController,
    ) -> None:
        self._session, self._main_thread, self._storage = session, main_thread, storage
        self._labelling, self._library = labelling, library
        self._queue = WorkerQueue("models", main_thread)
        self._store: ModelStore | None = None
        self._has_model = False
        self.model_list: Observed[ModelList | None] = Observed(None)
        session.private.changed.subscribe(self._reset)
        session.model.changed.subscribe(self._follow_model)

    @property
    def store(self) -> "ModelStore":
        from lexreader.app.models.store import ModelStore

        self._store = self._store or ModelStore(private=self._session.private.value)
        return self._store

    def run(self, work: ModelWork[T], queue: WorkerQueue | None = None) -> Job[T]:
        """Run a job with the library and the model store. A long one brings its own queue."""
        store = self.store
        return self._storage.run_library_job(
            queue or self._queue, lambda library, progress: work(library, store, progress)
        )

    def change(self, change: Callable[["ModelStore"], object]) -> None:
        """Activate, roll back or delete a model."""
        self.run(lambda _, store, __: change(store))
        self.refresh()

    def refresh(self) -> None:
        """List the models. A command or another window may have changed the one in use, too."""

        def listed(_: Library, store: "ModelStore", __: Progress) -> ModelList:
            return ModelList(store.infos(), store.active(), store.previous())

        def use(model: "Model") -> None:
            present = self._session.model.value
            if not present or present.fingerprint != model.fingerprint:
                self._labelling.use_model(model)

        self.run(listed).success(self.model_list.set)
        self.run(lambda _, store, __: store.in_use()).success(use)

    def _follow_model(self) -> None:
        changed, self._has_model = self._has_model, True
        if changed:
            self._relabel()
        else:
            asked = self._storage.run(activation_is_unfinished)
            asked.success(lambda due: self._relabel() if due else None).failure(ignore)

    def _relabel(self) -> None:
        self._library.run(lambda library, progress, model: activate_model(library, model, progress)).always(
            self._library.changed.emit
        )

    def _reset(self) -> None:
        """Nothing crosses into or out of private mode: a model trained there ends with it."""
        if self._store:
            self._queue.cancel_all()
            self._store = None
            self._main_thread.post(self.refresh)  # once the library has been switched
