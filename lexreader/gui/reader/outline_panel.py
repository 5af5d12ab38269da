"""The outline in the sidebar, which follows the reader's place."""

from functools import partial

from lexreader.core.document import Span
from lexreader.gui.entry_list import EntryList, ListEntry
from lexreader.gui.look import Look
from lexreader.gui.state.decision import Change, OpenDecision
from lexreader.gui.state.events import Observed
from lexreader.gui.state.outline import Entry, outline_of
from lexreader.gui.state.spans import index_at
from lexreader.gui.state.whereabouts import place_of


class OutlinePanel(EntryList):
    def __init__(self, decision: OpenDecision, look: Observed[Look]) -> None:
        super().__init__("Outline")
        self._decision, self._look = decision, look
        self._outline: list[Entry] = []
        decision.watch(Change.TEXT | Change.LABELS, self._refresh)
        decision.watch(Change.SCROLL, self._follow_scroll)
        decision.watch(Change.SELECTION, lambda: self._follow(decision.selection.start))
        look.changed.subscribe(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        if document := self._decision.document:
            self._outline = outline_of(
                document, self._decision.reading, self._look.value.preferences.detailed
            )
            self.show_entries(
                [self._listed(e, place_of(document, e.cited_at, brief=True)) for e in self._outline]
            )
            self._follow_scroll()

    def _listed(self, entry: Entry, place: str) -> ListEntry:
        go = partial(self._decision.jump, Span(entry.start, entry.start), to_top=True)
        if entry.kind is None:
            return ListEntry(entry.words, go, depth=entry.depth, strong=False)
        return ListEntry(
            entry.kind.display_name, go, (entry.words,), self._look.value.colour(entry.kind), place
        )

    def _follow_scroll(self) -> None:
        self._follow(self._decision.place)

    def _follow(self, offset: int) -> None:
        if self._outline and not self.hasFocus():
            index = index_at(self._outline, offset)
            opens_a_section = index and self._outline[index - 1].start == self._outline[index].start
            self.setCurrentRow(index - opens_a_section)
