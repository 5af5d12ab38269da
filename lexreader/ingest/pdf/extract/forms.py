"""What has been typed into a form's fields, which PDFium leaves out of the page's text."""

import ctypes

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c


def flatten_fields(page: pdfium.PdfPage) -> bool:
    """Make filled fields part of the page, in memory. If there were any, the page must be opened again."""
    count = pdfium_c.FPDFPage_GetAnnotCount(page)
    others = [index for index in range(count) if not _is_filled_field(page, index)]
    if len(others) == count:
        return False
    # Comments are a reader's words and not the court's, and a signature's stamp may stand anywhere.
    for index in reversed(others):
        pdfium_c.FPDFPage_RemoveAnnot(page, index)
    return bool(pdfium_c.FPDFPage_Flatten(page, pdfium_c.FLAT_NORMALDISPLAY) == pdfium_c.FLATTEN_SUCCESS)


def _is_filled_field(page: pdfium.PdfPage, index: int) -> bool:
    annotation = pdfium_c.FPDFPage_GetAnnot(page, index)
    try:
        if pdfium_c.FPDFAnnot_GetSubtype(annotation) != pdfium_c.FPDF_ANNOT_WIDGET:
            return False
        length = pdfium_c.FPDFAnnot_GetStringValue(annotation, b"V", None, 0)
        return bool(length > ctypes.sizeof(pdfium_c.FPDF_WCHAR))  # more than its terminator
    finally:
        pdfium_c.FPDFPage_CloseAnnot(annotation)
