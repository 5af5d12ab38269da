"""A decision says what its page shows: ticks, choices, raised digits, equations, and nothing hidden."""

from dataclasses import replace

import pytest

from lexreader.core.errors import UnreadableFile
from tests.ingest import form_order
from tests.ingest.form_order import RAISED, RESTRICTION, box, drop_down
from tests.ingest.samples import FIXTURES, ODF, docx, odt, paragraph, run, zipped
from tests.ingest.views import cells, lines, notes


@pytest.mark.parametrize("format", ["docx", "doc", "odt", "rtf"])
def test_an_order_on_a_form(read, format):
    content = form_order.DOCX if format == "docx" else (FIXTURES / f"form-fictional.{format}").read_bytes()
    document, expected = read(content), form_order.AS_IT_READS
    if format == "rtf":  # LibreOffice saves no ticks in RTF
        expected = expected.replace("☐", "[check box]").replace("☒", "[check box]")
    assert document.text == expected
    assert lines(document, "furniture") == [RESTRICTION]
    assert cells(document)[0][1:] == [["Towage", "2 400", ""], ["Pumps", "", "300"], ["In all", "", "300"]]
    assert "Quill" not in repr(document)


def _math(content):
    return f'<m:oMath xmlns:m="urn:math">{content}</m:oMath>'


def _m(name, *parts):
    inside = (part if part.startswith("<") else f"<m:r><m:t>{part}</m:t></m:r>" for part in parts)
    return f"<m:{name}>{''.join(inside)}</m:{name}>"


def _over(above, below):
    return _m("f", "<m:fPr/>", _m("num", above), _m("den", below))


def _field(instruction):
    return f'<w:fldSimple w:instr="{instruction}"/>'


@pytest.mark.parametrize(
    ("content", "text"),
    [
        (box('<w:default w:val="1"/>'), "☒"),
        (box('<w:default w:val="1"/><w:checked w:val="0"/>'), "☐"),
        (drop_down(""), "with costs"),
        (drop_down('<w:default w:val="1"/>'), "without costs"),
        (drop_down('<w:result w:val="1"/>', result="with costs"), "without costs"),
        (
            '<w:r><w:sym w:font="Wingdings 2" w:char="F052"/>'
            '<w:sym w:font="Wingdings 2" w:char="F0A3"/></w:r>',
            "☑☐",
        ),
        (
            run("10") + run("5", '<w:position w:val="8"/>') + run(" in 20", '<w:position w:val="-1"/>'),
            "10⁵ in 20",
        ),
        (_math(_over("2", "7")), "2/7"),
        (_math(_m("r", _m("e", "3")) + _over("1", "4")), "3 1/4"),
        (_math(_over("a+b", "12")), "(a+b)/12"),
        (_math(_m("sSup", _m("e", _m("d", _m("e", "1+r"))), _m("sup", "12"))), "(1+r)¹²"),
        (_math(_m("sSub", _m("e", "P"), _m("sub", "n")) + _m("rad", "<m:deg/>", _m("e", "2"))), "P_n√2"),
        (_field(r"EQ \f(3,8)"), "3/8"),
        ('<w:r><w:object><OLEObject ProgID="Equation.3"/></w:object></w:r>', "[formula]"),
        (_field("SEQ a") + _field(r"SEQ a \* ROMAN") + _field(r"SEQ a \r 7"), "1II7"),
        (run("Ida", '<w:color w:val="000000"/><w:shd w:val="clear" w:fill="000000"/>'), "[redacted]"),
        (run("Shown", '<w:shd w:val="clear" w:fill="000000"/>'), "Shown"),
        (run("Shown", '<w:highlight w:val="yellow"/>'), "Shown"),
    ],
)
def test_docx(read, content, text):
    assert read(docx(paragraph(content))).text == text


def test_a_notes_own_marker_stays_an_ordinary_digit(read):
    marker = (
        f"<w:r><w:rPr>{RAISED}</w:rPr>"
        f'<w:footnoteReference w:customMarkFollows="1" w:id="1"/><w:t>7</w:t></w:r>'
    )
    note = (
        f'<w:footnote w:id="1">{paragraph(run("7", RAISED) + run(" Of 10") + run("3", RAISED))}</w:footnote>'
    )
    assert notes(read(docx(paragraph(run("Paid.") + marker), footnotes=note))) == [("7", "7 Of 10³")]


def test_a_blacked_out_name_does_not_come_back_as_the_title(read):
    page = (
        "<title>Quill v Harbour Board 2031</title><p>"
        '<span style="background:{}">Quill</span> v Harbour Board 2031</p>'
    )
    assert read(page.format("yellow")).title == "Quill v Harbour Board 2031"
    assert "Quill" not in repr(replace(read(page.format("black")), source=None))


@pytest.mark.parametrize(
    ("reference", "kept"),
    [
        ('<w:headerReference w:type="first" r:id="header"/><w:titlePg/>', True),
        ('<w:headerReference w:type="first" r:id="header"/>', False),
        ('<w:headerReference w:type="even" r:id="header"/>', False),
        ('<w:footerReference w:type="default" r:id="header"/>', True),
    ],
)
def test_a_restriction_is_kept_once_if_the_pages_show_it(read, reference, kept):
    section = f"<w:sectPr>{reference}</w:sectPr>"
    header = paragraph(RESTRICTION) + paragraph("- 2 -")
    document = read(docx(paragraph("Heard.", section) + paragraph("Allowed.") + section, header=header))
    assert lines(document) == [*([RESTRICTION] if kept else []), "Heard.", "Allowed."]


def _control(settings):
    return rf"{{\field{{\*\fldinst {{FORMCHECKBOX {{\*\formfield{{{settings}}}}}}}}}{{\fldrslt }}}}"


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (_control(r"\fftype1\ffres25\ffdefres0") + _control(r"\fftype1\ffres1\ffdefres0"), "☐☒"),
        (_control(r"\fftype1\ffres25\ffdefres1"), "☒"),
        (r"10{\up6 3} and 2{\sub 4}\super 5\nosupersub 6", "10³ and 2₄⁵6"),
        (
            r"{\mmath{\*\moMath{\mf{\mfPr{\mctrlPr\f1 }}"
            r"{\mnum{\mr\mscr0 2}}{\mden{\mr 7}}}}{\mmathPict{\pict 00}}}",
            "2/7",
        ),
        (r"{\field{\*\fldinst EQ \\f(3,8)}{\fldrslt}}", "3/8"),
        (r"{\colortbl;\red0\green0\blue0;}By {\highlight1 Ida}{\cf1  alone}", "By [redacted] alone"),
        (r"{\header SEALED\par}{\headerf Another case\par}Allowed.", "SEALED\nAllowed."),
        (r"\ansicpg10029 Odvol\'87n\'92 \'deeditele", "Odvolání ředitele"),
        (r"{\fonttbl{\f0\fcharset89 A;}{\f1\fcharset78 B;}}\f0\'f1\'f3\'e4 \f1\'94\'bb", "суд 判"),
        (r"{\upr{Odvol?n?}{\*\ud{Odvol\u225?n\u237?}}}", "Odvolání"),
        (r"a\u8212\emdash b\u160\~c\u233\par d", "a—b cé\nd"),
        (r"Title{\super 12}{\footnote {\super 12} Own.}", "Title12\n12 Own."),
    ],
)
def test_rtf(read, body, text):
    assert read(r"{\rtf1\ansi" + " " + body + "}").text == text


FRACTION = "<semantics><mfrac><mn>2</mn><mn>7</mn></mfrac><annotation>2 over 7</annotation></semantics>"


def test_odt_formulas_and_controls(read):
    body = (
        '<office:forms><form><checkbox id="c" current-state="checked" label="Refused"/></form></office:forms>'
        '<text:p>Takes <frame><object href="./Object 1"/><image/></frame>. <control control="c"/></text:p>'
    )
    content = f"<office:document-content {ODF}><office:body><office:text>{body}</office:text></office:body>"
    parts = {
        "content.xml": content + "</office:document-content>",
        "Object 1/content.xml": f"<math>{FRACTION}</math>",
    }
    assert read(zipped(parts)).text == "Takes 2/7. ☒ Refused"


def test_odt_text_that_is_not_displayed(read):
    style = (
        '<style:style style:name="H" style:family="text">'
        '<style:text-properties text:display="none"/></style:style>'
    )
    assert (
        read(odt('<text:p>It is <text:span text:style-name="H">not </text:span>due.</text:p>', style)).text
        == "It is due."
    )


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ("<input type=radio>Given <input type=radio checked>Refused", "☐ Given ☒ Refused"),
        ("Leave is <select><option>given<option selected>refused</select>.", "Leave is refused."),
        ('Pay <input value="90"><input type=hidden value=x> by <textarea>May</textarea>.', "Pay 90 by May."),
        (
            '5<sup>2</sup> 5<span style="vertical-align: sub">2</span> 5<span class="oj-super">2</span>',
            "5² 5₂ 5²",
        ),
        (f"Takes <math>{FRACTION}</math>.", "Takes 2/7."),
        ('By <span style="background:black;mso-highlight:black">Ida <b>Quill</b></span>.', "By [redacted]."),
        ('By <span style="background:#000"><font color=white>Ida</font></span>.', "By Ida."),
        ('<div style="background:#000">Light by a linked sheet.</div>', "Light by a linked sheet."),
    ],
)
def test_html(read, content, text):
    assert read(f"<html><body><p>{content}</p></body></html>").text == text


@pytest.mark.parametrize(
    ("sheet", "shown"),
    [
        (".x { display: none }", ""),
        ("/* a } */ p > span#y, q { visibility: hidden !important } #y#y { visibility: visible }", ""),
        ("@media screen { SPAN.x { DISPLAY: NONE } }", ""),
        ("<!-- @import 'a'; [id=y] { display: none } -->", ""),
        ("@media print { .x { display: none } }", "not "),
        ("@media (max-width: 30em) { .x { display: none } }", "not "),
        ("span.x { display: inline } .x { display: none }", "not "),
        ("div .x { display: none } .x::before { display: none } .x:nonsense( { display: none }", "not "),
        (".x { color: #000; background-color: rgb(0, 0, 0) }", "[redacted] "),
    ],
)
def test_a_style_sheet_holds_as_in_a_browser(read, sheet, shown):
    page = f'<html><style>{sheet}</style><p>The toll is <span class="x" id="y">not </span>due.</p></html>'
    assert read(page).text == f"The toll is {shown}due."


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ('<akomaNtoso><p>5<sup>2</sup> <span style="display:none">not </span>due</p></akomaNtoso>', "5² due"),
        (
            '<akomaNtoso><p>By <span style="background-color:black">Ida</span></p></akomaNtoso>',
            "By [redacted]",
        ),
        (f"<case><p>Takes <math>{FRACTION}</math></p></case>", "Takes 2/7"),
        ('<ORDER><BIB.ORDER/><P>5<HT TYPE="SUP">2</HT> 5<HT TYPE="SUB">2</HT></P></ORDER>', "5² 5₂"),
        ("<uitspraak><para>5 m<superscript>2</superscript></para></uitspraak>", "5 m²"),
    ],
)
def test_xml(read, content, text):
    assert read(content).text == text


def test_a_parameter_entity_reads_no_other_file(read, tmp_path):
    (tmp_path / "outside.dtd").write_text('<!ENTITY name "Confidential">')
    entity = f'<!ENTITY % outside SYSTEM "{(tmp_path / "outside.dtd").as_uri()}"> %outside;'
    content = f'<?xml version="1.0"?><!DOCTYPE case [{entity}]><case>By &name;</case>'
    for file in (content, zipped({"word/document.xml": content})):
        with pytest.raises(UnreadableFile, match="outside the file"):
            read(file)
