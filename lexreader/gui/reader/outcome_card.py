"""The ruling, word for word, above the text."""

import math

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QFontMetricsF, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QTextEdit

from lexreader.core.labels import Label
from lexreader.gui.context import Context
from lexreader.gui.state.decision import Change, OpenDecision
from lexreader.gui.state.events import Observed
from lexreader.gui.state.locations import place_of
from lexreader.gui.state.offsets import clipped, overlapping
from lexreader.gui.theme.appearance import Appearance, faded
from lexreader.gui.widgets.basic import (
    action_button,
    column,
    plain_label,
    quiet_button,
    row,
    shortened,
    with_accessible_name,
)

_LINES = 3
_LONGEST = 20_000


class OutcomeCard(QFrame):
    """The card that quotes the ruling. Its height is fixed, so the text stays put when the colours come."""

    def __init__(self, context: Context, decision: OpenDecision, appearance: Observed[Appearance]) -> None:
        super().__init__()
        self._decision, self._appearance = decision, appearance
        self._quoted = ""
        self._expanded = False
        self._quotation_height = 0.0
        self.setObjectName("card")
        self.remark = plain_label(role="muted")
        self.quotation = with_accessible_name(QTextEdit(readOnly=True), "Outcome")
        self.quotation.document().setDocumentMargin(0)
        self.quotation.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.quotation.setAcceptDrops(False)
        self.quotation.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.more = quiet_button("Show All", self._toggle)
        self.counter = plain_label(role="muted")
        self._steps = [action_button(context.actions[f"go.{way}-ruling"]) for way in ("previous", "next")]
        self._go = action_button(context.actions["go.ruling"])
        title = plain_label("Outcome", "strong")
        title.setFixedHeight(self._go.sizeHint().height() + 2)
        head = row(
            title,
            4,
            self.remark,
            None,
            self.more,
            self._steps[0],
            self.counter,
            self._steps[1],
            self._go,
            gap=3,
        )
        self.setLayout(column(head, self.quotation, margins=(34, 13, 24, 19), gap=1))
        decision.watch(Change.STATUS | Change.LABELS | Change.RULING, self._refresh)
        self.quotation.document().documentLayout().documentSizeChanged.connect(self._measured)
        appearance.changed.subscribe(self._refresh)
        self._refresh()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        appearance = self._appearance.value
        colour = appearance.colour(Label.OUTCOME if self._decision.ruling else Label.OTHER)
        area = QRectF(self.rect()).adjusted(14, 10, -14, -11)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(faded(colour, 0 if appearance.theme.high_contrast else 0.11))
            painter.drawRoundedRect(area, 7, 7)
            painter.setClipRect(QRectF(area.left(), 0, 5, self.height()))
            painter.setBrush(colour)
            painter.drawRoundedRect(area, 7, 7)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._go.click()

    def _measured(self, size: QSizeF) -> None:
        self._quotation_height = size.height()
        self._fit()

    def _toggle(self) -> None:
        self._expanded = not self._expanded
        self._refresh()

    def _refresh(self) -> None:
        decision = self._decision
        ruling, count = decision.ruling, len(decision.view_model.rulings) if decision.view_model else 0
        quoted = shortened(decision.quote(ruling), _LONGEST) if ruling else ""
        if not self._expanded:  # three lines are too few to spend one on "Article 1:"
            quoted = quoted.replace("\n", "\u2003")
        font = self._appearance.value.text_font(decision.text)
        font.setPixelSize(min(round(font.pixelSize() * 0.9), 22))
        if font != self.quotation.document().defaultFont():
            self.quotation.document().setDefaultFont(font)
        if quoted != self._quoted:
            self._quoted = quoted
            self.quotation.setPlainText(quoted)
        self.quotation.setPlaceholderText("" if ruling else self._absence())
        remarks = []
        if ruling and decision.document:
            low_confidence = (
                clipped(doubt, ruling) for doubt in overlapping(decision.low_confidence, ruling)
            )
            unsure = sum(end - start for start, end in low_confidence) > (ruling.end - ruling.start) / 2
            remarks = [
                place_of(decision.document, ruling.start),
                "the model is unsure of this" if unsure else "",
            ]
        self.remark.setText(" · ".join(filter(None, remarks)))
        self.counter.setText(f"{decision.ruling_index + 1} of {count}")
        for widget in (self.counter, *self._steps):
            widget.setVisible(count > 1)
        self._go.setVisible(bool(ruling))
        self._fit()
        self.update()

    def _absence(self) -> str:
        if self._decision.view_model:
            return "No Outcome was found. If you see the ruling, select it and press O."
        return "There are no labels." if self._decision.problem else "Looking for the ruling…"

    def _fit(self) -> None:
        document = self.quotation.document()
        whole = round(self._quotation_height)
        line = math.ceil(QFontMetricsF(document.defaultFont()).height())
        short = _LINES * line
        long = bool(self._quoted) and whole > short + line / 2
        self.quotation.setFixedHeight(
            max(min(whole, self.window().height() * 2 // 5), short) if self._expanded else short
        )
        policy = (
            Qt.ScrollBarPolicy.ScrollBarAsNeeded if self._expanded else Qt.ScrollBarPolicy.ScrollBarAlwaysOff
        )
        self.quotation.setVerticalScrollBarPolicy(policy)
        self.more.setText("Show Less" if self._expanded else "Show All")
        self.more.setVisible(long or self._expanded)
