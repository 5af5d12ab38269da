"""Changing the colour of a label or part."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialogButtonBox, QGridLayout

from lexreader.core.labels import Label, LabelOrPart, label_of
from lexreader.gui.context import Context
from lexreader.gui.dialogs.questions import Sheet, ask_colour
from lexreader.gui.fittings import quiet_button
from lexreader.gui.icons import swatch
from lexreader.gui.look import Look
from lexreader.gui.state.passages import KINDS


class ColourSheet(Sheet):
    def __init__(self, context: Context) -> None:
        grid = QGridLayout()
        super().__init__(context.window, "Colours", grid)
        self._desk = context.desk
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
        self._keep(self._desk.preferences.value.colours)

    def _pick(self, kind: LabelOrPart) -> None:
        preferences = self._desk.preferences.value
        present = Look.of(preferences).colour(kind)
        ask_colour(self, present, lambda colour: self._keep(preferences.colours | {kind.value: colour}))

    def _keep(self, colours: dict[str, str]) -> None:
        self._desk.prefer(colours=colours)
        look = Look.of(self._desk.preferences.value)
        for kind, button in self.choices.items():
            button.setIcon(swatch(look.colour(kind)))
