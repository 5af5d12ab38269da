"""The title in a PDF's properties, where it is more than what a program put there."""

import re

import pypdfium2 as pdfium

_LEFT_BY_A_PROGRAM = re.compile(
    r"(?i)^(?:microsoft |untitled|unbenannt|sans titre|sin título|do[ck]ument|scan|template|print)"
    r"|://|\\|\.(?:docx?|dotx?|rtf|odt|pdf|txt|tmp|wpd|html?|xml|tiff?|indd|qxd|fm)\b|_.*_"
)
# Word offers a document's first line as its title, so only a case's number or parties are believed.
_NAMES_A_CASE = re.compile(r"(?i)\d\d| (?:vs?|c)[./]? |\./\.|\b(?:in re|ex parte|matter of|contra|gegen)\b")


def title_of(pdf: pdfium.PdfDocument) -> str | None:
    try:
        title = " ".join(pdf.get_metadata_value("Title").split())
    except UnicodeDecodeError:
        return None
    is_wording = (" " in title or not title.isascii()) and sum(map(str.isalpha, title)) >= 4
    if is_wording and title.isprintable() and len(title) <= 300 and _NAMES_A_CASE.search(title):
        return None if _LEFT_BY_A_PROGRAM.search(title) else title
    return None
