"""A fictional judgment that uses everything a word processor can hide or add.

The files in fixtures/ are this DOCX as LibreOffice saves it. To make them again:
python -m tests.ingest.revised_judgment
"""

import subprocess
import tempfile
from pathlib import Path

from tests.ingest.samples import FIXTURES, docx, paragraph, run

_BY = 'w:author="Registry" w:date="2020-01-01T00:00:00Z"'
_NUMBERED = '<w:pStyle w:val="Judgment"/>'
_LETTERED = '<w:numPr><w:ilvl w:val="1"/><w:numId w:val="1"/></w:numPr>'
_MARK_DELETED = f'<w:rPr><w:del w:id="90" {_BY}/></w:rPr>'


def _deleted(text):
    return f'<w:del w:id="1" {_BY}><w:r><w:delText xml:space="preserve">{text}</w:delText></w:r></w:del>'


def _moved(side, text):
    return (
        f'<w:{side}RangeStart w:id="7{len(side)}" w:name="move1" {_BY}/><w:{side} w:id="8{len(side)}" {_BY}>'
        f'{run(text)}</w:{side}><w:{side}RangeEnd w:id="7{len(side)}"/>'
    )


def _field(instruction, result):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end")
    )
    return f"{begin}<w:r><w:instrText>{instruction}</w:instrText></w:r>{separate}{run(result)}{end}"


def _note(kind, text):
    marker = f"<w:r><w:{kind}Ref/></w:r>"
    separators = "".join(
        f'<w:{kind} w:type="{name}" w:id="{at}"><w:p><w:r><w:{name}/></w:r></w:p></w:{kind}>'
        for at, name in enumerate(("separator", "continuationSeparator"))
    )
    return f'{separators}<w:{kind} w:id="2">{paragraph(marker + run(" " + text))}</w:{kind}>'


def _row(*cells):
    return "<w:tr>" + "".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in cells) + "</w:tr>"


_TEXT_BOX = (
    '<w:r><w:pict><v:shape xmlns:v="urn:schemas-microsoft-com:vml" type="#_x0000_t202" '
    'style="position:absolute;width:200pt;height:40pt"><v:textbox><w:txbxContent>'
    f"{paragraph('Not for publication')}</w:txbxContent></v:textbox></v:shape></w:pict></w:r>"
)
_BODY = (
    paragraph("Fictional Court of Appeal")
    + paragraph(_TEXT_BOX + run("Ferry Company v Harbour Board"))
    + paragraph("The facts", '<w:pStyle w:val="Heading1"/>')
    + paragraph(
        run("The fee was ")
        + f'<w:ins w:id="2" {_BY}>{run("not ")}</w:ins>'
        + run("lawful, and the Board was ")
        + _deleted("never ")
        + run("told so in ")
        + run("Quay v Pier", "<w:i/>")
        + run(", Reports 1999")
        + "<w:r><w:noBreakHyphen/></w:r>"
        + run("I, long before it sent its first demand.")
        + '<w:r><w:footnoteReference w:id="2"/></w:r>',
        _NUMBERED,
    )
    + paragraph(_deleted("This whole paragraph was withdrawn."), _NUMBERED + _MARK_DELETED)
    + paragraph(run("Two points ") + run("(ask the clerk) ", "<w:vanish/>") + run("arise:"), _NUMBERED)
    + paragraph("notice; and", _LETTERED)
    + paragraph("reasons.", _LETTERED)
    + paragraph("Stížnost se zamítá, жалоба отклонена, 𠮷田.", '<w:pStyle w:val="Quote"/>')
    + '<w:tbl><w:tblGrid><w:gridCol w:w="3000"/><w:gridCol w:w="3000"/></w:tblGrid>'
    + _row("Berth", "Fee")
    + _row("North quay", "120")
    + "</w:tbl>"
    + paragraph(_moved("moveFrom", "Costs follow. ") + run("The by-law is "), _NUMBERED + _MARK_DELETED)
    + paragraph(
        run("set out in ") + _field(' HYPERLINK "http://example.invalid/" ', "the Gazette") + run("."),
        _NUMBERED,
    )
    + paragraph(
        run("The appeal is allowed. ")
        + _moved("moveTo", "Costs follow.")
        + '<w:r><w:endnoteReference w:id="2"/></w:r>',
        _NUMBERED,
    )
)
DOCX = docx(
    _BODY,
    styles='<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/></w:style>'
    '<w:style w:type="paragraph" w:styleId="Heading1"><w:name w:val="heading 1"/>'
    '<w:pPr><w:outlineLvl w:val="0"/></w:pPr></w:style>'
    '<w:style w:type="paragraph" w:styleId="Quote"><w:name w:val="Quote"/></w:style>'
    '<w:style w:type="paragraph" w:styleId="Judgment"><w:name w:val="Judgment"/>'
    '<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>',
    numbering='<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="1"/>'
    '<w:numFmt w:val="decimal"/><w:pStyle w:val="Judgment"/><w:lvlText w:val="%1."/></w:lvl>'
    '<w:lvl w:ilvl="1"><w:start w:val="1"/><w:numFmt w:val="lowerLetter"/><w:lvlText w:val="(%2)"/></w:lvl>'
    '</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>',
    footnotes=_note("footnote", "Decided by a single judge."),
    endnotes=_note("endnote", "To be assessed."),
)
AS_IT_READS = """\
Fictional Court of Appeal
Not for publication
Ferry Company v Harbour Board
The facts
1. The fee was not lawful, and the Board was told so in Quay v Pier, Reports 1999-I, long before it sent \
its first demand.1
2. Two points arise:
(a) notice; and
(b) reasons.
Stížnost se zamítá, жалоба отклонена, 𠮷田.
Berth | Fee
North quay | 120
3. The by-law is set out in the Gazette.
4. The appeal is allowed. Costs follow.i
1 Decided by a single judge.
i To be assessed."""

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "revised-fictional.docx")
        source.write_bytes(DOCX)
        office = ["soffice", f"-env:UserInstallation={Path(folder).as_uri()}", "--headless"]
        for extension in ("doc", "rtf", "odt"):
            subprocess.run([*office, "--convert-to", extension, "--outdir", FIXTURES, source], check=True)
