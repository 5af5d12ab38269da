"""The cases and statutes cited, under who relies on them, and the decisions that cite this one."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QShowEvent
from PySide6.QtWidgets import QWidget

from lexreader.core.citation import Authority, Citation, Mention, Standing
from lexreader.core.document import Span
from lexreader.core.labels import Part
from lexreader.core.link import CitingPassage, Link
from lexreader.core.segmentation import Segmentation
from lexreader.gui.commands.links import follow, open_citing
from lexreader.gui.context import Context
from lexreader.gui.reader.cited_by import citing_entries
from lexreader.gui.state.decision import Change, OpenDecision
from lexreader.gui.state.events import Observed
from lexreader.gui.state.offsets import overlapping
from lexreader.gui.theme.appearance import Appearance
from lexreader.gui.widgets.basic import column, plain_label
from lexreader.gui.widgets.entry_list import EntryList, ListEntry
from lexreader.i18n import _

Groups = dict[Standing, list[Authority]]

# Shorter than a Standing's own name, to fit the sidebar, and the part whose colour it takes.
_HEADINGS = {
    Standing.REASONING: (_("Court’s reasoning"), Part.ARGUMENTATION),
    Standing.SUBMISSIONS: (_("Parties’ submissions"), Part.SUBMISSIONS),
    Standing.HISTORY: (_("History only"), Part.HISTORY),
    Standing.SEPARATE_OPINION: (_("Separate opinions only"), Part.DISSENT),
    Standing.ELSEWHERE: (_("Elsewhere"), Part.HEADER),
}


class CitationsPanel(QWidget):
    """The sidebar's list of authorities."""

    def __init__(self, context: Context, decision: OpenDecision, appearance: Observed[Appearance]) -> None:
        super().__init__()
        self._context, self._decision, self._appearance = context, decision, appearance
        self._groups: Groups | None = None
        self._folded: set[Standing | None] = set()  # None stands for the decisions that cite this one
        self.list = EntryList(_("Cases and statutes cited"))
        self.note = plain_label(_("Looking for citations…"), "muted", wrap=True)
        self.note.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.note.setMargin(10)
        self.setLayout(column(self.note, self.list))
        self.setFocusProxy(self.list)
        decision.watch(Change.LABELS, self._seek)
        decision.watch(Change.LINKS, self._draw)
        appearance.changed.subscribe(self._draw)

    def showEvent(self, event: QShowEvent) -> None:
        self._seek()

    def _seek(self) -> None:
        if self.isVisible() and self._decision.view_model:
            self._context.controllers.citations.run(self._decision, _grouped).success(self._found)

    def _found(self, groups: Groups) -> None:
        if groups != self._groups:
            self._groups = groups
            self.note.setText(_("No citations were recognised in this decision."))
            self.note.setHidden(bool(groups))
            self._draw()

    def _draw(self) -> None:
        if self._groups is None:
            return
        current = self.list.currentRow()
        self.list.show_entries([*self._citing(), *self._entries()])
        self.list.setCurrentRow(current)

    def _citing(self) -> Iterator[ListEntry]:
        if citing := self._decision.links.cited_by:
            folded = None in self._folded
            count = f"{len(citing)} {'▸' if folded else '▾'}"
            yield ListEntry(_("Cited by"), partial(self._fold, None), aside=count)
            if not folded:
                yield from citing_entries(citing, self._open_citing)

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
                if link := self._link_of(found):
                    yield ListEntry(
                        _open_at(link), partial(self._open, link), depth=2, strong=False, link=True
                    )

    def _link_of(self, authority: Authority) -> Link | None:
        """Of the mentions that give it its place in the list, the first with a pinpoint."""
        outgoing = self._decision.links.outgoing
        linked = [(one, link) for one in authority.mentions for link in overlapping(outgoing, one)]
        linked.sort(key=lambda pair: (pair[0].standing is not authority.standing, not any(pair[1].place)))
        return linked[0][1] if linked else None

    def _open(self, link: Link) -> None:
        follow(self._context, link, _wants_it_beside())

    def _open_citing(self, decision_id: str, passage: CitingPassage) -> None:
        open_citing(self._context, decision_id, passage, _wants_it_beside())

    def _fold(self, standing: Standing | None) -> None:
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
        several, one = _("{case}: mention {number} of {count}, in {part}"), _("{case}: in {part}")
        self._context.session.show_status(
            (several if len(spans) > 1 else one).format(
                case=authority.display_name,
                number=index + 1,
                count=len(spans),
                part=mentions[index].part.display_name,
            )
        )


def _open_at(link: Link) -> str:
    if link.place.paragraph:
        return _("Open at paragraph {number}").format(number=link.place.paragraph)
    if link.place.pages:
        return _("Open at page {number}").format(number=link.place.pages[0][1])
    return _("Open this decision")


def _wants_it_beside() -> bool:
    return bool(QGuiApplication.keyboardModifiers() & Qt.KeyboardModifier.ControlModifier)


def _grouped(segmentation: Segmentation, citations: Sequence[Citation]) -> Groups:
    from lexreader.app.citations import authorities_of, by_standing

    return by_standing(authorities_of(segmentation, citations))
