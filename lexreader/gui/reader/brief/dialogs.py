"""Writing in a section of the brief, and mending a quotation."""

from functools import partial

from PySide6.QtWidgets import QDialogButtonBox, QLineEdit, QWidget

from lexreader.app import brief_editing as editing
from lexreader.core.brief import BriefSection, Excerpt
from lexreader.gui.context import Context
from lexreader.gui.dialogs.writing import Edit, WritingDialog
from lexreader.gui.state.decision import OpenDecision
from lexreader.gui.widgets.basic import plain_label, shortened, with_accessible_name
from lexreader.i18n import _

_WIDTH = 560


class SectionDialog(WritingDialog):
    """The dialog for the user's own words under a heading, and for naming or deleting their section."""

    def __init__(self, context: Context, decision: OpenDecision, section: BriefSection) -> None:
        heading = with_accessible_name(
            QLineEdit(section.title, maxLength=60, placeholderText=_("Heading")), _("Heading")
        )
        quotations = [f"“{shortened(one.words, 300)}”" for one in section.excerpts if one.is_quoted][:3]
        above: list[QWidget] = [plain_label(words, "muted", wrap=True) for words in quotations]
        above += [heading] * section.is_own
        super().__init__(
            context,
            decision,
            section.title or _("New Section"),
            section.own_words,
            _("In your own words"),
            above,
        )
        self._section, self.heading = section, heading
        self.setMinimumWidth(_WIDTH)
        if section.is_own and section.title:
            delete = self.buttons.addButton(_("Delete Section"), QDialogButtonBox.ButtonRole.ResetRole)
            delete.clicked.connect(lambda: self.save(partial(editing.delete_section, key=section.key)))
        elif section.is_own:
            heading.setFocus()

    @property
    def has_unsaved_work(self) -> bool:
        return super().has_unsaved_work or self.heading.isModified()

    def edit(self, text: str) -> Edit:
        return partial(editing.write, section=self._section._replace(title=self.heading.text()), text=text)


class MendDialog(WritingDialog):
    """The dialog in which a misread quotation is retyped, under the words as they were read."""

    def __init__(self, context: Context, decision: OpenDecision, section: str, excerpt: Excerpt) -> None:
        as_read = excerpt.as_read or excerpt.words
        above = (
            plain_label(_("Correct what was misread. The decision’s own text does not change."), wrap=True),
            plain_label(_("As read: “{words}”").format(words=shortened(as_read, 900)), "muted", wrap=True),
        )
        super().__init__(context, decision, _("Mend the Quotation"), excerpt.words, _("The quotation"), above)
        self._section, self._excerpt, self._as_read = section, excerpt, as_read
        self.setMinimumWidth(_WIDTH)
        if excerpt.as_read:
            restore = self.buttons.addButton(_("Use It as Read"), QDialogButtonBox.ButtonRole.ResetRole)
            restore.clicked.connect(lambda: self.save(self.edit(as_read)))

    def save_unasked(self) -> None:
        """A rewording would be refused, and would keep the window from closing."""
        if editing.is_a_slip(self._as_read, self.words.toPlainText()):
            super().save_unasked()
        else:
            self.done(0)

    def edit(self, text: str) -> Edit:
        return partial(editing.mend, excerpt=self._excerpt, section=self._section, text=text)
