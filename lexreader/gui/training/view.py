"""The Training tab: training on the left, and on the right the models and what to correct next."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QMenu, QPushButton, QScrollArea, QWidget

from lexreader.gui.commands import training
from lexreader.gui.context import Context
from lexreader.gui.training.models import ModelsPanel
from lexreader.gui.training.progress_panel import ProgressPanel
from lexreader.gui.training.results_panel import ResultsPanel
from lexreader.gui.training.setup_panel import SetupPanel
from lexreader.gui.training.suggestions import SuggestionsPanel
from lexreader.gui.widgets.basic import column, plain_label, row
from lexreader.i18n import _

_PROMISE = _(
    "It learns from your corrections in seconds, on this computer, and then shows you "
    "whether that helped. Other courts are labelled as before, and you can always roll "
    "back."
)


class TrainingView(QScrollArea):
    """The Training tab."""

    def __init__(self, context: Context) -> None:
        super().__init__(widgetResizable=True)
        self._context, controller = context, context.controllers.training
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setup_panel, self.progress_panel, self.result = (
            SetupPanel(context),
            ProgressPanel(controller),
            ResultsPanel(context),
        )
        self.models, self.suggestions = ModelsPanel(context), SuggestionsPanel(context)
        self.share = QPushButton(_("Share"))
        self.share.setMenu(self._sharing_menu())
        self._lay_out()
        for shown in (controller.job, controller.report):
            shown.changed.subscribe(lambda: QTimer.singleShot(0, self, self._reveal))
        context.session.private.changed.subscribe(lambda: QTimer.singleShot(0, self, self._refresh))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not event.spontaneous():
            self._context.controllers.training.refresh()

    def _lay_out(self) -> None:
        side = QWidget()
        side.setLayout(stack := column(self.models, self.suggestions, gap=14))
        stack.setStretch(1, 1)
        usual = 28 * self.fontMetrics().height() * 6 // 7
        self.models.ensurePolished()
        side.setFixedWidth(max(usual, self.models.minimumSizeHint().width()))
        body = row(column(self.setup_panel, self.progress_panel, self.result, None, gap=14), side, gap=14)
        title = row(plain_label(_("Teach LexReader your court"), "title"), None, self.share)
        page = QWidget()
        promise = plain_label(_PROMISE, "muted", wrap=True)
        page.setLayout(whole := column(title, promise, 8, body, margins=(24, 16, 24, 18), gap=4))
        whole.setStretchFactor(body, 1)
        self.setWidget(page)
        self.setFocusProxy(self.setup_panel)

    def _sharing_menu(self) -> QMenu:
        menu, context = QMenu(self), self._context
        model = menu.addAction(_("Export the Selected Model…"), self._export_model)
        menu.addAction(_("Import a Model…"), lambda: training.import_model(context))
        menu.addSeparator()
        decisions = menu.addAction(
            _("Export the Ticked Decisions…"),
            lambda: training.export_corrections(context, self.setup_panel.chosen),
        )
        menu.addAction(_("Import Corrected Decisions…"), lambda: training.import_corrections(context))

        def enable() -> None:
            model.setEnabled(bool(self.models.selected and not self.models.selected.shipped))
            decisions.setEnabled(bool(self.setup_panel.chosen))

        menu.aboutToShow.connect(enable)
        return menu

    def _export_model(self) -> None:
        if info := self.models.selected:
            training.export_model(self._context, info)

    def _refresh(self) -> None:
        if self.isVisible():
            self._context.controllers.training.refresh()

    def _reveal(self) -> None:
        for panel in (self.progress_panel, self.result):
            if panel.isVisible():
                self.ensureWidgetVisible(panel, 0, 0)
