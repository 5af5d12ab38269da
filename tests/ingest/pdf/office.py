"""Plain paragraphs typeset by LibreOffice, to compare with what is read back."""

import shutil
import subprocess
from itertools import accumulate
from xml.sax.saxutils import escape

SOFFICE = shutil.which("soffice")
# Paragraph properties, then page properties.
LAYOUTS = {
    "unspaced": ("", ""),
    "spaced": ('fo:margin-bottom="8pt"', ""),
    "justified": ('fo:text-align="justify"', ""),
    "indented": ('fo:text-indent="36pt" fo:line-height="200%"', ""),
    "columns": (
        'fo:text-align="justify" fo:text-indent="12pt"',
        '<style:columns fo:column-count="2" fo:column-gap="18pt"/>',
    ),
    "right-to-left": ('style:writing-mode="rl-tb" fo:text-align="end" fo:margin-bottom="8pt"', ""),
}
_NAMESPACES = " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for prefix, name in [
        ("office", "office"),
        ("style", "style"),
        ("text", "text"),
        ("fo", "xsl-fo-compatible"),
    ]
)


def flat_odt(paragraphs, layout):
    paragraph, page = LAYOUTS[layout]
    body = "".join(f'<text:p text:style-name="P">{escape(text)}</text:p>' for text in paragraphs)
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<office:document {_NAMESPACES} office:version="1.3" office:mimetype="application/vnd.oasis.opendocument.text">
<office:automatic-styles>
<style:style style:name="P" style:family="paragraph"><style:paragraph-properties {paragraph}/></style:style>
<style:page-layout style:name="L"><style:page-layout-properties fo:page-width="21cm" fo:page-height="29.7cm"
 fo:margin="2cm">{page}</style:page-layout-properties></style:page-layout>
</office:automatic-styles>
<office:master-styles>
<style:master-page style:name="Standard" style:page-layout-name="L"/></office:master-styles>
<office:body><office:text>{body}</office:text></office:body></office:document>"""


def typeset(jobs, folder):
    """A PDF for each (paragraphs, layout)."""
    sources = [folder / f"{index}.fodt" for index in range(len(jobs))]
    for source, job in zip(sources, jobs, strict=True):
        source.write_text(flat_odt(*job), encoding="utf-8")
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = [SOFFICE, profile, "--headless", "--convert-to", "pdf", "--outdir", folder, *sources]
    subprocess.run(command, check=True, capture_output=True, timeout=600)
    return [source.with_suffix(".pdf").read_bytes() for source in sources]


def breaks(paragraphs):
    """Where paragraphs end, counted in letters and digits."""
    return set(accumulate(sum(map(str.isalnum, paragraph)) for paragraph in paragraphs))
