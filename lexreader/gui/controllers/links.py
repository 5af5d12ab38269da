"""Keeping each open decision's links to the library up to date."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary, WeakSet

from lexreader.app.library import indexing, supplements
from lexreader.app.library.library import Library
from lexreader.core.citation import Citation
from lexreader.core.link import Links
from lexreader.core.progress import Progress
from lexreader.core.segmentation import Segmentation
from lexreader.gui.controllers.citations import CitationController
from lexreader.gui.controllers.jobs import Job, MainThreadQueue, WorkerQueue, ignore
from lexreader.gui.controllers.storage import StorageController
from lexreader.gui.state.decision import Change, OpenDecision
from lexreader.gui.state.session import Session

if TYPE_CHECKING:
    from lexreader.core.link import LeadingAuthority


class LinkController:
    """Indexes citations in the background, and looks up the links of the decisions on show.

    A failure leaves the links as they were, and the next change tries again.
    """

    def __init__(
        self,
        session: Session,
        main_thread: MainThreadQueue,
        storage: StorageController,
        citations: CitationController,
    ) -> None:
        self._session, self._main_thread = session, main_thread
        self._storage, self._citations = storage, citations
        self._indexing = WorkerQueue("links", main_thread)
        self._watched: WeakSet[OpenDecision] = WeakSet()
        self._changes = 0  # of the library
        self._looked_up: WeakKeyDictionary[OpenDecision, object] = WeakKeyDictionary()
        self._index_again = False
        self._indexed: WeakSet[OpenDecision] = WeakSet()  # since they were opened
        self._put_off: str | None = None  # the id of one of those that has changed since
        session.tabs_changed.subscribe(self._tabs_changed)
        session.private.changed.subscribe(self._indexing.cancel_all)
        storage.library_changed.subscribe(self._library_changed)

    def leading_authorities(self, collection: str | None) -> "Job[list[LeadingAuthority]]":
        """It waits until the citations of every decision have been found."""
        index = self._indexer()

        def work(library: Library, check: Progress) -> "list[LeadingAuthority]":
            from lexreader.app.links.leading import leading_authorities

            index(library, check)
            return leading_authorities(library, collection)

        return self._storage.run_library_job(self._indexing, work)

    def _tabs_changed(self) -> None:
        self._follow_tabs()
        if self._put_off and not self._shows_only(self._put_off):
            self._main_thread.post(self._catch_up)  # once the tab has been built

    def _shows_only(self, decision_id: str) -> bool:
        return {one.library_id for one in self._session.shown} == {decision_id}

    def _follow_tabs(self) -> None:
        for decision in self._session.decisions:
            if decision not in self._watched:
                self._watched.add(decision)
                # Posted, so that the labels are on their way to the library first.
                later = partial(self._main_thread.post, partial(self._decision_changed, decision))
                decision.watch(Change.LABELS | Change.ANNOTATIONS, later)
        for decision in self._session.shown:
            self._look_up(decision)

    def _decision_changed(self, decision: OpenDecision) -> None:
        if decision.view_model and decision.stored:
            if decision in self._session.shown:
                self._look_up(decision)
            # Only another decision can show what a correction does to the index, so that waits for one.
            if decision in self._indexed and self._shows_only(decision.stored.id):
                self._put_off = decision.stored.id
            else:
                self._indexed.add(decision)
                self._catch_up()

    def _library_changed(self) -> None:
        self._changes += 1
        self._follow_tabs()
        if any(decision.view_model for decision in self._session.shown):
            self._catch_up()

    def _catch_up(self) -> None:
        def indexed(count: int) -> None:
            if count:
                self._changes += 1
                self._follow_tabs()

        def ended() -> None:
            if self._index_again:
                self._catch_up()

        self._index_again, self._put_off = bool(self._indexing.unfinished), None
        if not self._index_again:
            job = self._storage.run_library_job(self._indexing, self._indexer())
            job.success(indexed).failure(ignore).always(ended)

    def _indexer(self) -> Callable[[Library, Progress], int]:
        return partial(_index, supplements.citations(self._citations.by_fingerprint()))

    def _look_up(self, decision: OpenDecision) -> None:
        if not (decision.stored and (labelled := decision.with_own_details)):
            return
        decision_id, state = decision.stored.id, (self._changes, labelled.details)

        def work(library: Library, citations: Sequence[Citation]) -> Links:
            return _links_of(library, decision_id, labelled, citations)

        def found(links: Links) -> None:
            for view in views():
                if links != view.links:
                    view.links = links
                    view.notify(Change.LINKS)

        def views() -> list[OpenDecision]:
            return [one for one in self._session.decisions if one.document is decision.document]

        known = [self._looked_up.get(view) for view in views()]
        self._looked_up[decision] = state
        if state not in known:
            self._citations.run_on_library(self._storage, decision, work).success(found).failure(ignore)


def _index(citations: supplements.Supplement, library: Library, check: Progress) -> int:
    indexing.index_a_few(library)
    return indexing.update_supplements(library, [citations], check)


def _links_of(
    library: Library, decision_id: str, labelled: Segmentation, citations: Sequence[Citation]
) -> Links:
    from lexreader.app.links.lookup import links_of

    return links_of(library, decision_id, labelled, citations)
