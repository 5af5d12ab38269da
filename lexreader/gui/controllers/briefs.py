"""Finding each open decision's key sentences, and keeping its brief up to date."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

from lexreader.app.library.library import Library
from lexreader.core.brief import Brief
from lexreader.core.citation import Citation
from lexreader.core.document import Span
from lexreader.core.key_sentences import Feedback, KeySentences
from lexreader.core.progress import Progress
from lexreader.core.segmentation import Segmentation
from lexreader.gui.controllers.citations import CitationController
from lexreader.gui.controllers.jobs import Job, MainThreadQueue, WorkerQueue
from lexreader.gui.controllers.storage import StorageController
from lexreader.gui.state.decision import Change, OpenDecision
from lexreader.gui.state.session import Session
from lexreader.gui.state.view_model import SegmentationView

T = TypeVar("T")


class BriefController:
    """Finds the key sentences once the voices are known, and composes the brief while anything shows it."""

    def __init__(
        self,
        session: Session,
        main_thread: MainThreadQueue,
        storage: StorageController,
        citations: CitationController,
    ) -> None:
        self._session, self._storage, self._citations = session, storage, citations
        self._queue = WorkerQueue("briefs", main_thread)
        self._finding: WeakValueDictionary[OpenDecision, Job[KeySentences]] = WeakValueDictionary()
        session.preferences.changed.subscribe(self._compose_all)  # for the style of the pinpoints

    def follow(self, decision: OpenDecision) -> None:
        """Keep the key sentences and the brief of a decision that has just been read in step with it."""
        decision.watch(Change.LABELS | Change.ANNOTATIONS, partial(self.compose, decision))

    def compose(self, decision: OpenDecision) -> None:
        """Bring the brief up to date, if the pane or the text shows it.

        The first key sentences are found ahead of that. After a correction, they wait until they are wanted.
        """
        view_model, wanted = decision.view_model, decision.marks_key_passages or not decision.key_sentences
        if wanted and view_model and view_model.has_voices and view_model is not decision.keys_sought_in:
            decision.keys_sought_in = view_model
            id = decision.stored.id if decision.stored else ""
            find = partial(self._find, decision, view_model)
            job = self._storage.run(lambda library: library.feedback_for(id))
            job.success(find).failure(lambda _: find(()))  # a broken library has said so already
        else:
            self._compose(decision)

    def _find(
        self, decision: OpenDecision, view_model: SegmentationView, feedback: Sequence[Feedback]
    ) -> None:
        def found(keys: KeySentences) -> None:
            decision.key_sentences = keys
            self._compose(decision)

        if earlier := self._finding.get(decision):
            earlier.cancel()
        job = self._queue.run(partial(_key_sentences, view_model.segmentation, feedback), decision)
        self._finding[decision] = job.success(found).failure(self._session.show_error)

    def _compose(self, decision: OpenDecision) -> None:
        labelled, annotations = decision.with_own_details, decision.annotations
        if not (labelled and decision.marks_key_passages):
            return
        labelled = replace(labelled, brief=decision.key_sentences)
        style = self._session.preferences.value.citation_style or None

        def work(_: Segmentation, citations: Sequence[Citation]) -> tuple[Brief, tuple[Span, ...]]:
            from lexreader.app.brief import brief_of, quoted_spans

            brief = brief_of(labelled, annotations, citations, style)
            return brief, quoted_spans(brief, labelled.text)

        self._citations.run(decision, work).success(lambda made: decision.take_brief(*made))

    def run_on_library(self, work: Callable[[Library, Progress], T]) -> Job[T]:
        """Run a job that reads the briefs of stored decisions. It waits for no adding or indexing."""
        return self._storage.run_library_job(self._queue, work)

    def _compose_all(self) -> None:
        for decision in self._session.decisions:
            self.compose(decision)


def _key_sentences(segmentation: Segmentation, feedback: Sequence[Feedback]) -> KeySentences:
    from lexreader.app.key_sentences import find_key_sentences

    return find_key_sentences(segmentation, feedback)
