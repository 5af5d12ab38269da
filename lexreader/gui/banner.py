"""A line of news across the top, which the user can put away."""

from PySide6.QtWidgets import QFrame

from lexreader.gui.fittings import quiet_button, row
from lexreader.gui.plain_text import plain_label


class Banner(QFrame):
    def __init__(self, alarm: bool = False) -> None:
        super().__init__()
        self.setObjectName("alarm" if alarm else "notice")
        self.words = plain_label(wrap=True)
        layout = row(self.words, quiet_button("Dismiss", self.hide), margins=(16, 4, 10, 4))
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()

    def say(self, words: str) -> None:
        """Once dismissed, the same words stay away."""
        if words != self.words.text():
            self.words.setText(words)
            self.setVisible(bool(words))
