"""The bar over the sample that says what the colours mean and how to correct one."""

from PySide6.QtWidgets import QFrame, QLabel, QWidget

from lexreader.core.labels import Label
from lexreader.gui.context import Context
from lexreader.gui.controllers.tour import TourStep
from lexreader.gui.theme.appearance import Appearance
from lexreader.gui.theme.icons import swatch
from lexreader.gui.widgets.basic import announce, column, plain_label, push_button, quiet_button, row
from lexreader.i18n import _

_MEANINGS = {
    Label.BACKGROUND: _("Background: what happened"),
    Label.ANALYSIS: _("Analysis: why the court decided"),
    Label.OUTCOME: _("Outcome: what it ordered"),
}
_WORDS = {
    TourStep.COLOURS: _("Welcome. LexReader colours each sentence, as in this fictional decision."),
    TourStep.CORRECTING: _(
        "The colours are an estimate, and you can correct them. Try it: click a sentence, then press "
        "B for Background, A for Analysis or O for Outcome. This is only practice, and nothing is kept."
    ),
    TourStep.DONE: _(
        "That is all. In your own decisions a correction is saved at once, and Undo takes it back. "
        "The guide and this tour are in the Help menu."
    ),
}


class TourBar(QFrame):
    """One step of the tour, with the way on and the way out."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._tour = context, context.controllers.tour
        self.setObjectName("notice")
        self.setAccessibleName(_("Tour"))
        self.words = plain_label(wrap=True)
        self._swatches = {label: QLabel() for label in _MEANINGS}
        self._key = QWidget()
        meanings = (row(self._swatches[one], plain_label(_MEANINGS[one], wrap=True)) for one in _MEANINGS)
        self._key.setLayout(key := row(*meanings, gap=14))
        for index, picture in enumerate(self._swatches.values()):
            picture.setFixedWidth(16)
            key.setStretch(index, 1)
        self._key.setMaximumWidth(820)
        beside_the_key = row(self._key, None, gap=0)  # takes the spare width, so that Next stays in its place
        beside_the_key.setStretch(0, 1)
        beside_the_key.setStretch(1, 0)
        self._count = plain_label(role="muted")
        self.next = push_button("", self._go_on, primary=True)
        self.skip = quiet_button(_("Skip the Tour"), self._tour.end)
        policy = self.skip.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.skip.setSizePolicy(policy)
        layout = row(
            column(self.words, beside_the_key, gap=4),
            self._count,
            self.next,
            self.skip,
            margins=(16, 7, 10, 7),
            gap=10,
        )
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self._tour.step.changed.subscribe(self._show_step)
        self._show_step()

    def redraw(self, appearance: Appearance) -> None:
        for label, picture in self._swatches.items():
            picture.setPixmap(swatch(appearance.colour(label)).pixmap(16, 16))

    def refresh(self) -> None:
        """It shows only over the sample."""
        tab = self._context.tab_in_front
        self.setVisible(bool(self._tour.step.value and tab and tab.decision.origin.practice))

    def _go_on(self) -> None:
        self._context.tab.return_to_text()
        self._tour.go_on()

    def _show_step(self) -> None:
        self.refresh()
        if (step := self._tour.step.value) is None:
            return
        self.words.setText(_WORDS[step])
        self._key.setVisible(step is TourStep.COLOURS)
        self._count.setText(_("{number} of {count}").format(number=step.value, count=len(TourStep)))
        self.next.setText(_("Finish") if step is TourStep.DONE else _("Next"))
        self.skip.setVisible(step is not TourStep.DONE)
        announce(self, "\n".join((_WORDS[step], *(_MEANINGS.values() if step is TourStep.COLOURS else ()))))
