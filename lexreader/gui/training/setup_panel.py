"""The decisions to learn from, the Train button, and the few settings under Advanced."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QTreeWidgetItem, QWidget

from lexreader.app.models.info import LONGEST_NAME, model_name
from lexreader.app.training.activation import ENOUGH_DECISIONS
from lexreader.app.training.train import USUAL_NAME, TrainOptions
from lexreader.core.errors import ModelError
from lexreader.core.labels import Label
from lexreader.gui.commands.library import open_passage
from lexreader.gui.context import Context
from lexreader.gui.widgets.basic import (
    card,
    column,
    fit_rows,
    heading,
    plain_label,
    push_button,
    quiet_button,
    row,
    table_of,
    tooltip,
    with_accessible_name,
)
from lexreader.i18n import _, ngettext
from lexreader.model.training.finetune import FinetuneOptions

_EFFORTS = {0.5: _("Quick"), 1.0: _("Normal"), 2.5: _("Thorough")}
_ID = Qt.ItemDataRole.UserRole
_HOW_TO_BEGIN = _(
    "Nothing has been corrected yet.\n\n1.  Open a decision of your court in the Reader.\n"
    "2.  Click a sentence that has the wrong colour, and press B, A or O.\n3.  When all "
    "of it is right, choose Mark as Reviewed in the Correct menu.\n\nOne decision is "
    "enough to begin with, and five usually go a long way."
)


class SetupPanel(QWidget):
    """The card that starts a training."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._training = context, context.controllers.training
        self._left_out: set[str] = set()
        self.decisions = table_of(
            _("Corrected decisions"), (_("Decision"), _("What it contributes"), _("Labels"))
        )
        self.empty, self.advice = plain_label(wrap=True), plain_label(role="muted", wrap=True)
        self.train = push_button(_("Train"), self._train, primary=True)
        self._ticks = (
            quiet_button(_("All"), lambda: self._tick(True), _("Choose all")),
            quiet_button(_("None"), lambda: self._tick(False), _("Choose none")),
        )
        self.advanced = quiet_button(
            _("Advanced"), lambda: self._settings.setVisible(self.advanced.isChecked())
        )
        self.advanced.setCheckable(True)
        self.name = with_accessible_name(QLineEdit(USUAL_NAME, maxLength=LONGEST_NAME), _("Name"))
        self.effort = with_accessible_name(QComboBox(), _("Length of training"))
        for effort, name in _EFFORTS.items():
            self.effort.addItem(name, effort)
        self.effort.setCurrentIndex(self.effort.findData(1.0))
        self.afresh = QCheckBox(_("Start again from the model that comes with LexReader"))
        self.everywhere = QCheckBox(_("Apply it to every court, though the others may get worse"))
        self._settings = QWidget()
        self._lay_out()

        self.decisions.itemChanged.connect(self._note_tick)
        self.decisions.itemActivated.connect(lambda item: open_passage(context, item.data(0, _ID)))
        self._training.stats.changed.subscribe(self._list)
        self._training.job.changed.subscribe(self._advise)
        self._list()

    @property
    def chosen(self) -> list[str]:
        return [one.id for one in self._training.stats.value or () if one.id not in self._left_out]

    def _lay_out(self) -> None:
        form = QFormLayout(self._settings)
        form.setContentsMargins(0, 6, 0, 0)
        form.addRow(_("Name of the model"), self.name)
        form.addRow(_("Length of training"), row(self.effort, None))
        form.addRow("", self.afresh)
        form.addRow("", self.everywhere)
        self._settings.hide()
        self.train.setMinimumWidth(110)
        top = row(heading(_("Your corrected decisions")), *self._ticks)
        top.setStretch(0, 1)
        bottom = row(self.train, 8, self.advice, self.advanced)
        bottom.setStretch(2, 1)
        self.setLayout(column(card(top, self.empty, self.decisions, 2, bottom, self._settings)))

    def _list(self) -> None:
        stats = self._training.stats.value
        self.decisions.clear()
        for one in stats or ():
            labels = [label.display_name for label in Label if label in one.characters]
            kinds = ([_("All")] if len(labels) == len(Label) else labels) + (
                [_("Voices")] if one.voices else []
            )
            item = QTreeWidgetItem([one.title, one.words, ", ".join(kinds)])
            item.setData(0, _ID, one.id)
            item.setToolTip(0, tooltip(one.title))
            item.setCheckState(
                0, Qt.CheckState.Unchecked if one.id in self._left_out else Qt.CheckState.Checked
            )
            self.decisions.addTopLevelItem(item)
        fit_rows(self.decisions, 7)
        self.empty.setText(_("Looking…") if stats is None else _HOW_TO_BEGIN)
        self.empty.setVisible(not stats)
        for widget in (self.decisions, *self._ticks):
            widget.setVisible(bool(stats))
        self._advise()

    def _note_tick(self, item: QTreeWidgetItem) -> None:
        ticked = item.checkState(0) == Qt.CheckState.Checked
        (self._left_out.discard if ticked else self._left_out.add)(item.data(0, _ID))
        self._advise()

    def _tick(self, ticked: bool) -> None:
        self._left_out = set() if ticked else {one.id for one in self._training.stats.value or ()}
        self._list()

    def _advise(self) -> None:
        count = len(self.chosen)
        self.train.setEnabled(count > 0 and self._training.job.value is None)
        if self.hasFocus() and self.train.isEnabled():  # it has held the focus while the list was read
            self.train.setFocus()
        learns = ngettext(
            "It will learn from {count:,} decision.", "It will learn from {count:,} decisions.", count
        )
        sentences = [learns.format(count=count)] if count else []
        if 0 < count < ENOUGH_DECISIONS:
            sentences.append(_("It takes {count} to test whether that helps.").format(count=ENOUGH_DECISIONS))
        if self._context.session.private.value:
            sentences.append(_("In private mode the model is not stored."))
        self.advice.setText(" ".join(sentences))

    def _train(self) -> None:
        try:
            name = model_name(self.name.text())
        except ModelError as error:
            self._context.session.show_error(error)
            return
        options = FinetuneOptions(self.effort.currentData(), self.everywhere.isChecked())
        self._training.train(self.chosen, TrainOptions(name, options), self.afresh.isChecked())
