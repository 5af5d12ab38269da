"""The tab's cards and lists."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFrame, QHeaderView, QLabel, QTreeWidget

from lexreader.gui.fittings import Item, column, named
from lexreader.gui.plain_text import plain_label


def card(*items: Item) -> QFrame:
    frame = QFrame()
    frame.setObjectName("step")
    frame.setLayout(column(*items, margins=(18, 14, 18, 16), gap=8))
    return frame


def heading(text: str = "") -> QLabel:
    return plain_label(text, "heading", wrap=True)


def table_of(name: str, columns: Sequence[str], widest: int = 0) -> QTreeWidget:
    """Its cells are never taken as markup."""
    table = named(QTreeWidget(), name)
    table.setRootIsDecorated(False)
    table.setUniformRowHeights(True)
    table.setHeaderLabels(list(columns))
    table.setProperty("role", "table")
    table.setAllColumnsShowFocus(True)
    table.header().setStretchLastSection(False)
    table.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
    table.header().setSectionResizeMode(widest, QHeaderView.ResizeMode.Stretch)
    return table


def fit_rows(table: QTreeWidget, most: int) -> None:
    rows = min(table.topLevelItemCount(), most)
    table.setFixedHeight(table.header().sizeHint().height() + rows * max(table.sizeHintForRow(0), 0) + 4)
