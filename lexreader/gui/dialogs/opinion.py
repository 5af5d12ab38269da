"""Saying whose an opinion is, and on which side."""

from functools import partial

from PySide6.QtWidgets import QDialogButtonBox, QFormLayout, QLineEdit, QRadioButton

from lexreader.app import annotate
from lexreader.core.document import Span
from lexreader.core.opinion import Opinion, OpinionKind
from lexreader.gui.context import Context
from lexreader.gui.dialogs.base import Dialog
from lexreader.gui.theme.icons import swatch
from lexreader.gui.widgets.basic import column, plain_label, shortened, with_accessible_name
from lexreader.i18n import _, pgettext

_SIDES = {
    OpinionKind.MAJORITY: _("&Majority: it gives the court’s reasons"),
    OpinionKind.CONCURRING: _("C&oncurring: it agrees with the result"),
    OpinionKind.DISSENTING: _("&Dissenting: it disagrees with the result"),
    OpinionKind.PARTLY_DISSENTING: _("&Partly dissenting"),
    OpinionKind.SEPARATE: _("&Separate: its side is not stated"),
}
_QUOTED = 140


class OpinionDialog(Dialog):
    """The dialog for an opinion's author and side: of one that is there, or one that starts at a sentence."""

    def __init__(self, context: Context, subject: Opinion | Span) -> None:
        decision = context.decision
        assert decision.view_model
        opinion = subject if isinstance(subject, Opinion) else None
        opening = " ".join(
            decision.text[subject.start : min(subject.end, subject.start + 2 * _QUOTED)].split()
        )
        quotation = plain_label(f"“{shortened(opening, _QUOTED)}”", "muted", wrap=True)
        form = QFormLayout()
        title, accept = (
            (_("Change This Opinion"), _("Save"))
            if opinion
            else (_("An Opinion Starts Here"), _("Start Opinion"))
        )
        super().__init__(context.window, title, quotation, form, accept=accept)
        self._edits, self._decision, self._start = context.controllers.edits, decision, subject.start
        self._shown = decision.view_model.segmentation

        self.author = with_accessible_name(
            QLineEdit(placeholderText=_("Not named"), maxLength=120), _("Author")
        )
        self.author.setText(opinion.author or "" if opinion else "")
        self.sides = {kind: QRadioButton(words) for kind, words in _SIDES.items()}
        for kind, button in self.sides.items():
            button.setIcon(swatch(context.tab.appearance.value.colour(kind)))
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        form.setVerticalSpacing(12)
        form.setHorizontalSpacing(16)
        form.addRow(plain_label(_("Author"), "strong"), self.author)
        form.addRow(
            plain_label(pgettext("for or against the result", "Side"), "strong"), column(*self.sides.values())
        )
        self.sides[opinion.kind if opinion else OpinionKind.DISSENTING].setChecked(True)
        if opinion and opinion.start > self._shown.opinions[0].start:
            join = self.buttons.addButton(_("Join to the One Before"), QDialogButtonBox.ButtonRole.ResetRole)
            join.setToolTip(_("No new opinion starts here"))
            join.clicked.connect(self._join)
        self.accepted.connect(lambda: self._save(next(k for k, b in self.sides.items() if b.isChecked())))
        self.setMinimumWidth(480)
        self.author.selectAll()
        self.author.setFocus()

    def _join(self) -> None:
        self._save(None)
        self.reject()

    def _save(self, kind: OpinionKind | None) -> None:
        author = self.author.text() if kind else None
        edit = partial(
            annotate.start_opinion, shown=self._shown, offset=self._start, kind=kind, author=author
        )
        self._edits.apply(self._decision, edit)
