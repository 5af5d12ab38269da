"""A fictional order on a form, with everything whose look changes what it says.

The fixtures `form-fictional.*` are this DOCX as LibreOffice saves it in the other formats.
"""

from tests.ingest.samples import docx, paragraph, run

RAISED, LOWERED = ('<w:vertAlign w:val="superscript"/>', '<w:vertAlign w:val="subscript"/>')
BLACK = '<w:highlight w:val="black"/>'
RESTRICTION = "Nothing may be published that could identify the witness."


def control(settings, name, result=""):
    stored = f'<w:r><w:fldChar w:fldCharType="separate"/></w:r>{run(result)}' if result else ""
    return (
        '<w:r><w:fldChar w:fldCharType="begin"><w:ffData>'
        f'<w:name w:val="c"/><w:enabled/>{settings}</w:ffData>'
        f'</w:fldChar></w:r><w:r><w:instrText xml:space="preserve"> {name} </w:instrText></w:r>{stored}'
        '<w:r><w:fldChar w:fldCharType="end"/></w:r>'
    )


def box(state):
    return control(f"<w:checkBox><w:sizeAuto/>{state}</w:checkBox>", "FORMCHECKBOX")


def drop_down(state, result=""):
    entries = "".join(f'<w:listEntry w:val="{entry}"/>' for entry in ("with costs", "without costs"))
    return control(f"<w:ddList>{state}{entries}</w:ddList>", "FORMDROPDOWN", result)


def table(*rows):
    """A cell is its text, or its text and how many columns it spans."""

    def cell(content):
        text, span = content if isinstance(content, tuple) else (content, 1)
        settings = f'<w:tcW w:w="{2000 * span}" w:type="dxa"/><w:gridSpan w:val="{span}"/>'
        return f"<w:tc><w:tcPr>{settings}</w:tcPr>{paragraph(text)}</w:tc>"

    grid = '<w:gridCol w:w="2000"/>' * 3
    lines = "".join(f"<w:tr>{''.join(map(cell, row))}</w:tr>" for row in rows)
    return f"<w:tbl><w:tblGrid>{grid}</w:tblGrid>{lines}</w:tbl>"


_HEBREW = '<w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr>'
_BODY = (
    paragraph("Fictional Harbour Court"),
    paragraph(run("The witness ") + run("Ida ", BLACK) + run("Quill", BLACK + "<w:i/>") + run(" was heard.")),
    paragraph(run("See the ") + run("notice", BLACK + '<w:color w:val="FFFFFF"/>') + run(" above.")),
    paragraph(run("Rule 4") + run("2", RAISED) + run(" allows 10") + run("-6", RAISED) + run(" of CO"))
    .replace("</w:p>", run("2", LOWERED) + run(" from the 1") + run("st", RAISED) + run(" day.") + "</w:p>"),
    table(("Head", "Sought", "Given"), ("Towage", "2 400", ""), ("Pumps", "", "300"), (("In all", 2), "300")),
    paragraph(box('<w:default w:val="0"/>') + run(" Leave is given.")),
    paragraph(box('<w:default w:val="0"/><w:checked/>') + run(" Leave is refused.")),
    paragraph(run("The case ends ") + drop_down('<w:result w:val="1"/>') + run(".")),
    paragraph("Noted.", _HEBREW),
    paragraph("Filed.", _HEBREW),
    '<w:sectPr><w:headerReference w:type="default" r:id="header"/></w:sectPr>',
)  # fmt: skip
DOCX = docx(
    "".join(_BODY),
    header=paragraph(RESTRICTION) + paragraph("Fictional Harbour Court") + paragraph("Page 2 of 9"),
    numbering='<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="14"/>'
    '<w:numFmt w:val="hebrew1"/><w:lvlText w:val="%1."/></w:lvl></w:abstractNum>'
    '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>',
)
AS_IT_READS = f"""{RESTRICTION}
Fictional Harbour Court
The witness [redacted] was heard.
See the notice above.
Rule 4² allows 10⁻⁶ of CO₂ from the 1st day.
Head | Sought | Given
Towage | 2 400 |
Pumps | | 300
In all | | 300
☐ Leave is given.
☒ Leave is refused.
The case ends without costs.
יד. Noted.
טו. Filed."""
