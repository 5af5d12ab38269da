"""A proof on show: plain words, each label's figures, and the details one click away."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QTreeWidget, QTreeWidgetItem, QWidget

from lexreader.app.training.compare import Comparison, LabelErrors
from lexreader.core.labels import LABELS
from lexreader.gui.context import Context
from lexreader.gui.dialogs.questions import Sheet
from lexreader.gui.fittings import column, push_button, row
from lexreader.gui.icons import swatch
from lexreader.gui.look import Look, small_font
from lexreader.gui.plain_text import plain_label, shortened, tooltip
from lexreader.gui.training.passages import open_passage
from lexreader.gui.training.widgets import fit_rows, heading, table_of

_MOST_PASSAGES = 500


class Evidence(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._proof = context, Comparison("")
        self.headline, self.remarks = heading(), plain_label(role="muted", wrap=True)
        self.labels = table_of("Each label", ("Label", "Sentences", "Wrong before", "Wrong after"))
        self.passages = push_button("Changed Passages…", self._list_passages)
        self.confusion = push_button("Confusion Matrix…", self._show_confusion)
        self.buttons = row(self.passages, self.confusion, None)
        self.box = column(self.headline, self.remarks, self.labels, self.buttons, gap=8)
        self.setLayout(self.box)

    def show_comparison(self, comparison: Comparison, remarks: Sequence[str]) -> None:
        self._proof, look = comparison, Look.of(self._context.desk.preferences.value)
        self.headline.setText(comparison.headline)
        self.remarks.setText(" ".join(remarks))
        self.labels.clear()
        for label, count, before, after in comparison.by_label():
            item = QTreeWidgetItem([label.display_name, f"{count:,}", f"{before} in 100", f"{after} in 100"])
            item.setIcon(0, swatch(look.colour(label)))
            self.labels.addTopLevelItem(item)
        _align_figures(self.labels)
        fit_rows(self.labels, len(LABELS))
        for widget in (self.labels, self.passages, self.confusion):
            widget.setVisible(comparison.decisions > 0)
        self.passages.setEnabled(bool(comparison.changes))

    def _list_passages(self) -> None:
        changes = sorted(self._proof.changes, key=lambda change: -change.sentences)[:_MOST_PASSAGES]
        columns = ("Result", "Before", "After", "Sentences", "Passage", "Decision")
        table = table_of("Changed passages", columns, widest=4)
        for change in changes:
            labels = change.before.display_name, change.after.display_name
            quote = " ".join(change.quote.split())
            item = QTreeWidgetItem(
                [change.effect, *labels, str(change.sentences), quote, shortened(change.title, 28)]
            )
            item.setToolTip(4, tooltip(change.quote))
            table.addTopLevelItem(item)
        words = plain_label("The longest first. Double-click one to see it in the Reader.", "muted")
        sheet = Sheet(self, "Changed Passages", words, table)

        def go(item: QTreeWidgetItem) -> None:
            change = changes[table.indexOfTopLevelItem(item)]
            open_passage(self._context, change.decision_id, change.span, change.quote)
            for dialog in self._context.window.findChildren(QDialog):
                dialog.reject()

        table.itemActivated.connect(go)
        sheet.resize(min(980, self._context.window.width()), 520)
        sheet.open()

    def _show_confusion(self) -> None:
        words = "Each row is your label and each column the model’s. The sentences in bold are right."
        before, after = _matrix("Before", self._proof.before), _matrix("After", self._proof.after)
        sheet = Sheet(self, "Confusion Matrix", plain_label(words, "muted", wrap=True), before, after)
        sheet.setMinimumWidth(640)
        sheet.open()


def _matrix(title: str, marks: LabelErrors) -> QTreeWidget:
    table = table_of(title, (title, *(label.display_name for label in LABELS)))
    for index, (label, counts) in enumerate(zip(LABELS, marks.tally.labels, strict=True), 1):
        item = QTreeWidgetItem([label.display_name, *(f"{count:,.0f}" for count in counts)])
        item.setFont(index, small_font(bold=True, scale=1))
        table.addTopLevelItem(item)
    _align_figures(table)
    fit_rows(table, len(LABELS))
    return table


def _align_figures(table: QTreeWidget) -> None:
    for item in (table.headerItem(), *map(table.topLevelItem, range(table.topLevelItemCount()))):
        for figure in range(1, table.columnCount()):
            if item:
                item.setTextAlignment(figure, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
