"""The legend: what each colour and line means, and how much of the decision it covers."""

from collections import Counter
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QCheckBox, QFrame, QWidget

from lexreader.core.labels import Label
from lexreader.core.voice import Voice
from lexreader.gui.reader.painting import voice_pen
from lexreader.gui.state.decision import Change, OpenDecision
from lexreader.gui.state.events import Observed
from lexreader.gui.state.folding import Foldable
from lexreader.gui.state.kinds import KINDS, OTHER_VOICES, Kind, fine_kinds, name_of
from lexreader.gui.theme.appearance import Appearance, Theme
from lexreader.gui.theme.icons import swatch
from lexreader.gui.widgets.basic import column, plain_label, row
from lexreader.i18n import _, local_number


class Legend(QFrame):
    """A row for each kind of text and each voice in the decision. Its tick shows or folds it."""

    def __init__(self, decision: OpenDecision, appearance: Observed[Appearance]) -> None:
        super().__init__()
        self._decision, self._appearance = decision, appearance
        self.setObjectName("legend")
        keys: tuple[Kind | Voice, ...] = (*KINDS, *OTHER_VOICES)
        self.ticks = {key: QCheckBox(name_of(key)) for key in keys}
        self._shares = {key: plain_label(role="muted") for key in keys}
        rows = {key: row(self.ticks[key], None, self._shares[key]) for key in keys}
        self._voices = QWidget()
        self._voices.setLayout(
            column(
                plain_label(_("Not the court’s own words"), "muted"),
                *map(rows.pop, OTHER_VOICES),
                margins=(0, 4, 0, 0),
                gap=4,
            )
        )
        self.setLayout(column(*rows.values(), self._voices, margins=(14, 10, 14, 10), gap=4))
        for key, tick in self.ticks.items():
            tick.setToolTip(_("Show or fold: {part}").format(part=name_of(key)))
            tick.clicked.connect(partial(self._tick, key))
        decision.watch(Change.LABELS | Change.FOLDS, self._refresh)
        appearance.changed.subscribe(self._refresh)
        self._refresh()

    def _tick(self, key: Kind | Voice, _checked: bool = False) -> None:
        self._decision.fold(
            self._decision.folding.with_kinds(_folded_by(key), not self.ticks[key].isChecked())
        )

    def _refresh(self) -> None:
        view_model, appearance = self._decision.view_model, self._appearance.value
        detailed = appearance.preferences.detailed and view_model is not None
        sizes: Counter[Kind | Voice] = Counter()
        for segment in view_model.level(detailed).segments if view_model else ():
            sizes[segment.kind] += segment.end - segment.start
        total = max(sizes.total(), 1)
        for run in view_model.voices if view_model and appearance.preferences.voices else ():
            sizes[run.voice] += run.end - run.start
        for key, tick in self.ticks.items():
            listed = not detailed if isinstance(key, Label) else sizes[key] > 0
            share = sizes[key] / total
            tick.setIcon(
                _sample(key, appearance.theme) if isinstance(key, Voice) else swatch(appearance.colour(key))
            )
            tick.setChecked(not self._decision.folding.hidden >= _folded_by(key))
            tick.setVisible(listed)
            shown = "<" + local_number(0.01, ".0%") if 0 < share < 0.01 else local_number(share, ".0%")
            self._shares[key].setText(shown if view_model else "")
            self._shares[key].setVisible(listed)
        self._voices.setVisible(any(sizes[voice] for voice in OTHER_VOICES))


def _folded_by(key: Kind | Voice) -> frozenset[Foldable]:
    return frozenset({key}) if isinstance(key, Voice) else fine_kinds(key)


def _sample(voice: Voice, theme: Theme) -> QIcon:
    """A short length of the line that stands beside the voice's words."""
    picture = QPixmap(QSize(32, 32))
    picture.setDevicePixelRatio(2)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setPen(voice_pen(voice, theme))
        painter.drawLine(8, 1, 8, 15)
    return QIcon(picture)
