"""Find, in the whole decision or within one part or voice."""

from collections.abc import Collection

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QComboBox, QFrame, QWidget

from lexreader.core.document import Span
from lexreader.core.labels import Part
from lexreader.core.voice import Voice
from lexreader.gui.context import Context
from lexreader.gui.state.decision import Change, OpenDecision
from lexreader.gui.state.kinds import KINDS, Kind, fine_kinds, name_of
from lexreader.gui.state.search import MOST_HITS, Finder, prepared_matcher
from lexreader.gui.widgets.basic import action_button, plain_label, quiet_button, row, with_accessible_name
from lexreader.gui.widgets.fitting import HintedField, let_narrow
from lexreader.i18n import _, local_number

_NARROW = 560  # pixels; below it the field needs the arrows' room, and Enter steps through the hits


def _in(kind: Kind) -> str:
    # Translators: where to search. {part} is a name such as Analysis, which cannot be inflected.
    return _("In {part}").format(part=name_of(kind))


_WITHIN: dict[str, Kind | Voice | None] = {
    _("Everywhere"): None,
    **{_in(kind): kind for kind in KINDS if not isinstance(kind, Part)},
    _("In the court’s own words"): Voice.COURT,
    _("In a party’s words"): Voice.PARTY,
    _("In the words of the court below"): Voice.LOWER_COURT,
    _("In a quoted authority"): Voice.AUTHORITY,
    **{_in(kind): kind for kind in KINDS if isinstance(kind, Part) and len(kind.label.parts) > 1},
}


class FindBar(QFrame):
    """The bar that Ctrl+F opens."""

    def __init__(self, context: Context, decision: OpenDecision, text: QWidget) -> None:
        super().__init__()
        self._decision, self._text, self._queue = decision, text, context.controllers.finding
        self.setObjectName("find")
        self.query = with_accessible_name(HintedField(_("Find in this decision"), _("Find")), _("Find"))
        self.query.setMaxLength(300)
        self.query.setMinimumWidth(100)
        self.query.setMaximumWidth(260)
        self.within = with_accessible_name(QComboBox(), _("Find within"))
        self.within.addItems(list(_WITHIN))
        let_narrow(self.within)
        self.within.setMaxVisibleItems(len(_WITHIN))
        self.count = plain_label(role="muted")
        self._steps = [action_button(context.actions[name]) for name in ("find.previous", "find.next")]
        done = quiet_button(_("Done"), self.close_search)
        line = row(self.query, self.within, *self._steps, self.count, None, done, margins=(14, 6, 10, 6))
        line.setStretchFactor(self.query, 100)
        self.setLayout(line)
        self._pause = QTimer(self, singleShot=True, interval=120)
        self._pause.timeout.connect(self._search)
        self.query.textChanged.connect(lambda: self._pause.start())
        self.within.currentIndexChanged.connect(self._search)
        decision.watch(Change.HITS, self._count)
        self.hide()

    def open_search(self) -> None:
        selected = self._decision.quote(self._decision.selection)
        if 0 < len(selected) <= 100:
            self.query.setText(selected)
        self.show()
        self.query.selectAll()
        self.query.setFocus()
        self._search()
        self._prepare()

    def go_on_from(self, hit: Span, parts: Collection[Part]) -> None:
        """Search for the words of the hit, starting at it. The text keeps the focus."""
        within = next((_in(kind) for kind in KINDS if fine_kinds(kind) == {*parts}), _("Everywhere"))
        self.query.setText(self._decision.quote(hit))
        self.within.setCurrentText(within)
        self.show()
        self._decision.current_hit = hit
        self._search()

    def close_search(self) -> None:
        self._pause.stop()
        self._text.setFocus()
        self.hide()
        self._decision.search("", None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        for button in self._steps:
            button.setVisible(self.width() >= _NARROW)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif self._pause.isActive():
            self._search()
        else:
            self._decision.step_hit(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)

    def _prepare(self) -> None:
        """A long text takes a moment to be made ready, and so does typing a word."""
        decision, text = self._decision, self._decision.text

        def take(finder: Finder) -> None:
            decision.finder = finder

        if not (decision.finder.matcher or self._queue.unfinished):
            self._queue.run(lambda: Finder(text, prepared_matcher(text)), decision).success(take)

    def _search(self) -> None:
        self._pause.stop()
        self._decision.search(self.query.text(), _WITHIN[self.within.currentText()])

    def _count(self) -> None:
        hits, current = self._decision.hits, self._decision.current_hit
        total = local_number(len(hits)) + "+" * (len(hits) == MOST_HITS)
        words = (
            _("{number:,} of {total}").format(number=hits.index(current) + 1, total=total)
            if current
            else _("{total} found").format(total=total)
            if hits
            else _("Not found")
        )
        self.count.setText(words if self.query.text().strip() else "")
