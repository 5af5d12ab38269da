"""The Training tab: teaching on the left, and on the right the models and what to correct next."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QMenu, QPushButton, QScrollArea, QWidget

from lexreader.gui.context import Context
from lexreader.gui.fittings import column, row
from lexreader.gui.plain_text import plain_label
from lexreader.gui.training import sharing
from lexreader.gui.training.choosing import Choosing
from lexreader.gui.training.models import Models
from lexreader.gui.training.result import Result
from lexreader.gui.training.running import Running
from lexreader.gui.training.suggestions import Suggestions

_PROMISE = (
    "It learns from your corrections in seconds, on this computer, and then shows you whether that helped. "
    "Other courts are labelled as before, and you can always roll back."
)


class TrainingView(QScrollArea):
    def __init__(self, context: Context) -> None:
        super().__init__(widgetResizable=True)
        self._context, training = context, context.flows.training
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.choosing, self.running, self.result = Choosing(context), Running(training), Result(context)
        self.models, self.suggestions = Models(context), Suggestions(context)
        self.share = QPushButton("Share")
        self.share.setMenu(self._sharing_menu())
        self._lay_out()
        for shown in (training.job, training.report):
            shown.changed.subscribe(lambda: QTimer.singleShot(0, self, self._reveal))
        context.desk.private.changed.subscribe(lambda: QTimer.singleShot(0, self, self._refresh))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not event.spontaneous():
            self._context.flows.training.refresh()

    def _lay_out(self) -> None:
        side = QWidget()
        side.setLayout(stack := column(self.models, self.suggestions, gap=14))
        stack.setStretch(1, 1)
        side.setFixedWidth(28 * self.fontMetrics().height() * 6 // 7)
        body = row(column(self.choosing, self.running, self.result, None, gap=14), side, gap=14)
        title = row(plain_label("Teach LexReader your court", "title"), None, self.share)
        page = QWidget()
        promise = plain_label(_PROMISE, "muted", wrap=True)
        page.setLayout(whole := column(title, promise, 8, body, margins=(24, 16, 24, 18), gap=4))
        whole.setStretchFactor(body, 1)
        self.setWidget(page)
        self.setFocusProxy(self.choosing)

    def _sharing_menu(self) -> QMenu:
        menu, context = QMenu(self), self._context
        model = menu.addAction("Export the Selected Model…", self._export_model)
        menu.addAction("Import a Model…", lambda: sharing.import_model(context))
        menu.addSeparator()
        decisions = menu.addAction(
            "Export the Ticked Decisions…", lambda: sharing.export_corrections(context, self.choosing.chosen)
        )
        menu.addAction("Import Corrected Decisions…", lambda: sharing.import_corrections(context))

        def enable() -> None:
            model.setEnabled(bool(self.models.selected and not self.models.selected.shipped))
            decisions.setEnabled(bool(self.choosing.chosen))

        menu.aboutToShow.connect(enable)
        return menu

    def _export_model(self) -> None:
        if info := self.models.selected:
            sharing.export_model(self._context, info)

    def _refresh(self) -> None:
        if self.isVisible():
            self._context.flows.training.refresh()

    def _reveal(self) -> None:
        for panel in (self.running, self.result):
            if panel.isVisible():
                self.ensureWidgetVisible(panel, 0, 0)
