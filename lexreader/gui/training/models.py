"""The user's models: use, compare, roll back and delete."""

from PySide6.QtWidgets import QWidget

from lexreader.app.library.library import Library
from lexreader.app.models.info import ModelInfo
from lexreader.app.models.store import ModelStore
from lexreader.app.training.compare import Comparison, compare
from lexreader.app.training.examples import from_library
from lexreader.core.progress import Progress
from lexreader.gui.context import Context
from lexreader.gui.dialogs.base import Dialog, confirm
from lexreader.gui.training.results_panel import EvaluationPanel
from lexreader.gui.widgets.basic import (
    card,
    column,
    heading,
    plain_label,
    push_button,
    quiet_button,
    row,
    tooltip,
)
from lexreader.gui.widgets.entry_list import EntryList, ListEntry
from lexreader.i18n import _

_ROWS_SHOWN = 3


class ModelsPanel(QWidget):
    """The list of models and its buttons."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._training = context, context.controllers.training
        self._models = context.controllers.models
        self.entries = EntryList(_("Your models"))
        self.entries.setObjectName("models")
        self.use = push_button(_("Use"), self._use)
        self.compare = push_button(_("Compare…"), self._compare)
        self.delete = push_button(_("Delete…"), self._delete)
        self.roll_back = quiet_button(_("Roll Back"), lambda: self._models.change(ModelStore.roll_back))
        top = row(heading(_("Your models")), self.roll_back)
        top.setStretch(0, 1)
        self.setLayout(column(card(top, self.entries, row(self.use, self.compare, self.delete, None))))
        self.entries.currentRowChanged.connect(self._enable)
        self._models.model_list.changed.subscribe(self._list)
        self._list()

    @property
    def selected(self) -> ModelInfo | None:
        model_list, index = self._models.model_list.value, self.entries.currentRow()
        return model_list.infos[index] if model_list and 0 <= index < len(model_list.infos) else None

    def _list(self) -> None:
        if model_list := self._models.model_list.value:
            self.entries.show_entries(
                [
                    ListEntry(
                        info.name,
                        self._enable,
                        tuple(filter(None, (info.origin, info.result))),
                        aside=_("In use") if info.id == model_list.active.id else "",
                    )
                    for info in model_list.infos
                ]
            )
            self.entries.setCurrentRow([info.id for info in model_list.infos].index(model_list.active.id))
            self.entries.fit_height(_ROWS_SHOWN)
            self.roll_back.setToolTip(
                tooltip(_("Return to {name}").format(name=model_list.previous.name))
                if model_list.previous
                else ""
            )
        self._enable()

    def _enable(self) -> None:
        model_list, info = self._models.model_list.value, self.selected
        other = bool(model_list and info and info.id != model_list.active.id)
        self.use.setEnabled(other)
        self.compare.setEnabled(other)
        self.delete.setEnabled(bool(info and not info.shipped))
        self.roll_back.setEnabled(bool(model_list and model_list.previous))

    def _use(self) -> None:
        if info := self.selected:
            self._models.change(lambda store: store.activate(info))

    def _delete(self) -> None:
        if info := self.selected:
            confirm(
                self,
                _("Delete the model “{name}”?").format(name=info.name),
                _("This cannot be undone. Your corrections stay, so you can train it again."),
                _("Delete"),
                lambda: self._models.change(lambda store: store.delete(info)),
            )

    def _compare(self) -> None:
        model_list, ids = (
            self._models.model_list.value,
            [one.id for one in self._training.stats.value or ()],
        )
        if not (model_list and self.selected):
            return
        older, newer = sorted((model_list.active, self.selected), key=lambda info: info.history.made)

        def work(library: Library, store: ModelStore, progress: Progress) -> Comparison:
            old = store.load(older)
            return compare(
                old, store.load(newer), from_library(library, ids, old.encoder, progress), progress
            )

        def show(comparison: Comparison) -> None:
            evaluation = EvaluationPanel(self._context)
            words = plain_label(
                _("Before is “{older}”, and after is “{newer}”.").format(older=older.name, newer=newer.name),
                wrap=True,
            )
            dialog = Dialog(self, _("Compare Models"), words, evaluation)
            evaluation.show_comparison(comparison, comparison.remarks)
            dialog.setMinimumWidth(600)
            dialog.open()

        self._context.session.show_status(_("Comparing…"))
        self._training.run_long(work).success(show)
