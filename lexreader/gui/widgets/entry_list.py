"""A list whose entries have a title, a few muted words and a colour. Nothing in it is taken as markup."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QKeyEvent, QPainter, QPalette
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyledItemDelegate, QStyleOptionViewItem

from lexreader.gui.theme.appearance import small_font
from lexreader.gui.widgets.basic import tooltip

Index = QModelIndex | QPersistentModelIndex

_QUOTED_LINES = 5


class ListEntry(NamedTuple):
    """A row of an `EntryList`."""

    title: str
    chosen: Callable[[], object]
    details: tuple[str, ...] = ()
    colour: QColor | None = None
    aside: str = ""
    depth: int = 0
    strong: bool = True
    quotation: str = ""  # a few wrapped lines under the details
    link: bool = False  # it opens another decision


class EntryList(QListWidget):
    """A list of `ListEntry` rows. A click or Return chooses one."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.entries: list[ListEntry] = []
        self.setAccessibleName(name)
        self.setProperty("role", "panel")
        self.setItemDelegate(_EntryPainter(self))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.itemClicked.connect(self._choose)

    def show_entries(self, entries: Sequence[ListEntry], first: int = 0, end: int | None = None) -> None:
        """They replace the rows from `first` to `end`; by default, all."""
        end, line = self.count() if end is None else end, self.fontMetrics().height()
        scrolled = self.verticalScrollBar().value()
        self.model().removeRows(first, end - first)
        self.entries[first:end] = entries
        for index, entry in enumerate(entries, first):
            words = [*filter(None, (entry.title, *entry.details, entry.quotation))]
            item = QListWidgetItem(", ".join(filter(None, (*words, entry.aside))))
            item.setToolTip(tooltip("\n".join(words), 1500))
            item.setSizeHint(QSize(0, line * _lines_of(entry) + (12 if entry.strong else 7)))
            self.insertItem(index, item)
        self.verticalScrollBar().setValue(scrolled)

    def fit_height(self, most: int | None = None) -> None:
        self.setFixedHeight(sum(map(self.sizeHintForRow, range(self.count())[:most])) + 4)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space) and self.currentRow() >= 0:
            self._choose(self.currentItem())
        else:
            super().keyPressEvent(event)

    def _choose(self, item: QListWidgetItem) -> None:
        self.entries[self.row(item)].chosen()


class _EntryPainter(QStyledItemDelegate):
    def __init__(self, entries: EntryList) -> None:
        super().__init__(entries)
        self._list = entries

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        """Qt is told nothing of the entry, and so draws only its background."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry, palette = self._list.entries[index.row()], self._list.palette()
        super().paint(painter, option, index)
        pad = 6 if entry.strong else 3
        area = option.rect.adjusted(8, pad, -8, -pad)
        line = area.height() // _lines_of(entry)
        painter.save()
        if entry.colour:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(entry.colour)
            painter.drawRoundedRect(
                QRectF(area.left() + 12 * entry.depth, area.top() + 1, 4, area.height() - 2), 2, 2
            )
        area.adjust(12 * (entry.depth + bool(entry.colour)), 0, 0, 0)
        area.setHeight(line)
        painter.setPen(palette.color(QPalette.ColorRole.PlaceholderText))
        aside = _write(painter, area, entry.aside, small_font(), Qt.AlignmentFlag.AlignRight)
        below = area.translated(0, (1 + len(entry.details)) * line)
        for number, words in enumerate(_wrapped(entry.quotation, small_font(scale=0.95), area.width())):
            _write(painter, below.translated(0, number * line), words, small_font(scale=0.95))
        for number, words in enumerate(entry.details, 1):
            _write(painter, area.translated(0, number * line), words, small_font(scale=0.95))
        painter.setPen(palette.color(QPalette.ColorRole.Link if entry.link else QPalette.ColorRole.Text))
        _write(painter, area.adjusted(0, 0, -aside - 6, 0), entry.title, small_font(entry.strong, 1.0))
        painter.restore()


def _lines_of(entry: ListEntry) -> int:
    return 1 + len(entry.details) + (_QUOTED_LINES if entry.quotation else 0)


def _wrapped(words: str, font: QFont, width: int) -> list[str]:
    """The last line takes all that is left, to be elided."""
    metrics, lines = QFontMetrics(font), [""]
    for word in words.split():
        if len(lines) < _QUOTED_LINES and lines[-1] and metrics.horizontalAdvance(lines[-1] + word) > width:
            lines.append("")
        lines[-1] += f"{word} "
    return lines if words else []


def _write(
    painter: QPainter,
    area: QRect,
    words: str,
    font: QFont,
    side: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft,
) -> int:
    metrics = QFontMetrics(font)
    words = metrics.elidedText(" ".join(words[:200].split()), Qt.TextElideMode.ElideRight, area.width())
    painter.setFont(font)
    painter.setLayoutDirection(Qt.LayoutDirection.LayoutDirectionAuto)
    painter.drawText(area, side | Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignAbsolute, words)
    return metrics.horizontalAdvance(words)
