"""The tabs: bringing them back after a restart, and showing one decision in two places."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple
from weakref import WeakSet

from lexreader.app.library.library import DecisionSummary, Library
from lexreader.core.errors import StoreError
from lexreader.gui.controllers.briefs import BriefController
from lexreader.gui.controllers.documents import DocumentController
from lexreader.gui.controllers.jobs import ignore
from lexreader.gui.controllers.labelling import LabellingController
from lexreader.gui.controllers.storage import StorageController
from lexreader.gui.state.decision import Change, OpenDecision
from lexreader.gui.state.session import Session

_SETTING = "open tabs"


class _OpenTabs(NamedTuple):
    """What is kept for the next start. It holds only ids, so it tells nothing of a forgotten decision."""

    tabs: list[str]
    shown: list[str]  # one, or the left and the right


class TabController:
    """Remembers which decisions are open, and keeps two tabs of one decision in step."""

    def __init__(
        self,
        session: Session,
        storage: StorageController,
        documents: DocumentController,
        labelling: LabellingController,
        briefs: BriefController,
    ) -> None:
        self._session, self._storage = session, storage
        self._documents, self._labelling, self._briefs = documents, labelling, briefs
        self._watched: WeakSet[OpenDecision] = WeakSet()
        self._saved: _OpenTabs | None = None  # None until the last start's have been read
        session.tabs_changed.subscribe(self._follow_tabs)

    def restore(self) -> None:
        """Bring back the tabs that were open last time. Each is read only when it is first looked at."""
        self._storage.run(_read).success(lambda found: self._put_back(*found)).failure(ignore)

    def show_twice(self, decision: OpenDecision) -> OpenDecision:
        """Open a labelled decision again beside itself, with a place and folds of its own."""
        twin = OpenDecision(decision.title, decision.path, self._session.categories)
        twin.origin, twin.password = replace(decision.origin, replaces=None), decision.password
        twin.document, twin.complete, twin.stored = decision.document, True, decision.stored
        twin.view_model, twin.links, twin.view_mode = decision.view_model, decision.links, decision.view_mode
        twin.turn_to(decision.in_view.start)
        twin.key_sentences, twin.keys_sought_in = decision.key_sentences, decision.keys_sought_in
        self._labelling.begin(twin, like=decision)
        self._briefs.follow(twin)
        self._session.show_beside(twin)
        return twin

    def end_side_by_side(self, keep: OpenDecision) -> None:
        """The other decision stays in its tab, unless it is the same one again."""
        twins = [one for one in self._session.sides if one is not keep and _is_twin(one, keep)]
        self._session.show_alone(keep)
        for twin in twins:
            self._documents.close(twin)

    def _put_back(self, saved: _OpenTabs, entries: dict[str, DecisionSummary]) -> None:
        session, named = self._session, list(self._session.decisions)
        tabs = {
            id: next((one for one in named if _is_from(one, entry)), None) or self._unread(entry)
            for id, entry in entries.items()
        }
        session.decisions[:] = dict.fromkeys([*tabs.values(), *named])
        self._saved = saved
        if tabs and not named:
            shown = [tabs[id] for id in saved.shown if id in tabs] or session.decisions
            session.sides = shown if len(shown) == len(saved.shown) == 2 else []
            session.current = shown[0]
        session.tabs_changed.emit()

    def _unread(self, entry: DecisionSummary) -> OpenDecision:
        decision = OpenDecision(entry.title, entry.source, self._session.categories)
        decision.origin.restores, decision.origin.unread = entry.id, True
        return decision

    def _follow_tabs(self) -> None:
        for decision in self._session.decisions:
            if decision not in self._watched:
                self._watched.add(decision)
                decision.watch(Change.ANNOTATIONS, partial(self._work_changed, decision))
        for decision in self._session.shown:
            if decision.origin.unread:
                self._documents.read_restored(decision)
        self._save()

    def _work_changed(self, decision: OpenDecision) -> None:
        for other in self._session.decisions:
            if decision.stored and other is not decision and _is_twin(other, decision):
                self._storage.apply_saved(other, replace(decision.stored, position=other.in_view.start))
        self._save()

    def _save(self) -> None:
        """After every change, so that a crash loses nothing. Private mode's library is in memory."""
        tabs = _OpenTabs(_ids(self._session.decisions), _ids(self._session.shown))
        if self._saved is not None and tabs != self._saved:
            self._saved = tabs
            self._storage.run(lambda library: library.save_setting(_SETTING, tabs._asdict())).failure(ignore)


def _read(library: Library) -> tuple[_OpenTabs, dict[str, DecisionSummary]]:
    stored = library.setting(_SETTING)
    lists = (stored.get(field) if isinstance(stored, dict) else None for field in _OpenTabs._fields)
    saved = _OpenTabs(*(list(map(str, ids)) if isinstance(ids, list) else [] for ids in lists))
    entries = {}
    for decision_id in saved.tabs:
        with suppress(StoreError):  # it has been forgotten
            entries[decision_id] = library.entry(decision_id)
    return saved, entries


def _ids(decisions: Sequence[OpenDecision]) -> list[str]:
    public = (one for one in decisions if not (one.stored and one.stored.private))
    return list(dict.fromkeys(one.library_id for one in public if one.library_id))


def _is_from(decision: OpenDecision, entry: DecisionSummary) -> bool:
    file = decision.origin.file
    return decision.library_id == entry.id or bool(file and Path(os.path.realpath(file)) == entry.source)


def _is_twin(one: OpenDecision, other: OpenDecision) -> bool:
    if not (one.stored and other.stored):
        return False
    return (one.stored.id, one.stored.fingerprint) == (other.stored.id, other.stored.fingerprint)
