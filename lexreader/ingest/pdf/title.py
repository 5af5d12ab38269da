"""The title in a PDF's properties, where it is more than what a program put there."""

import re

import pypdfium2 as pdfium

_NO_TITLE = re.compile(
    r"(?i)^(?:microsoft |untitled|unbenannt|sans titre|sin título|do[ck]ument|scan|template|normal|title|print)"
    r"|://|\\|\.(?:docx?|dotx?|rtf|odt|pdf|txt|tmp|wpd|html?|xml|tiff?|indd|qxd|fm)\b|_.*_"
)


def title_of(pdf: pdfium.PdfDocument) -> str | None:
    try:
        title = " ".join(pdf.get_metadata_value("Title").split())
    except UnicodeDecodeError:
        return None
    is_wording = " " in title or title >= "\u2e80"
    if is_wording and title.isprintable() and len(title) <= 300 and sum(map(str.isalpha, title)) >= 4:
        return None if _NO_TITLE.search(title) else title
    return None
