"""The legend: what each colour means and how much of the decision it covers. A tick shows or folds it."""

from collections import Counter
from functools import partial

from PySide6.QtWidgets import QCheckBox, QFrame, QLabel

from lexreader.core.labels import Label, LabelOrPart, Part, parts_of
from lexreader.gui.state.decision import Change, OpenDecision
from lexreader.gui.state.events import Observed
from lexreader.gui.state.view_model import KINDS
from lexreader.gui.theme.appearance import Appearance
from lexreader.gui.theme.icons import swatch
from lexreader.gui.widgets.basic import column, plain_label, row


class Legend(QFrame):
    """A tick, a colour and a share for each label or part."""

    def __init__(self, decision: OpenDecision, appearance: Observed[Appearance]) -> None:
        super().__init__()
        self._decision, self._appearance = decision, appearance
        self.setObjectName("legend")
        self.ticks = {kind: QCheckBox(kind.display_name) for kind in KINDS}
        self._shares: dict[LabelOrPart, QLabel] = {kind: plain_label(role="muted") for kind in KINDS}
        rows = (row(self.ticks[kind], None, self._shares[kind]) for kind in KINDS)
        self.setLayout(column(*rows, margins=(14, 10, 14, 10), gap=6))
        for kind, tick in self.ticks.items():
            tick.setToolTip(f"Show or fold: {kind.display_name}")
            tick.clicked.connect(partial(self._tick, kind))
        decision.watch(Change.LABELS | Change.FOLDS, self._refresh)
        appearance.changed.subscribe(self._refresh)
        self._refresh()

    def _tick(self, kind: LabelOrPart, _checked: bool = False) -> None:
        self._decision.fold(
            self._decision.folding.with_parts(parts_of(kind), not self.ticks[kind].isChecked())
        )

    def _refresh(self) -> None:
        view_model, appearance = self._decision.view_model, self._appearance.value
        detailed = appearance.preferences.detailed and view_model is not None
        sizes: Counter[LabelOrPart] = Counter()
        for segment in view_model.level(detailed).segments if view_model else ():
            sizes[segment.kind] += segment.end - segment.start
        for kind, tick in self.ticks.items():
            listed = isinstance(kind, Part) and sizes[kind] > 0 if detailed else isinstance(kind, Label)
            share = sizes[kind] / max(sizes.total(), 1)
            tick.setIcon(swatch(appearance.colour(kind)))
            tick.setChecked(not self._decision.folding.hidden.issuperset(parts_of(kind)))
            tick.setVisible(listed)
            self._shares[kind].setText(
                "" if not view_model else "<1%" if 0 < share < 0.01 else f"{share:.0%}"
            )
            self._shares[kind].setVisible(listed)
