"""The status bar: what is at the caret, what is going on, and whether the edits are saved."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QStatusBar

from lexreader.gui.context import Context
from lexreader.gui.state.decision import OpenDecision
from lexreader.gui.state.locations import describe, page_in, place_of
from lexreader.gui.widgets.basic import ElidedLabel, announce, plain_label, quiet_button, with_accessible_name
from lexreader.i18n import _, ngettext

_ROOM_FOR_THE_MODEL = 1000  # pixels; in less, its name would cut off the sentence's label


class StatusBar(QStatusBar):
    """The window's status bar."""

    def __init__(self, context: Context) -> None:
        super().__init__(sizeGripEnabled=False)
        self._context = context
        self._message = self._at_caret = ""
        self.setContentsMargins(10, 0, 8, 0)
        self.words = ElidedLabel("muted")
        self.words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.words.setMinimumHeight(24)
        self.activity = plain_label(role="muted")
        self.progress = with_accessible_name(QProgressBar(textVisible=False), _("Progress"))
        self.progress.setFixedWidth(120)
        self.cancel = quiet_button(_("Cancel"), context.actions["file.close"].trigger)
        self.saved = plain_label(role="muted")
        self.low_confidence = quiet_button("", context.actions["go.next-doubt"].trigger)
        self.low_confidence.setToolTip(
            _("The model is unsure of the striped stretches. Click to go to the next (D).")
        )
        self.place = quiet_button("", context.actions["go.number"].trigger)
        self.place.setToolTip(_("Go to a paragraph or page (G)"))
        self.model = plain_label(role="muted")
        self.ocr = plain_label(_("OCR text"), "badge")
        self.reviewed = plain_label(_("Reviewed"), "badge")
        self.private = plain_label(_("Private: nothing is stored"), "badge")
        self.addWidget(self.words, 1)
        for widget in (
            self.activity,
            self.progress,
            self.cancel,
            self.saved,
            self.place,
            self.low_confidence,
            self.model,
        ):
            self.addPermanentWidget(widget)
        for badge in (self.ocr, self.reviewed, self.private):
            badge.setFixedHeight(badge.fontMetrics().height() + 3)
            self.addPermanentWidget(badge)
        self._fading = QTimer(self, singleShot=True, interval=6_000)
        self._fading.timeout.connect(lambda: self._show_message(""))
        context.session.status_shown.subscribe(self._show_message)

    def refresh(self) -> None:
        tab, session = self._context.tab_in_front, self._context.session
        decision = tab.decision if tab and tab.decision.document else None
        at_caret = _at_the_caret(decision) if decision else ""
        self.words.setText(self._message or at_caret)
        if at_caret != self._at_caret:  # even under a message, or a sentence's label would go unheard
            self._at_caret = at_caret
            announce(self, at_caret)
        activity = decision.activity if decision else None
        self.activity.setText(activity.words if activity else "")
        for widget in (self.progress, self.cancel):
            widget.setVisible(bool(activity and activity.total))
        if activity and activity.total:
            self.progress.setRange(0, activity.total)
            self.progress.setValue(activity.done)
        low_confidence = len(decision.low_confidence) if decision else 0
        self.low_confidence.setText(
            ngettext("{count} doubtful stretch", "{count} doubtful stretches", low_confidence).format(
                count=low_confidence
            )
        )
        self.low_confidence.setVisible(low_confidence > 0)
        self.follow_scroll()
        self.saved.setText(f" {decision.saving} " if decision and decision.saving else "")
        view_model = decision.view_model if decision else None
        model = _("Model: {name}").format(name=view_model.segmentation.model) if view_model else ""
        self.model.setText(model and f" {model} ")
        self.ocr.setVisible(bool(decision and decision.document and decision.document.ocr_pages))
        self.reviewed.setVisible(bool(decision and decision.reviewed))
        self.private.setVisible(session.private.value)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.model.setVisible(self.width() >= _ROOM_FOR_THE_MODEL)
        super().resizeEvent(event)

    def follow_scroll(self) -> None:
        decision = self._context.session.current if self._context.tab_in_front else None
        words = page_in(decision.document, decision.in_view.start) if decision and decision.document else ""
        self.place.setText(words)
        self.place.setVisible(bool(words))

    def _show_message(self, news: str) -> None:
        self._message = news
        if news:
            self._fading.start()
        self.refresh()
        announce(self, news)


def _at_the_caret(decision: OpenDecision) -> str:
    if not (decision.view_model and decision.document):
        return ""
    if not decision.pointed:
        return _("Click a sentence to see its label, and press B, A or O to change it. F1 lists the keys.")
    offset = decision.selection.start
    return " · ".join(
        filter(
            None,
            (
                describe(decision.view_model, offset, decision.annotations.labels),
                place_of(decision.document, offset),
            ),
        )
    )
