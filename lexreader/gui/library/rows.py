"""The list of decisions, and how a row is drawn. Nothing in it is taken as markup."""

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QPoint, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QTextCharFormat,
    QTextLayout,
    QTextLine,
)
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from lexreader.app.library.metadata import LibraryRow
from lexreader.app.library.search import Snippet
from lexreader.core.labels import Label
from lexreader.core.voice import Voice
from lexreader.export.content import name_of
from lexreader.gui.library.list_model import DecisionListModel
from lexreader.gui.state.events import Observed
from lexreader.gui.state.kinds import Kind, coarse
from lexreader.gui.state.offsets import units_in
from lexreader.gui.state.segments import merged, sections_of
from lexreader.gui.theme.appearance import Appearance, faded, mixed, small_font
from lexreader.gui.widgets.entry_list import Index
from lexreader.i18n import _, ngettext

_STRIP, _MARGIN, _PAD = 150, 18, 9
_OPENER = 96  # the width of the words that open a row out
# Height as well as colour tells the labels apart.
_HEIGHTS: dict[Kind, int] = {Label.BACKGROUND: 6, Label.ANALYSIS: 9, Label.OUTCOME: 13}
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute | Qt.AlignmentFlag.AlignVCenter


class DecisionList(QTableView):
    """The list of decisions. It is a table of one column, which never visits rows that are out of view."""

    chosen = Signal()
    hit_chosen = Signal(str, object)  # the decision's id, and one of its snippets

    def __init__(self, list_model: DecisionListModel, appearance: Observed[Appearance]) -> None:
        super().__init__(showGrid=False)
        self.setTabKeyNavigation(False)
        self._list_model = list_model
        self._tall: list[int] = []  # the rows that are opened out
        self._kept: tuple[set[str], int] = set(), 0
        self.setAccessibleName(_("Decisions"))
        self.setFrameShape(QTableView.Shape.NoFrame)
        self.setModel(list_model)
        self.setItemDelegate(_RowPainter(self, list_model, appearance))
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().hide()
        self.verticalHeader().hide()
        self.doubleClicked.connect(self.chosen)
        list_model.modelAboutToBeReset.connect(self._remember)
        list_model.modelReset.connect(self._resume)
        list_model.heights_changed.connect(self._set_heights)
        appearance.changed.subscribe(lambda: self.viewport().update())

    def selected(self) -> list[LibraryRow]:
        ranges = sorted((found.top(), found.bottom()) for found in self.selectionModel().selection().toList())
        return [card for top, bottom in ranges for card in self._list_model.rows[top : bottom + 1]]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.chosen.emit()
        elif event.key() in (Qt.Key.Key_Right, Qt.Key.Key_Left) and self.currentIndex().isValid():
            self._list_model.open_out(self.currentIndex().row(), event.key() == Qt.Key.Key_Right)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if event.button() == Qt.MouseButton.LeftButton and (row := self._opener_at(point)) is not None:
            self._list_model.open_out(row, self._list_model.rows[row].id not in self._list_model.opened_out)
        else:
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self._opener_at(point) is not None or not (index := self.indexAt(point)).isValid():
            return
        id = self._list_model.rows[index.row()].id
        for at, hit in enumerate(self._list_model.opened_out.get(id, ())):
            if hit_area(self.visualRect(index), self.fontMetrics().height(), at).contains(point):
                self.hit_chosen.emit(id, hit)
                return
        super().mouseDoubleClickEvent(event)

    def _opener_at(self, point: QPoint) -> int | None:
        index = self.indexAt(point)
        area = opener_area(self.visualRect(index), self.fontMetrics().height())
        return index.row() if index.isValid() and self._list_model.has_hits and area.contains(point) else None

    def _set_heights(self) -> None:
        usual, opened_out = self.verticalHeader().defaultSectionSize(), self._list_model.opened_out
        for row in self._tall:
            self.setRowHeight(row, usual)
        rows = self._list_model.rows if opened_out else []
        self._tall = [row for row, card in enumerate(rows) if card.id in opened_out]
        for row in self._tall:
            more = max(len(opened_out[rows[row].id]) - 1, 0)
            self.setRowHeight(row, usual + more * _hit_height(self.fontMetrics().height()))
        self.viewport().update()

    def _remember(self) -> None:
        self._kept = {card.id for card in self.selected()}, self.verticalScrollBar().value()

    def _resume(self) -> None:
        """Decisions that arrive in the background take neither the selection nor the place in the list."""
        list_model, (ids, scrolled) = self._list_model, self._kept
        self.verticalHeader().setDefaultSectionSize(
            self.fontMetrics().height() * (4 if list_model.has_hits else 2)
            + 2 * _PAD
            + (8 if list_model.has_hits else 3)
        )
        self._set_heights()
        runs: list[list[int]] = []
        for row in (row for row, card in enumerate(list_model.rows if ids else ()) if card.id in ids):
            if runs and runs[-1][1] == row - 1:
                runs[-1][1] = row
            else:
                runs.append([row, row])
        selection = QItemSelection()
        for first, last in runs:
            selection.select(list_model.index(first), list_model.index(last))
        if runs:
            self.selectionModel().setCurrentIndex(
                list_model.index(runs[0][0]), QItemSelectionModel.SelectionFlag.NoUpdate
            )
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self.updateGeometries()
        self.verticalScrollBar().setValue(scrolled)
        self.verticalScrollBar().setSingleStep(24)


def hit_area(row: QRect, line: int, number: int) -> QRect:
    """Where a row has one of its hits. `line` is the height of a line of text."""
    top = row.top() + _PAD + 2 * line + 6 + number * _hit_height(line)
    return QRect(row.left() + _MARGIN, top, row.width() - 2 * _MARGIN - _OPENER, _hit_height(line))


def opener_area(row: QRect, line: int) -> QRect:
    first = hit_area(row, line, 0)
    return QRect(first.right(), first.top(), _OPENER, 2 * line)


def _hit_height(line: int) -> int:
    return 2 * line + 8


class _RowPainter(QStyledItemDelegate):
    def __init__(
        self, rows: DecisionList, list_model: DecisionListModel, appearance: Observed[Appearance]
    ) -> None:
        super().__init__(rows)
        self._list_model, self._appearance = list_model, appearance

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        card, theme = self._list_model.rows[index.row()], self._appearance.value.theme
        rect, height = option.rect, option.fontMetrics.height()
        painter.save()
        painter.setLayoutDirection(Qt.LayoutDirection.LayoutDirectionAuto)
        share = (
            (0.32 if theme.high_contrast else 0.16) if option.state & QStyle.StateFlag.State_Selected else 0
        )
        painter.fillRect(rect, mixed(QColor(theme.paper), QColor(theme.accent), share))
        painter.fillRect(rect.left(), rect.bottom(), rect.width(), 1, faded(theme.line, 0.6))
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.fillRect(rect.left(), rect.top(), 3, rect.height() - 1, QColor(theme.accent))
        line = QRect(rect.left() + _MARGIN, rect.top() + _PAD, rect.width() - 2 * _MARGIN, height)
        self._draw_strip(painter, card, QRect(line.right() - _STRIP, line.top(), _STRIP, height))
        _write(
            painter,
            line.adjusted(0, 0, -_STRIP - 20, 0),
            card.details.title,
            small_font(True, 1.0),
            theme.ink,
        )
        line.translate(0, height + 2)
        taken = self._draw_tags(painter, card, line)
        caption = " · ".join(filter(None, (card.result_in_words, card.details.caption)))
        _write(painter, line.adjusted(0, 0, -taken, 0), caption, small_font(scale=0.95), theme.muted)
        if snippet := self._list_model.snippet_of(card):
            self._draw_hits(painter, rect, height, self._list_model.opened_out.get(card.id), snippet)
        painter.restore()

    def _draw_hits(
        self, painter: QPainter, row: QRect, line: int, hits: list[Snippet] | None, best: Snippet
    ) -> None:
        for at, hit in enumerate(hits or [best]):
            if (area := hit_area(row, line, at)).intersects(painter.viewport()):
                area.setHeight(line)
                self._draw_snippet(painter, hit, area)
        words = _("All hits") + " ▾"
        if hits is not None:
            words = ngettext("{count:,} hit", "{count:,} hits", len(hits)).format(count=len(hits)) + " ▴"
        painter.setFont(small_font(scale=0.9))
        painter.setPen(QColor(self._appearance.value.theme.accent))
        painter.drawText(opener_area(row, line), Qt.AlignmentFlag.AlignRight, words)

    def _draw_strip(self, painter: QPainter, card: LibraryRow, area: QRect) -> None:
        appearance, scale = self._appearance.value, area.width() / max(card.length, 1)
        detailed = appearance.preferences.detailed
        sections = sections_of(
            merged((s.start, s.end, s.part if detailed else s.label) for s in card.segments)
        )
        # A ruling of one line must not vanish under its neighbours, so it is drawn last and wider.
        for start, end, kind in sorted(sections, key=lambda found: _HEIGHTS.get(coarse(found.kind), 0)):
            tall = _HEIGHTS.get(coarse(kind), 3)
            wide = max(round(end * scale) - round(start * scale), 3 if coarse(kind) is Label.OUTCOME else 1)
            painter.fillRect(
                area.left() + round(start * scale), area.bottom() - tall, wide, tall, appearance.colour(kind)
            )

    def _draw_tags(self, painter: QPainter, card: LibraryRow, line: QRect) -> int:
        """Draw them from the right, and give the width that they took."""
        theme, font, right = self._appearance.value.theme, small_font(scale=0.85), line.right()
        tags = [_("Duplicate")] if card.duplicate_group is not None else []
        tags += filter(None, [self._list_model.how_found(card), *card.collections[:2]])
        if len(card.collections) > 2:
            tags.append(f"+{len(card.collections) - 2}")
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for tag in reversed(tags):
            width = min(QFontMetrics(font).horizontalAdvance(tag), 130) + 14
            chip = QRect(right - width, line.top() + 1, width, line.height())
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(faded(theme.ink, 0.08))
            painter.drawRoundedRect(QRectF(chip), 4, 4)
            _write(painter, chip.adjusted(7, 0, -5, 0), tag, font, theme.muted)
            right -= width + 4
        return line.right() - right + 8

    def _draw_snippet(self, painter: QPainter, snippet: Snippet, line: QRect) -> None:
        appearance, name = self._appearance.value, _name_of(snippet) + "  "
        text = name + snippet.text
        named, marked = QTextCharFormat(), QTextCharFormat()
        named.setForeground(appearance.name_colour(snippet.part))
        named.setFont(small_font(True, 0.9))
        marked.setFontWeight(QFont.Weight.Bold)
        marked.setBackground(faded("#F0E442", 0.25 if appearance.theme.dark else 0.55))
        stretches = [
            (0, len(name), named),
            *((len(name) + s, len(name) + e, marked) for s, e in snippet.marks),
        ]
        layout = QTextLayout(text, small_font(scale=0.95))
        layout.setFormats([_formatted(text, *stretch) for stretch in stretches])
        layout.beginLayout()
        lines: list[QTextLine] = []
        while len(lines) < 2 and (set_line := layout.createLine()).isValid():
            set_line.setLineWidth(min(line.width(), 860))
            lines.append(set_line)
        layout.endLayout()
        painter.setPen(QColor(appearance.theme.ink))
        for number, set_line in enumerate(lines):
            top = (
                line.top() + number * line.height() + QFontMetrics(layout.font()).ascent() - set_line.ascent()
            )
            set_line.draw(painter, QPointF(line.left(), top))


def _name_of(snippet: Snippet) -> str:
    if snippet.is_note:
        return _("Your note")
    speaker = None if snippet.voice is Voice.COURT else snippet.voice
    return " · ".join(filter(None, (name_of(snippet.part), speaker and speaker.display_name)))


def _formatted(text: str, start: int, end: int, style: QTextCharFormat) -> QTextLayout.FormatRange:
    stretch = QTextLayout.FormatRange()
    stretch.start, stretch.length = units_in(text[:start]), units_in(text[start:end])
    stretch.format = style
    return stretch


def _write(painter: QPainter, area: QRect, words: str, font: QFont, colour: str) -> None:
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.drawText(
        area, _LEFT, QFontMetrics(font).elidedText(words[:300], Qt.TextElideMode.ElideRight, area.width())
    )
