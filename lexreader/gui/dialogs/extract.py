"""Choosing how much of a decision is exported or printed."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from lexreader.core.document import Span
from lexreader.export.hand_out import HandOut
from lexreader.gui.state.decision import OpenDecision
from lexreader.gui.widgets.basic import row, shortened, with_accessible_name
from lexreader.i18n import _

_BY_NUMBER = HandOut(paragraphs="")


class ExtractChooser(QWidget):
    """Offers the whole decision and, where it has them, the selection, paragraphs and each opinion."""

    changed = Signal()

    def __init__(self, decision: OpenDecision) -> None:
        super().__init__()
        offered = _offered(decision)
        self._choices = [hand_out for _name, hand_out in offered]
        self.choice = with_accessible_name(QComboBox(), _("Text"))
        self.choice.addItems([name for name, _hand_out in offered])
        self.numbers = with_accessible_name(QLineEdit(placeholderText="12-18, 25"), _("Paragraph numbers"))
        self.setLayout(row(self.choice, self.numbers))
        self.numbers.hide()
        self.choice.currentIndexChanged.connect(self._follow_choice)
        self.numbers.textChanged.connect(self.changed)

    @property
    def chosen(self) -> HandOut:
        chosen = self._choices[self.choice.currentIndex()]
        return HandOut(paragraphs=self.numbers.text().strip()) if chosen is _BY_NUMBER else chosen

    @property
    def is_blank(self) -> bool:
        """Whether paragraphs are wanted, and none has been typed yet."""
        return self.chosen == _BY_NUMBER

    def _follow_choice(self) -> None:
        self.numbers.setVisible(self._choices[self.choice.currentIndex()] is _BY_NUMBER)
        self.changed.emit()


def _offered(decision: OpenDecision) -> list[tuple[str, HandOut]]:
    assert decision.view_model
    segmentation, offered = decision.view_model.segmentation, [(_("The whole decision"), HandOut())]
    if decision.quote(decision.selection).strip():
        offered.append((_("The selection"), HandOut(spans=_selected(decision))))
    if any(sentence.paragraph for sentence in segmentation.sentences):
        offered.append((_("Paragraphs"), _BY_NUMBER))
    for place, opinion in enumerate(segmentation.opinions if len(segmentation.opinions) > 1 else (), 1):
        name = " · ".join(filter(None, (shortened(opinion.author or "", 50), opinion.kind.display_name)))
        offered.append((name, HandOut(opinion=str(place))))
    return offered


def _selected(decision: OpenDecision) -> tuple[Span, ...]:
    """The selection as it is shown: what is folded away is an omission."""
    start, end = decision.selection
    folds = [f for f in decision.folding.folds(decision.view_model) if f.start < end and start < f.end]
    edges = [start, *(edge for fold in folds for edge in (fold.start, fold.end)), end]
    return tuple(Span(a, b) for a, b in zip(edges[::2], edges[1::2], strict=True) if a < b)
