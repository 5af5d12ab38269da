"""The card above the text: what happened in a few words, and the ruling word for word."""

import math

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QFrame, QSizePolicy, QTextEdit

from lexreader.core.labels import Label
from lexreader.gui.context import Context
from lexreader.gui.state.card import headline, remarks
from lexreader.gui.state.decision import Change, OpenDecision
from lexreader.gui.state.events import Observed
from lexreader.gui.state.offsets import units_in
from lexreader.gui.theme.appearance import Appearance, faded
from lexreader.gui.widgets.basic import (
    ElidedLabel,
    action_button,
    column,
    plain_label,
    quiet_button,
    row,
    shortened,
    with_accessible_name,
)
from lexreader.gui.widgets.fitting import is_short
from lexreader.i18n import _

_LINES, _LINES_IF_SHORT = 3, 2
_NARROW = 520  # pixels; below it the result needs the room, and a click on the card goes to the ruling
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
        self.headline = ElidedLabel("strong")
        self.remark = ElidedLabel("muted")
        self.quotation = with_accessible_name(QTextEdit(readOnly=True), _("Outcome"))
        self.quotation.document().setDocumentMargin(0)
        self.quotation.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.quotation.setAcceptDrops(False)
        self.quotation.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.more = quiet_button(_("Show All"), self._toggle)
        self.counter = plain_label(role="muted")
        self._steps = [action_button(context.actions[f"go.{way}-ruling"]) for way in ("previous", "next")]
        self._go = action_button(context.actions["go.ruling"])
        self._correct = action_button(context.actions["result.correct"])
        head = row(
            self.headline,
            6,
            self.remark,
            self.more,
            self._steps[0],
            self.counter,
            self._steps[1],
            self._correct,
            self._go,
            gap=3,
        )
        head.setStretchFactor(self.remark, 1)
        self.remark.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._box = column(head, self.quotation, gap=1)
        self.setLayout(self._box)
        decision.watch(Change.STATUS | Change.LABELS | Change.RULING, self._refresh)
        self.quotation.document().documentLayout().documentSizeChanged.connect(self._measured)
        appearance.changed.subscribe(self._refresh)
        self._refresh()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        appearance = self._appearance.value
        colour = appearance.colour(Label.OUTCOME if self._decision.ruling else Label.OTHER)
        area = QRectF(self.rect()).adjusted(*((10, 5, -10, -5) if is_short(self) else (14, 10, -14, -11)))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(faded(colour, 0 if appearance.theme.high_contrast else 0.11))
            painter.drawRoundedRect(area, 7, 7)
            painter.setClipRect(QRectF(area.left(), 0, 5, self.height()))
            painter.setBrush(colour)
            painter.drawRoundedRect(area, 7, 7)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._go.click()

    def _measured(self, size: QSizeF) -> None:
        self._quotation_height = size.height()
        self.fit()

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
        self._fade_later_orders()
        self.quotation.setPlaceholderText("" if ruling else self._absence())
        self.headline.setText(headline(decision))
        self.remark.setText(" · ".join(remarks(decision)))
        self.quotation.setAccessibleDescription(f"{self.headline.text()} {self.remark.text()}".strip())
        self.counter.setText(_("{number:,} of {total}").format(number=decision.ruling_index + 1, total=count))
        for widget in (self.counter, *self._steps):
            widget.setVisible(count > 1)
        self._correct.setVisible(decision.view_model is not None)
        self.fit()
        self.update()

    def _fade_later_orders(self) -> None:
        """Set the operative words off from what follows them, such as the order on costs."""
        view_model, ruling = self._decision.view_model, self._decision.ruling
        operative = view_model.segmentation.ruling if view_model else None
        later = []
        if (
            operative
            and ruling
            and operative.start == ruling.start
            and len(self._quoted) > operative.end - operative.start
        ):
            cursor, faint = QTextCursor(self.quotation.document()), QTextCharFormat()
            cursor.setPosition(units_in(self._quoted[: operative.end - operative.start]))
            cursor.movePosition(QTextCursor.MoveOperation.End, QTextCursor.MoveMode.KeepAnchor)
            faint.setForeground(QColor(self._appearance.value.theme.muted))
            later.append(QTextEdit.ExtraSelection())
            later[0].cursor, later[0].format = cursor, faint
        self.quotation.setExtraSelections(later)

    def _absence(self) -> str:
        if self._decision.view_model:
            return _("No Outcome was found. If you see the ruling, select it and press U.")
        return _("There are no labels.") if self._decision.problem else _("Looking for the Outcome…")

    def fit(self) -> None:
        """Take the height that the quotation needs and the window can spare."""
        document = self.quotation.document()
        low = is_short(self)
        self.headline.setFixedHeight(self._go.sizeHint().height() + 2)
        self._box.setContentsMargins(*((28, 6, 18, 9) if low else (34, 13, 24, 19)))
        self._go.setVisible(bool(self._decision.ruling) and self.width() >= _NARROW)
        whole = round(self._quotation_height)
        metrics = QFontMetricsF(document.defaultFont())
        line = math.ceil(max(metrics.height(), metrics.lineSpacing()))
        short = (_LINES_IF_SHORT if low else _LINES) * line
        long = bool(self._quoted) and whole > short + line / 2
        self.quotation.setFixedHeight(
            max(min(whole, self.window().height() * 2 // 5), short) if self._expanded else short
        )
        policy = (
            Qt.ScrollBarPolicy.ScrollBarAsNeeded if self._expanded else Qt.ScrollBarPolicy.ScrollBarAlwaysOff
        )
        self.quotation.setVerticalScrollBarPolicy(policy)
        self.more.setText(_("Show Less") if self._expanded else _("Show All"))
        self.more.setVisible(long or self._expanded)
