"""Buttons and rows that look the same wherever they stand."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QLayout, QPushButton, QToolButton, QVBoxLayout, QWidget

Item = QWidget | QLayout | int | None  # a number is a gap, and None takes up the slack
W = TypeVar("W", bound=QWidget)


def named(widget: W, name: str) -> W:
    """The name is what a screen reader says."""
    widget.setAccessibleName(name)
    return widget


def action_button(action: QAction, worded: bool = False) -> QToolButton:
    button = QToolButton()
    button.setDefaultAction(action)
    button.setAutoRaise(True)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    button.setAccessibleName(action.iconText())
    if worded:
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return button


def quiet_button(text: str, clicked: Callable[[], object], name: str = "") -> QToolButton:
    button = QToolButton()
    button.setText(text)
    button.setAutoRaise(True)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    button.setAccessibleName(name or text)
    button.setToolTip(name)
    button.clicked.connect(lambda: clicked())
    return button


def push_button(text: str, clicked: Callable[[], object], primary: bool = False) -> QPushButton:
    button = QPushButton(text)
    button.setProperty("role", "primary" if primary else "")
    button.setAutoDefault(primary)
    button.clicked.connect(lambda: clicked())
    return button


def row(*items: Item, margins: tuple[int, int, int, int] = (0, 0, 0, 0), gap: int = 6) -> QBoxLayout:
    return _filled(QHBoxLayout(), items, margins, gap)


def column(*items: Item, margins: tuple[int, int, int, int] = (0, 0, 0, 0), gap: int = 6) -> QBoxLayout:
    return _filled(QVBoxLayout(), items, margins, gap)


def _filled(
    box: QBoxLayout, items: tuple[Item, ...], margins: tuple[int, int, int, int], gap: int
) -> QBoxLayout:
    box.setContentsMargins(*margins)
    box.setSpacing(gap)
    for item in items:
        if item is None:
            box.addStretch(1)
        elif isinstance(item, int):
            box.addSpacing(item)
        elif isinstance(item, QLayout):
            box.addLayout(item)
        else:
            box.addWidget(item)
    return box
