"""What an export or a printout is to hold."""

from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QGridLayout, QLayout, QWidget

from lexreader.core.errors import ExportError
from lexreader.core.labels import Part
from lexreader.export.content import ExportContent, name_of, parts_named
from lexreader.export.formats import EXPORT_FORMATS
from lexreader.export.hand_out import HAND_OUT_FORMATS, HandOut
from lexreader.gui.context import Context
from lexreader.gui.dialogs.base import Dialog
from lexreader.gui.dialogs.extract import ExtractChooser
from lexreader.gui.theme.icons import swatch
from lexreader.gui.widgets.basic import column, plain_label, with_accessible_name
from lexreader.i18n import _

_PURPOSES = {name: format.description for name, format in EXPORT_FORMATS.items()}
_MARKED_COPY = _("A copy of the original with all its pages, and the chosen parts highlighted.")
_LAYOUTS = {_("Original Pages"): "pdf", _("Typeset Text"): "typeset"}  # of a PDF's printout
_PRINTED = {
    "pdf": _("Every page as the court set it, with the chosen parts coloured. Your notes are not printed."),
    "typeset": _("Only the chosen parts, set anew."),
}
_SET_ANEW = _("The text is set anew, since the original pages would show more.")
_WITH_CITATIONS = [name for name, format in EXPORT_FORMATS.items() if format.holds_citations]


class ExportDialog(Dialog):
    """The dialog that asks for the format, the text and the parts. Notes stay private unless asked for."""

    def __init__(self, context: Context, printing: bool) -> None:
        decision, appearance = context.decision, context.tab.appearance.value
        assert decision.view_model
        present = {segment.part for segment in decision.view_model.segmentation.segments}
        grid, form = QGridLayout(), QFormLayout()
        verb, accept = (_("Print"), _("Print…")) if printing else (_("Export"), _("Export…"))
        super().__init__(context.window, verb, form, accept=accept)
        self._purposes = (
            _PRINTED if printing else _PURPOSES | ({"pdf": _MARKED_COPY} if decision.has_pages else {})
        )
        self.format, self.purpose = (
            with_accessible_name(QComboBox(), _("Format")),
            plain_label(role="muted", wrap=True),
        )
        self.boxes = {part: QCheckBox(name_of(part)) for part in Part if part in present}
        self.notes, self.citations = (
            QCheckBox(_("My highlights and notes")),
            QCheckBox(_("The cases and statutes cited")),
        )
        self.voices = QCheckBox(_("Whose words they are: a party’s, the court below’s or an authority’s"))
        self.voices.setChecked(True)
        self._segmentation, self._has_pages = decision.view_model.segmentation, decision.has_pages
        self.extract, self.problem = ExtractChooser(decision), plain_label(role="strong", wrap=True)
        self.colours = QCheckBox(_("Colours and labels (untick for an exercise)"))
        self.colours.setChecked(True)
        self.colours.toggled.connect(self._refresh)
        self.extract.changed.connect(self._refresh)
        self.notes.setEnabled(bool(decision.annotations.highlights))
        depth = (len(self.boxes) + 1) // 2
        for index, (part, box) in enumerate(self.boxes.items()):
            box.setIcon(swatch(appearance.colour(part)))
            box.setChecked(True)
            box.toggled.connect(self._refresh)
            grid.addWidget(box, index % depth, index // depth)
        formats = {f"{format.title} ({format.extension})": name for name, format in EXPORT_FORMATS.items()}
        for title, name in (_LAYOUTS if printing else formats).items():
            self.format.addItem(title, name)
        layout = "pdf" if decision.has_pages else "typeset"
        first = layout if printing else context.session.preferences.value.export_format
        self.format.setCurrentIndex(max(self.format.findData(first), 0))
        self.format.currentIndexChanged.connect(self._refresh)
        self.purpose.setMinimumHeight(2 * self.purpose.fontMetrics().height())
        self.purpose.setAlignment(form.formAlignment())
        form.setVerticalSpacing(14)
        form.setHorizontalSpacing(18)
        rows: dict[str, tuple[QWidget | QLayout, ...]] = {
            _("Text"): (self.extract, self.problem),
            _("Parts"): (grid,),
            _("Include"): (self.colours, self.voices, self.notes),
        }
        if decision.has_pages or not printing:
            rows = {
                _("Format"): (self.format, self.purpose),
                **rows,
                _("Include"): (self.colours, self.voices, self.notes, self.citations),
            }
        for name, data in rows.items():
            form.addRow(plain_label(name, "strong"), column(*data))
        self.setMinimumWidth(520)
        assert self.main_button
        (self.main_button if printing else self.format).setFocus()
        self._refresh()

    @property
    def parts(self) -> list[Part] | None:
        """None is the whole decision."""
        ticked = [part for part, box in self.boxes.items() if box.isChecked()]
        return None if len(ticked) == len(self.boxes) else ticked

    @property
    def with_citations(self) -> bool:
        return self.citations.isEnabled() and self.citations.isChecked()

    @property
    def hand_out(self) -> HandOut:
        return replace(self.extract.chosen, plain=not self.colours.isChecked())

    @property
    def what(self) -> str:
        """What the file is, for its name."""
        return _("exercise") if self.hand_out.plain else _("extract") if self.hand_out else _("labelled")

    def _objection(self) -> str:
        """Why the hand-out cannot be made, if it cannot."""
        if self.hand_out and self.format.currentData() not in (*HAND_OUT_FORMATS, *_PRINTED):
            return _("For an extract or an exercise, choose Word, PDF, a web page or Markdown.")
        try:
            if self.parts != [] and not self.extract.is_blank:
                self.hand_out.of(ExportContent(self._segmentation, parts_named(self.parts)))
        except ExportError as error:
            return str(error)
        return ""

    def _refresh(self) -> None:
        format, objection = self.format.currentData(), self._objection()
        set_anew = self.hand_out and self._has_pages and format == "pdf"
        self.purpose.setText(_SET_ANEW if set_anew else self._purposes.get(format, ""))
        self.problem.setText(objection)
        self.problem.setVisible(bool(objection))
        self.voices.setEnabled(self.colours.isChecked())
        self.citations.setEnabled(format in _WITH_CITATIONS)
        self.citations.setVisible(format in _WITH_CITATIONS)
        assert self.main_button
        self.main_button.setEnabled(self.parts != [] and not objection and not self.extract.is_blank)
