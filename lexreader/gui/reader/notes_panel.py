"""The user's highlights and notes in the sidebar, and whatever could not be placed."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QDialogButtonBox, QPlainTextEdit, QSizePolicy, QWidget

from lexreader.app import annotate
from lexreader.core.annotations import Highlight, LayerCorrection, Unplaced
from lexreader.core.document import Span
from lexreader.gui.context import Context
from lexreader.gui.dialogs.base import Dialog
from lexreader.gui.state.decision import Change, OpenDecision
from lexreader.gui.state.events import Observed
from lexreader.gui.state.locations import place_of
from lexreader.gui.theme.appearance import Appearance
from lexreader.gui.widgets.basic import column, plain_label, with_accessible_name
from lexreader.gui.widgets.entry_list import EntryList, ListEntry
from lexreader.i18n import _


class NotesPanel(QWidget):
    """The sidebar's list of highlights and notes."""

    def __init__(self, context: Context, decision: OpenDecision, appearance: Observed[Appearance]) -> None:
        super().__init__()
        self._context, self._decision = context, decision
        self.list = EntryList(_("Highlights and notes"))
        self._empty = plain_label(
            _("Select some words, then press 1, 2 or 3 to highlight them, or N to write a note."),
            "muted",
            True,
        )
        self._empty.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._empty.setMargin(10)
        # In a low window, the empty list leaves its room to the hint.
        self.list.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.setLayout(column(self._empty, self.list))
        self.setFocusProxy(self.list)
        decision.watch(Change.ANNOTATIONS, self._refresh)
        appearance.changed.subscribe(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        annotations = self._decision.annotations
        entries = [*map(self._unplaced, annotations.unplaced), *map(self._placed, annotations.highlights)]
        self.list.show_entries(entries)
        self._empty.setVisible(not entries)

    def _placed(self, highlight: Highlight) -> ListEntry:
        decision = self._decision
        details = tuple(filter(None, (f"“{decision.quote(highlight)[:400]}”", highlight.note)))
        place = place_of(decision.document, highlight.start, brief=True) if decision.document else ""
        go = partial(decision.jump, Span(highlight.start, highlight.start))
        title = highlight.heading
        if was := decision.stored and decision.stored.changed_words.get(highlight.id):
            title, details = (
                _("Words changed: {title}").format(title=title),
                (*details, _("Before: “{words}”").format(words=was[:400])),
            )
        return ListEntry(title, go, details, QColor(decision.colour_of(highlight)), place)

    def _unplaced(self, entry: Unplaced) -> ListEntry:
        item = entry.item
        assert isinstance(item, Highlight | LayerCorrection)
        name, note = (item.heading, item.note) if isinstance(item, Highlight) else (item.display_name, "")
        details = tuple(filter(None, (f"“{entry.quote}”", note)))
        return ListEntry(
            _("Unplaced: {name}").format(name=name),
            partial(self._settle, entry, "\n\n".join(details)),
            details,
            QColor("gray"),
        )

    def _settle(self, entry: Unplaced, details: str) -> None:
        decision, apply = self._decision, self._context.controllers.edits.apply
        span = decision.marked_sentence or decision.selection
        words = plain_label(
            _("These words are no longer in the text. Select where this belongs, then come back here."),
            wrap=True,
        )
        shown = with_accessible_name(QPlainTextEdit(details, readOnly=True), _("The unplaced item"))
        dialog = Dialog(self._context.window, _("Unplaced"), words, shown, accept=_("Place on the Selection"))
        assert dialog.main_button
        dialog.main_button.setEnabled(span.start < span.end)
        discard = dialog.buttons.addButton(_("Discard"), QDialogButtonBox.ButtonRole.DestructiveRole)
        discard.clicked.connect(
            lambda: apply(decision, partial(annotate.discard_unplaced, unplaced_id=entry.id))
        )
        discard.clicked.connect(dialog.reject)
        place = partial(annotate.place_unplaced, unplaced_id=entry.id, selection=span)
        dialog.accepted.connect(lambda: apply(decision, place))
        dialog.open()
