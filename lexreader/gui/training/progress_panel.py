"""Training as it goes on: a progress bar, a live curve and a way to stop it."""

from collections import defaultdict

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPalette, QPen
from PySide6.QtWidgets import QProgressBar, QWidget

from lexreader.app.training.train import Step
from lexreader.gui.controllers.training import TrainingController
from lexreader.gui.theme.appearance import faded, small_font
from lexreader.gui.widgets.basic import (
    card,
    column,
    heading,
    plain_label,
    push_button,
    row,
    with_accessible_name,
)
from lexreader.i18n import _


class Curve(QWidget):
    """The loss in each round. The model's own line is strong, and those of the tests are faint."""

    def __init__(self) -> None:
        super().__init__()
        self.rounds: dict[int, list[tuple[float, float]]] = defaultdict(list)
        self.setFixedHeight(130)
        self.setAccessibleName(_("Learning curve"))

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, painter = self.palette(), QPainter(self)
        muted, accent = (
            palette.color(QPalette.ColorRole.PlaceholderText),
            palette.color(QPalette.ColorRole.Accent),
        )
        area = QRectF(self.rect()).adjusted(2, 4, -2, -2)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(faded(muted, 0.5))
        painter.drawPolyline([area.topLeft(), area.bottomLeft(), area.bottomRight()])
        painter.setPen(muted)
        painter.setFont(small_font())
        painter.drawText(area, Qt.AlignmentFlag.AlignRight, _("Distance from your labels: lower is better"))
        highest = max((loss for points in self.rounds.values() for _done, loss in points), default=0) or 1
        for round, points in sorted(self.rounds.items(), reverse=True):
            painter.setPen(QPen(faded(accent, 0.3), 1.2) if round else QPen(accent, 2.2))
            painter.drawPolyline(
                [
                    QPointF(area.left() + done * area.width(), area.bottom() - loss / highest * area.height())
                    for done, loss in points
                ]
            )


class ProgressPanel(QWidget):
    """The card that is shown while a model trains."""

    def __init__(self, training: TrainingController) -> None:
        super().__init__()
        self._training = training
        self.activity, self.curve = heading(), Curve()
        self.progress = with_accessible_name(QProgressBar(textVisible=False, maximum=1000), _("Progress"))
        self.cancel = push_button(_("Cancel"), training.cancel)
        top = row(self.activity, self.cancel)
        top.setStretch(0, 1)
        note = plain_label(_("You can go on reading and correcting meanwhile."), "muted")
        self.setLayout(column(card(top, self.progress, self.curve, note)))
        training.job.changed.subscribe(self._begin_or_end)
        training.stepped.subscribe(self._step)
        self._begin_or_end()

    def _begin_or_end(self) -> None:
        if running := self._training.job.value is not None:
            self.curve.rounds.clear()
            self.progress.setValue(0)
            self.activity.setText(_("Reading your decisions…"))
        self.setVisible(running)

    def _step(self, step: Step) -> None:
        self.activity.setText(step.activity)
        self.progress.setValue(round(1000 * step.overall))
        if step.loss is not None:
            self.curve.rounds[step.round].append((step.done, step.loss))
            self.curve.update()
