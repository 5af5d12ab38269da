"""The Filter button with its form, and the line that shows which filters are on."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QRegularExpression, Qt, Signal
from PySide6.QtGui import QKeyEvent, QRegularExpressionValidator
from PySide6.QtWidgets import QComboBox, QFormLayout, QFrame, QLineEdit, QToolButton, QWidget

from lexreader.app.library.search import Search, Side, is_date
from lexreader.core.result import ResultKind
from lexreader.core.voice import Voice
from lexreader.gui.widgets.basic import caption, plain_label, quiet_button, row, with_accessible_name
from lexreader.i18n import _

Chip = tuple[str, Callable[[], object]]  # a filter in words, and what takes it off

_RESULTS: dict[str, tuple[ResultKind, ...]] = {
    _("Any result"): (),
    _("Succeeded"): (ResultKind.ALLOWED, ResultKind.VIOLATION),
    _("Succeeded in part"): (ResultKind.IN_PART,),
    _("Failed"): (ResultKind.DISMISSED, ResultKind.INADMISSIBLE, ResultKind.NO_VIOLATION),
    _("Inadmissible"): (ResultKind.INADMISSIBLE,),
    _("Convicted"): (ResultKind.CONVICTED,),
    _("Acquitted"): (ResultKind.ACQUITTED,),
    _("No winner"): (ResultKind.OTHER,),
}
_VOICES = {_("Anyone"): None, **{voice.display_name: voice for voice in Voice}}
_SIDES = {_("Any opinion"): None, _("Majority"): Side.MAJORITY, _("Dissent"): Side.DISSENT}


class FilterForm(QFrame):
    """The form that drops down from the Filter button. Each change applies at once."""

    changed = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setObjectName("step")
        self.court = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        self.court.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.court.setMinimumContentsLength(28)
        if field := self.court.lineEdit():
            field.setPlaceholderText(_("Any court"))
        self.since, self.until = _date_field(_("From")), _date_field(_("To"))
        self.cites = QLineEdit(placeholderText=_("A provision or a case"), maxLength=200)
        self.result, self.voice, self.side = _choice(_RESULTS), _choice(_VOICES), _choice(_SIDES)
        form = QFormLayout(self)
        form.setContentsMargins(16, 14, 16, 14)
        form.addRow(_("Court"), self.court)
        form.addRow(_("Date"), row(self.since, plain_label("–"), self.until))
        for name, widget in (
            (_("Result"), self.result),
            (_("Cites"), self.cites),
            (_("Whose words"), self.voice),
            (_("Opinion"), self.side),
        ):
            form.addRow(name, widget)
        for box in (self.court, self.result, self.voice, self.side):
            box.currentTextChanged.connect(self.changed)
        for line in (self.since, self.until, self.cites):
            line.textChanged.connect(self.changed)

    def drop_from(self, button: QToolButton, courts: Iterable[str | None]) -> None:
        typed = self.court.currentText()
        self.blockSignals(True)
        self.court.clear()
        self.court.addItems(["", *sorted({court for court in courts if court}, key=str.casefold)])
        self.court.setCurrentText(typed)
        self.blockSignals(False)
        self.adjustSize()
        corner = button.mapToGlobal(button.rect().bottomRight())
        self.move(corner.x() - self.width(), corner.y() + 4)
        self.show()
        self.court.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.hide()
        else:
            super().keyPressEvent(event)

    def applied_to(self, sought: Search) -> Search:
        return sought._replace(
            court=self.court.currentText().strip(),
            since=_date_in(self.since),
            until=_date_in(self.until),
            results=[*_RESULTS.values()][self.result.currentIndex()],
            cites=self.cites.text().strip(),
            voice=[*_VOICES.values()][self.voice.currentIndex()],
            side=[*_SIDES.values()][self.side.currentIndex()],
        )

    def chips(self) -> list[Chip]:
        """The filters that are on."""
        sought = self.applied_to(Search(""))
        typed: list[tuple[str, str, Callable[[], object]]] = [
            (_("Court: {value}"), sought.court, self.court.clearEditText),
            (_("From {value}"), sought.since, self.since.clear),
            (_("To {value}"), sought.until, self.until.clear),
            (_("Cites {value}"), sought.cites, self.cites.clear),
        ]
        chosen = (
            (_("Result: {value}"), self.result),
            (_("Whose words: {value}"), self.voice),
            (_("Opinion: {value}"), self.side),
        )
        return [(words.format(value=value), clear) for words, value, clear in typed if value] + [
            (words.format(value=box.currentText()), partial(box.setCurrentIndex, 0))
            for words, box in chosen
            if box.currentIndex()
        ]

    def clear(self) -> None:
        for _name, take_off in self.chips():
            take_off()


class ChipBar(QFrame):
    """A button for each filter that is on, which takes it off. The bar is hidden while there is none."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("paper")
        self.buttons: list[QToolButton] = []
        self._row = row(None, margins=(14, 6, 12, 4))
        self.setLayout(self._row)
        self.setMinimumWidth(1)  # many filters never widen the window
        self.hide()

    def show_chips(self, chips: list[Chip]) -> None:
        for button in self.buttons:
            button.hide()
            button.deleteLater()
        self.buttons = [quiet_button(f"{caption(words, 50)}  ✕", take_off) for words, take_off in chips]
        for at, (button, (words, _take_off)) in enumerate(zip(self.buttons, chips, strict=True)):
            button.setAccessibleName(_("Remove the filter “{name}”").format(name=words))
            button.setCheckable(True)
            button.setChecked(True)
            self._row.insertWidget(at, button)
        self.setVisible(bool(chips))


def _choice(names: Iterable[str]) -> QComboBox:
    box = QComboBox()
    box.addItems(list(names))
    return box


def _date_field(name: str) -> QLineEdit:
    field = with_accessible_name(QLineEdit(placeholderText=_("YYYY-MM-DD")), name)
    field.setToolTip(_("A year is enough."))
    field.setValidator(QRegularExpressionValidator(QRegularExpression(r"\d{4}(-\d\d){0,2}"), field))
    return field


def _date_in(field: QLineEdit) -> str:
    """As much of a date as has been typed."""
    return next((date for length in (10, 7, 4) if is_date(date := field.text()[:length])), "")
