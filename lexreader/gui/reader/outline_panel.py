"""The outline in the sidebar, which follows the reader's place."""

from bisect import bisect_right
from functools import partial

from lexreader.core.document import Document, Span
from lexreader.gui.entry_list import EntryList, ListEntry
from lexreader.gui.look import Look
from lexreader.gui.state.decision import Change, OpenDecision
from lexreader.gui.state.events import Observed
from lexreader.gui.state.outline import Entry, marked_headings
from lexreader.gui.state.spans import START
from lexreader.gui.state.whereabouts import place_of


class OutlinePanel(EntryList):
    def __init__(self, decision: OpenDecision, look: Observed[Look]) -> None:
        super().__init__("Outline")
        self._decision, self._look = decision, look
        self._outline: tuple[Entry, ...] = ()
        decision.watch(Change.TEXT | Change.LABELS, self._refresh)
        decision.watch(Change.SCROLL, self._follow_scroll)
        decision.watch(Change.SELECTION, lambda: self._follow(decision.selection.start))
        look.changed.subscribe(self._restyle)
        self._refresh()

    def _restyle(self) -> None:
        self._outline = ()
        self.show_entries([])
        self._refresh()

    def _refresh(self) -> None:
        """A correction changes a few rows of what may be thousands, so only those are replaced."""
        document, reading = self._decision.document, self._decision.reading
        if document is None:
            return
        old, detailed = self._outline, self._look.value.preferences.detailed
        new = self._outline = reading.division(detailed).outline if reading else marked_headings(document)
        head = _shared(old, new)
        tail = _shared(old[head:][::-1], new[head:][::-1])
        self.show_entries(
            [self._listed(document, e) for e in new[head : len(new) - tail]], head, len(old) - tail
        )
        self._follow_scroll()

    def _listed(self, document: Document, entry: Entry) -> ListEntry:
        go = partial(self._decision.jump, Span(entry.start, entry.start), to_top=True)
        if entry.kind is None:
            return ListEntry(entry.words, go, depth=entry.depth, strong=False)
        look = self._look.value
        colour, place = look.colour(look.shown_as(entry.kind)), place_of(document, entry.cited_at, brief=True)
        return ListEntry(entry.kind.display_name, go, (entry.words,), colour, place)

    def _follow_scroll(self) -> None:
        self._follow(self._decision.place)

    def _follow(self, offset: int) -> None:
        if self._outline and not self.hasFocus():
            index = max(bisect_right(self._outline, offset, key=START) - 1, 0)
            opens_a_section = index and self._outline[index - 1].start == self._outline[index].start
            self.setCurrentRow(index - opens_a_section)


def _shared(old: tuple[Entry, ...], new: tuple[Entry, ...]) -> int:
    differing = (index for index, pair in enumerate(zip(old, new, strict=False)) if pair[0] != pair[1])
    return next(differing, min(len(old), len(new)))
