"""What an export or a printout is to hold."""

from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QGridLayout, QLayout, QWidget

from lexreader.core.labels import Part
from lexreader.export.content import name_of
from lexreader.export.formats import EXPORT_FORMATS
from lexreader.gui.context import Context
from lexreader.gui.dialogs.base import Dialog
from lexreader.gui.theme.icons import swatch
from lexreader.gui.widgets.basic import column, plain_label, with_accessible_name

_PURPOSES = {name: format.description for name, format in EXPORT_FORMATS.items()}
_MARKED_COPY = "A copy of the original with all its pages, and the chosen parts highlighted."
_LAYOUTS = {"Original Pages": "pdf", "Typeset Text": "typeset"}  # of a PDF's printout
_PRINTED = {
    "pdf": "Every page as the court set it, with the chosen parts coloured. Your notes are not printed.",
    "typeset": "Only the chosen parts, set anew.",
}
_WITH_CITATIONS = [name for name, format in EXPORT_FORMATS.items() if format.holds_citations]


class ExportDialog(Dialog):
    """The dialog that asks for the format and parts. Notes stay private unless asked for."""

    def __init__(self, context: Context, printing: bool) -> None:
        decision, appearance = context.decision, context.tab.appearance.value
        assert decision.view_model
        present = {segment.part for segment in decision.view_model.segmentation.segments}
        grid, form = QGridLayout(), QFormLayout()
        verb = "Print" if printing else "Export"
        super().__init__(context.window, verb, form, accept=f"{verb}…")
        self._purposes = (
            _PRINTED if printing else _PURPOSES | ({"pdf": _MARKED_COPY} if decision.has_pages else {})
        )
        self.format, self.purpose = (
            with_accessible_name(QComboBox(), "Format"),
            plain_label(role="muted", wrap=True),
        )
        self.boxes = {part: QCheckBox(name_of(part)) for part in Part if part in present}
        self.notes, self.citations = (
            QCheckBox("My highlights and notes"),
            QCheckBox("The cases and statutes cited"),
        )
        self.voices = QCheckBox("Whose words they are: a party’s, the court below’s or an authority’s")
        self.voices.setChecked(True)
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
            "Parts": (grid,),
            "Include": (self.voices, self.notes),
        }
        if decision.has_pages or not printing:
            rows = {
                "Format": (self.format, self.purpose),
                **rows,
                "Include": (self.voices, self.notes, self.citations),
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

    def _refresh(self) -> None:
        format = self.format.currentData()
        self.purpose.setText(self._purposes.get(format, ""))
        self.citations.setEnabled(format in _WITH_CITATIONS)
        self.citations.setVisible(format in _WITH_CITATIONS)
        assert self.main_button
        self.main_button.setEnabled(self.parts != [])
