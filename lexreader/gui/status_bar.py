"""The status bar: what is at the caret, what is going on, and whether the work is saved."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QStatusBar

from lexreader.gui.announcing import announce
from lexreader.gui.context import Context
from lexreader.gui.fittings import named, quiet_button
from lexreader.gui.plain_text import plain_label
from lexreader.gui.state.decision import OpenDecision
from lexreader.gui.state.whereabouts import describe, page_in, place_of


class StatusBar(QStatusBar):
    def __init__(self, context: Context) -> None:
        super().__init__(sizeGripEnabled=False)
        self._context = context
        self._news = ""
        self.setContentsMargins(10, 0, 8, 0)
        self.words = plain_label(role="muted")
        self.words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.words.setMinimumHeight(24)
        self.activity = plain_label(role="muted")
        self.progress = named(QProgressBar(textVisible=False), "Progress")
        self.progress.setFixedWidth(120)
        self.cancel = quiet_button("Cancel", context.actions["file.close"].trigger)
        self.saved = plain_label(role="muted")
        self.doubts = quiet_button("", context.actions["go.next-doubt"].trigger)
        self.doubts.setToolTip("The model is unsure of the striped stretches. Click to go to the next (D).")
        self.place = quiet_button("", context.actions["go.number"].trigger)
        self.place.setToolTip("Go to a paragraph or page (G)")
        self.model = plain_label(role="muted")
        self.ocr = plain_label("OCR text", "badge")
        self.reviewed = plain_label("Reviewed", "badge")
        self.private = plain_label("Private: nothing is stored", "badge")
        self.addWidget(self.words, 1)
        for widget in (
            self.activity,
            self.progress,
            self.cancel,
            self.saved,
            self.place,
            self.doubts,
            self.model,
        ):
            self.addPermanentWidget(widget)
        for badge in (self.ocr, self.reviewed, self.private):
            badge.setFixedHeight(badge.fontMetrics().height() + 3)
            self.addPermanentWidget(badge)
        self._fading = QTimer(self, singleShot=True, interval=6_000)
        self._fading.timeout.connect(lambda: self._tell(""))
        context.desk.told.subscribe(self._tell)

    def refresh(self) -> None:
        tab, desk = self._context.tab_in_front, self._context.desk
        decision = tab.decision if tab and tab.decision.document else None
        words = self._news or (_at_the_caret(decision) if decision else "")
        if words != self.words.text():
            self.words.setText(words)
            announce(self, words)
        activity = decision.activity if decision else None
        self.activity.setText(activity.words if activity else "")
        for widget in (self.progress, self.cancel):
            widget.setVisible(bool(activity and activity.total))
        if activity and activity.total:
            self.progress.setRange(0, activity.total)
            self.progress.setValue(activity.done)
        doubts = len(decision.doubts) if decision else 0
        self.doubts.setText(f"{doubts} doubtful {'stretch' if doubts == 1 else 'stretches'}")
        self.doubts.setVisible(doubts > 0)
        self.follow_scroll()
        self.saved.setText(f" {decision.saving} " if decision and decision.saving else "")
        reading = decision.reading if decision else None
        self.model.setText(f" Model: {reading.segmentation.model} " if reading else "")
        self.ocr.setVisible(bool(decision and decision.document and decision.document.ocr_pages))
        self.reviewed.setVisible(bool(decision and decision.reviewed))
        self.private.setVisible(desk.private.value)

    def follow_scroll(self) -> None:
        decision = self._context.desk.current if self._context.tab_in_front else None
        words = page_in(decision.document, decision.in_view.start) if decision and decision.document else ""
        self.place.setText(words)
        self.place.setVisible(bool(words))

    def _tell(self, news: str) -> None:
        self._news = news
        if news:
            self._fading.start()
        self.refresh()


def _at_the_caret(decision: OpenDecision) -> str:
    if not (decision.reading and decision.document):
        return ""
    if not decision.pointed:
        return "Click a sentence to see its label, and press B, A or O to change it. F1 lists the keys."
    offset = decision.selection.start
    return " · ".join(
        filter(None, (describe(decision.reading.sentence_at(offset)), place_of(decision.document, offset)))
    )
