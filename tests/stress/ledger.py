"""What the window has shown as saved, kept apart from the library, with an undo history of its own."""

from collections import defaultdict

from lexreader.app.library.library import Library
from lexreader.core.annotations import Annotations

_UNTOUCHED = Annotations(), Annotations()


def state_of(decision):
    return decision.annotations, decision.brief


class History:
    def __init__(self):
        self.past, self.present, self.future = [], _UNTOUCHED, []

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
        apply = controllers.edits.apply

        def recording(decision, edit, done=lambda: None, failed=None):
            private = controllers.session.private.value

            def saved():
                self.histories[private, decision.stored.id].record(edit, state_of(decision.stored))
                self.saved += 1
                done()

            apply(decision, edit, saved, failed)

        controllers.edits.apply = recording

    def check_shown(self, session):
        for decision in session.decisions:
            # A second tab of one decision catches up when it comes to the front.
            if decision.document and decision is session.current:
                history = self.histories[session.private.value, decision.stored.id]
                assert state_of(decision.stored) == history.present
                assert decision.stored.id not in self.forgotten
                assert decision.labelled_with == (session.model.value, decision.stored.corrections)
                by_user = [s for s in decision.view_model.segmentation.sentences if s.by == "user"]
                for correction in decision.annotations.labels:
                    parts = {s.part for s in by_user if correction.start <= s.start < correction.end}
                    assert parts and parts <= set(correction.parts)
            assert not decision.activity.words and not decision.unsaved_edits

    def check_disk(self):
        with Library() as library:
            stored = {entry.id: state_of(library.load(entry.id)) for entry in library.entries()}
        assert not self.forgotten & set(stored)
        shown = {id: history.present for (private, id), history in self.histories.items() if not private}
        for id in {*shown, *stored} - self.forgotten:
            assert stored.get(id, _UNTOUCHED) == shown.get(id, _UNTOUCHED)
