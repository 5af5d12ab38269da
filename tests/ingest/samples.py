"""Fictional decisions in each format, for tests and the benchmark."""

import io
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

FIXTURES = Path(__file__).parent / "fixtures"

PARAGRAPHS = (
    "FICTIONAL COURT OF APPEAL",
    "Ferry Company v Harbour Board",
    "1. The appellant runs a ferry across the estuary and pays the respondent a yearly fee for its berth. "
    "In the spring the Board doubled that fee without hearing anyone, and the Company went to court.",
    "2. The judge below found that the by-law allowed the increase. She did not ask whether the Company "
    "should have been heard, although the point was pleaded under section 4 of the Harbours Act.",
    "3. In our view a power to fix fees does not include a power to fix them in secret. The complaint is "
    "well-founded, and nothing in the Board’s long letter of explanation answers it (see § 12).",
    "4. The appeal is allowed.",
)
TEXT = "\n".join(PARAGRAPHS)

W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
_RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"
ODF = " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for prefix, name in {"office": "office", "text": "text", "style": "style", "table": "table"}.items()
)


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _relations(links):
    items = (
        f'<Relationship Id="{kind}" Type="{_RELATION}/{kind}" Target="{path}"/>'
        for kind, path in links.items()
    )
    namespace = "http://schemas.openxmlformats.org/package/2006/relationships"
    return f'<Relationships xmlns="{namespace}">{"".join(items)}</Relationships>'


def docx(body, page=None, **parts):
    """Parts are styles, numbering, footnotes and endnotes. A page is HTML for an altChunk."""
    types = {"document": "document.main"} | {name: name for name in parts}
    overrides = "".join(
        f'<Override PartName="/word/{name}.xml" ContentType="{_TYPE}.{kind}+xml"/>'
        for name, kind in types.items()
    )
    links = {name: f"{name}.xml" for name in parts} | ({"aFChunk": "page.html"} if page else {})
    return zipped(
        {
            "[Content_Types].xml": '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">'
            '<Default Extension="rels" '
            'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
            f"{overrides}</Types>",
            "_rels/.rels": _relations({"officeDocument": "word/document.xml"}),
            "word/_rels/document.xml.rels": _relations(links),
            "word/document.xml": f'<w:document {W} xmlns:r="{_RELATION}">'
            f"<w:body>{body}</w:body></w:document>",
        }
        | {f"word/{name}.xml": f"<w:{name} {W}>{content}</w:{name}>" for name, content in parts.items()}
        | ({"word/page.html": page} if page else {})
    )


def run(text, settings=""):
    return f'<w:r><w:rPr>{settings}</w:rPr><w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def paragraph(content, settings=""):
    return f"<w:p><w:pPr>{settings}</w:pPr>{content if content.startswith('<') else run(content)}</w:p>"


def odt(body, styles=""):
    content = (
        f"<office:document-content {ODF}><office:automatic-styles>{styles}</office:automatic-styles>"
        f"<office:body><office:text>{body}</office:text></office:body></office:document-content>"
    )
    return zipped({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content})


def _tagged(paragraphs, tag):
    return "\n".join(f"<{tag}>{escape(text)}</{tag}>" for text in paragraphs)


def _rtf(paragraphs):
    escaped = (
        "".join(c if c.isascii() and c not in "\\{}" else f"\\u{ord(c)}?" for c in text)
        for text in paragraphs
    )
    return ("{\\rtf1\\ansi\n" + "".join(f"\\pard{{\\f0 {text}}}\\par\n" for text in escaped) + "}").encode()


WRITERS = {
    "txt": lambda paragraphs: "\n\n".join(paragraphs).encode(),
    "html": lambda paragraphs: (
        f"<!DOCTYPE html><html><body>{_tagged(paragraphs, 'p')}</body></html>".encode()
    ),
    "xml": lambda paragraphs: (
        f'<?xml version="1.0"?><akomaNtoso><judgment>{_tagged(paragraphs, "p")}</judgment></akomaNtoso>'
    ).encode(),
    "docx": lambda paragraphs: docx("".join(map(paragraph, paragraphs))),
    "odt": lambda paragraphs: odt(_tagged(paragraphs, "text:p")),
    "rtf": _rtf,
}
