import pytest

from lexreader.core.errors import UnreadableFile
from lexreader.ingest.prose.numerals import numeral
from tests.ingest.revised_judgment import AS_IT_READS, DOCX
from tests.ingest.samples import FIXTURES, ODF, PARAGRAPHS, docx, odt, paragraph, run
from tests.ingest.views import emphasised, lines, notes, numbers


@pytest.mark.parametrize("format", ["docx", "doc", "odt", "rtf"])
def test_a_revised_judgment_reads_as_accepted(read, format):
    document = read(DOCX if format == "docx" else (FIXTURES / f"revised-fictional.{format}").read_bytes())
    expected = AS_IT_READS
    if format == "rtf":
        # LibreOffice's RTF has no text box, and marks these words as deleted.
        expected = expected.replace("Not for publication\n", "").replace("The by-law is ", "")
    assert (document.format, document.text) == (format, expected)
    assert numbers(document) == ["1", "2", "3", "4"]
    assert notes(document) == [("1", "1 Decided by a single judge."), ("i", "i To be assessed.")]
    assert lines(document, "heading") == ["The facts"]
    assert lines(document, "table_row") == ["Berth | Fee", "North quay | 120"]
    assert len(lines(document, "quotation")) == 1
    assert emphasised(document) == ["Quay v Pier"]


def _level(depth, text, style="decimal", more=""):
    return (
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{style}"/>{more}'
        f'<w:lvlText w:val="{text}"/></w:lvl>'
    )


NUMBERING = (
    '<w:abstractNum w:abstractNumId="0">'
    + _level(0, "%1.", "upperRoman")
    + _level(1, "%1.%2", more="<w:isLgl/>")
    + _level(2, "[%3]", more='<w:lvlRestart w:val="0"/>')
    + _level(3, "\uf0b7", "bullet")
    + "</w:abstractNum>"
    + "".join(f'<w:num w:numId="{n}"><w:abstractNumId w:val="0"/></w:num>' for n in (1, 2))
    + '<w:num w:numId="3"><w:abstractNumId w:val="0"/>'
    '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="9"/></w:lvlOverride></w:num>'
)


@pytest.mark.parametrize(
    ("items", "labels"),
    [
        ([(1, 0), (1, 1), (1, 1), (1, 0), (1, 1)], "I. 1.1 1.2 II. 2.1"),
        ([(1, 0), (2, 0), (1, 0)], "I. II. III."),
        ([(1, 0), (3, 0), (3, 0)], "I. IX. X."),
        ([(1, 0), (1, 2), (1, 0), (1, 2)], "I. [1] II. [2]"),
        ([(1, 1), (1, 0)], "1.1 II."),
        ([(1, 3), (0, 0), (7, 0)], "• Text. Text."),
    ],
)
def test_lists_count_as_in_word(read, items, labels):
    body = "".join(
        paragraph("Text.", f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{list_id}"/></w:numPr>')
        for list_id, depth in items
    )
    assert [line.split()[0] for line in lines(read(docx(body, numbering=NUMBERING)))] == labels.split()


def _field(*inside):
    begin, end = (f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "end"))
    return begin + "".join(inside) + end


def _instruction(text):
    return f"<w:r><w:instrText>{text}</w:instrText></w:r>"


RESULT = '<w:r><w:fldChar w:fldCharType="separate"/></w:r>'
BOX = f"<w:txbxContent>{paragraph('Boxed.')}</w:txbxContent>"


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (paragraph(_field(_instruction("AUTONUM")) + run(" Text.")) * 2, "1. Text.\n2. Text."),
        (
            paragraph(
                _field(_instruction("IF "), _field(_instruction("A"), RESULT, run("x")), RESULT, run("Yes"))
            ),
            "Yes",
        ),
        (paragraph('<w:r><w:sym w:font="WP TypographicSymbols" w:char="0027"/></w:r>' + run(" 5")), "§ 5"),
        (paragraph(run("Cafe") + run("\u0301")), "Café"),
        (
            paragraph(
                run("Shown", '<w:vanish w:val="0"/><w:rPrChange><w:rPr><w:vanish/></w:rPr></w:rPrChange>')
            ),
            "Shown",
        ),
        (f"<w:sdt><w:sdtContent>{paragraph('In a control.')}</w:sdtContent></w:sdt>", "In a control."),
        (
            f"<w:tbl><w:tr><w:trPr><w:del/></w:trPr><w:tc>{paragraph('Gone')}</w:tc></w:tr>"
            f"<w:tr><w:tc>{paragraph('7.')}</w:tc>"
            f"<w:tc>{paragraph('One.')}{paragraph('Two.')}</w:tc></w:tr></w:tbl>",
            "7. One.\nTwo.",
        ),
        (
            paragraph(
                '<w:r><mc:AlternateContent xmlns:mc="urn:mc">'
                f"<mc:Choice>{BOX}</mc:Choice><mc:Fallback>{BOX}</mc:Fallback></mc:AlternateContent></w:r>"
                + run("Anchor.")
            ),
            "Boxed.\nAnchor.",
        ),
    ],
)
def test_docx(read, body, text):
    assert read(docx(body)).text == text


def test_a_deleted_note_is_neither_shown_nor_counted(read):
    first, second = (f'<w:r><w:footnoteReference w:id="{n}"/></w:r>' for n in (1, 2))
    own = '<w:r><w:footnoteReference w:customMarkFollows="1" w:id="3"/><w:t>*</w:t></w:r>'
    texts = "".join(
        f'<w:footnote w:id="{n}">{paragraph(text)}</w:footnote>'
        for n, text in enumerate(("Gone.", "Kept.", "* Own."), 1)
    )
    document = read(
        docx(paragraph(f"{run('Title')}{own}{run(' Text.')}<w:del>{first}</w:del>{second}"), footnotes=texts)
    )
    assert notes(document) == [("*", "* Own."), ("1", "1 Kept.")]
    assert "Gone" not in document.text


def test_a_page_wrapped_in_a_docx(read):
    assert read(docx('<w:altChunk r:id="aFChunk"/>', page="<p>Appeal allowed.</p>")).text == "Appeal allowed."


def test_only_section_headings_are_headings(read):
    def headed(text):
        return paragraph(text, '<w:outlineLvl w:val="0"/>')

    body = [
        headed("Fictional Court"),
        headed("Judgment of 1 May 2020"),
        headed("Facts"),
        headed(PARAGRAPHS[2]),
    ]
    body += [headed("Order"), headed("The appeal is allowed."), headed("Presiding judge")]
    assert lines(read(docx("".join(body))), "heading") == ["Facts", "Order"]


RTF_LIST = (
    r"{\*\listtable{\list{\listlevel\levelnfc0\levelstartat1{\leveltext\'02\'00.;}"
    r"{\levelnumbers\'01;}}\listid7}}"
    r"{\*\listoverridetable{\listoverride\listid7\ls1}}"
)


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (r"\ansicpg1250 St\'ed\'9enost", "Stížnost"),
        (r"{\fonttbl{\f0\fcharset0 A;}{\f1\fcharset204 B;}}\f1\'f1\'f3\'e4 \f0\'e9", "суд é"),
        (r"{\fonttbl{\f0\fcharset128 A;}}\f0\'94\'bb\'8c\'88\'95\\", "判決表"),
        (r"\uc2\u1078\'3f\'3f\uc0\u-10174\u-8265 \{a\}", "ж𠮷{a}"),
        (r"It is {\deleted not }so{\mvf  moved}{\v  hidden}.", "It is so."),
        (r"One {\deleted gone\par }sentence.", "One sentence."),
        (r"{\header Page 2\par}{\info{\author A}}{\pict\bin3 }}}}Body{\*\unknown x}", "Body"),
        (RTF_LIST + r"\pard\ls1 One.\par Two.\par", "1. One.\n2. Two."),
        (r"{\pntext (a)\tab}Old style.\par", "(a) Old style."),
        (r"{\field{\*\fldinst AUTONUM}{\fldrslt}} See {\field{\*\fldinst REF x}{\fldrslt 4}}.", "1. See 4."),
        (r"{\shp{\*\shpinst{\sp{\sn a}{\sv 1}}{\shptxt Box.\par}}{\shprslt Box.}}Body.", "Box.\nBody."),
        (r"Title{\super *}{\footnote * Own.}", "Title*\n* Own."),
        (r"Text.{\deleted\chftn{\footnote\pard\plain Gone.}}", "Text."),
    ],
)
def test_rtf(read, body, text):
    assert read(r"{\rtf1\ansi" + " " + body + "}").text == text


def test_rtf_that_ends_early_is_not_read_by_half(read):
    with pytest.raises(UnreadableFile, match="damaged"):
        read(r"{\rtf1 Facts.\par} Ruling.\par}")


def test_odt_lists_go_on_or_start_again(read):
    def items(settings, item=""):
        content = f"<text:list-item {item}><text:p>Text.</text:p></text:list-item>"
        return f'<text:list text:style-name="L" {settings}>{content}</text:list>'

    style = (
        '<text:list-style style:name="L"><text:list-level-style-number text:level="1" '
        'style:num-format="a" style:num-suffix=")"/></text:list-style>'
    )
    body = (
        items('xml:id="x"')
        + items("")
        + items('text:continue-list="x"')
        + items('text:continue-numbering="true"')
    )
    document = read(odt(body + items("", 'text:start-value="5"'), style))
    assert [line[:2] for line in lines(document)] == ["a)", "a)", "b)", "c)", "e)"]


def test_flat_odt_with_a_deletion_in_place_and_a_comment(read):
    body = (
        '<text:tracked-changes><text:changed-region text:id="c"><text:deletion/></text:changed-region>'
        '</text:tracked-changes><text:p>It is <text:change-start text:change-id="c"/>not '
        '<text:change-end text:change-id="c"/>so.'
        "<office:annotation><text:p>Sure?</text:p></office:annotation></text:p>"
    )
    body = f"<office:body><office:text>{body}</office:text></office:body>"
    flat = f"<office:document {ODF}>{body}</office:document>"
    assert read(flat).text == "It is so."


@pytest.mark.parametrize(
    ("value", "style", "text"),
    [
        (1994, "upperRoman", "MCMXCIV"),
        (28, "lowerLetter", "bb"),
        (12, "ordinal", "12th"),
        (21, "chineseCounting", "二十一"),
    ],
)
def test_numerals(value, style, text):
    assert numeral(value, style) == text


def _item(list_id, depth, text="Text.", more=""):
    return paragraph(text, f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{list_id}"/></w:numPr>{more}')


def _list(list_id, overrides="", definition=0):
    return f'<w:num w:numId="{list_id}"><w:abstractNumId w:val="{definition}"/>{overrides}</w:num>'


def _restart(depth):
    return f'<w:lvlOverride w:ilvl="{depth}"><w:startOverride w:val="1"/></w:lvlOverride>'


_OUTLINE = (
    f'<w:abstractNum w:abstractNumId="0">{_level(0, "%1.")}{_level(1, "(%2)", "lowerLetter")}</w:abstractNum>'
    '<w:abstractNum w:abstractNumId="1"><w:numStyleLink w:val="L"/></w:abstractNum>'
    + _list(1)
    + _list(2, _restart(0) + _restart(1))
    + _list(3, definition=1)
    + _list(4, '<w:lvlOverride w:ilvl="0"><w:lvl w:ilvl="0"><w:pPr/></w:lvl></w:lvlOverride>')
)
_LIST_STYLE = (
    '<w:style w:type="numbering" w:styleId="L"><w:pPr>'
    '<w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>'
)


@pytest.mark.parametrize(
    ("middle", "labels"),
    [
        (_item(2, 1) * 2, "1. 2. (a) (b) 3."),
        (_item(2, 1) + _item(2, 0), "1. 2. (a) 3. 4."),
        (_item(2, 0), "1. 2. 1. 2."),
        (_item(3, 0) + _item(4, 0), "1. 2. 3. 4. 5."),
        (_item(1, 0, "<w:r/>", "<w:rPr><w:vanish/></w:rPr>") * 2, "1. 2. 5."),
        (
            paragraph(f"<w:r><w:pict><w:txbxContent>{_item(1, 0)}</w:txbxContent></w:pict></w:r>"),
            "1. 2. 1. 3.",
        ),
    ],
    ids=["inner level first", "restart only once", "restart", "shared", "skipped numbers", "text box"],
)
def test_lists_count_as_in_libreoffice(read, middle, labels):
    document = read(docx(_item(1, 0) * 2 + middle + _item(1, 0), numbering=_OUTLINE, styles=_LIST_STYLE))
    assert [line.split()[0] for line in lines(document)] == labels.split()
