"""What came of the last training: the comparison of two models, and what to do about it."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QTreeWidget, QTreeWidgetItem, QWidget

from lexreader.app.training.compare import Comparison, LabelErrors
from lexreader.core.labels import LABELS
from lexreader.gui.commands.library import open_passage
from lexreader.gui.context import Context
from lexreader.gui.dialogs.base import Dialog
from lexreader.gui.theme.appearance import Appearance, small_font
from lexreader.gui.theme.icons import swatch
from lexreader.gui.widgets.basic import (
    card,
    column,
    fit_rows,
    heading,
    plain_label,
    push_button,
    row,
    shortened,
    table_of,
    tooltip,
)
from lexreader.i18n import _, local_number

_MOST_PASSAGES = 500


class EvaluationPanel(QWidget):
    """Two models' errors side by side."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._comparison = context, Comparison("")
        self.headline, self.remarks = heading(), plain_label(role="muted", wrap=True)
        self.labels = table_of(_("Each label"), (_("Label"), _("Sentences"), _("Missed"), _("Wrongly given")))
        self.labels.setToolTip(
            tooltip(
                _(
                    "Sentences before → after. Missed ones have this label and got another. "
                    "Wrongly given ones got it and have another."
                )
            )
        )
        self.passages = push_button(_("Changed Passages…"), self._list_passages)
        self.confusion = push_button(_("Confusion Matrix…"), self._show_confusion)
        self.buttons = row(self.passages, self.confusion, None)
        self.box = column(self.headline, self.remarks, self.labels, self.buttons, gap=8)
        self.setLayout(self.box)

    def show_comparison(self, comparison: Comparison, remarks: Sequence[str]) -> None:
        self._comparison, appearance = comparison, Appearance.of(self._context.session.preferences.value)
        self.headline.setText(comparison.headline)
        self.remarks.setText(" ".join(remarks))
        self.labels.clear()
        for label, count, *errors in comparison.by_label():
            moves = [f"{local_number(before)} → {local_number(after)}" for before, after in errors]
            item = QTreeWidgetItem([label.display_name, local_number(count), *moves])
            item.setIcon(0, swatch(appearance.colour(label)))
            self.labels.addTopLevelItem(item)
        _align_figures(self.labels)
        fit_rows(self.labels, len(LABELS))
        for widget in (self.labels, self.passages, self.confusion):
            widget.setVisible(comparison.decisions > 0)
        self.passages.setEnabled(bool(comparison.changes))

    def _list_passages(self) -> None:
        changes = sorted(self._comparison.changes, key=lambda change: -change.sentences)[:_MOST_PASSAGES]
        columns = (_("Result"), _("Before"), _("After"), _("Sentences"), _("Passage"), _("Decision"))
        table = table_of(_("Changed passages"), columns, widest=4)
        for change in changes:
            labels = change.before.display_name, change.after.display_name
            quote = " ".join(change.quote.split())
            item = QTreeWidgetItem(
                [change.effect, *labels, str(change.sentences), quote, shortened(change.title, 28)]
            )
            item.setToolTip(4, tooltip(change.quote))
            table.addTopLevelItem(item)
        words = plain_label(_("The longest first. Double-click one to see it in the Reader."), "muted")
        dialog = Dialog(self, _("Changed Passages"), words, table)

        def go(item: QTreeWidgetItem) -> None:
            change = changes[table.indexOfTopLevelItem(item)]
            open_passage(self._context, change.decision_id, change.span, change.quote)
            for shown in self._context.window.findChildren(QDialog):
                shown.reject()

        table.itemActivated.connect(go)
        dialog.resize(min(980, self._context.window.width()), 520)
        dialog.open()

    def _show_confusion(self) -> None:
        words = _("Each row is your label and each column the model’s. The sentences in bold are right.")
        before, after = (
            _matrix(_("Before"), self._comparison.before),
            _matrix(_("After"), self._comparison.after),
        )
        dialog = Dialog(self, _("Confusion Matrix"), plain_label(words, "muted", wrap=True), before, after)
        dialog.setMinimumWidth(640)
        dialog.open()


def _matrix(title: str, errors: LabelErrors) -> QTreeWidget:
    table = table_of(title, (title, *(label.display_name for label in LABELS)))
    for index, (label, counts) in enumerate(zip(LABELS, errors.scores.labels, strict=True), 1):
        item = QTreeWidgetItem([label.display_name, *(local_number(count, ",.0f") for count in counts)])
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


class ResultsPanel(QWidget):
    """The card that reports the last training."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._training = training = context.controllers.training
        self._models = context.controllers.models
        self.evaluation, self.status_message = EvaluationPanel(context), plain_label(wrap=True)
        self.use = push_button(_("Use It Anyway"), self._use)
        self.evaluation.buttons.addWidget(self.use)
        self.evaluation.box.insertWidget(1, self.status_message)
        self.setLayout(column(card(self.evaluation)))
        training.report.changed.subscribe(self._refresh)
        self._models.model_list.changed.subscribe(self._follow_models)
        self._refresh()

    def _refresh(self) -> None:
        if report := self._training.report.value:
            self.evaluation.show_comparison(report.comparison, report.remarks)
            self.status_message.setText(report.status_message)
            self.use.setText(_("Use It Anyway") if report.worse else _("Use It"))
            self.use.setVisible(not report.activated)
        self.setVisible(report is not None)

    def _follow_models(self) -> None:
        report, model_list = self._training.report.value, self._models.model_list.value
        if report and model_list:
            info = next((info for info in model_list.infos if info.id == report.info.id), None)
            activated = model_list.active.id == report.info.id
            self._training.report.set(replace(report, info=info, activated=activated) if info else None)

    def _use(self) -> None:
        if report := self._training.report.value:
            self._models.change(lambda store: store.activate(report.info))
