"""The list of opinions over the outline, for a decision that has several."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from lexreader.core.opinion import Opinion
from lexreader.gui.commands.opinions import go_to_opinion
from lexreader.gui.context import Context
from lexreader.gui.reader.context_menu import show_opinion_menu
from lexreader.gui.state.decision import Change, OpenDecision
from lexreader.gui.state.events import Observed
from lexreader.gui.state.kinds import author_of, describe_opinion, side_of
from lexreader.gui.theme.appearance import Appearance
from lexreader.gui.widgets.basic import action_button, column, plain_label, row, tooltip
from lexreader.gui.widgets.entry_list import EntryList, ListEntry
from lexreader.gui.widgets.fitting import show_what_fits
from lexreader.i18n import _

_MOST_ROWS = 6


class OpinionsPanel(QFrame):
    """Each judge and side at a glance, with the opinion on screen marked."""

    def __init__(self, context: Context, decision: OpenDecision, appearance: Observed[Appearance]) -> None:
        super().__init__()
        self._context, self._decision, self._appearance = context, decision, appearance
        self._opinions: tuple[Opinion, ...] = ()
        self._most_rows = _MOST_ROWS
        self.setObjectName("opinions")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.list = EntryList(_("Opinions"))
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(self._offer_menu)
        alone, change = (action_button(context.actions[name]) for name in ("opinion.alone", "opinion.change"))
        title = plain_label(_("Opinions"), "muted")
        self._head = (alone, change, title)  # the most needed first; an opinion's menu has both commands
        head = row(8, title, None, alone, change, gap=0)
        self.setLayout(column(head, self.list, margins=(0, 0, 0, 6), gap=0))
        decision.watch(Change.LABELS, self._follow_labels)
        decision.watch(Change.SCROLL | Change.SELECTION | Change.FOLDS, self._mark_current)
        appearance.changed.subscribe(self._draw)
        self.hide()
        self._follow_labels()

    def keep_within(self, height: int) -> None:
        """List only as many opinions at a time as fit in that height."""
        self._most_rows = min(max(height // (self.fontMetrics().height() + 7), 2), _MOST_ROWS)
        self.list.fit_height(self._most_rows)

    def resizeEvent(self, event: QResizeEvent) -> None:
        show_what_fits(self._head, self.width() - 8)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(0, self.height() - 1, self.width(), 1, QColor(self._appearance.value.theme.line))

    def _follow_labels(self) -> None:
        opinions = self._decision.view_model.opinions if self._decision.view_model else ()
        if opinions != self._opinions:
            self._opinions = opinions
            self._draw()

    def _draw(self) -> None:
        self.list.show_entries([self._entry(opinion) for opinion in self._opinions])
        for number, opinion in enumerate(self._opinions):
            lines = [describe_opinion(opinion)]
            if opinion.joined_by:
                lines.append(_("Joined by: {judges}").format(judges=", ".join(opinion.joined_by)))
            self.list.item(number).setToolTip(tooltip("\n".join(lines)))
        self.list.fit_height(self._most_rows)
        self.setHidden(not self._opinions)
        self._mark_current()

    def _entry(self, opinion: Opinion) -> ListEntry:
        go, colour = (
            partial(go_to_opinion, self._decision, opinion),
            self._appearance.value.colour(opinion.kind),
        )
        return ListEntry(author_of(opinion), go, (), colour, side_of(opinion), strong=False)

    def _mark_current(self) -> None:
        current = self._decision.opinion_in_view
        self.list.setCurrentRow(self._opinions.index(current) if current in self._opinions else -1)

    def _offer_menu(self, point: QPoint) -> None:
        if (index := self.list.indexAt(point)).isValid():
            go_to_opinion(self._decision, self._opinions[index.row()])
            show_opinion_menu(self._context, self, self.list.viewport().mapToGlobal(point))
