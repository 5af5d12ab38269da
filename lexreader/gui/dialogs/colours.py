"""Changing the colour of a label or part."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialogButtonBox, QGridLayout

from lexreader.core.labels import Label, LabelOrPart, label_of
from lexreader.gui.context import Context
from lexreader.gui.dialogs.base import Dialog, ask_colour
from lexreader.gui.state.view_model import KINDS
from lexreader.gui.theme.appearance import Appearance
from lexreader.gui.theme.icons import swatch
from lexreader.gui.widgets.basic import quiet_button


class ColourDialog(Dialog):
    """The dialog with a button for each colour."""

    def __init__(self, context: Context) -> None:
        grid = QGridLayout()
        super().__init__(context.window, "Colours", grid)
        self._session = context.session
        labels = [kind for kind in KINDS if isinstance(kind, Label)]
        self.choices = {kind: quiet_button(kind.display_name, partial(self._pick, kind)) for kind in KINDS}
        for kind, button in self.choices.items():
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
            label = label_of(kind)
            grid.addWidget(button, (label, *label.parts).index(kind), labels.index(label))
            if kind is label:
                button.setStyleSheet("font-weight: 600")
        reset = self.buttons.addButton("Restore Defaults", QDialogButtonBox.ButtonRole.ResetRole)
        reset.clicked.connect(lambda: self._keep({}))
        self._keep(self._session.preferences.value.colours)

    def _pick(self, kind: LabelOrPart) -> None:
        preferences = self._session.preferences.value
        present = Appearance.of(preferences).colour(kind)
        ask_colour(self, present, lambda colour: self._keep(preferences.colours | {kind.value: colour}))

    def _keep(self, colours: dict[str, str]) -> None:
        self._session.prefer(colours=colours)
        appearance = Appearance.of(self._session.preferences.value)
        for kind, button in self.choices.items():
            button.setIcon(swatch(appearance.colour(kind)))
