"""Changing the colour of a label, a part or a separate opinion."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialogButtonBox, QGridLayout

from lexreader.core.labels import Label
from lexreader.gui.context import Context
from lexreader.gui.dialogs.base import Dialog, ask_colour
from lexreader.gui.state.kinds import KINDS, SIDES, Kind, coarse, name_of
from lexreader.gui.theme.appearance import Appearance
from lexreader.gui.theme.icons import swatch
from lexreader.gui.widgets.basic import plain_label, quiet_button
from lexreader.i18n import _

# A label's only part is the same thing as the label, and takes its colour.
_ONLY_PARTS: dict[Kind, Kind] = {label: label.parts[0] for label in Label if len(label.parts) == 1}
_OFFERED = [kind for kind in KINDS if kind not in _ONLY_PARTS.values()]


class ColourDialog(Dialog):
    """The dialog with a button for each colour."""

    def __init__(self, context: Context) -> None:
        grid = QGridLayout()
        super().__init__(context.window, _("Colours"), grid)
        self._session = context.session
        columns = [
            [label, *(k for k in _OFFERED if k is not label and coarse(k) is label)]
            for label in KINDS
            if isinstance(label, Label)
        ]
        self.choices = {kind: quiet_button(name_of(kind), partial(self._pick, kind)) for kind in _OFFERED}
        for across, kinds in enumerate((*columns, SIDES)):
            for down, kind in enumerate(kinds, 1 if kinds is SIDES else 0):
                button = self.choices[kind]
                button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
                grid.addWidget(button, down, across)
                if isinstance(kind, Label):
                    button.setStyleSheet("font-weight: 600")
        title = plain_label(_("Opinions"), "strong")
        title.setIndent(10)
        grid.addWidget(title, 0, len(columns))
        reset = self.buttons.addButton(_("Restore Defaults"), QDialogButtonBox.ButtonRole.ResetRole)
        reset.clicked.connect(lambda: self._keep({}))
        self._keep(self._session.preferences.value.colours)

    def _pick(self, kind: Kind) -> None:
        preferences = self._session.preferences.value
        present = Appearance.of(preferences).colour(kind)
        kept = {name: colour for name, colour in preferences.colours.items() if name != _ONLY_PARTS.get(kind)}
        ask_colour(self, present, lambda colour: self._keep(kept | {kind.value: colour}))

    def _keep(self, colours: dict[str, str]) -> None:
        self._session.prefer(colours=colours)
        appearance = Appearance.of(self._session.preferences.value)
        for kind, button in self.choices.items():
            button.setIcon(swatch(appearance.colour(kind)))
