"""Fictional decisions in each format, for tests and the benchmark."""

import io
import json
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


def _part(name, content):
    root = {"header": "hdr", "footer": "ftr"}.get(name, name)
    return f"<w:{root} {W}>{content}</w:{root}>"


def docx(body, page=None, **parts):
    """Parts are styles, numbering, notes, a header or a footer. A page is HTML for an altChunk."""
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
        | {f"word/{name}.xml": _part(name, content) for name, content in parts.items()}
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
    "json": lambda paragraphs: json.dumps({"plain_text": "\n\n".join(paragraphs)}).encode(),
}

_LINES = "\n".join(PARAGRAPHS[2:5])
# As Judilibre, the Caselaw Access Project and CourtListener give it.
PUBLISHERS_JSON = (
    {
        "jurisdiction": "cc",
        "decision_date": "2031-05-20",
        "number": "30-12.345",
        "ecli": "ECLI:FR:CCASS:2031:X1",
        "text": "\n\n".join(PARAGRAPHS),
        "contested": {"number": "29/1", "content": "Another decision."},
    },
    {
        "name_abbreviation": "Ferry Co. v. Board",
        "decision_date": "2031-05-20",
        "docket_number": "No. 12",
        "court": {"name": "Fictional Court"},
        "citations": [{"type": "parallel", "cite": "1 F.R. 2"}, {"type": "official", "cite": "7 Fict. 209"}],
        "casebody": {
            "head_matter": "\n".join(PARAGRAPHS[:2]),
            "opinions": [{"text": _LINES}, {"text": PARAGRAPHS[5]}],
        },
    },
    {
        "case_name": "Ferry Co. v. Board",
        "date_filed": "2031-05-20",
        "citations": [{"volume": 7, "reporter": "Fict.", "page": "209"}],
        "sub_opinions": [
            {"type": "040dissent", "plain_text": PARAGRAPHS[5]},
            {"type": "020lead", "plain_text": "", "html": f"<i>{_tagged(PARAGRAPHS[:5], 'p')}</i>"},
        ],
    },
)
