"""Saying which are the operative words, and what they come to."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout

from lexreader.app import annotate
from lexreader.core.document import Span
from lexreader.core.opinion import vote
from lexreader.core.result import Matter, Result, ResultKind, describe
from lexreader.gui.context import Context
from lexreader.gui.dialogs.base import Dialog
from lexreader.gui.widgets.basic import column, plain_label, shortened, with_accessible_name
from lexreader.i18n import _

_MATTERS = {
    None: _("Not stated"),
    Matter.APPEAL: _("An appeal"),
    Matter.LEAVE: _("Leave to appeal"),
    Matter.CLAIM: _("A claim"),
    Matter.APPLICATION: _("An application"),
    Matter.PETITION: _("A petition"),
    Matter.MOTION: _("A motion"),
    Matter.COMPLAINT: _("A complaint"),
    Matter.CHARGE: _("A criminal charge"),
    Matter.REFERENCE: _("Another court’s question"),
}
_KINDS = {
    None: _("Unclear"),
    ResultKind.ALLOWED: _("Allowed or granted"),
    ResultKind.IN_PART: _("Allowed in part"),
    ResultKind.DISMISSED: _("Dismissed or refused"),
    ResultKind.INADMISSIBLE: _("Inadmissible"),
    ResultKind.VIOLATION: _("Violation found"),
    ResultKind.NO_VIOLATION: _("No violation found"),
    ResultKind.CONVICTED: _("Convicted"),
    ResultKind.ACQUITTED: _("Acquitted"),
    ResultKind.OTHER: _("No winner"),
}


class ResultDialog(Dialog):
    """The dialog that corrects the Outcome card. It shows what the card will say."""

    def __init__(self, context: Context, words: Span) -> None:
        decision, form = context.decision, QFormLayout()
        assert decision.view_model
        super().__init__(context.window, _("Correct the Result"), form, accept=_("Save"))
        self._edits, self._decision, self._words = context.controllers.edits, decision, words
        self._found = found = decision.view_model.segmentation.result or Result(None, *words)
        self._vote = vote(decision.view_model.segmentation.opinions)
        self.matter = _choice(
            _("What was decided"), list(_MATTERS.values()), list(_MATTERS).index(found.matter)
        )
        self.kind = _choice(_("Result"), list(_KINDS.values()), list(_KINDS).index(found.kind))
        self.remitted = QCheckBox(_("&Sent back to be decided again"))
        self.remitted.setChecked(bool(found.remitted))
        self.preview = plain_label(wrap=True)
        quotation = plain_label(f"“{shortened(' '.join(decision.quote(words).split()), 300)}”", wrap=True)
        hint = plain_label(_("To quote other words, select them first."), "muted", wrap=True)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        form.setVerticalSpacing(12)
        form.setHorizontalSpacing(16)
        form.addRow(plain_label(_("The court’s words"), "strong"), column(quotation, hint, gap=2))
        form.addRow(plain_label(_("What was decided"), "strong"), self.matter)
        form.addRow(plain_label(_("Result"), "strong"), column(self.kind, self.remitted))
        form.addRow(plain_label(_("The card will say"), "strong"), self.preview)
        for changed in (
            self.matter.currentIndexChanged,
            self.kind.currentIndexChanged,
            self.remitted.toggled,
        ):
            changed.connect(self._refresh)
        self.accepted.connect(self._save)
        self.setMinimumWidth(560)
        self.kind.setFocus()
        self._refresh()

    def _chosen(self) -> Result:
        # An empty box denies a remittal only if one had been claimed.
        remitted = True if self.remitted.isChecked() else None if self._found.remitted is None else False
        kind, matter = list(_KINDS)[self.kind.currentIndex()], list(_MATTERS)[self.matter.currentIndex()]
        return Result(kind, *self._words, remitted, matter)

    def _refresh(self) -> None:
        self.preview.setText(describe(self._chosen(), self._vote))

    def _save(self) -> None:
        result = self._chosen()
        edit = partial(
            annotate.set_result,
            words=self._words,
            kind=result.kind,
            remitted=result.remitted,
            matter=result.matter,
        )
        self._edits.apply(self._decision, edit)


def _choice(name: str, items: list[str], chosen: int) -> QComboBox:
    box = with_accessible_name(QComboBox(maxVisibleItems=len(items)), name)
    box.addItems(items)
    box.setCurrentIndex(chosen)
    return box
