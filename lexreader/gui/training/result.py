"""What came of the last training, and what to do about it."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from lexreader.gui.context import Context
from lexreader.gui.fittings import column, push_button
from lexreader.gui.plain_text import plain_label
from lexreader.gui.training.evidence import Evidence
from lexreader.gui.training.widgets import card


class Result(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._training = training = context.flows.training
        self.evidence, self.status_message = Evidence(context), plain_label(wrap=True)
        self.use = push_button("Use It Anyway", self._use)
        self.evidence.buttons.addWidget(self.use)
        self.evidence.box.insertWidget(1, self.status_message)
        self.setLayout(column(card(self.evidence)))
        training.report.changed.subscribe(self._refresh)
        training.stock.changed.subscribe(self._follow_stock)
        self._refresh()

    def _refresh(self) -> None:
        if report := self._training.report.value:
            self.evidence.show_comparison(report.comparison, report.remarks)
            self.status_message.setText(report.status_message)
            self.use.setText("Use It Anyway" if report.worse else "Use It")
            self.use.setVisible(not report.activated)
        self.setVisible(report is not None)

    def _follow_stock(self) -> None:
        report, stock = self._training.report.value, self._training.stock.value
        if report and stock:
            info = next((info for info in stock.infos if info.id == report.info.id), None)
            activated = stock.active.id == report.info.id
            self._training.report.set(replace(report, info=info, activated=activated) if info else None)

    def _use(self) -> None:
        if report := self._training.report.value:
            self._training.change_models(lambda store: store.activate(report.info))
