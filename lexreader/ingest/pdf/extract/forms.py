"""What has been typed, chosen and ticked in a form's fields, which PDFium leaves out of the page's text."""

import ctypes
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from lexreader.ingest.pdf.extract.annotations import area_of, entry, fetched_text, is_shown, opened_annotation
from lexreader.ingest.pdf.extract.frame import Area
from lexreader.ingest.pdf.extract.glyphs import Inset
from lexreader.ingest.pdf.extract.ticks import TICKED, UNTICKED

_PUSH_BUTTON_FLAG, _PASSWORD_FLAG = 1 << 16, 1 << 13
_KINDS = {
    "Btn": pdfium_c.FPDF_FORMFIELD_CHECKBOX,
    "Tx": pdfium_c.FPDF_FORMFIELD_TEXTFIELD,
    "Ch": pdfium_c.FPDF_FORMFIELD_COMBOBOX,
    "Sig": pdfium_c.FPDF_FORMFIELD_SIGNATURE,
}
_BOXES = (pdfium_c.FPDF_FORMFIELD_CHECKBOX, pdfium_c.FPDF_FORMFIELD_RADIOBUTTON)
_NOT_READ = (pdfium_c.FPDF_FORMFIELD_PUSHBUTTON, pdfium_c.FPDF_FORMFIELD_SIGNATURE)


class Fields(NamedTuple):
    """A page's fields, sorted by how they are read."""

    insets: list[Inset]  # boxes, and values that the file does not draw as text
    unread: list[Area]  # signatures and buttons
    drawn: list[int]  # the annotations whose own drawing shows their value


def fields_on(page: pdfium.PdfPage) -> Fields:
    """The document's forms should have been initialised, since a field may inherit its kind and value."""
    fields, form = Fields([], [], []), page.formenv
    for index in range(pdfium_c.FPDFPage_GetAnnotCount(page)):
        with opened_annotation(page, index) as widget:
            if pdfium_c.FPDFAnnot_GetSubtype(widget) != pdfium_c.FPDF_ANNOT_WIDGET or not is_shown(widget):
                continue
            kind = _kind(form, widget)
            if kind in _BOXES:
                is_on = (entry(widget, b"AS") or entry(widget, b"V")) not in ("", "Off")
                fields.insets.append(Inset(TICKED if is_on else UNTICKED, area_of(widget)))
            elif kind in _NOT_READ:
                fields.unread.append(area_of(widget))
            elif value := _value(form, widget):
                # A list draws the words that were not chosen too.
                if kind != pdfium_c.FPDF_FORMFIELD_LISTBOX and pdfium_c.FPDFAnnot_HasKey(widget, b"AP"):
                    fields.drawn.append(index)
                else:
                    fields.insets.append(Inset(value, area_of(widget)))
    return fields


def flatten(page: pdfium.PdfPage, drawn: list[int]) -> None:
    """Make these fields part of the page, in memory. The page must then be opened again."""
    # Comments are a reader's words and not the court's, and a signature's stamp may stand anywhere.
    for index in sorted(set(range(pdfium_c.FPDFPage_GetAnnotCount(page))) - set(drawn), reverse=True):
        pdfium_c.FPDFPage_RemoveAnnot(page, index)
    # Flattening cuts the page to US Letter if it only inherits its size.
    shown = page.get_bbox()
    page.set_mediabox(*shown)
    page.set_cropbox(*shown)
    pdfium_c.FPDFPage_Flatten(page, pdfium_c.FLAT_NORMALDISPLAY)


def _kind(form: Any, widget: Any) -> int:
    if form and (kind := pdfium_c.FPDFAnnot_GetFormFieldType(form, widget)) > 0:
        return int(kind)
    # Programs that join PDFs keep the widgets and lose the form that they belonged to.
    flags = ctypes.c_float()
    pdfium_c.FPDFAnnot_GetNumberValue(widget, b"Ff", flags)
    if flags.value // _PUSH_BUTTON_FLAG % 2 == 1:
        return int(pdfium_c.FPDF_FORMFIELD_PUSHBUTTON)
    return int(_KINDS.get(entry(widget, b"FT")) or _KINDS["Btn" if entry(widget, b"AS") else "Tx"])


def _value(form: Any, widget: Any) -> str:
    value = entry(widget, b"V")
    if form:
        if max(pdfium_c.FPDFAnnot_GetFormFieldFlags(form, widget), 0) & _PASSWORD_FLAG:
            return ""
        chosen = [
            fetched_text(pdfium_c.FPDFAnnot_GetOptionLabel, form, widget, option)
            for option in range(pdfium_c.FPDFAnnot_GetOptionCount(form, widget))
            if pdfium_c.FPDFAnnot_IsOptionSelected(form, widget, option)
        ]
        value = ", ".join(chosen) or value or fetched_text(pdfium_c.FPDFAnnot_GetFormFieldValue, form, widget)
    return " ".join(value.split())
