"""Writing a note on a highlight."""

from functools import partial

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QComboBox

from lexreader.app import annotate
from lexreader.core.annotations import NOTE_CATEGORY, Highlight, shown_category
from lexreader.core.document import Span
from lexreader.gui.context import Context
from lexreader.gui.dialogs.writing import Edit, WritingDialog
from lexreader.gui.theme.icons import swatch
from lexreader.gui.widgets.basic import plain_label, shortened, with_accessible_name
from lexreader.i18n import _


class NoteDialog(WritingDialog):
    """The dialog for a note, and for its highlight's category."""

    def __init__(self, context: Context, subject: Highlight | Span) -> None:
        decision, note = context.decision, subject.note if isinstance(subject, Highlight) else ""
        theirs = []
        if (
            isinstance(subject, Highlight) and subject.author
        ):  # it is read here, and the user writes beside it
            theirs, note = (
                [plain_label(shortened(subject.signed_note or subject.heading, 1200), wrap=True)],
                "",
            )
        quotation = plain_label(f"“{shortened(decision.quote(subject), 240)}”", "muted", wrap=True)
        category = with_accessible_name(QComboBox(), _("Category"))
        super().__init__(context, decision, _("Note"), note, _("Your note"), [quotation, *theirs], [category])
        self._subject, self.category = subject, category
        for name, colour in context.session.categories.value:
            category.addItem(swatch(QColor(colour)), shown_category(name), name)
        if isinstance(subject, Highlight):
            category.setCurrentIndex(max(category.findData(subject.category), 0))

    def edit(self, text: str) -> Edit:
        category, subject = self.category.currentData() or NOTE_CATEGORY, self._subject
        if isinstance(subject, Highlight):
            note = None if subject.author and not text else text
            return partial(annotate.change_highlight, highlight_id=subject.id, category=category, note=note)
        return partial(annotate.add_highlight, selection=subject, category=category, note=text)
