"""The sound files that are mutated. All are fictional."""

import json
import re
import textwrap
from email.message import EmailMessage
from itertools import starmap

from lexreader.gui.samples import SAMPLES
from tests.compatibility import layers
from tests.ingest import form_order
from tests.ingest.pdf.fiction import prose
from tests.ingest.pdf.writer import Sheet, pdf
from tests.ingest.revised_judgment import DOCX
from tests.ingest.samples import FIXTURES, PARAGRAPHS, PUBLISHERS_JSON, WRITERS

_CITING = "See Yew v Fir [2030] UKSC 2 at [38]; Ash v. Elm, 12 F.3d 345, 347 (9th Cir. 2031); § 5 BGB."
_PAGE = f"""<!DOCTYPE html><html><head><title>Ferry v Board</title></head><body>
<nav><ul><li><a href="/">Home</a></li></ul></nav><div class="cookie">We use cookies.</div>
<main><h1>Ferry v Board</h1>
<ol start="3" type="a"><li value="7"><p>{prose(1)}<sup><a href="#fn1" id="r1">1</a>
</sup></p><ol reversed><li><i>{_CITING}</i></li></ol></li></ol><blockquote>{prose(2)}<br>&sect; 4</blockquote>
<table><tr><td colspan="2">5.</td><td>{prose(3)}</td></tr></table><pre>The appeal is al-\nlowed.</pre>
<p style="display:none">Hidden</p><style>p > .x {{ display: none }}</style>
<p><input type="checkbox" checked><select><option>10<sup>3</sup></select><span class="x">not</span>
<math><mfrac><mn>1</mn><mn>3</mn></mfrac></math><span class="page-label">*209</span></p>
<div id="fn1"><a href="#r1">1</a> By a single judge.</div></main></body></html>"""
_AKOMA_NTOSO = f"""<?xml version="1.0"?><akomaNtoso xmlns="http://docs.oasis-open.org/legaldocml/ns/akn/3.0">
<judgment><meta><identification><FRBRWork><FRBRname value="Ferry v Board"/>
<FRBRdate date="2031-05-20"/></FRBRWork></identification></meta>
<header><p>Ferry v Board, 20 May 2031</p></header><judgmentBody><decision><level><heading>Facts</heading>
<paragraph eId="p1"><num>1.</num><content><p>{prose(4)}<authorialNote marker="1"><p>{_CITING}</p>
</authorialNote></p><table><tr><td><p>Fee</p></td><td><p>120</p></td></tr></table></content></paragraph></level>
<paragraph><num>2.</num><content><p><span style="font-style:italic">Allowed.</span></p></content></paragraph>
</decision></judgmentBody></judgment></akomaNtoso>"""
_OTHER_XML = f"""<?xml version="1.0"?><case><title>Ferry v Board</title><part n="1">{prose(5)} <em>So</em>
it is.</part><body>&lt;p&gt;{prose(6)}&lt;/p&gt;&lt;p&gt;Allowed.&lt;/p&gt;</body></case>"""


def _sheet(number):
    sheet = Sheet().put("Ferry v Board", 72, 40).put(str(number), 300, 760).centred("I. THE FACTS", "B")
    sheet.paragraph(f"{number}. {prose(number)} {_CITING}", indent=4, after=8)
    sheet.line("The toll was ", ("not", "I"), " permit-").line("ted by the charter.", (str(number), "^"))
    return sheet.rule(690).at(705).line((str(number), "^"), " By a single judge.", size=8)


def _web_archive():
    archive = EmailMessage()
    archive["From"] = "<Saved by a browser>"
    archive.add_related(_PAGE, subtype="html", cte="quoted-printable")
    archive.set_boundary("part")
    return archive.as_bytes()


def _hocr_line(number, text):
    top = 200 + 40 * number
    words = "".join(
        f'<span title="bbox {200 + 16 * word.start()} {top} {200 + 16 * word.end()} {top + 28}; x_wconf 91">'
        f"{word[0]}</span>"
        for word in re.finditer(r"\S+", text)
    )
    facts = f"bbox 200 {top} 1500 {top + 28}; baseline 0.001 -6; x_size 28"
    return f'<span class="ocr_line" title="{facts}">{words}</span>'


_SCANNED = [
    "I. THE FACTS",
    *textwrap.wrap(f"1.   {prose(7, 2)} Fees:", 50),
    "Berth      120",
    "Quay       9",
    "2",
]
HOCR = f"<body>{''.join(starmap(_hocr_line, enumerate(_SCANNED)))}</body>".encode()
DECISIONS = {
    "pdf": [pdf(_sheet(1), _sheet(2), title="Ferry v Board")],
    "docx": [DOCX, form_order.DOCX],
    **{
        name: [path.read_bytes() for path in sorted(FIXTURES.glob(f"*.{name}"))]
        for name in ("doc", "rtf", "odt")
    },
    "html": [_PAGE.encode(), SAMPLES[0].path.read_bytes(), _web_archive()],
    "xml": [_AKOMA_NTOSO.encode(), _OTHER_XML.encode()],
    "json": [json.dumps(record).encode() for record in PUBLISHERS_JSON],
    "txt": [
        WRITERS["txt"]((*PARAGRAPHS, _CITING)),
        layers.TEXT.encode(),
        "\r\n".join(PARAGRAPHS).encode("utf-16"),
        "Smyšlený soud, sp. zn. II. ÚS 1/02\nStížnost se z a m í t á, řízení končí.".encode("cp1250"),
    ],
}
