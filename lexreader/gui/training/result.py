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
        self.evidence, self.fate = Evidence(context), plain_label(wrap=True)
        self.use = push_button("Use It Anyway", self._use)
        self.evidence.buttons.addWidget(self.use)
        self.evidence.box.insertWidget(1, self.fate)
        self.setLayout(column(card(self.evidence)))
        training.report.changed.subscribe(self._refresh)
        training.stock.changed.subscribe(self._follow_stock)
        self._refresh()

    def _refresh(self) -> None:
        if report := self._training.report.value:
            self.evidence.show_proof(report.proof, report.remarks)
            self.fate.setText(report.fate)
            self.use.setText("Use It Anyway" if report.worse else "Use It")
            self.use.setVisible(not report.activated)
        self.setVisible(report is not None)

    def _follow_stock(self) -> None:
        report, stock = self._training.report.value, self._training.stock.value
        if report and stock:
            record = next((record for record in stock.records if record.id == report.record.id), None)
            activated = stock.active.id == report.record.id
            self._training.report.set(replace(report, record=record, activated=activated) if record else None)

    def _use(self) -> None:
        if report := self._training.report.value:
            self._training.change_models(lambda shelf: shelf.activate(report.record))
