"""What the window has shown as saved, kept apart from the library, with an undo history of its own."""

from collections import defaultdict

from lexreader.app.library.library import Library
from lexreader.core.annotations import Annotations, Highlight

_UNTOUCHED = Annotations()


def state_of(decision):
    return decision.annotations


def notes_of(state):
    items = (*state.highlights, *(entry.item for entry in state.unplaced))
    return sorted((item.id, item.note) for item in items if isinstance(item, Highlight)), state.sections


class History:
    def __init__(self):
        self.past, self.present, self.future = [], _UNTOUCHED, []
        self.fingerprint = None

    def follow_text(self, stored):
        """A new text moves the work and ends the undo log, but may lose no highlight or note."""
        if self.fingerprint not in (None, stored.fingerprint):
            assert notes_of(state_of(stored)) == notes_of(self.present)
            self.past, self.present, self.future = [], state_of(stored), []
        self.fingerprint = stored.fingerprint

    def take_back(self, steps, shown):
        if shown != self.present:
            for _ in range(steps):
                self.future.append(self.present)
                self.present = self.past.pop()
            assert shown == self.present, "Undo All did not retrace the steps"

    def record(self, edit, shown):
        if edit in (Library.undo, Library.redo):
            source, target = (self.past, self.future) if edit is Library.undo else (self.future, self.past)
            if source:
                target.append(self.present)
                self.present = source.pop()
            assert shown == self.present, f"{edit.__name__} did not retrace the step"
        elif shown != self.present:
            self.past, self.present, self.future = [*self.past, self.present][-200:], shown, []


class Ledger:
    def __init__(self):
        self.histories = defaultdict(History)  # by whether it is private, and the decision's id
        self.forgotten = set()
        self.saved = 0

    def follow(self, controllers):
        edits, storage = controllers.edits, controllers.storage
        apply, apply_saved, take_back, steps = edits.apply, storage.apply_saved, edits.take_back_latest, []

        def recording(decision, edit, done=lambda: None, failed=None, undoable=True):
            private, taken_back = controllers.session.private.value, steps and steps.pop()

            def saved():
                history = self.history_of(decision.stored, private)
                if taken_back:
                    history.take_back(taken_back, state_of(decision.stored))
                else:
                    history.record(edit, state_of(decision.stored))
                self.saved += 1
                done()

            apply(decision, edit, saved, failed, undoable)

        def following(decision, stored):
            self.history_of(stored, controllers.session.private.value).follow_text(stored)
            apply_saved(decision, stored)

        def taking_back(decision):
            steps.append(edits.latest.value.steps)
            take_back(decision)

        edits.apply, storage.apply_saved, edits.take_back_latest = recording, following, taking_back

    def history_of(self, stored, private):
        return self.histories[private or stored.private, stored.id]

    def check_shown(self, session):
        for decision in session.decisions:
            # A second tab of one decision catches up when it comes to the front.
            if decision.document and decision is session.current:
                history = self.history_of(decision.stored, session.private.value)
                assert state_of(decision.stored) == history.present
                assert decision.stored.id not in self.forgotten
                assert decision.labelled_with == (session.model.value, decision.stored.corrections)
                by_user = [s for s in decision.view_model.segmentation.sentences if s.by == "user"]
                for correction in decision.annotations.labels:
                    parts = {s.part for s in by_user if correction.start <= s.start < correction.end}
                    assert parts and parts <= set(correction.parts)
            if decision in session.shown or not decision.origin.unread:  # a restored tab waits to be shown
                assert not decision.activity.words and not decision.unsaved_edits

    def follow_import(self):
        """An import is at most one step in each decision, and loses no note or correction of the user's."""
        with Library() as library:
            for decision in (library.load(entry.id) for entry in library.entries()):
                history, now = self.history_of(decision, False), state_of(decision)
                history.follow_text(decision)
                assert {one for one in notes_of(history.present)[0] if one[1]} <= set(notes_of(now)[0])
                assert set(history.present.own.corrections) <= set(now.corrections)
                history.record(None, now)

    def check_disk(self):
        with Library() as library:
            loaded = [library.load(entry.id) for entry in library.entries()]
        for decision in loaded:
            self.history_of(decision, False).follow_text(decision)
        stored = {decision.id: state_of(decision) for decision in loaded}
        assert not self.forgotten & set(stored)
        shown = {id: history.present for (private, id), history in self.histories.items() if not private}
        for id in {*shown, *stored} - self.forgotten:
            assert stored.get(id, _UNTOUCHED) == shown.get(id, _UNTOUCHED)
