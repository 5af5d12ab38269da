"""The outline in the sidebar, which follows the reader's place."""

from bisect import bisect_left, bisect_right
from functools import partial

from lexreader.core.document import Document, Span
from lexreader.core.labels import Part
from lexreader.gui.commands.opinions import go_to_opinion
from lexreader.gui.state.decision import Change, OpenDecision
from lexreader.gui.state.events import Observed
from lexreader.gui.state.kinds import author_of, name_of, side_of
from lexreader.gui.state.locations import place_of
from lexreader.gui.state.offsets import START
from lexreader.gui.state.outline import OutlineEntry, marked_headings
from lexreader.gui.theme.appearance import Appearance
from lexreader.gui.widgets.entry_list import EntryList, ListEntry
from lexreader.i18n import _


class OutlinePanel(EntryList):
    """The sidebar's list of opinions, sections and headings."""

    def __init__(self, decision: OpenDecision, appearance: Observed[Appearance]) -> None:
        super().__init__(_("Outline"))
        self._decision, self._appearance = decision, appearance
        self._outline: tuple[OutlineEntry, ...] = ()
        decision.watch(Change.TEXT | Change.LABELS, self._refresh)
        decision.watch(Change.SCROLL, self._follow_scroll)
        decision.watch(Change.SELECTION, lambda: self._follow(decision.selection.start))
        appearance.changed.subscribe(self._restyle)
        self._refresh()

    def _restyle(self) -> None:
        self._outline = ()
        self.show_entries([])
        self._refresh()

    def _refresh(self) -> None:
        """A correction changes a few rows of what may be thousands, so only those are replaced."""
        document, view_model = self._decision.document, self._decision.view_model
        if document is None:
            return
        old, detailed = self._outline, self._appearance.value.preferences.detailed
        new = self._outline = view_model.level(detailed).outline if view_model else marked_headings(document)
        head = _shared(old, new)
        tail = _shared(old[head:][::-1], new[head:][::-1])
        self.show_entries(
            [self._listed(document, e) for e in new[head : len(new) - tail]], head, len(old) - tail
        )
        self._follow_scroll()

    def _listed(self, document: Document, entry: OutlineEntry) -> ListEntry:
        go = partial(self._decision.jump, Span(entry.start, entry.start), to_top=True)
        appearance = self._appearance.value
        if opinion := entry.opinion:
            go, side = partial(go_to_opinion, self._decision, opinion), side_of(opinion)
            place = place_of(document, entry.cited_at, brief=True)
            return ListEntry(
                author_of(opinion), go, (side,) if side else (), appearance.colour(opinion.kind), place
            )
        if entry.is_headnote:
            place, colour = place_of(document, entry.start, brief=True), appearance.colour(Part.HEADER)
            return ListEntry(_("Headnote"), go, (_("The publisher’s summary"),), colour, place)
        if entry.kind is None:
            return ListEntry(entry.words, go, depth=entry.depth, strong=False)
        colour, place = (
            appearance.colour(appearance.shown_as(entry.kind)),
            place_of(document, entry.cited_at, brief=True),
        )
        return ListEntry(name_of(entry.kind), go, (entry.words,), colour, place, entry.depth)

    def _follow_scroll(self) -> None:
        self._follow(self._decision.place)

    def _follow(self, offset: int) -> None:
        if self._outline and not self.hasFocus():
            index = max(bisect_right(self._outline, offset, key=START) - 1, 0)
            # Of an opinion, its first section and that one's heading, which start together, the first.
            self.setCurrentRow(bisect_left(self._outline, self._outline[index].start, key=START))


def _shared(old: tuple[OutlineEntry, ...], new: tuple[OutlineEntry, ...]) -> int:
    differing = (index for index, pair in enumerate(zip(old, new, strict=False)) if pair[0] != pair[1])
    return next(differing, min(len(old), len(new)))
