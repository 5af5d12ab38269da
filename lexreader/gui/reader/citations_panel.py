"""The cases and statutes cited, under who relies on them."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from lexreader.core.citation import Authority, Citation, Mention, Standing
from lexreader.core.document import Span
from lexreader.core.labels import Part
from lexreader.core.segmentation import Segmentation
from lexreader.gui.context import Context
from lexreader.gui.state.decision import Change, OpenDecision
from lexreader.gui.state.events import Observed
from lexreader.gui.theme.appearance import Appearance
from lexreader.gui.widgets.basic import column, plain_label
from lexreader.gui.widgets.entry_list import EntryList, ListEntry

Groups = dict[Standing, list[Authority]]

# Shorter than a Standing's own name, to fit the sidebar, and the part whose colour it takes.
_HEADINGS = {
    Standing.REASONING: ("Court’s reasoning", Part.ARGUMENTATION),
    Standing.SUBMISSIONS: ("Parties’ submissions", Part.SUBMISSIONS),
    Standing.HISTORY: ("History only", Part.HISTORY),
    Standing.SEPARATE_OPINION: ("Separate opinions only", Part.DISSENT),
    Standing.ELSEWHERE: ("Elsewhere", Part.HEADER),
}


class CitationsPanel(QWidget):
    """The sidebar's list of authorities."""

    def __init__(self, context: Context, decision: OpenDecision, appearance: Observed[Appearance]) -> None:
        super().__init__()
        self._context, self._decision, self._appearance = context, decision, appearance
        self._groups: Groups | None = None
        self._folded: set[Standing] = set()
        self.list = EntryList("Cases and statutes cited")
        self.note = plain_label("Looking for citations…", "muted", wrap=True)
        self.note.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.note.setMargin(10)
        self.setLayout(column(self.note, self.list))
        self.setFocusProxy(self.list)
        decision.watch(Change.LABELS, self._seek)
        appearance.changed.subscribe(self._draw)

    def showEvent(self, event: QShowEvent) -> None:
        self._seek()

    def _seek(self) -> None:
        if self.isVisible() and self._decision.view_model:
            self._context.controllers.citations.run(self._decision, _grouped).success(self._found)

    def _found(self, groups: Groups) -> None:
        if groups != self._groups:
            self._groups = groups
            self.note.setText("No citations were recognised in this decision.")
            self.note.setHidden(bool(groups))
            self._draw()

    def _draw(self) -> None:
        current = self.list.currentRow()
        self.list.show_entries(list(self._entries()))
        self.list.setCurrentRow(current)

    def _entries(self) -> Iterator[ListEntry]:
        for standing, authorities in (self._groups or {}).items():
            (name, part), folded = _HEADINGS[standing], standing in self._folded
            count = f"{len(authorities)} {'▸' if folded else '▾'}"
            yield ListEntry(
                name, partial(self._fold, standing), (), self._appearance.value.colour(part), count
            )
            for found in () if folded else authorities:
                times = f"×{len(found.mentions)}" if len(found.mentions) > 1 else ""
                details = (found.reference,) if found.case_name else ()
                go = partial(self._go_to, found)
                yield ListEntry(found.case_name or found.reference, go, details, None, times, 1, strong=False)

    def _fold(self, standing: Standing) -> None:
        self._folded ^= {standing}
        self._draw()

    def _go_to(self, authority: Authority) -> None:
        """To the mention that gives it its place in the list, and with each further click to the next."""
        mentions: Sequence[Mention] = authority.mentions
        spans = [Span(mention.start, mention.end) for mention in mentions]
        if self._decision.selection in spans:
            index = (spans.index(self._decision.selection) + 1) % len(spans)
        else:
            index = next(at for at, mention in enumerate(mentions) if mention.standing is authority.standing)
        self._decision.jump(spans[index])
        which = f"mention {index + 1} of {len(spans)}, " if len(spans) > 1 else ""
        self._context.session.show_status(
            f"{authority.display_name}: {which}in {mentions[index].part.display_name}"
        )


def _grouped(segmentation: Segmentation, citations: Sequence[Citation]) -> Groups:
    from lexreader.app.citations import authorities_of, by_standing

    return by_standing(authorities_of(segmentation, citations))
