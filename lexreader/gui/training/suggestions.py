"""What to correct next: decisions, each with its most doubtful passages."""

from functools import partial

from PySide6.QtWidgets import QWidget

from lexreader.gui.commands.library import open_passage
from lexreader.gui.context import Context
from lexreader.gui.theme.appearance import Appearance
from lexreader.gui.widgets.basic import card, column, heading, plain_label
from lexreader.gui.widgets.entry_list import EntryList, ListEntry
from lexreader.i18n import _


class SuggestionsPanel(QWidget):
    """The card of decisions that are worth correcting."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.words, self.entries = plain_label(role="muted", wrap=True), EntryList(_("What to correct next"))
        self.setLayout(column(card(heading(_("What to correct next")), self.words, self.entries)))
        context.controllers.training.suggested.changed.subscribe(self._refresh)
        context.session.preferences.changed.subscribe(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        context = self._context
        suggested, appearance = (
            context.controllers.training.suggested.value,
            Appearance.of(context.session.preferences.value),
        )
        entries = []
        for suggestion in suggested or ():
            entries.append(
                ListEntry(
                    suggestion.title, partial(open_passage, context, suggestion.id), (suggestion.words,)
                )
            )
            for span, label, quote in suggestion.passages:
                go = partial(open_passage, context, suggestion.id, span, quote)
                entries.append(
                    ListEntry(quote, go, (), appearance.colour(label), f"{label.display_name}?", strong=False)
                )
        self.entries.show_entries(entries)
        if suggested is None:
            self.words.setText(_("Looking through your library…"))
        elif suggested:
            self.words.setText(_("These would teach it most. Click one to open it."))
        else:
            self.words.setText(
                _("Add decisions to your library, and those that would teach most appear here.")
            )
