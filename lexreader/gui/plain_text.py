"""Qt guesses at markup in labels, tooltips and menus. What passes through here stays text."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel


def plain_label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """The role picks a rule in the style sheet."""
    label = QLabel()
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setText(text)
    label.setProperty("role", role)
    label.setWordWrap(wrap)
    return label


def tooltip(text: str, most: int = 1500) -> str:
    return f'<p style="white-space: pre-wrap">{escape(shortened(text, most))}</p>' if text else ""


def caption(text: str, most: int = 70) -> str:
    """For a menu, tab or button, where an ampersand would mark a key."""
    return shortened(" ".join(text.split()), most).replace("&", "&&")


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"
